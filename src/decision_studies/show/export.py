"""Figures and tables as bytes that are the same on every run."""

import io
import warnings

import pandas as pd
from matplotlib.figure import Figure

from decision_studies.show.style import styled

_NO_DATES = {"svg": {"Date": None, "Creator": None}, "pdf": {"CreationDate": None}}


def figure_bytes(figure: Figure, formats: list[str]) -> dict[str, bytes]:
    saved = {}
    with styled(), warnings.catch_warnings():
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
