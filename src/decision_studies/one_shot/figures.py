"""The figures of a one-shot decision."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from decision_studies.core.study import Result
from decision_studies.one_shot import sweeps
from decision_studies.one_shot.scenario import Scenario
from decision_studies.one_shot.solver import Sums
from decision_studies.presentation import prose, style

MOST_ACTIONS, MOST_BARS, MOST_PANELS, MOST_STATES = 6, 12, 6, 9
CURVE_POINTS = 81


def shares(scenario: Scenario, result: Result) -> Figure:
    """The policy of a model too large for a tree."""
    counts = best_counts(result).head(MOST_BARS)
    figure, [axes] = style.panels(height=0.7 + 0.26 * len(counts))
    axes.bar_label(axes.barh(range(len(counts)), counts, height=0.6), fmt="{:,.0f}", padding=3)
    style.name_rows(axes, list(counts.index))
    axes.locator_params("x", integer=True)
    axes.margins(x=0.08)
    axes.set_xlabel(
        f"{'Observations' if scenario.observation_names else 'States'} for which the action is best"
    )
    return figure


def best_counts(result: Result) -> pd.Series:
    return (
        result.policy[result.policy.optimal]
        .action.value_counts(sort=False)
        .sort_values(ascending=False, kind="stable")
    )


def has_legible_beliefs(scenario: Scenario) -> bool:
    return 0 < len(scenario.observations) <= MOST_STATES and len(scenario.observation_names) <= MOST_BARS


def beliefs(scenario: Scenario, result: Result) -> Figure:
    table = result.beliefs.pivot(index="observation", columns="state", values="probability")
    seen = list(result.beliefs.observation.unique())
    prior = [(scenario.prior or {}).get(state, 0) for state in scenario.states]
    rows = np.vstack([prior, table.reindex(index=seen, columns=scenario.states).fillna(0)])
    figure, [axes] = style.panels(height=0.6 + 0.3 * len(rows))
    entries = {}
    for column, (state, look) in enumerate(style.looks(scenario.states).items()):
        widths, starts = rows[:, column], rows[:, :column].sum(axis=1)
        bars = axes.barh(range(len(rows)), widths, 0.7, starts, color=look.colour, edgecolor="white")
        labels = [f"{width:.2f}" if width > 0.07 else "" for width in widths]
        axes.bar_label(bars, labels, label_type="center", color="white", fontsize=8, fontweight="bold")
        entries[state] = bars
    style.name_rows(axes, ["Prior", *(f"After {name}" for name in seen)])
    axes.set(xlim=(0, 1), xlabel="Probability of each state")
    style.legend(figure, entries)
    return figure


class Panel(NamedTuple):
    """Each action's value along one sweep, for one state or observation, or for the prior."""

    parameter: str
    title: str
    x: np.ndarray
    values: np.ndarray
    switches: list[float]


def sweep_panels(scenario: Scenario, result: Result) -> list[Panel]:
    """First those where the policy changes, then those where a value does."""
    panels = [panel for parameter in scenario.sweep for panel in _panels(scenario, result, parameter)]
    return sorted(panels, key=lambda panel: not panel.switches)[:MOST_PANELS]


def _panels(scenario: Scenario, result: Result, parameter: str) -> Iterator[Panel]:
    low, high = min(scenario.sweep[parameter]), max(scenario.sweep[parameter])
    if low == high:
        return
    curves = sweeps.curves(scenario, parameter)
    x = (np.geomspace if _is_wide(low, high) else np.linspace)(low, high, CURVE_POINTS)
    own = result.switches[result.switches.parameter == parameter].groupby("given").value.agg(list)
    rows = [
        (curves.coefficients.policy, row, name, own.get(name, [])) for row, name in enumerate(scenario.givens)
    ]
    if scenario.prior:
        marks = list(result.prior_switches.value[result.prior_switches.parameter == parameter])
        rows.insert(0, (curves.coefficients.blind, 0, "On the prior alone", marks))
    moving = [row for row in rows if row[0].rewards[1:, row[1]].any()]
    for sums, row, title, marks in sorted(moving, key=lambda row: not row[3])[:MOST_PANELS]:
        single = Sums(*(part[:, row] for part in sums))
        points = (curves.sums_at(single, value) for value in x)
        values = np.array([np.where(point.chance > 0, point.values, np.nan) for point in points])
        if (
            np.nanmax(values, axis=0) - np.nanmin(values, axis=0) > 1e-12 * np.nanmax(abs(values), axis=0)
        ).any():
            yield Panel(parameter, title, x, values, marks)


def _is_wide(low: float, high: float) -> bool:
    return bool(0 < low < high / 200)


def sweep_data(scenario: Scenario, panels: list[Panel]) -> pd.DataFrame:
    """The actions that come nearest to being best in some panel."""
    ranks = np.vstack(
        [pd.DataFrame(panel.values).rank(axis=1, ascending=False, method="first") for panel in panels]
    )
    drawn = np.sort(np.lexsort((-(ranks == 1).sum(axis=0), np.nanmin(ranks, axis=0)))[:MOST_ACTIONS])
    parts = (
        {
            "panel": place + 1,
            "parameter": panel.parameter,
            "given": panel.title,
            "action": scenario.actions[action],
            "value": panel.x,
            "expected_reward": panel.values[:, action],
        }
        for place, panel in enumerate(panels)
        for action in drawn
    )
    return pd.concat(map(pd.DataFrame, parts), ignore_index=True)


def action_values(panels: list[Panel], data: pd.DataFrame) -> Figure:
    figure, grid = style.panels(len(panels), columns=2 if len(panels) == 4 else 3, height=2.4)
    looks = style.looks(data.action)
    lines = {
        name: look._replace(dashes=style.DASHES[place % len(style.DASHES)]).line  # tied actions coincide
        for place, (name, look) in enumerate(looks.items())
    }
    for place, (axes, panel) in enumerate(zip(grid, panels, strict=True)):
        axes.plot(panel.x, panel.values.max(axis=1), color=style.GREY, alpha=0.25, linewidth=6)
        for action, points in data[data.panel == place + 1].groupby("action", sort=False):
            axes.plot(points.value, points.expected_reward, **lines[str(action)])
        for value in panel.switches[:20]:
            axes.axvline(value, color=style.INK, linewidth=0.8, linestyle=":")
        axes.set(title=prose.shorten(panel.title, 24), ylabel="Expected reward")
        _parameter_axis(axes, panel.parameter, panel.x[0], panel.x[-1])
    style.legend(figure, {name: Line2D([], [], **line) for name, line in lines.items()})
    return figure


def information_values(scenario: Scenario, result: Result) -> Figure:
    groups = list(result.information_sweep.groupby("parameter", sort=False))[:MOST_PANELS]
    figure, grid = style.panels(len(groups), height=2.3)
    columns = {"evpi": "Perfect information"} | ({"evsi": "The observation"} if scenario.observations else {})
    entries = {}
    for axes, (parameter, rows) in zip(grid, groups, strict=True):
        rows = rows.sort_values("value")
        for (column, name), dashes in zip(columns.items(), style.DASHES, strict=False):
            look = style.looks(columns)[column]  # a line through a few points would hide the peaks between
            drawn: dict[str, Any] = (
                {"linestyle": dashes} if len(rows) > 10 else {"linestyle": "", "marker": look.marker}
            )
            [entries[name]] = axes.plot(rows.value, rows[column], color=look.colour, **drawn)
        axes.set_ylabel("Expected gain")
        _parameter_axis(axes, str(parameter), rows.value.min(), rows.value.max())
    style.legend(figure, entries)
    return figure


def _parameter_axis(axes: Axes, parameter: str, low: float, high: float) -> None:
    wide = _is_wide(low, high)
    axes.set(xscale="log" if wide else "linear", xlabel=prose.shorten(parameter) + " (log scale)" * wide)
