"""A quantity over two swept parameters."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib import colors
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from decision_studies.show import prose, style
from decision_studies.show.scales import scale_for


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


def _frame(axes: Axes, cells: pd.DataFrame, title: str, most_ticks: int) -> None:
    for axis, values in ((axes.xaxis, cells.columns), (axes.yaxis, cells.index)):
        places = range(0, len(values), -(-len(values) // (most_ticks + 1)))
        axis.set_ticks(places, [prose.number(values[place], 3) for place in places])
        axis.set_label_text(prose.shorten(values.name))
    axes.grid(visible=False)
    style.title(axes, title)
