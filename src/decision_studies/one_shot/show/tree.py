"""The decision as a tree: what is known, what can be done, and what may follow."""

from typing import NamedTuple

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from decision_studies.core.study import Result
from decision_studies.one_shot.figure_tables import decisions
from decision_studies.one_shot.scenario import Scenario
from decision_studies.show import prose, style

ROOT = 0.0  # these are places across the figure
LEAF = 1.02
BEST = style.COLOURS[0]

Point = tuple[float, float]


class _Layout(NamedTuple):
    decision: float
    chance: float
    is_outline: bool
    """If so, each branch has a row to itself, above those that follow from it."""

    def place(self, leaves: pd.DataFrame) -> pd.DataFrame:
        """With the row `y` of each."""
        is_new_case = leaves.given != leaves.given.shift()
        is_new_action = leaves.action != leaves.action.shift()
        if self.is_outline:
            return leaves.assign(y=(1 + 1.35 * is_new_case + (is_new_case | is_new_action)).cumsum())
        return leaves.assign(y=(1 + 0.35 * is_new_case + 0.15 * is_new_action).cumsum())

    def row(self, leaves: pd.DataFrame, steps: int) -> float:
        """Of the branch that lies so many steps before these."""
        return leaves.y.iloc[0] - steps if self.is_outline else (leaves.y.iloc[0] + leaves.y.iloc[-1]) / 2


_WIDE = _Layout(0.29, 0.57, is_outline=False)
_NARROW = _Layout(0.07, 0.14, is_outline=True)


def draw(scenario: Scenario, result: Result, table: pd.DataFrame) -> Figure:
    layout = _NARROW if style.is_narrow() else _WIDE
    table = layout.place(table)
    top = table.y.iloc[0] - (4 if layout.is_outline else 2)
    bottom = table.y.iloc[-1] + 0.6
    figure, [axes] = style.panels(height=0.21 * (bottom - top), sharey=True)
    axes.set(xlim=(-0.02, LEAF), ylim=(bottom, top))
    axes.set_axis_off()
    _head(axes, scenario, layout, top)
    policy = decisions(scenario, result).set_index(["given", "action"])
    chances = dict(result.observations.to_numpy()) if scenario.observations else {}
    root = layout.row(table, 2)
    for given, rows in table.groupby("given", sort=False):
        case = layout.row(rows, 2)
        label = prose.shorten(given, 20) + (f" ({prose.number(chances[given], 3)})" if chances else "")
        _branch(axes, layout, (ROOT, root if chances else case), (layout.decision, case), label)
        _node(axes, layout.decision, case, "s")
        for action, ends in rows.groupby("action", sort=False):
            value, best = policy.loc[(given, action), ["value", "optimal"]]
            label = f"{prose.shorten(action, 16)}: {prose.number(value)}"
            _branch(axes, layout, (layout.decision, case), (layout.chance, layout.row(ends, 1)), label, best)
            _draw_outcomes(axes, layout, ends)
    if chances:
        _node(axes, ROOT, root, "o")
    return figure


def _head(axes: Axes, scenario: Scenario, layout: _Layout, top: float) -> None:
    hidden = "Observation" if scenario.observation_names else "Known"
    known = hidden if scenario.observation_names or scenario.blind else "State"
    headings = {ROOT: known, layout.decision: "Action: expected reward", layout.chance: "Outcome"}
    if layout.is_outline:
        headings = {ROOT - 0.04: " › ".join(headings.values())}
    for x, heading in headings.items():
        axes.text(x + 0.03, top, heading, va="top", fontsize=8, fontweight="bold")
    axes.text(LEAF, top + layout.is_outline, "Reward", va="top", ha="right", fontsize=8, fontweight="bold")


def _draw_outcomes(axes: Axes, layout: _Layout, ends: pd.DataFrame) -> None:
    start = layout.chance, layout.row(ends, 1)
    if len(ends) > 1:
        _node(axes, *start, "o")
    for end in ends.itertuples():
        chance = f" ({prose.number(end.probability, 3)})" if len(ends) > 1 else ""
        _branch(axes, layout, start, (LEAF, end.y), prose.shorten(end.next, 24) + chance)
        axes.text(LEAF, end.y - 0.24, prose.number(end.reward), ha="right", fontsize=8)


def _branch(axes: Axes, layout: _Layout, start: Point, end: Point, label: str, best: bool = False) -> None:
    x, y = start
    to_x, to_y = end
    bend = x if layout.is_outline else x + 0.025
    axes.plot([x, bend, to_x], [y, to_y, to_y], color=BEST if best else style.GREY, lw=2.2 if best else 0.7)
    colour, weight = (BEST, "bold") if best else (style.INK, "normal")
    is_beside = layout.is_outline and to_x < LEAF
    place = (to_x + 0.035, to_y + 0.2) if is_beside else (x + 0.03, to_y - 0.24)
    axes.text(*place, label, fontsize=8, color=colour, fontweight=weight)


def _node(axes: Axes, x: float, y: float, marker: str) -> None:
    axes.plot(x, y, marker, color=style.INK, markerfacecolor="white", markersize=7, zorder=3)
