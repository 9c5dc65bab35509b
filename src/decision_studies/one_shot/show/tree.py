"""The decision as a tree: what is known, what can be done, and what may follow."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from decision_studies.core.study import Result
from decision_studies.one_shot.figure_tables import decisions
from decision_studies.one_shot.scenario import Scenario
from decision_studies.show import prose, style

ROOT = 0.0  # these are places across the figure
DECISION = 0.29
CHANCE = 0.57
LEAF = 1.02
BEST = style.COLOURS[0]


def draw(scenario: Scenario, result: Result, table: pd.DataFrame) -> Figure:
    gaps = (table.given != table.given.shift()) * 0.35 + (table.action != table.action.shift()) * 0.15
    table = table.assign(y=(1 + gaps).cumsum())
    top = table.y.iloc[0] - 2
    bottom = table.y.iloc[-1] + 0.6
    figure, [axes] = style.panels(height=0.21 * (bottom - top))
    axes.set(xlim=(-0.02, LEAF), ylim=(bottom, top))
    axes.set_axis_off()
    known = "Observation" if scenario.observation_names else "Known" if scenario.blind else "State"
    for x, heading in (
        (ROOT + 0.03, known),
        (DECISION + 0.03, "Action: expected reward"),
        (CHANCE + 0.03, "Outcome"),
    ):
        axes.text(x, top, heading, va="top", fontsize=8, fontweight="bold")
    axes.text(LEAF, top, "Reward", va="top", ha="right", fontsize=8, fontweight="bold")

    policy = decisions(scenario, result).set_index(["given", "action"])
    chances = dict(result.observations.to_numpy()) if scenario.observations else {}
    for given, rows in table.groupby("given", sort=False):
        middle = _middle(rows)
        label = prose.shorten(given, 20) + (f" ({prose.number(chances[given], 3)})" if chances else "")
        _branch(axes, ROOT, _middle(table) if chances else middle, DECISION, middle, label)
        _node(axes, DECISION, middle, "s")
        for action, ends in rows.groupby("action", sort=False):
            value, best = policy.loc[(given, action), ["value", "optimal"]]
            label = f"{prose.shorten(action, 16)}: {prose.number(value)}"
            _branch(axes, DECISION, middle, CHANCE, _middle(ends), label, best)
            _draw_outcomes(axes, ends)
    if chances:
        _node(axes, ROOT, _middle(table), "o")
    return figure


def _draw_outcomes(axes: Axes, ends: pd.DataFrame) -> None:
    if len(ends) > 1:
        _node(axes, CHANCE, _middle(ends), "o")
    for end in ends.itertuples():
        chance = f" ({prose.number(end.probability, 3)})" if len(ends) > 1 else ""
        _branch(axes, CHANCE, _middle(ends), LEAF, end.y, prose.shorten(end.next, 24) + chance)
        axes.text(LEAF, end.y - 0.24, prose.number(end.reward), ha="right", fontsize=8)


def _middle(rows: pd.DataFrame) -> float:
    return (rows.y.iloc[0] + rows.y.iloc[-1]) / 2


def _branch(axes: Axes, x: float, y: float, to_x: float, to_y: float, label: str, best: bool = False) -> None:
    axes.plot(
        [x, x + 0.025, to_x], [y, to_y, to_y], color=BEST if best else style.GREY, lw=2.2 if best else 0.7
    )
    colour, weight = (BEST, "bold") if best else (style.INK, "normal")
    axes.text(x + 0.03, to_y - 0.24, label, fontsize=8, color=colour, fontweight=weight)


def _node(axes: Axes, x: float, y: float, marker: str) -> None:
    axes.plot(x, y, marker, color=style.INK, markerfacecolor="white", markersize=7, zorder=3)
