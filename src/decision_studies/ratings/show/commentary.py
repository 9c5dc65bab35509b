"""The paragraphs that follow the finding."""

import numpy as np

from decision_studies.core.study import Result
from decision_studies.core.ties import leaders
from decision_studies.ratings.scenario import Scenario
from decision_studies.ratings.show import names
from decision_studies.ratings.tables import switching_criteria
from decision_studies.show.prose import (
    counted,
    listing,
    number,
    rising,
    two_digits,
)

CONVERGED = 1.01  # Vehtari et al.'s bar for R̂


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
        best = names.best(result, column)
        favouring.setdefault(listing(best, 4) + (" tie" if len(best) > 1 else " leads"), []).append(label)
    verdicts = "; ".join(f"{who} by {listing(how)}" for who, how in favouring.items())
    opening = "All criteria agree" if len(favouring) == 1 else "The choice depends on the criterion"
    return f"{opening}: {verdicts}."


def models(scenario: Scenario, result: Result) -> str:
    if "models" not in result.tables or scenario.learns or len(result.summary) == 1:
        return ""
    best = result.models.groupby(["criterion", "model"]).option.agg(list)
    differences = [
        f"by {name}, the normal model picks {listing(best[column, 'normal'], 3, 'or')} and the categorical "
        f"picks {listing(best[column, 'categorical'], 3, 'or')}"
        for column, name in names.criterion_names(scenario).items()
        if not set(best[column, "normal"]) & set(best[column, "categorical"])
    ]
    opening = "The ratings fall on a few levels, so both models apply, and they"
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


def fragility(scenario: Scenario, result: Result) -> str:
    if len(result.summary) == 1 or len(names.best(result, "mean")) > 1:
        return ""
    winner = names.best(result, "mean")[0]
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
    if scenario.learns:
        dropping += " The prior is held as it was learned."
    return dropping


def one_more_rating(result: Result) -> str:
    if len(result.summary) == 1:
        return ""
    rows = result.new_rating.query("on_scale")
    if rows.empty:
        rival = names.ranked(result)[1:].nlargest(1, "p_best").option.item()
        return (
            "No single new rating on the scale could change the lead, so none is worth anything alone. The "
            f"leader's likeliest rival, and so the one to gather more ratings of, is {rival}."
        )
    best = rows[leaders(rows.worth.to_numpy())]
    return (
        "One new rating could change the lead. The option most worth one is "
        f"{listing(best.option, 3, 'or')}: choosing after it raises the expected rating of the choice by "
        f"{two_digits(best.worth.max())}, on average."
    )


def attitudes(scenario: Scenario, result: Result) -> str:
    curves = result.attitudes
    first = curves.loc[curves.certainty_equivalent[curves.a == curves.a.min()].idxmax(), "option"]
    steps = [f"{row.after} from a = {number(row.a)}" for row in result.attitude_switches.itertuples()]
    among = "" if curves.option.nunique() == len(result.summary) else " among the leading options"
    text = (
        "Under exponential utility, a below 0 is daring and a above 0 is cautious. "
        f"{rising('a', curves.a)}, the choice{among} is {first}"
    )
    text += f" at first, then {listing(steps, 5)}." if steps else " throughout."
    if scenario.law == "normal":
        text += " A rating that the model would put off the scale counts as that end of it."
    return text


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
