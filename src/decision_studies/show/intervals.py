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


def estimates_and_chances(
    rows: pd.DataFrame, by: str, columns: Sequence[str], labels: Sequence[str]
) -> tuple[style.StyledFigure, Axes, list[Any]]:
    """Estimates beside bars for `p_best`, which bear the labels. Also gives the first panel and its two
    marks."""
    figure, (left, right) = style.panels(2, height=0.9 + 0.23 * len(rows), sharey=True, width_ratios=[2, 1])
    heights = np.arange(len(rows))
    estimates, lows, highs = rows[list(columns)].to_numpy(float).T
    marks = [
        *left.plot(estimates, heights, "o", color=style.COLOURS[0], gid="mean"),
        left.hlines(heights, lows, highs, style.COLOURS[0], lw=1.2, gid="mu"),
    ]
    right.bar_label(right.barh(heights, rows.p_best, 0.6), labels, padding=7, fontsize=8)
    if "p_best_low" in rows:
        right.hlines(heights, rows.p_best_low, rows.p_best_high, style.INK, gid="p_best")
    right.set(xlabel="Probability of being best", xlim=(0, 1.4 * max(rows.p_best.max(), 0.01)))
    for axes in (left, right):
        style.name_rows(axes, list(rows[by]))
    return figure, left, marks


def mark_no_difference(axes: Axes, low: float, even: float, high: float, upright: bool = True) -> Any:
    """A line where two competitors are equal, in a band where they differ too little to matter."""
    line, span = (axes.axvline, axes.axvspan) if upright else (axes.axhline, axes.axhspan)
    line(even, color=style.GREY, linewidth=0.8)
    return span(low, high, color=style.FAINT, linewidth=0, zorder=0, gid="margin")
