"""The question and its answer."""

from decision_studies.core.study import Result
from decision_studies.ratings.scenario import SWEEPABLE, Scenario
from decision_studies.ratings.show import names
from decision_studies.show.prose import (
    capitalised,
    chance,
    counted,
    fitting,
    listing,
    number,
    told_apart,
    two_digits,
)

LONG_LIST = 20


def question(scenario: Scenario, result: Result) -> str:
    summary = result.summary
    scale = scenario.scale
    words = f", from “{scale.words[0]}” to “{scale.words[-1]}”" if scale.words else ""
    prior = listing(
        f"{names.MEANINGS[name].lower()} {names.SYMBOLS[name]} = {number(scenario.beliefs[name])}"
        for name in SWEEPABLE[scenario.law]
    )
    model = (
        _learning(scenario, result)
        if scenario.learns
        else f"The model is the {scenario.law} one, with {prior}."
    )
    return (
        f"Which of {counted(len(summary), 'option')} is best, given {counted(summary.n.sum(), 'rating')} on "
        f"a scale of {number(scale.low)} to {number(scale.high)}{words}? {model}"
    )


def _learning(scenario: Scenario, result: Result) -> str:
    [prior] = result.prior.itertuples()
    why = f"the ratings fall on {prior.levels} levels"
    if scenario.levels is None:
        why = f"it stays on the scale, which is cut into {prior.levels} levels"
    if prior.rated_options < 2:
        return (
            f"The model is the categorical one, since {why}. With no other option to learn from, the prior "
            "is even."
        )
    doubt = "There are few, so it is rough, and that doubt widens the intervals."
    return (
        f"The model is the categorical one, since {why}. The prior is learned from the "
        f"{prior.rated_options:,} rated options: it has a mean of {number(prior.mean, 3)}, and weighs as "
        f"much as {two_digits(prior.weight)} ratings ({two_digits(prior.weight_low)} to "
        f"{two_digits(prior.weight_high)}). "
        f"{doubt if prior.weight_high > 5 * prior.weight_low and prior.rated_options < 30 else ''}"
    ).strip()


def finding(scenario: Scenario, result: Result) -> str:
    choice = _choice(scenario, result)
    opening = _leader(scenario, result)
    if choice and names.best(result, "certainty_equivalent") != names.best(result, "mean"):
        return fitting(choice, opening, _turning_point(scenario, result))
    return fitting(opening, _turning_point(scenario, result), _dissent(scenario, result), choice)


def _choice(scenario: Scenario, result: Result) -> str:
    if not scenario.agent:
        return ""
    best = listing(names.best(result, "certainty_equivalent"), 3, "or")
    worth = number(result.summary.certainty_equivalent.max(), 3)
    return f"{capitalised(names.agent(scenario))} chooses {best}, with a certainty equivalent of {worth}."


def _turning_point(scenario: Scenario, result: Result) -> str:
    """For the first swept parameter that changes the highest expected rating."""
    found = result.switches[result.switches.criterion == "mean"]
    if found.empty:
        return (
            "No prior that was tried changes the lead."
            if scenario.sweep and len(names.best(result, "mean")) == 1 < len(result.summary)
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
    best = names.best(result, "p_above")
    if set(best) & set(names.best(result, "mean")):
        return ""
    return f"By the chance of a rating above {number(scenario.bar)}, the best is {listing(best, 3, 'or')}."


def _leader(scenario: Scenario, result: Result) -> str:
    ranked = names.ranked(result)
    top = ranked.iloc[0]
    tied = names.best(result, "mean")
    unrated = list(ranked.option[: len(tied)][ranked.n == 0])
    if len(ranked) == 1:
        lead = f"The only option, {top.option}, has an expected rating of {number(top['mean'], 3)}."
    elif len(tied) > 1:
        lead = f"{listing(tied, 4)} tie for the highest expected rating, {number(top['mean'], 3)}."
    else:
        second = ranked.iloc[1]
        highest, next_highest = told_apart(top["mean"], second["mean"], 3)
        lead = (
            f"{top.option} has the highest expected rating, {highest}, ahead of {second.option} with "
            f"{next_highest}."
        )
    if unrated:
        lead += (
            f" But {listing(unrated, 3)} {'have' if unrated[1:] else 'has'} no ratings, so that is only the "
            "prior."
        )
    if names.has_many(result) and result.short_list["size"].item() > 1:
        return f"{lead} {_short_list(result)}"
    if len(tied) == 1 < len(ranked):
        only = "only " if top.p_best < 0.5 else ""
        return f"{lead} Its probability of being best is {only}{names.chance(scenario, top.p_best)}."
    return lead


def _short_list(result: Result) -> str:
    [row] = result.short_list.itertuples()
    likeliest = result.summary.sort_values("p_best", ascending=False, kind="stable").option[: row.size]
    who = f": {listing(likeliest)}" if row.size <= 5 else f", led by {listing(likeliest[:3])}"
    more = " The ratings are too few to narrow it further." if row.size > LONG_LIST else ""
    return (
        f"The best of the {row.options:,} is {chance(row.probability)} likely to be on a "
        f"short list of {row.size:,}{who}.{more}"
    )
