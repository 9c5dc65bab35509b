"""Figures and tables as bytes that are the same on every run."""

import io
import math
import warnings

import pandas as pd
from matplotlib import ticker
from matplotlib.axis import Axis
from matplotlib.figure import Figure

from decision_studies.presentation.prose import number, power_of_ten

_NO_DATES = {"svg": {"Date": None, "Creator": None}, "pdf": {"CreationDate": None}}


class _PlainLogFormatter(ticker.LogFormatter):
    """Labels the ticks that matplotlib would, in plain text, since formulas are off."""

    def __call__(self, x: float, pos: int | None = None) -> str:
        if x == 0:
            return "0"
        if not super().__call__(x, pos):
            return ""
        exponent = math.log10(abs(x))
        if abs(exponent) > 3.5 and math.isclose(exponent, round(exponent)):
            return ("−" if x < 0 else "") + power_of_ten(round(exponent))
        return number(x)


def _label_log_ticks(axis: Axis) -> None:
    if not isinstance(axis.get_major_formatter(), ticker.LogFormatterMathtext):
        return
    axis.set_major_formatter(_PlainLogFormatter())
    if isinstance(axis.get_minor_formatter(), ticker.LogFormatterMathtext):
        axis.set_minor_formatter(_PlainLogFormatter(minor_thresholds=(1, 0.4)))
    low, high = sorted(axis.get_view_interval())
    if (
        axis.get_scale() == "log"
        and 5 < high / low < 70
        and isinstance(axis.get_major_locator(), ticker.LogLocator)
    ):  # too few powers of ten
        axis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5)))
        axis.set_major_formatter(lambda x, _: number(x))
        axis.set_minor_formatter(ticker.NullFormatter())


def figure_bytes(figure: Figure, formats: list[str]) -> dict[str, bytes]:
    for axes in figure.axes:
        _label_log_ticks(axes.xaxis)
        _label_log_ticks(axes.yaxis)
    saved = {}
    with warnings.catch_warnings():
        # The SVG keeps text as text, so a browser finds the glyphs that matplotlib's font lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        for form in formats:
            figure.savefig(content := io.BytesIO(), format=form, metadata=_NO_DATES[form], dpi=150)
            figure.set_layout_engine(None)  # laying out is half the cost, and once is enough
            saved[form] = content.getvalue()
    return saved


def _inert(cell: object) -> object:
    """A spreadsheet runs a cell such as =A1 or @SUM(…) as a formula, unless an apostrophe leads it."""
    if not isinstance(cell, str):
        return cell
    text = cell.lstrip()
    runs = text.startswith(("=", "@")) or (text.startswith(("+", "-")) and any(c in text for c in "(|!"))
    return "'" + cell if runs else cell


def csv_bytes(table: pd.DataFrame) -> bytes:
    safe = table.rename(columns=_inert)
    for column in safe.select_dtypes(exclude=["number", "bool"]):
        if any(_inert(cell) is not cell for cell in safe[column].unique()):
            safe[column] = safe[column].map(_inert)
    return safe.to_csv(index=False, lineterminator="\n").encode()
