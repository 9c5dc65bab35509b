"""Figures and tables as bytes that are the same on every run."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import pandas as pd
from fontTools import subset
from matplotlib.figure import Figure

from decision_studies.core.spreadsheets import inert
from decision_studies.show.style import styled

_NO_DATES = {"svg": {"Date": None, "Creator": None}, "pdf": {"CreationDate": None}}
_NEEDLESS_IN_A_PATH = re.compile(rb"(?<=\.\d\d)\d+|\s+(?=[A-Za-z])|(?<=[A-Za-z])\s+")


def figure_bytes(figure: Figure, formats: list[str]) -> dict[str, bytes]:
    saved = {}
    with styled(), _without_shaping_tables(), warnings.catch_warnings():
        # The SVG keeps text as text, so a browser finds the glyphs that matplotlib's font lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        for form in formats:
            figure.savefig(content := io.BytesIO(), format=form, metadata=_NO_DATES[form], dpi=150)
            figure.set_layout_engine(None)  # laying out is half the cost, and once is enough
            saved[form] = _trimmed(content.getvalue()) if form == "svg" else content.getvalue()
    return saved


def _trimmed(svg: bytes) -> bytes:
    """With its paths to a hundredth of a point."""
    return re.sub(
        rb'(<path [^>]*?\bd=)("[^"]*)', lambda path: path[1] + _NEEDLESS_IN_A_PATH.sub(b"", path[2]), svg
    )


@contextmanager
def _without_shaping_tables() -> Iterator[None]:
    """A PDF places each glyph itself, yet cutting down a font's rules for that is half the cost of saving."""
    usual = subset.Options._drop_tables_default
    subset.Options._drop_tables_default = [*usual, "GSUB", "GPOS", "GDEF", "MATH", "kern"]
    try:
        yield
    finally:
        subset.Options._drop_tables_default = usual


def csv_bytes(table: pd.DataFrame) -> bytes:
    safe = table.rename(columns=inert)
    for column in safe.select_dtypes(exclude=["number", "bool"]):
        if any(inert(cell) is not cell for cell in safe[column].unique()):
            safe[column] = safe[column].map(inert)
    return safe.to_csv(index=False, lineterminator="\n").encode()
