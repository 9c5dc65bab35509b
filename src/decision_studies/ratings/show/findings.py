"""The sentences and tables for reading, all computed from the results."""

import numpy as np
import pandas as pd

from decision_studies.core.study import Result
from decision_studies.core.ties import leaders
from decision_studies.ratings.scenario import SWEEPABLE, Scenario
from decision_studies.ratings.show import names
from decision_studies.ratings.tables import switching_criteria
from decision_studies.show.prose import (
    capitalised,
    counted,
    estimate,
    fitting,
    listing,
    number,
    rounded,
)

CONVERGED = 1.01  # Vehtari et al.'s bar for R̂


def _best(result: Result, column: str) -> list[str]:
    return list(result.summary.option[leaders(result.summary[column].to_numpy())])


def question(scenario: Scenario, result: Result) -> str:
    summary = result.summary
    (low, high) = scenario.scale
    prior = listing(
        f"{names.MEANINGS[name].lower()} {names.SYMBOLS[name]} = {number(scenario.beliefs[name])}"
        for name in SWEEPABLE[scenario.model]
    )
    return (
        f"Which of {counted(len(summary), 'option')} is best, given {counted(summary.n.sum(), 'rating')} on "
        f"a scale of {number(low)} to {number(high)}? The model is the {scenario.model} one, with {prior}."
    )


def finding(scenario: Scenario, result: Result) -> str:
    return fitting(_leader(scenario, result), _turning_point(scenario, result), _dissent(scenario, result))


def _turning_point(scenario: Scenario, result: Result) -> str:
    """For the first swept parameter that changes the highest expected rating."""
    found = result.switches[result.switches.criterion == "mean"]
    if found.empty:
        return (
            "No prior that was tried changes the lead."
            if scenario.sweep and len(_best(result, "mean")) == 1 < len(result.summary)
            else ""
        )
    parameter = found.parameter.iloc[0]
    own = found[found.parameter == parameter]
    symbol = names.SYMBOLS[parameter]
    opening = (
        f"The best changes with the {names.MEANINGS[parameter].lower()}, at {symbol} = "
        f"{listing(map(number, own.value), 4)}"
    )
    if len(own) > 1:
        return f"{opening}."
    return f"{opening}: {own.before.iloc[0]} is best below that, and {own.after.iloc[0]} above."


def _dissent(scenario: Scenario, result: Result) -> str:
    best = _best(result, "p_above")
    if set(best) & set(_best(result, "mean")):
        return ""
    return f"By the chance of a rating above {number(scenario.bar)}, the best is {listing(best, 3, 'or')}."


def _leader(scenario: Scenario, result: Result) -> str:
    top = names.ranked(result).iloc[0]
    tied = _best(result, "mean")
    if len(result.summary) == 1:
        return f"The only option, {top.option}, has an expected rating of {number(top['mean'], 3)}."
    if len(tied) > 1:
        return f"{listing(tied, 4)} tie for the highest expected rating, {number(top['mean'], 3)}."
    second = names.ranked(result).iloc[1]
    digits = next((d for d in range(3, 8) if number(top["mean"], d) != number(second["mean"], d)), 8)
    return (
        f"{top.option} has the highest expected rating, {number(top['mean'], digits)}, ahead of "
        f"{second.option} with {number(second['mean'], digits)}. Its probability of being "
        f"best is {'only ' if top.p_best < 0.5 else ''}{names.chance(scenario, top.p_best)}."
    )


def criteria(scenario: Scenario, result: Result) -> str:
    if len(result.summary) == 1:
        return ""
    labels = {column: f"the {name}" for column, name in names.criterion_names(scenario).items()}
    labels |= {
        "p_above": names.criterion_names(scenario)["p_above"],
        "p_best": "the probability of being best",
    }
    favouring: dict[str, list[str]] = {}
    for column, label in labels.items():
        best = _best(result, column)
        favouring.setdefault(listing(best, 4) + (" tie" if len(best) > 1 else " leads"), []).append(label)
    verdicts = "; ".join(f"{who} by {listing(how)}" for who, how in favouring.items())
    opening = "All criteria agree" if len(favouring) == 1 else "The choice depends on the criterion"
    return f"{opening}: {verdicts}."


def summary_caption(scenario: Scenario) -> str:
    exact = (
        ""
        if scenario.model == "normal"
        else ", except the probability of being best, given ± one standard error"
    )
    return f"The next rating of each option, by its posterior predictive law. All values are exact{exact}."


def summary_table(scenario: Scenario, result: Result) -> pd.DataFrame:
    summary = names.ranked(result)
    table = pd.DataFrame({"Option": summary.option, "Ratings": [f"{n:,}" for n in summary.n]})
    for column, name in names.criterion_names(scenario).items():
        whole = scenario.model == "categorical" and column == "quantile"
        table[capitalised(name)] = [f"{value:,.{0 if whole else 3}f}" for value in summary[column]]
    errors = summary.get("p_best_se", 0 * summary.p_best)
    table["Probability of being best"] = [
        f"{estimate(100 * share, 100 * error)}%" if error else names.chance(scenario, share)
        for share, error in zip(summary.p_best, errors, strict=True)
    ]
    return table


def models(scenario: Scenario, result: Result) -> str:
    if "models" not in result.tables or len(result.summary) == 1:
        return ""
    best = result.models.groupby(["criterion", "model"]).option.agg(list)
    differences = [
        f"by {name}, the normal model picks {listing(best[column, 'normal'], 3, 'or')} and the categorical "
        f"picks {listing(best[column, 'categorical'], 3, 'or')}"
        for column, name in names.criterion_names(scenario).items()
        if not set(best[column, "normal"]) & set(best[column, "categorical"])
    ]
    opening = "The ratings are whole numbers, so both models apply, and they"
    if differences:
        return f"{opening} pick different winners: {'; '.join(differences)}."
    return f"{opening} agree on a winner by every criterion."


def switches(scenario: Scenario, result: Result) -> str:
    sentences = []
    found = result.switches
    for criterion in switching_criteria(scenario):
        moving = list(found.parameter[found.criterion == criterion].unique())
        steady = [name for name in scenario.sweep if name not in moving]
        clauses = [
            f"{verb} {listing((names.SYMBOLS[name] for name in parameters), joiner=joiner)}"
            for verb, parameters, joiner in [
                ("changes with", moving, "and"),
                ("does not change with", steady, "or"),
            ]
            if parameters
        ]
        sentences.append(f"by {names.criterion_names(scenario)[criterion]} {', but '.join(clauses)}")
    return (
        f"Over the ranges swept, the best option {'. The best '.join(sentences)}.{_worst(scenario, result)}"
    )


def _worst(scenario: Scenario, result: Result) -> str:
    if "m" not in scenario.sweep or len(result.summary) < 3:
        return ""
    means = result.sweep.query("parameter == 'm'").pivot(index="value", columns="option", values="mean")
    last = names.ranked(result).option.iloc[-1]
    lowest = means.index[np.isclose(means[last], means.min(axis=1))]
    if len(lowest) == 0:
        return ""
    span = f"only for m from {number(lowest.min())} to {number(lowest.max())}, of the values tried"
    return (
        f" {last} has the lowest expected rating {'at every m tried' if len(lowest) == len(means) else span}."
    )


def switches_table(scenario: Scenario, result: Result) -> pd.DataFrame:
    rows = result.switches
    return pd.DataFrame(
        {
            "Parameter": rows.parameter.map(names.SYMBOLS),
            "Criterion": rows.criterion.map(names.criterion_names(scenario)),
            "Value": rows.value,
            "Best below it": rows.before,
            "Best above it": rows.after,
        }
    )


def fragility(scenario: Scenario, result: Result) -> str:
    if len(result.summary) == 1 or len(_best(result, "mean")) > 1:
        return ""
    winner = _best(result, "mean")[0]
    left_out = result.leave_one_out
    upsets = left_out[left_out.changes]
    if len(upsets):
        cases = listing(
            (
                f"a {number(row.rating)} for {row.option} (then {row.winner} leads)"
                for row in upsets.itertuples()
            ),
            most=4,
        )
        dropping = (
            f"Leaving out a single rating can cost {winner} the highest expected rating. That holds for "
            f"{upsets['count'].sum():,} of the {counted(left_out['count'].sum(), 'rating')}: {cases}."
        )
    else:
        dropping = f"{winner} keeps the highest expected rating whichever single rating is left out."
    if not result.new_rating.on_scale.any():
        return f"{dropping} No single new rating on the scale could change the lead."
    return f"{dropping} One new rating could change the lead, as the table shows."


def fragility_table(result: Result) -> pd.DataFrame:
    rows = result.new_rating.loc[names.ranked(result).index].query("on_scale")
    return pd.DataFrame(
        {
            "If this option": rows.option,
            "got one more rating": [f"{row.direction} {number(row.rating)}" for row in rows.itertuples()],
            "the lead would go to": rows.winner,
        }
    )


def gibbs(scenario: Scenario, result: Result) -> str:
    assert scenario.gibbs
    summary = result.summary
    settings = scenario.gibbs
    gaps = summary.gibbs_z.abs()
    text = (
        f"Gibbs sampling with {settings.chains:,} chains of {counted(settings.steps, 'step')}, and "
        f"{counted(settings.draws, 'simulated rating')} from each, lands within "
        f"{np.ceil(10 * gaps.max()) / 10:g} standard errors of every exact mean."
    )
    rhat = summary[["rhat_mu", "rhat_variance"]].max(axis=None)
    if np.isnan(rhat):
        return f"{text} The chains are too short to check for convergence."
    verdict = "which indicates convergence" if rhat < CONVERGED else "so the chains need to be longer"
    return (
        f"{text} Over the second halves of {settings.watched_chains} chains, R-hat is at most "
        f"{rhat:.3f}, {'below' if rhat < CONVERGED else 'above'} {CONVERGED}, {verdict}."
    )


def gibbs_table(result: Result) -> pd.DataFrame:
    summary = names.ranked(result)
    return pd.DataFrame(
        {
            "Option": summary.option,
            "Exact": [rounded(mean, 0.003) for mean in summary["mean"]],
            "Gibbs": list(map(estimate, summary.gibbs_mean, summary.gibbs_se)),
            "R-hat of μ": [rounded(rhat, 0.003) for rhat in summary.rhat_mu],
            "R-hat of σ²": [rounded(rhat, 0.003) for rhat in summary.rhat_variance],
        }
    )
