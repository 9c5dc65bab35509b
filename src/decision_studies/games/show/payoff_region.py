"""The payoffs that Nash and correlated play can reach."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure

from decision_studies.core.study import Result
from decision_studies.games.figure_tables import (
    COIN,
    CONTINUA,
    CORRELATED,
    GOAL_NAMES,
    JOINT,
    MAXIMIN,
    NASH,
    payoff_sets,
)
from decision_studies.games.scenario import Scenario
from decision_studies.games.show.wording import name
from decision_studies.show import style
from decision_studies.show.parts import Plot

_GREEN = style.COLOURS[2]
_REGIONS: dict[str, dict[str, Any]] = {
    JOINT: {"fc": style.FAINT, "ec": "#c4c9cf", "lw": 1},
    CORRELATED: {"fc": to_rgba(_GREEN, 0.3), "ec": _GREEN, "lw": 1.5},
    COIN: {"fc": "none", "ec": style.INK, "lw": 0.9, "ls": (0, (4, 2))},
}
# Open shapes of different sizes stay visible when they coincide.
_GOAL_MARKS = {
    "welfare": ("^", 13, style.COLOURS[0]),
    "fair": ("o", 10, style.COLOURS[3]),
    "worst": ("v", 13, style.COLOURS[1]),
}
_MOST_VECTOR_SHAPES = 200


def plot(scenario: Scenario, result: Result) -> Plot:
    sets = payoff_sets(scenario, result)
    caption = (
        "The pairs of expected payoffs. A public coin reaches the mixtures of Nash equilibria, and private "
        "advice all the correlated equilibria. No equilibrium pays a player less than their maximin value."
    )
    if _is_point(_by_set(sets)[CORRELATED]):
        caption = "The pairs of expected payoffs. All Nash and correlated equilibria pay the same pair."
    return Plot("reach", caption, sets, partial(_figure, scenario))


def _figure(scenario: Scenario, drawn: pd.DataFrame) -> Figure:
    sets = _by_set(drawn)
    whole, panels = style.panels(2 if _needs_detail(sets) else 1, height=3.5)
    for axes in panels:
        entries = _draw(axes, sets)
        first, second = map(name, scenario.actions)
        axes.set(xlabel=f"Expected payoff to {first}", ylabel=f"Expected payoff to {second}")
        axes.margins(0.07)
        axes.grid(False)
    if len(panels) == 1:
        panels[0].set_box_aspect(0.7)
        whole.set_figheight(min(3.2, 0.8 * style.width()))
    else:
        corners = sets[CORRELATED]
        sides = np.ptp(corners, axis=0)
        margin = 0.1 * np.where(sides, sides, sides.max())
        across, up = zip(corners.min(axis=0) - margin, corners.max(axis=0) + margin, strict=True)
        panels[0].set_title("All payoffs")
        panels[1].set(xlim=across, ylim=up, title="The equilibria, enlarged")
    style.legend(whole, entries)
    return whole


def _by_set(drawn: pd.DataFrame) -> dict[str, np.ndarray]:
    return {str(label): rows.to_numpy() for label, rows in drawn.set_index("set").groupby("set", sort=False)}


def _is_point(corners: np.ndarray) -> bool:
    return bool((np.ptp(corners, axis=0) <= 1e-12 * abs(corners).max(axis=0)).all())


def _needs_detail(sets: dict[str, np.ndarray]) -> bool:
    inner = sets[CORRELATED]
    outer = sets[JOINT]
    return not _is_point(inner) and bool((np.ptp(inner, axis=0) <= 0.15 * np.ptp(outer, axis=0)).all())


def _draw(axes: Axes, sets: dict[str, np.ndarray]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for label, look in _REGIONS.items():
        if not _is_point(sets[label]):
            (entries[label],) = axes.fill(*sets[label].T, joinstyle="round", gid=label, **look)
    guarantees = sets[MAXIMIN][0]
    entries[MAXIMIN] = axes.axvline(guarantees[0], gid=MAXIMIN, **style.GUIDE)
    axes.axhline(guarantees[1], gid=MAXIMIN, **style.GUIDE)
    if CONTINUA in sets:
        boxes = list(sets[CONTINUA].reshape(-1, 4, 2))
        dense = len(boxes) > _MOST_VECTOR_SHAPES
        shapes = PolyCollection(boxes, color="#8c959f", lw=3, joinstyle="round", rasterized=dense)
        entries[CONTINUA] = axes.add_collection(shapes)
    dense = len(sets[NASH]) > _MOST_VECTOR_SHAPES
    (entries[NASH],) = axes.plot(
        *sets[NASH].T, "o", color=style.INK, ms=2 if dense else 4.5, rasterized=dense, gid=NASH
    )
    if not _is_point(sets[CORRELATED]):
        for goal, (marker, size, colour) in _GOAL_MARKS.items():
            label = f"correlated: {GOAL_NAMES[goal]}"
            (entries[label],) = axes.plot(
                *sets[label].T, marker, ms=size, mfc="none", mec=colour, mew=1.4, gid=label
            )
    return entries
