"""The tables for reading."""

from collections.abc import Iterator

import pandas as pd

from decision_studies.core.study import Result
from decision_studies.ratings.scenario import Scenario
from decision_studies.ratings.show import names
from decision_studies.show.parts import Display
from decision_studies.show.prose import (
    capitalised,
    estimate,
    number,
    rounded,
    two_digits,
)


def summary(scenario: Scenario, result: Result) -> Display:
    rows = names.ranked(result)
    table = pd.DataFrame({"Option": rows.option, "Ratings": [f"{n:,}" for n in rows.n]})
    for column, name in names.criterion_names(scenario).items():
        is_level = scenario.law == "categorical" and column == "quantile"
        table[capitalised(name)] = [number(value) if is_level else f"{value:,.3f}" for value in rows[column]]
    if scenario.agent:
        table["Certainty equivalent"] = [f"{value:,.3f}" for value in rows.certainty_equivalent]
    table["Probability of being best"] = _chances(scenario, rows)
    caption = "The next rating of each option, by its posterior predictive law."
    if scenario.agent:
        caption += f" The certainty equivalent is the sure rating that is as good to {names.agent(scenario)}."
    if "p_best_se" in rows:
        caption += " The probability of being best is given ± one standard error."
    elif scenario.learns:
        caption += (
            " With so many options, the probability of being best is an approximation, good to a few points."
        )
    elif not scenario.agent:
        caption += " All values are exact."
    return Display("summary", caption, table)


def _chances(scenario: Scenario, rows: pd.DataFrame) -> list[str]:
    errors = rows.get("p_best_se", 0 * rows.p_best)
    return [
        f"{estimate(100 * share, 100 * error)}%" if error else names.chance(scenario, share)
        for share, error in zip(rows.p_best, errors, strict=True)
    ]


def short_list(scenario: Scenario, result: Result) -> Iterator[Display]:
    [row] = result.short_list.itertuples()
    cells = [f"{row.options:,}", f"{row.size:,}", names.chance(scenario, row.probability)]
    table = pd.DataFrame([cells], columns=["Options", "On the short list", "Likely to hold the best"])
    yield Display("short_list", "The fewest options that very likely hold the best.", table)
    rows = result.summary.query("short_listed").sort_values("p_best", ascending=False, kind="stable")
    table = pd.DataFrame(
        {
            "Option": rows.option,
            "Ratings": [f"{n:,}" for n in rows.n],
            "Expected rating": [f"{mean:,.3f}" for mean in rows["mean"]],
            "Probability of being best": _chances(scenario, rows),
        }
    )
    caption = (
        "The short list, from the likeliest down. An option with few ratings has more room to be the best."
    )
    yield Display("summary", caption, table)


def prior(result: Result) -> Display:
    [row] = result.prior.itertuples()
    weight = f"{two_digits(row.weight)} ({two_digits(row.weight_low)} to {two_digits(row.weight_high)})"
    cells = [f"{row.rated_options:,}", row.levels, number(row.mean, 3), weight]
    table = pd.DataFrame([cells], columns=["Rated options", "Levels", "Mean", "Weight, in ratings"])
    return Display("prior", "The learned prior, with a 95% interval for its weight.", table)


def attitude_switches(result: Result) -> Display:
    table = result.attitude_switches.set_axis(
        ["Risk aversion a", "Chosen below it", "Chosen above it"], axis=1
    )
    return Display("attitude_switches", "Where caution or daring changes the choice.", table)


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


def fragility_table(result: Result) -> pd.DataFrame:
    rows = result.new_rating.query("on_scale").sort_values("worth", ascending=False, kind="stable")
    return pd.DataFrame(
        {
            "If this option": rows.option,
            "got one more rating": [f"{row.direction} {number(row.rating)}" for row in rows.itertuples()],
            "the lead would go to": rows.winner,
            "Worth of that rating": list(map(two_digits, rows.worth)),
        }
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
