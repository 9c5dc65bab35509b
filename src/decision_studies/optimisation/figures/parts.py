"""What the figures of a comparison have in common."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from scipy import special

from decision_studies.optimisation.findings.baseline import DEPTH
from decision_studies.optimisation.scenario import Scenario
from decision_studies.optimisation.strategies import Strategy
from decision_studies.presentation import prose, style
from decision_studies.settings.kinds import kinds_of

MOST_PANELS = 9
MOST_BANDS = 5  # more strategies than this would hide each other, so their bands are fainter


def looks(scenario: Scenario) -> dict[str, style.Look]:
    places = {
        strategy.label: list(kinds_of(Strategy)).index(strategy.kind) for strategy in scenario.strategies
    }
    return style.looks(places, places)


def band(
    axes: Axes, x: Any, middle: Any, low: Any, high: Any, look: style.Look, rivals: int, marked: bool = False
) -> Any:
    """A curve with its band, both thinned to keep the file small. Returns the line, for the legend."""
    edges = _thinned(np.array([x, low, high], float), 25)
    axes.fill_between(*edges, color=look.colour, alpha=0.15 if rivals <= MOST_BANDS else 0.07, lw=0)
    x, middle = _thinned(np.array([x, middle], float), 100)
    return axes.plot(x, middle, marker=look.marker if marked or len(x) == 1 else None, **look.line)[0]


def _thinned(rows: np.ndarray, most: int) -> np.ndarray:
    return rows[:, np.unique(np.linspace(0, rows.shape[1] - 1, most).round().astype(int))]


def regret_axis(axes: Axes, regrets: np.ndarray, target: float, linear: bool) -> None:
    """Logarithmic where that helps, and cut off well below the target."""
    axes.axhline(target, color=style.GREY, linestyle=":", linewidth=1)
    if not linear and np.nanmax(regrets) > DEPTH * target:
        axes.set_yscale("log")
        axes.set_ylim(
            min(max(np.nanmin(regrets), DEPTH * target), target) / 2, 2 * max(np.nanmax(regrets), target)
        )
        few_log_ticks(axes.yaxis)


def few_log_ticks(axis: Axis) -> None:
    """Minor ticks cost more to draw than all the rest, and matter only on a short axis."""
    low, high = axis.get_view_interval()
    if high > 30 * low:
        axis.set_major_locator(ticker.LogLocator(numticks=6))
        axis.set_minor_locator(ticker.NullLocator())


def cut_short(shown: int, total: int) -> str:
    return f" The first {shown} of {total} panels are shown." if total > shown else ""


def mean_band(rows: pd.DataFrame, repeats: int) -> tuple[pd.Series, pd.Series]:
    """The 95% interval of mean cumulative regret."""
    reach = special.stdtrit(repeats - 1, 0.975) * rows.cumulative_se
    return (rows.mean_cumulative - reach).clip(lower=0), rows.mean_cumulative + reach


def ratio_ticks(axis: Axis, rows: pd.DataFrame) -> None:
    """Limits that a wild interval from two or three repeats cannot stretch, and doublings on a short axis."""
    margin, least, most = rows.margin.iloc[0], rows.ratio.min(), rows.ratio.max()
    low = min(max(rows.low.min(), least / 100), 1 / margin) / 1.15
    high = max(min(rows.high.max(), most * 100), margin) * 1.15
    axis.axes.set(**{f"{'x' if axis is axis.axes.xaxis else 'y'}lim": (low, high)})
    axis.set_major_locator(ticker.LogLocator(2 if high < 200 * low else 10, numticks=6))
    axis.set_major_formatter(ticker.FuncFormatter(lambda value, _: prose.number(value)))
    axis.set_minor_locator(ticker.NullLocator())
