"""The payoffs that Nash and correlated play can reach."""

from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure

from decision_studies.core.study import Result
from decision_studies.games import geometry
from decision_studies.games.scenario import Scenario
from decision_studies.games.solution import Solution
from decision_studies.games.wording import GOAL_NAMES, name
from decision_studies.presentation import style

_GREEN = style.COLOURS[2]
_REGIONS: dict[str, dict[str, Any]] = {
    "any joint play": {"fc": style.FAINT, "ec": "#c4c9cf", "lw": 1},
    "correlated equilibria": {"fc": to_rgba(_GREEN, 0.3), "ec": _GREEN, "lw": 1.5},
    "public coin over Nash equilibria": {"fc": "none", "ec": style.INK, "lw": 0.9, "ls": (0, (4, 2))},
}
_NASH, _CONTINUA, _MAXIMIN = "Nash equilibrium", "continuum of Nash equilibria", "mixed maximin value"
# Open shapes of different sizes stay visible when they coincide.
_GOAL_MARKS = {
    "welfare": ("^", 13, style.COLOURS[0]),
    "fair": ("o", 10, style.COLOURS[3]),
    "worst": ("v", 13, style.COLOURS[1]),
}
_MOST_VECTOR_SHAPES = 200


def points(scenario: Scenario, result: Result) -> pd.DataFrame:
    """What the figure draws. A region is its corners in order, and a continuum is four corners a box."""
    extreme = result.equilibria.drop_duplicates(["equilibrium", "player"]).payoff.map(Fraction)
    nash = extreme.to_numpy().reshape(-1, 2)
    boxes = geometry.continuum_boxes(_strategy_numbers(scenario, result), nash.astype(float))
    regions = [
        geometry.convex_hull(map(tuple, scenario.matrix.reshape(-1, 2))),
        Solution(scenario.matrix).correlated_outline(),
        geometry.convex_hull(map(tuple, nash)),
    ]
    sets: dict[str, Any] = dict(zip(_REGIONS, regions, strict=True)) | {
        _CONTINUA: boxes[:, [0, 2, 1, 2, 1, 3, 0, 3]].reshape(-1, 2),
        _NASH: np.unique(nash.astype(float), axis=0),
        _MAXIMIN: [result.maximin.query("strategy == 'mixed'").drop_duplicates("player").value],
    }
    for paid in result.summary.query("play == 'correlated'").itertuples():
        sets[f"correlated: {GOAL_NAMES[paid.goal]}"] = [(paid.row_payoff, paid.column_payoff)]
    rows = [(label, *map(float, point)) for label, corners in sets.items() for point in corners]
    return pd.DataFrame(rows, columns=["set", "row_payoff", "column_payoff"])


def _strategy_numbers(scenario: Scenario, result: Result) -> np.ndarray:
    rows, columns, _ = scenario.matrix.shape
    chances = result.equilibria.probability.to_numpy().reshape(-1, rows + columns)
    sides = np.hsplit(chances, [rows])
    return np.column_stack([pd.factorize(pd.Series(map(" ".join, side)))[0] for side in sides])


def figure(scenario: Scenario, drawn: pd.DataFrame) -> Figure:
    sets = _by_set(drawn)
    whole, panels = style.panels(1 + _needs_detail(sets), height=3.5)
    for axes in panels:
        entries = _draw(axes, sets)
        first, second = map(name, scenario.actions)
        axes.set(xlabel=f"Expected payoff to {first}", ylabel=f"Expected payoff to {second}")
        axes.margins(0.07)
        axes.grid(False)
    if len(panels) == 1:
        panels[0].set_box_aspect(0.7)
        whole.set_size_inches(5.8, 3.2)  # empty margins would shrink it on a phone
    else:
        corners = sets["correlated equilibria"]
        margin = 0.1 * np.where(
            np.ptp(corners, axis=0), np.ptp(corners, axis=0), np.ptp(corners, axis=0).max()
        )
        across, up = zip(corners.min(axis=0) - margin, corners.max(axis=0) + margin, strict=True)
        panels[0].set_title("All payoffs")
        panels[1].set(xlim=across, ylim=up, title="The equilibria, enlarged")
    style.legend(whole, entries)
    return whole


def caption(drawn: pd.DataFrame) -> str:
    if _is_point(_by_set(drawn)["correlated equilibria"]):
        return "The pairs of expected payoffs. All Nash and correlated equilibria pay the same pair."
    return (
        "The pairs of expected payoffs. A public coin reaches the mixtures of Nash equilibria, and private "
        "advice all the correlated equilibria. No equilibrium pays a player less than their maximin value."
    )


def _by_set(drawn: pd.DataFrame) -> dict[str, np.ndarray]:
    return {str(label): rows.to_numpy() for label, rows in drawn.set_index("set").groupby("set", sort=False)}


def _is_point(corners: np.ndarray) -> bool:
    return bool((np.ptp(corners, axis=0) <= 1e-12 * abs(corners).max(axis=0)).all())


def _needs_detail(sets: dict[str, np.ndarray]) -> bool:
    inner, outer = sets["correlated equilibria"], sets["any joint play"]
    return not _is_point(inner) and bool((np.ptp(inner, axis=0) <= 0.15 * np.ptp(outer, axis=0)).all())


def _draw(axes: Axes, sets: dict[str, np.ndarray]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for label, look in _REGIONS.items():
        if not _is_point(sets[label]):
            (entries[label],) = axes.fill(*sets[label].T, joinstyle="round", **look)
    guarantees = sets[_MAXIMIN][0]
    entries[_MAXIMIN] = axes.axvline(guarantees[0], color=style.GREY, lw=0.9, ls=":")
    axes.axhline(guarantees[1], color=style.GREY, lw=0.9, ls=":")
    if _CONTINUA in sets:
        boxes = list(sets[_CONTINUA].reshape(-1, 4, 2))
        dense = len(boxes) > _MOST_VECTOR_SHAPES
        shapes = PolyCollection(boxes, color="#8c959f", lw=3, joinstyle="round", rasterized=dense)
        entries[_CONTINUA] = axes.add_collection(shapes)
    dense = len(sets[_NASH]) > _MOST_VECTOR_SHAPES
    (entries[_NASH],) = axes.plot(
        *sets[_NASH].T, "o", color=style.INK, ms=2 if dense else 4.5, rasterized=dense
    )
    if not _is_point(sets["correlated equilibria"]):
        for goal, (marker, size, colour) in _GOAL_MARKS.items():
            label = f"correlated: {GOAL_NAMES[goal]}"
            (entries[label],) = axes.plot(*sets[label].T, marker, ms=size, mfc="none", mec=colour, mew=1.4)
    return entries
