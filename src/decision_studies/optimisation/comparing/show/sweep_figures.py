"""Regret against the swept parameters: lines for one, heat maps for more."""

from collections.abc import Iterator

import pandas as pd
from matplotlib.figure import Figure

from decision_studies.core.study import Result
from decision_studies.optimisation.columns import WHOLE_RUN
from decision_studies.optimisation.comparing.show.baseline import DEPTH, against_baseline, baseline, name_of
from decision_studies.optimisation.comparing.show.progress import VIEWS, looks, ratio_limits, regret_axis
from decision_studies.optimisation.comparing.show.sweep_findings import varying
from decision_studies.optimisation.scenario import Scenario
from decision_studies.show import style
from decision_studies.show.intervals import mark_no_difference
from decision_studies.show.lines import Panel, left_out, line_figure
from decision_studies.show.maps import Map, heat_maps, held_at_middle
from decision_studies.show.parts import Plot

MOST_OBJECTIVES = 6
_MEDIANS = ["median_regret", "median_low", "median_high"]


def sweep(scenario: Scenario, result: Result) -> Iterator[Plot]:
    name, *others = scenario.sweep
    targets = result.objectives.groupby("objective").target_regret.median()
    rows = result.summary.join(targets, on="objective")
    if others:
        yield _maps(scenario, rows)
        return
    yield _lines(scenario, rows, name)
    if len(scenario.strategies) > 1 and scenario.repeats > 1:
        yield _ratio_lines(scenario, result, name)


def _by_objective(scenario: Scenario, rows: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    """Each row of panels, with its title."""
    for objective in scenario.objectives[:MOST_OBJECTIVES]:
        yield (
            name_of(scenario, objective) if len(scenario.objectives) > 1 else "",
            rows[rows.objective == name_of(scenario, objective)],
        )


def _lines(scenario: Scenario, rows: pd.DataFrame, name: str) -> Plot:
    mean, *band = VIEWS["cumulative_regret"].columns

    def draw(rows: pd.DataFrame) -> Figure:
        panels = []
        for title, own in _by_objective(scenario, rows):
            panels.append(Panel(own, name, _MEDIANS[0], name, "Simple regret", title, _MEDIANS[1:]))
            panels.append(Panel(own, name, mean, name, "Cumulative regret", "", band))
        figure = line_figure(panels, "strategy", looks(scenario), marked=True, columns=2)
        for axes, panel, objective in zip(figure.axes[::2], panels[::2], scenario.objectives, strict=False):
            regret_axis(axes, panel.rows[_MEDIANS], panel.rows.target_regret.iloc[0], objective)
        return figure

    caption = (
        f"Against {name}: the median simple regret, with the target dotted, and the mean cumulative regret. "
        "Bands are 95% intervals. Regrets under a thousandth of the target are drawn at that level."
    )
    rows = rows[["objective", "strategy", name, *_MEDIANS, mean, *band, "target_regret"]].copy()
    rows[_MEDIANS] = rows[_MEDIANS].clip(lower=DEPTH * rows.target_regret, axis=0)
    return Plot("sweep", caption + left_out(2 * len(scenario.objectives), 2 * MOST_OBJECTIVES), rows, draw)


def _ratio_lines(scenario: Scenario, result: Result, name: str) -> Plot:
    def draw(rows: pd.DataFrame) -> Figure:
        panels = [
            Panel(
                own,
                name,
                "ratio",
                name,
                f"Ratio of {measure.removesuffix('_needed').replace('_', ' ')}",
                title,
                ["low", "high"],
                y_scale="log",
            )
            for title, both in _by_objective(scenario, rows)
            for measure, own in both.sort_values("measure", ascending=False).groupby("measure", sort=False)
        ]
        rivals = {label: look for label, look in looks(scenario).items() if label != baseline(scenario)}
        figure = line_figure(panels, "strategy", rivals, marked=True, columns=2)
        for axes, panel in zip(figure.axes, panels, strict=True):
            margin = panel.rows.margin.iloc[0]
            mark_no_difference(axes, 1 / margin, 1, margin, upright=False)
            axes.set_ylim(ratio_limits(panel.rows))
        return figure

    caption = (
        f"Each measure as a multiple of that of {baseline(scenario)}, with 95% intervals that hold jointly "
        "over the sweep. Below 1 is better. An interval wholly inside the grey band shows similar "
        "performance."
    )
    caption += left_out(2 * len(scenario.objectives), 2 * MOST_OBJECTIVES)
    rows = against_baseline(result)
    rows = rows[rows.measure.isin([WHOLE_RUN, "cumulative_regret"])]
    return Plot("sweep_ratios", caption, rows, draw, is_main=True)


def _maps(scenario: Scenario, rows: pd.DataFrame) -> Plot:
    across, up, *others = scenario.sweep
    rows, held = held_at_middle(rows[rows.strategy.isin(varying(scenario))], others)
    rows = rows[["objective", "strategy", across, up]].assign(
        median_regret=rows.median_regret.clip(DEPTH * rows.target_regret)
    )
    maps = [
        Map(f"{strategy} on {objective}", own, rivals.median_regret)
        for objective, rivals in rows.groupby("objective", sort=False)
        for strategy, own in rivals.groupby("strategy", sort=False)
    ]
    shown = maps[: style.MOST_PANELS]
    caption = (
        f"The median simple regret over {across} and {up}. Regrets under a thousandth of the target are "
        f"drawn at that level. The table gives intervals.{held}{left_out(len(maps))}"
    )
    return Plot(
        "sweep",
        caption,
        rows,
        lambda rows: heat_maps(shown, across, up, "median_regret", "Median simple regret"),
    )
