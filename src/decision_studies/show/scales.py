"""Axes: when one is logarithmic, and how its ticks are written."""

import math
from functools import partial
from typing import Any, Literal

import numpy as np
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure

from decision_studies.show.prose import number, power_of_ten

Scale = Literal["linear", "log", "auto"]


def scale_for(values: Any) -> Scale:
    """Logarithmic where the values span a factor of ten, and most would otherwise crowd at the low end."""
    distinct = np.unique(np.asarray(values, float))
    distinct = distinct[np.isfinite(distinct)]
    if not len(distinct) or not 0 < 10 * distinct[0] <= distinct[-1]:
        return "linear"
    low, median, high = distinct[[0, (len(distinct) - 1) // 2, -1]]
    middles = (low + high) / 2, np.sqrt(low) * np.sqrt(high)
    return "log" if median < np.mean(middles) else "linear"


def name_axis(axis: Axis, label: str, scale: Scale = "linear", values: Any = ()) -> None:
    """Sets the scale too, so that a label cannot fail to state it."""
    if (scale_for(values) if scale == "auto" else scale) == "log":
        axis.axes.set(**{f"{'x' if axis is axis.axes.xaxis else 'y'}scale": "log"})
        label += " (log scale)" if len(label) < 17 or axis is axis.axes.xaxis else "\n(log scale)"
    axis.set_label_text(label)


def tidy_ticks(figure: Figure) -> None:
    """Few enough not to collide, and written as the prose writes numbers. Ticks set by hand stay."""
    for axes in figure.axes:
        for axis in (axes.xaxis, axes.yaxis):
            low, high = sorted(axis.get_view_interval())
            locator = axis.get_major_locator()
            if axis.get_scale() != "linear":
                axis.set_major_formatter(_log_tick)
                axis.set_minor_locator(ticker.NullLocator())  # these cost more to draw than all the rest
            elif isinstance(axis.get_major_formatter(), ticker.ScalarFormatter):
                axis.set_major_formatter(partial(_tick, low, high))
            is_cramped = axis is axes.xaxis and _is_cramped(axes)
            if isinstance(locator, ticker.LogLocator):
                axis.set_major_locator(_log_locator(high / low, is_cramped))
            elif isinstance(locator, ticker.AutoLocator):
                locator.set_params(nbins=4 if is_cramped else 6)


def _is_cramped(axes: Axes) -> bool:
    return axes.get_position().width * axes.figure.bbox.width / axes.figure.dpi < 2.2


def _log_locator(ratio: float, is_cramped: bool) -> ticker.Locator:
    if ratio < 5:
        return ticker.MaxNLocator(3 if is_cramped else 4)
    if ratio < (20 if is_cramped else 70):
        return ticker.LogLocator(subs=(1, 2, 5))
    if is_cramped:  # every so many powers of ten, counted from 1
        return ticker.LogLocator(base=10.0 ** math.ceil(math.log10(ratio) / 3.5), numticks=9)
    return ticker.LogLocator(numticks=7)


def _log_tick(value: float, place: float) -> str:
    exponent = math.log10(abs(value) or 1)
    if abs(exponent) > 3.5 and math.isclose(exponent, round(exponent)):
        return ("−" if value < 0 else "") + power_of_ten(round(exponent))
    return number(value)


def _tick(low: float, high: float, value: float, place: float) -> str:
    if abs(value) < 1e-9 * (high - low):
        return "0"
    for size, suffix in ((1e9, "bn"), (1e6, "m"), (1e3, "k")):
        if max(size, 1e5) <= high - low < 1e12:
            return number(value / size, 8) + suffix
    return number(value, 10)
