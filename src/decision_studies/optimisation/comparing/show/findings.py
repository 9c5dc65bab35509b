"""What a comparison without a sweep found."""

import numpy as np
import pandas as pd

from decision_studies.core.study import Result
from decision_studies.optimisation.columns import TRACE, WHOLE_RUN, input_columns
from decision_studies.optimisation.comparing.regrets import RUNGS
from decision_studies.optimisation.comparing.show.baseline import (
    VERDICTS,
    against_baseline,
    baseline,
    measures,
    name_of,
    needing,
    predicate,
    ratio_text,
    regret_text,
)
from decision_studies.optimisation.objectives.own import Table
from decision_studies.optimisation.objectives.standard import GpSample
from decision_studies.optimisation.phrases import SUPERLATIVES, setting_text
from decision_studies.optimisation.scenario import Scenario
from decision_studies.show import prose
from decision_studies.show.prose import two_digits

MOST_NAMED = 9  # objectives. More are only counted


def question(scenario: Scenario, result: Result) -> str:
    budgets = result.objectives.groupby("objective", sort=False).evaluations.agg(["min", "max"])
    objectives = [
        f"{name} ({f'{low} to ' if high > low else ''}{prose.counted(high, 'evaluation')})"
        for name, low, high in budgets.itertuples()
    ]
    labels = list(scenario.names("strategies").values())
    asked = (
        f"How well does {labels[0]} do" if len(labels) == 1 else f"How do {prose.listing(labels, 8)} compare"
    )
    swept = f", across values of {prose.listing(scenario.sweep)}" if scenario.sweep else ""
    return (
        f"{asked} on {prose.listing(objectives)}, over {prose.counted(scenario.repeats, 'repeat')}{swept}? "
        f"{_definitions(scenario)}Simple regret is how far the best value found lies from the optimum, and "
        "cumulative regret adds up that gap over every evaluation. The whole run is judged by the "
        f"evaluations that it needs to reach each of {RUNGS} ever smaller regrets, a ladder of targets."
    )


def _definitions(scenario: Scenario) -> str:
    """Of the user's own labels."""
    sentences = [
        f"{prose.quoted(name_of(scenario, each))} is {each.known_as}"
        + (f" with {each.details}" if each.details and not scenario.sweep else "")
        for each in [*scenario.strategies, *scenario.objectives]
        if each.has_own_name and each.known_as
    ]
    if any(isinstance(objective, GpSample) for objective in scenario.objectives):
        sentences.append("a GP sample is a new random function in each repeat")
    return f"Here {'; '.join(sentences[:12])}. " if sentences else ""


def finding(scenario: Scenario, result: Result) -> str:
    if len(scenario.strategies) == 1 or scenario.repeats == 1:
        return _levels(scenario, result)
    count = len(scenario.objectives)
    name = baseline(scenario)
    rows = against_baseline(result, overall=count > 1)
    where = f"Over {count} objectives" if count > 1 else f"On {name_of(scenario, scenario.objectives[0])}"
    whole, simple = (rows[rows.measure == measure] for measure in (WHOLE_RUN, "simple_regret"))
    clauses: list[str] = []
    for verdict in VERDICTS:
        if len(own := whole[whole.verdict == verdict]):
            clauses.append(
                f"{prose.listing(own.strategy, 3)} {needing(verdict, len(own), '' if clauses else name)}"
            )
    return prose.fitting(
        f"{where}, {'; '.join(clauses)}.",
        f"The ratio of evaluations {_ratios(whole)}.",
        _first_change(result),
        f"That of final regret {_ratios(simple)}.",
    )


def _changes(result: Result) -> list[tuple[str, str, pd.DataFrame]]:
    """Each strategy and trait whose levels have settled verdicts that differ, the widest gap first."""
    rows = result.tables.get("traits", pd.DataFrame(columns=["strategy", "trait", "verdict"]))
    groups = rows[rows.verdict != "unresolved"].groupby(["strategy", "trait"], sort=False)
    found = [(*key, own) for key, own in groups if own.verdict.nunique() > 1 and _differ(own)]
    return sorted(found, key=lambda change: change[2].ratio.min() / change[2].ratio.max())


def _differ(levels: pd.DataFrame) -> bool:
    """Whether two ratios do. Verdicts alone can, where alike ratios fall either side of the margin."""
    with np.errstate(divide="ignore"):
        logs = np.log(levels[["ratio", "low", "high"]])
    return bool(np.ptp(logs.ratio) > np.hypot(*(logs.high - logs.low) / 2))


def _change(strategy: str, trait: str, rows: pd.DataFrame) -> str:
    levels = [f"{row.verdict} with {row.level}" for row in rows.itertuples()]
    return f"{strategy} is {', but '.join(levels)}"


def _first_change(result: Result) -> str:
    changes = _changes(result)
    return f"{prose.capitalised(_change(*changes[0]))}." if changes else ""


def traits(scenario: Scenario, result: Result) -> str:
    """Where the answer changes."""
    changes = _changes(result)
    steady = [
        trait for trait in result.traits.trait.unique() if trait not in {trait for _, trait, _ in changes}
    ]
    sentences = [
        f"It changes with {trait}: {'; '.join(_change(*each) for each in changes if each[1] == trait)}."
        for trait in dict.fromkeys(trait for _, trait, _ in changes)
    ]
    if steady:
        sentences.append(f"These repeats show no clear change with {prose.listing(steady, joiner='or')}.")
    return " ".join([f"Each verdict on evaluations needed is against {baseline(scenario)}.", *sentences])


def _ratios(rows: pd.DataFrame) -> str:
    each = [
        f"{ratio_text(row)} for {row.strategy}"
        for row in rows.sort_values("ratio", kind="stable").itertuples()
    ]
    return prose.all_or_ends(each)


def _levels(scenario: Scenario, result: Result) -> str:
    """For when there is nothing to compare, or no error to judge a comparison by."""
    if scenario.repeats == 1 and not result.objectives.optimum_known.any():
        return _best_found(scenario, result)
    best = result.summary.loc[result.summary.groupby("objective", sort=False).median_regret.idxmin()]
    levels = [
        f"{regret_text(row.median_regret, target, 'under')} on {row.objective}"
        for row, target in zip(best.itertuples(), result.objectives.target_regret, strict=True)
    ]
    if len(scenario.strategies) == 1:
        kind = "median simple regret" if scenario.repeats > 1 else "simple regret"
        return (
            f"The {kind} of {name_of(scenario, scenario.strategies[0])} ends at {prose.listing(levels, 4)}."
        )
    return f"One repeat cannot rank the strategies. The lowest simple regret was {prose.listing(levels, 3)}."


def _best_found(scenario: Scenario, result: Result) -> str:
    """With no optimum, the best run's regret would be 0 by definition."""
    objective = scenario.objectives[0]
    rows = result.best[result.best.objective == name_of(scenario, objective)]
    best = rows.astype(object).iloc[(objective.sign * rows.value).argmin()]
    columns = input_columns(scenario.input_names, TRACE)
    where = setting_text({name: best[columns[name]] for name in objective.names}, "the setting in the table")
    value = f"{SUPERLATIVES[getattr(objective, 'goal', 'minimise')]} value of {name_of(scenario, objective)}"
    rider = " One repeat cannot rank the strategies." if len(scenario.strategies) > 1 else ""
    return f"The {value} that was found is {prose.number(best.value, 6)}, with {where}.{rider}"


def verdicts(scenario: Scenario, result: Result) -> str:
    """The differences from the baseline that the repeats establish, objective by objective."""
    rows = against_baseline(result)
    name = baseline(scenario)
    sentences = []
    for measure, words in measures(result).items():
        clauses: list[str] = []
        for verdict in ("better", "worse"):
            own = rows[(rows.measure == measure) & (rows.verdict == verdict)]
            places = own.groupby("strategy", sort=False).objective.agg(lambda names: _where(scenario, names))
            for place, rivals in places.groupby(places, sort=False):
                rest = predicate(verdict, len(rivals), "" if clauses else name)
                clauses.append(f"{prose.listing(rivals.index)} {rest}{place}")
        found = "; ".join(clauses) or f"no strategy is shown to be better or worse than {name}"
        sentences.append(f"In {words.lower()}, {found}.")
    return " ".join(sentences)


def _where(scenario: Scenario, names: pd.Series) -> str:
    if len(names) < len(scenario.objectives):
        is_suite = len(scenario.objectives) > MOST_NAMED
        return (
            f" on {len(names)} of {len(scenario.objectives)}"
            if is_suite
            else f" on {prose.listing(names, 4)}"
        )
    return " on every objective" if len(names) > 1 else ""


def reading_guide(scenario: Scenario, result: Result) -> str:
    rows = against_baseline(result)
    unresolved = rows[rows.verdict == "unresolved"]
    if not len(unresolved):
        return ""
    guide = f"“Unresolved” means that {scenario.repeats} repeats show neither similarity nor a difference, "
    guide += "so the two may still differ greatly."
    needed = unresolved.repeats_needed.dropna()
    if len(needed):
        which = "a typical one of the differences seen" if len(needed) > 1 else "the difference seen"
        guide += f" Detecting {which} would take about {two_digits(needed.median())} repeats."
    return guide


def targets(scenario: Scenario, result: Result) -> str:
    """Who reaches each objective's target soonest."""
    if len(scenario.objectives) > 3:  # the table says it better
        return ""
    sentences = []
    for objective, facts in zip(scenario.objectives, result.objectives.itertuples(), strict=True):
        rows = result.summary[result.summary.objective == name_of(scenario, objective)]
        is_top = isinstance(objective, Table) and not objective.target
        goal = "the top 1% of designs" if is_top else f"a regret of {two_digits(facts.target_regret)}"
        quick = rows.dropna(subset="median_evaluations")
        if len(quick):
            needs = [
                f"{count:.0f} with {prose.listing(own.strategy, 3)}"
                for count, own in quick.groupby("median_evaluations")
            ]
            who = "half the runs reach" if scenario.repeats > 1 else "the run reaches"
            sentence = (
                f"On {name_of(scenario, objective)}, {who} {goal} by evaluation {', by '.join(needs[:6])}"
            )
            if len(never := rows[rows.median_evaluations.isna()].strategy):
                sentence += f", and not within the budget with {prose.listing(never, 4, 'or')}"
        else:
            sentence = f"On {name_of(scenario, objective)}, no strategy reaches {goal} in half its runs"
        if isinstance(objective, Table):
            sentence += f"; for random search the exact median is {facts.random_evaluations:,.0f}"
        sentences.append(sentence + ".")
    return " ".join(sentences)


def failures(result: Result) -> str:
    counts = result.summary.groupby("strategy", sort=False).failures.sum()
    if not counts.any():
        return ""
    totals = result.trace.strategy.value_counts()
    shares = [f"{prose.percent(count / totals[name])} for {name}" for name, count in counts.items()]
    return f"In all, {prose.counted(counts.sum(), 'evaluation')} failed: {prose.listing(shares, 8)}."
