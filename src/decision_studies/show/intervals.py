"""Estimates with their intervals, a row each."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from decision_studies.show import style


def draw_intervals(
    axes: Axes,
    rows: pd.DataFrame,
    columns: Sequence[str],
    by: str,
    looks: Mapping[str, style.Look],
    groups: str = "",
) -> None:
    """`columns` are the estimate and its two ends. With `groups`, that column's values name the rows."""
    names = list(rows[groups or by].unique())
    rivals = list(rows[by].unique())
    for place, rival in enumerate(rivals):
        own = rows[rows[by] == rival]
        estimates, lows, highs = own[list(columns)].to_numpy(float).T
        heights = np.array([names.index(name) for name in own[groups or by]], float)
        if groups:
            heights += (place + 1) / (len(rivals) + 1) - 0.5
        look = looks[rival]
        axes.hlines(heights, lows, highs, color=look.colour, linewidth=1.3, gid=rival)
        axes.plot(estimates, heights, look.marker, color=look.colour, gid=rival)
    for boundary in range(1, len(names) if groups else 0):
        axes.axhline(boundary - 0.5, color=style.FAINT, linewidth=0.8)
    style.name_rows(axes, names)


def mark_no_difference(axes: Axes, low: float, even: float, high: float, upright: bool = True) -> Any:
    """A line where two competitors are equal, in a band where they differ too little to matter."""
    line, span = (axes.axvline, axes.axvspan) if upright else (axes.axhline, axes.axhspan)
    line(even, color=style.GREY, linewidth=0.8)
    return span(low, high, color=style.FAINT, linewidth=0, zorder=0, gid="margin")
