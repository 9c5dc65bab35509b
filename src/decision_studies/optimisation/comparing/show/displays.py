"""A comparison's tables as the report shows them, each with its caption."""

import pandas as pd

from decision_studies.core.study import Result
from decision_studies.optimisation.comparing.comparisons import CUMULATIVE_MARGIN
from decision_studies.optimisation.comparing.show.baseline import (
    DEPTH,
    baseline,
    measures,
    ratio_text,
    regret_text,
)
from decision_studies.optimisation.comparing.simulation import Pairing, pairings
from decision_studies.optimisation.scenario import Scenario
from decision_studies.show import prose
from decision_studies.show.parts import Display


def summary(scenario: Scenario, result: Result) -> Display:
    rows = result.summary
    targets = result.objectives.target_regret.repeat(len(scenario.strategies))
    table = pd.DataFrame(
        {
            "Objective": rows.objective,
            "Strategy": rows.strategy,
            "Simple regret": list(map(_median, rows.itertuples(), targets)),
            "Cumulative": list(map(prose.estimate, rows.mean_cumulative, rows.cumulative_se)),
            "Recommended": list(map(regret_text, rows.median_recommended, targets)),
            "At target": rows.reached.map(prose.percent),
            "Needs": rows.median_evaluations,
        }
    )
    if scenario.sweep:
        table = _by_setting(scenario, rows, table)
    if "recommended_regret" not in measures(result):
        table = table.drop(columns="Recommended")
    caption = (
        "At the end of the budget. Cumulative regret is a mean ± one standard error; other regrets are "
        "medians, with a 95% interval in brackets. “Needs” counts the evaluations by which half the runs had "
        "reached the target, with a dash if they never did."
    )
    return Display("summary", caption, _without_lone_objective(scenario, table))


def _median(row: pd.Series, target: float) -> str:
    median, low, high = (regret_text(x, target) for x in (row.median_regret, row.median_low, row.median_high))
    if low == high or 0 < row.median_high < DEPTH * target:
        return median
    return (
        f"{median} (up to {high})" if 0 < row.median_low < DEPTH * target else f"{median} ({low} to {high})"
    )


def _by_setting(scenario: Scenario, rows: pd.DataFrame, table: pd.DataFrame) -> pd.DataFrame:
    """Each strategy's rows together, and a single row for one that the sweep leaves alone."""
    sources = pd.DataFrame(list(pairings(scenario).values()), columns=Pairing._fields)
    is_fixed = sources.groupby(["objective", "strategy"]).case.transform("max") == 0
    is_fixed &= len(scenario.cases) > 1
    for place, name in enumerate(scenario.sweep, start=2):
        table.insert(place, name, rows[name].map(prose.number).mask(is_fixed, "any"), allow_duplicates=True)
    kept = sources[~(is_fixed & sources.duplicated())]
    return table.loc[kept.sort_values(["objective", "strategy"], kind="stable").index]


def _without_lone_objective(scenario: Scenario, table: pd.DataFrame) -> pd.DataFrame:
    return table.iloc[:, 1:] if len(scenario.objectives) == 1 else table


def ratios(scenario: Scenario, result: Result) -> Display:
    """Over all the objectives first, since the finding is."""
    rows = result.against_baseline.sort_values("is_overall", ascending=False, kind="stable")
    simple, cumulative = (rows[rows.measure == measure] for measure in ("simple_regret", "cumulative_regret"))
    table = pd.DataFrame(
        {
            "Objective": simple.objective,
            "Strategy": simple.strategy,
            "Ratio of simple regret": list(map(ratio_text, simple.itertuples())),
            "Verdict": simple.verdict,
            "Ratio of cumulative regret": list(map(ratio_text, cumulative.itertuples())),
            "Its verdict": list(cumulative.verdict),
        }
    )
    for place, name in enumerate(scenario.sweep, start=2):
        table.insert(place, name, simple[name], allow_duplicates=True)
    caption = (
        f"Regret as a multiple of that of {baseline(scenario)}, with 95% intervals that hold jointly. "
        "Under 1 is "
        "better. Regrets below an objective’s target count as equal, and “similar” means that the "
        "whole interval "
        f"lies within a factor of {scenario.margin:g}, or {CUMULATIVE_MARGIN:g} for cumulative regret."
    )
    return Display(
        "ratios", caption, _without_lone_objective(scenario, table), is_main=True, data="against_baseline"
    )


def ranks(result: Result) -> Display:
    rows = result.ranks.assign(text=list(map(prose.estimate, result.ranks.mean_rank, result.ranks.se)))
    columns = {
        name: rows[rows.measure == measure].text.to_numpy() for measure, name in measures(result).items()
    }
    caption = (
        "The mean rank over objectives and repeats ± one standard error. 1 is best; runs at the target tie."
    )
    return Display("ranks", caption, pd.DataFrame({"Strategy": rows.strategy.unique(), **columns}))
