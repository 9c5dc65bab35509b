"""Mean regret over a sweep: lines for one parameter, and heat maps for two."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colors

from decision_studies.bandits.contests import Contest, varied
from decision_studies.bandits.figures.shared import (
    MOST_PANELS,
    Shown,
    banded,
    columns_for,
    left_out,
    looks,
    plain_ticks,
    title,
)
from decision_studies.presentation import prose, style


def sweep(contests: list[Contest]) -> Iterator[Shown]:
    names = varied(contests)
    middles = {name: _middle(contests, name) for name in names[2:]}
    by_label: dict[str, list[Contest]] = defaultdict(list)
    for contest in contests:
        if all(contest.point[name] == value for name, value in middles.items()):
            by_label[contest.label].append(contest)
    tables = {label: pd.concat(each.summary for each in own) for label, own in by_label.items()}
    if len(names) == 1:
        yield _lines(tables, names[0], contests[0])
    elif names:
        shown = _heat_maps(tables, names[0], names[1], contests[0])
        held = prose.listing(f"{name} = {prose.number(value)}" for name, value in middles.items())
        yield shown._replace(caption=shown.caption + f" Here {held}." * bool(held))


def _middle(contests: list[Contest], name: str) -> float:
    values = sorted({contest.point[name] for contest in contests})
    return values[len(values) // 2]


def _is_geometric(values: np.ndarray) -> bool:
    """Whether they are more evenly spaced in their logarithm."""
    if len(values) < 3 or values[0] <= 0 or values[-1] < 10 * values[0]:
        return False
    plain, logged = np.diff(values), np.diff(np.log(values))
    return bool(logged.max() / logged.min() < plain.max() / plain.min())


def _lines(tables: dict[str, pd.DataFrame], name: str, first: Contest) -> Shown:
    shown = list(tables.items())[:MOST_PANELS]
    figure, panels = style.panels(len(shown), columns_for(len(shown)), 2.8)
    lines: dict[str, Any] = {}
    for axes, (label, table) in zip(panels, shown, strict=True):
        for policy, look in looks(first).items():
            own = table.loc[[policy]].sort_values(name)
            marker = look.marker if len(own) <= 25 else ""
            lines[policy] = banded(
                axes, own[name], own["mean_regret"], own["se"], look, marker=marker, markersize=3
            )
        if geometric := _is_geometric(np.unique(table[name])):
            axes.set_xscale("log")
        else:
            plain_ticks(axes.xaxis, 5 if len(shown) < 3 else 3)
        axes.set(xlabel=prose.shorten(name) + " (log scale)" * geometric, ylabel="mean regret")
        axes.set_ylim(bottom=0)
        title(axes, label, 28)
    style.legend(figure, lines)
    caption = f"Mean regret against {name}, with 95% bands. All values of {name} share the same luck."
    return Shown(figure, "sweep", caption + left_out(shown, tables, first), "summary")


def _heat_maps(tables: dict[str, pd.DataFrame], across: str, upward: str, first: Contest) -> Shown:
    maps = [(label, policy) for label in tables for policy in first.kinds]
    shown = maps[:MOST_PANELS]
    columns = min(columns_for(len(shown)), len(shown))
    figure, panels = style.panels(len(shown), columns, {1: 3.8, 2: 2.9, 3: 2.2}[columns])
    for axes, (label, policy) in zip(panels, shown, strict=True):
        regrets = tables[label]["mean_regret"]  # one colour scale for the policies on a problem
        wide = regrets.max() > 20 * regrets.min() > 0
        scale = (colors.LogNorm if wide else colors.Normalize)(regrets.min(), regrets.max() or 1)
        grid = tables[label].loc[[policy]].pivot(index=upward, columns=across, values="mean_regret")
        image = axes.imshow(
            grid, style.SEQUENTIAL, scale, origin="lower", aspect="auto", interpolation="none"
        )
        for axis, values, most in ((axes.xaxis, grid.columns, 9 // columns), (axes.yaxis, grid.index, 9)):
            places = range(0, len(values), -(-len(values) // most))
            axis.set_ticks(places, [prose.number(values[place], 3) for place in places])
        if grid.size <= 121 // columns**2:
            for (row, column), value in np.ndenumerate(grid.to_numpy()):
                ink = "white" if scale(value) < 0.55 else style.INK
                axes.text(column, row, prose.number(value, 2), color=ink, ha="center", va="center", size=8)
        axes.set(xlabel=prose.shorten(across), ylabel=prose.shorten(upward))
        axes.grid(visible=False)
        title(axes, ", ".join(filter(None, [policy, label])), 70 // columns)
        figure.colorbar(image, label="mean regret", aspect=30)
    error = max(table["se"].fillna(0).max() for table in tables.values())
    caption = f"Mean regret against {across} and {upward}, on the same luck throughout."
    caption += f" No standard error exceeds {prose.number(error, 2)}." if error else ""
    return Shown(figure, "sweep", caption + left_out(shown, maps, first), "summary")
