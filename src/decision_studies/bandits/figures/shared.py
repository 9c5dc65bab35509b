"""What the figures have in common."""

from collections.abc import Sized
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from decision_studies.bandits.contests import Contest
from decision_studies.core.statistics import Z
from decision_studies.presentation import prose, style

MOST_PANELS = 6
MOST_POLICIES = 18
# A kind's place here fixes its colour and dashes in every scenario. Any other kind gets a free place.
_PLACES = [
    *("ucb1", "thompson", "kl_ucb", "imed", "moss", "exp3", "tsallis_inf", "gittins", "uniform"),
    *("sliding_window_ucb", "discounted_thompson", "bayes_optimal", "greedy", "epsilon_greedy"),
    *("explore_then_commit", "oracle"),
]


class Shown(NamedTuple):
    """The arguments of `Page.figure`."""

    figure: Figure
    name: str
    caption: str
    data: str


def looks(contest: Contest) -> dict[str, style.Look]:
    """Of the policies that are drawn, in the order of the settings."""
    places = {label: _PLACES.index(kind) for label, kind in contest.kinds.items() if kind in _PLACES}
    kept = contest.summary["mean_regret"].nsmallest(MOST_POLICIES).index
    return {label: look for label, look in style.looks(contest.kinds, places).items() if label in kept}


def left_out(shown: Sized, everything: Sized, contest: Contest) -> str:
    """The end of a caption, where a figure had to choose."""
    panels = f" The first {len(shown)} of {len(everything):,} panels are shown." * (
        len(shown) < len(everything)
    )
    return panels + f" Only the {MOST_POLICIES} best policies are drawn." * (
        len(contest.kinds) > MOST_POLICIES
    )


def columns_for(count: int) -> int:
    return 2 if count in (2, 4) else 3


def title(axes: Axes, text: str, width: int = 36) -> None:
    axes.set_title(prose.shorten(text, width))


def plain_ticks(axis: Any, count: int = 4) -> None:
    """Few enough not to collide, and written as the prose writes numbers."""
    axis.set_major_locator(ticker.MaxNLocator(count, steps=[1, 2, 2.5, 5, 10]))
    axis.set_major_formatter(lambda value, place: prose.number(value, 6))


def banded(axes: Axes, x: Any, y: Any, se: Any, look: style.Look, floor: float = 0, **options: Any) -> Any:
    """A line in its 95% band."""
    x, y, reach = np.asarray(x), np.asarray(y), Z * np.nan_to_num(np.asarray(se))
    if reach.max() > 0.015 * np.nan_to_num(np.abs(y)).max():  # a thinner one would hide behind the line
        band = (y - reach).clip(floor), y + reach
        axes.fill_between(x, *band, color=look.colour, alpha=0.2, linewidth=0)
    return axes.plot(x, y, linewidth=1.3, **look.line, **options)[0]


def thinned(table: pd.DataFrame, positions: Any, most: int) -> pd.DataFrame:
    """At most so many rows, about evenly spaced in these rising positions, to keep the file small."""
    positions = np.asarray(positions)
    if len(table) <= most:
        return table
    return table.iloc[np.unique(np.searchsorted(positions, np.linspace(positions[0], positions[-1], most)))]
