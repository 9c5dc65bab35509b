"""What a comparison without a sweep found."""

import pandas as pd

from decision_studies.core.study import Result
from decision_studies.optimisation.comparisons import CUMULATIVE_MARGIN
from decision_studies.optimisation.findings.baseline import (
    MEASURE_NAMES,
    VERDICTS,
    against_baseline,
    baseline,
    two_digits,
)
from decision_studies.optimisation.objectives import Table
from decision_studies.optimisation.scenario import Scenario
from decision_studies.presentation import prose

LONGEST_FINDING = 230


def question(scenario: Scenario, result: Result) -> str:
    budgets = result.objectives.groupby("objective", sort=False).evaluations.agg(["min", "max"])
    objectives = [
        f"{name} ({low}{f' to {high}' if high > low else ''} evaluations)"
        for name, low, high in budgets.itertuples()
    ]
    labels = [strategy.label for strategy in scenario.strategies]
    asked = (
        f"How well does {labels[0]} do" if len(labels) == 1 else f"How do {prose.listing(labels, 8)} compare"
    )
    swept = f", across values of {prose.listing(scenario.sweep)}" if scenario.sweep else ""
    return f"{asked} on {prose.listing(objectives)}, over {prose.counted(scenario.repeats, 'repeat')}{swept}?"


def finding(scenario: Scenario, result: Result) -> str:
    if len(scenario.strategies) == 1 or scenario.repeats == 1:
        return _levels(scenario, result)
    rows, name = against_baseline(scenario, result), baseline(scenario)
    simple, cumulative = (rows[rows.measure == measure] for measure in list(MEASURE_NAMES)[:2])
    winners = cumulative[cumulative.verdict == "better"].strategy.value_counts(sort=False)
    count = len(scenario.objectives)
    beaten = [f"{rival} on {wins}" if count > 1 else rival for rival, wins in winners.items()]
    second = f"On cumulative regret {name} loses to {prose.listing(beaten, 3)}." if beaten else ""
    where = scenario.objectives[0].label if count == 1 else f"{count} objectives"
    opening = f"Against {name}’s simple regret on {where}"
    if count == 1:
        clauses = [
            f"{prose.listing(names, 3)} {'is' if len(names) == 1 else 'are'} {verdict}"
            for verdict in VERDICTS
            if (names := list(simple[simple.verdict == verdict].strategy))
        ]
    else:
        clauses = [f"{rival} is {_tally(own)}" for rival, own in simple.groupby("strategy", sort=False)]
    while len(clauses) > 1 and len(opening + "; ".join(clauses) + second) > LONGEST_FINDING:
        clauses.pop()
    return f"{opening}, {'; '.join(clauses)}. {second}".strip()


def _tally(rows: pd.DataFrame) -> str:
    counts = rows.verdict.value_counts()
    if len(counts) == 1:
        return f"{counts.index[0]} on {'both' if len(rows) == 2 else 'all'}"
    return prose.listing(f"{verdict} on {counts[verdict]}" for verdict in VERDICTS if verdict in counts)


def _levels(scenario: Scenario, result: Result) -> str:
    """For when there is nothing to compare, or no error to judge a comparison by."""
    best = result.summary.loc[result.summary.groupby("objective", sort=False).median_regret.idxmin()]
    levels = [f"{two_digits(row.median_regret)} on {row.objective}" for row in best.itertuples()]
    if len(scenario.strategies) == 1:
        kind = "median simple regret" if scenario.repeats > 1 else "simple regret"
        return f"The {kind} of {scenario.strategies[0].label} ends at {prose.listing(levels, 4)}."
    return f"One repeat cannot rank the strategies. The lowest simple regret was {prose.listing(levels, 3)}."


def verdicts(scenario: Scenario, result: Result) -> list[str]:
    """A paragraph for each measure. Recommended-point regret has one only where noise sets it apart."""
    is_apart = (result.final.recommended_regret != result.final.simple_regret).any()
    return [_verdicts(scenario, result, measure) for measure in list(MEASURE_NAMES)[: 2 + is_apart]]


def _verdicts(scenario: Scenario, result: Result, measure: str) -> str:
    rows = against_baseline(scenario, result)
    rows, sentences = rows[rows.measure == measure], []
    for rival, own in list(rows.groupby("strategy", sort=False))[:8]:
        parts = [
            verdict if len(scenario.objectives) == 1 else f"{verdict} on {where}"
            for verdict in VERDICTS
            if (names := list(own[own.verdict == verdict].objective))
            and (where := "every objective" if len(names) == len(own) else prose.listing(names, 4))
        ]
        sentences.append(f"{rival} is {', and '.join(parts) if len(parts) == 2 else ', '.join(parts)}")
    opening = f"{MEASURE_NAMES[measure]}, against {baseline(scenario)}"
    return f"{opening}: {'; '.join(sentences)}."


def reading_guide(scenario: Scenario, result: Result) -> str:
    rows = against_baseline(scenario, result)
    guide = (
        f"“Similar” means that the whole interval of the ratio lies within a factor of {scenario.margin:g} "
        f"({CUMULATIVE_MARGIN:g} for cumulative regret), with regrets below the target counted as equal."
    )
    unresolved = rows[rows.verdict == "unresolved"]
    if not len(unresolved):
        return guide
    guide += f" “Unresolved” means that {scenario.repeats} repeats show neither a difference nor similarity."
    needed = unresolved.repeats_needed.dropna()
    if len(needed):
        which = "the typical one of those differences" if len(needed) > 1 else "a difference of the size seen"
        guide += f" To detect {which} would take about {two_digits(needed.median())} repeats."
    return guide


def targets(scenario: Scenario, result: Result) -> str:
    """Who reaches each objective's target soonest."""
    sentences = []
    for objective, facts in list(zip(scenario.objectives, result.objectives.itertuples(), strict=True))[:6]:
        rows = result.summary[result.summary.objective == objective.label]
        is_top = isinstance(objective, Table) and not objective.target
        goal = "the top 1% of designs" if is_top else f"a regret of {two_digits(facts.target_regret)}"
        quick = rows.dropna(subset="median_evaluations").sort_values("median_evaluations", kind="stable")
        if len(quick):
            needs = [f"{row.median_evaluations:.0f} with {row.strategy}" for row in quick.itertuples()]
            who = "half the runs reach" if scenario.repeats > 1 else "the run reaches"
            sentence = f"On {objective.label}, {who} {goal} by evaluation {prose.listing(needs, 7)}"
        else:
            sentence = f"On {objective.label}, no strategy reaches {goal} in half its runs"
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
