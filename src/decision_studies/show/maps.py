"""A quantity over two swept parameters."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib import colors
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from decision_studies.show import prose, style
from decision_studies.show.lines import left_out
from decision_studies.show.parts import Part, Plot
from decision_studies.show.scales import name_axis, scale_for

MOST_CHOICES = 9


class Map(NamedTuple):
    title: str
    rows: pd.DataFrame
    scale_with: pd.Series
    """The values that share its colour scale."""


def held_at_middle(rows: pd.DataFrame, names: Sequence[str]) -> tuple[pd.DataFrame, str]:
    """The rows at the middle value of each parameter that no axis shows, and the end of a caption."""
    middles = {name: np.unique(rows[name])[rows[name].nunique() // 2] for name in names}
    for name, value in middles.items():
        rows = rows[rows[name] == value]
    return rows, f" Here {prose.setting(middles)}." if middles else ""


def heat_maps(maps: Sequence[Map], x: str, y: str, value: str, label: str) -> Figure:
    """`x`, `y` and `value` are columns."""
    columns = 1 if len(maps) == 1 else 2
    figure, grid = style.panels(len(maps), columns, 3.8 if columns == 1 else 2.8)
    for axes, (title, rows, scale_with) in zip(grid, maps, strict=True):
        kind = colors.LogNorm if scale_for(scale_with) == "log" else colors.Normalize
        scale = kind(scale_with.min(), scale_with.max() or 1)
        cells = rows.pivot(index=y, columns=x, values=value)
        image = axes.imshow(
            cells, style.SEQUENTIAL, scale, origin="lower", aspect="auto", interpolation="none"
        )
        figure.colorbar(image, label=label, aspect=30)
        _frame(axes, cells, title, 9 // columns)
        if cells.size <= 121 // columns**2:
            for (row, column), number in np.ndenumerate(cells.to_numpy()):
                ink = "white" if scale(number) < 0.55 else style.INK
                axes.text(column, row, prose.number(number, 2), color=ink, ha="center", va="center", size=8)
    return figure


def choice_maps(
    rows: pd.DataFrame, cross: Sequence[str], labels: Sequence[str], looks: Mapping[str, style.Look] = {}
) -> Iterator[Part]:
    """What is best at each pair, in words and as a map. `rows` has both parameters, `panel` and `best`."""
    panels = sorted(rows.groupby("panel", sort=False), key=lambda panel: panel[1].best.nunique() == 1)
    shown = dict(panels[: style.MOST_PANELS])
    rows = pd.concat(shown.values())
    commonest = list(rows.best.value_counts().index[:MOST_CHOICES])
    places = {name: place for place, name in enumerate(list(looks)[:MOST_CHOICES])}
    fills = {name: look.colour for name, look in style.looks(commonest, places).items()}
    if rows.best.nunique() > MOST_CHOICES:
        fills["any other"] = style.GREY

    def draw(rows: pd.DataFrame) -> Figure:
        figure, grid = style.panels(len(shown), height=3.4 if len(shown) == 1 else 2.5)
        palette = colors.ListedColormap(list(fills.values()))
        for axes, (title, own) in zip(grid, shown.items(), strict=True):
            codes = own.best.map({name: code for code, name in enumerate(commonest)}).fillna(MOST_CHOICES)
            cells = codes.set_axis(pd.MultiIndex.from_frame(own[list(cross)])).unstack(0)
            name_axis(axes.xaxis, labels[0], "auto", cells.columns)
            name_axis(axes.yaxis, labels[1], "auto", cells.index)
            limits = colors.Normalize(-0.5, len(fills) - 0.5)
            axes.pcolormesh(
                _edges(cells.columns), _edges(cells.index), cells, cmap=palette, norm=limits, rasterized=True
            )
            axes.grid(visible=False)
            style.title(axes, title)
        style.legend(figure, {name: Patch(color=colour) for name, colour in fills.items()})
        return figure

    yield " ".join(_shares(title, own.best) for title, own in list(shown.items())[:3])
    caption = "The outcome at each pair of values, as both parameters move together."
    yield Plot("crossed", caption + left_out(len(panels)), rows[[*cross, "panel", "best"]], draw)


def _shares(title: str, best: pd.Series) -> str:
    counts = best.value_counts()
    places = [f"{prose.quoted(name)} at {count:,}" for name, count in counts.items()]
    opening = f"{title}: of" if title else "Of"
    return f"{opening} the {len(best):,} pairs, the map shows {prose.listing(places, 4)}."


def _edges(values: pd.Index) -> np.ndarray:
    """Of the cells round these values. The outer ones end at the ends of the sweep."""
    points = values.to_numpy(float)
    if len(points) == 1:
        return points + np.array([-0.5, 0.5])
    return np.concatenate([points[:1], (points[1:] + points[:-1]) / 2, points[-1:]])


def _frame(axes: Axes, cells: pd.DataFrame, title: str, most_ticks: int) -> None:
    for axis, values in ((axes.xaxis, cells.columns), (axes.yaxis, cells.index)):
        places = range(0, len(values), -(-len(values) // (most_ticks + 1)))
        axis.set_ticks(places, [prose.number(values[place], 3) for place in places])
        axis.set_label_text(prose.shorten(values.name))
    axes.grid(visible=False)
    style.title(axes, title)
