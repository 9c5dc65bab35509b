"""Lines with their bands, a panel for each view. Sweeps and curves of every study are drawn here."""

from collections.abc import Collection, Mapping, Sequence, Sized
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from decision_studies.show import prose, style
from decision_studies.show.scales import Scale, name_axis

MOST_LINE_POINTS = 201
MOST_BAND_POINTS = 40
MOST_MARKERS = 25
MOST_SWITCH_LINES = 20
MOST_SWITCH_LABELS = 3
MOST_IN_A_LEGEND = 6
_LABEL_GAP = 0.062  # of a panel's height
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
    leaders: Collection[str] = (),
) -> style.StyledFigure:
    """A line for each value of the column `by` that has a look. With `marked`, a few points get markers."""
    figure, grid = style.panels(len(panels), 1 if is_crowded(looks) else columns, height)
    for axes, panel in zip(grid, panels, strict=True):
        draw_panel(axes, panel, by, looks, marked)
    name_lines(figure, looks, [leaders] * len(grid))
    return figure


def is_crowded(looks: Sized) -> bool:
    """If so, a legend would be a puzzle, and panels need the full width for labels."""
    return len(looks) > MOST_IN_A_LEGEND


def name_lines(
    figure: style.StyledFigure,
    looks: Mapping[str, style.Look],
    leaders: Sequence[Collection[str]],
    more: Mapping[str, Any] = {},
) -> None:
    """In a legend or, if they are many, each at its own end, with each panel's leaders picked out.

    `more` holds other artists for the legend.
    """
    if is_crowded(looks) and not style.is_narrow():
        figure.last_steps += [
            partial(_label_ends, axes, looks, own) for axes, own in zip(figure.axes, leaders, strict=True)
        ]
        entries = dict(more)
    else:
        entries = {**looks, **more}
    if entries:
        style.legend(figure, entries)
    for axes, own in zip(figure.axes, leaders, strict=True):
        if own and is_crowded(looks):
            _pick_out(axes, looks, own)


def _pick_out(axes: Axes, looks: Mapping[str, style.Look], leaders: Collection[str]) -> None:
    for line in axes.lines:
        if line.get_gid() in leaders:
            line.set(linewidth=2.2, zorder=3)
        elif line.get_gid() in looks:
            line.set(linewidth=0.9)


def _label_ends(axes: Axes, looks: Mapping[str, style.Look], leaders: Collection[str]) -> None:
    axes.autoscale_view()
    to_share = axes.transScale + axes.transLimits
    ends = {
        str(line.get_gid()): np.nan_to_num(to_share.transform(np.asarray(line.get_xydata())[-1]))
        for line in axes.lines
        if line.get_gid() in looks and np.size(line.get_xdata())
    }
    labels = sorted(ends, key=lambda label: ends[label][1])
    wanted = np.clip([ends[label][1] for label in labels], 0, 1)
    steps = np.arange(len(labels)) * min(_LABEL_GAP, 1 / max(len(labels), 1))
    # Midway between pushing crowded labels up and pushing them down.
    up = np.maximum.accumulate(wanted - steps)
    down = np.minimum.accumulate((wanted - steps)[::-1])[::-1]
    heights = np.clip((up + down) / 2, 0, 1 - steps.max(initial=0)) + steps
    for label, end, height in zip(labels, wanted, heights, strict=True):
        weight = "bold" if label in leaders else "normal"
        axes.plot(
            [1, 1.035],
            [end, height],
            color=looks[label].colour,
            lw=1,
            transform=axes.transAxes,
            clip_on=False,
        )
        axes.text(
            1.04,
            height,
            prose.shorten(label, 32),
            transform=axes.transAxes,
            va="center",
            size=8,
            weight=weight,
        )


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
