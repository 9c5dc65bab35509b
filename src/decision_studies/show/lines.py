"""Lines with their bands, a panel for each view. Sweeps and curves of every study are drawn here."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from decision_studies.show import prose, style
from decision_studies.show.scales import Scale, name_axis

MOST_LINE_POINTS = 201
MOST_BAND_POINTS = 40
MOST_MARKERS = 25
MOST_SWITCH_LINES = 20
MOST_SWITCH_LABELS = 3
_ALONE = style.looks([""])


class Panel(NamedTuple):
    rows: pd.DataFrame
    x: str
    y: str
    """Columns of `rows`, as is `band`."""
    x_label: str
    y_label: str
    title: str = ""
    band: Sequence[str] = ()
    x_scale: Scale = "auto"
    y_scale: Scale = "linear"
    switches: Sequence[float] = ()
    """Where the best line changes."""


def line_figure(
    panels: Sequence[Panel],
    by: str,
    looks: Mapping[str, style.Look],
    marked: bool = False,
    columns: int = 0,
    height: float = 2.5,
) -> Figure:
    """A line for each value of the column `by` that has a look. With `marked`, a few points get markers."""
    figure, grid = style.panels(len(panels), columns, height)
    for axes, panel in zip(grid, panels, strict=True):
        draw_panel(axes, panel, by, looks, marked)
    style.legend(figure, looks)
    return figure


def draw_panel(
    axes: Axes, panel: Panel, by: str = "", looks: Mapping[str, style.Look] = _ALONE, marked: bool = False
) -> None:
    """Without `by`, all the rows make one line."""
    rows = panel.rows.sort_values(panel.x, kind="stable")
    rows = rows[rows[by].isin(looks)] if by else rows
    name_axis(axes.xaxis, prose.shorten(panel.x_label, 44), panel.x_scale, rows[panel.x])
    name_axis(axes.yaxis, panel.y_label, panel.y_scale, rows[panel.y])
    style.title(axes, panel.title)
    numbers = rows[[panel.x, panel.y, *panel.band]].to_numpy(float)
    labels = rows[by].to_numpy() if by else np.full(len(rows), "")
    for label, look in looks.items():
        own = numbers[labels == label]
        if panel.band and len(own):
            x, _, low, high = _thinned(own, MOST_BAND_POINTS).T
            axes.fill_between(
                x, low, high, color=look.colour, alpha=0.8 / max(len(looks), 4), lw=0, gid=label
            )
        x, y, *_ = (_thinned(own, MOST_LINE_POINTS) if look.dashes else own).T
        marker = look.marker if len(own) <= (MOST_MARKERS if marked else 1) or not look.dashes else ""
        axes.plot(x, y, marker=marker, markersize=3.5, linewidth=1.3, gid=label, **look.line)
    _mark_switches(axes, list(panel.switches), is_labelled=not panel.title)


def _thinned(rows: np.ndarray, most: int) -> np.ndarray:
    """To keep the file small."""
    return rows if len(rows) <= most else rows[np.linspace(0, len(rows) - 1, most).round().astype(int)]


def _mark_switches(axes: Axes, values: list[float], is_labelled: bool) -> None:
    """Values stand above the panel, each on its own line, so that close ones do not collide."""
    above: dict[str, Any] = {"xycoords": axes.get_xaxis_transform(), "textcoords": "offset points"}
    for level, value in enumerate(values[:MOST_SWITCH_LINES]):
        axes.axvline(value, color=style.INK, linestyle=":", linewidth=0.9, gid="switch")
        if is_labelled and len(values) <= MOST_SWITCH_LABELS:
            axes.annotate(prose.number(value), (value, 1), (0, 3 + 9 * level), ha="center", size=8, **above)


def left_out(panels: int, most: int = style.MOST_PANELS) -> str:
    """The end of a caption, where a figure had to choose."""
    return f" The first {most} of {panels:,} panels are shown." if panels > most else ""
