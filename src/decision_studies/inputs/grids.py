"""A file's cells, row by row, before anything is known of its header."""

import csv
import io
import math
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from typing import Any

from decision_studies.inputs.text import decode
from decision_studies.settings.errors import Mistake, quote, unknown

Cell = str | float  # a workbook's numbers stay numbers, so that no decimal mark can misread them

DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs"}
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
SAMPLE_LINES = 50


@dataclass(frozen=True)
class Grid:
    rows: list[Sequence[Cell]]
    form: str
    """How the file was read, as a phrase."""
    delimiter: str = ""
    sheet: str = ""
    index: Sequence[object] = ()
    """A DataFrame's own name for each row under the header."""


def text_grid(path: Path, encoding: str | None, delimiter: str | None) -> Grid:
    content = path.read_bytes()
    try:
        text, encoding = (content.decode(encoding), encoding) if encoding else decode(content)
    except (UnicodeError, LookupError) as error:
        raise Mistake(f"{path.name} cannot be read as {quote(encoding)}: {error}", "encoding") from None
    if "\0" in text:
        raise Mistake(f"{path.name} holds NUL bytes, so it is not plain text, or it needs its `encoding` set")
    text = text.removeprefix("\ufeff")
    delimiter = delimiter or _delimiter(text)
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    rows: list[Sequence[Cell]] = []
    try:
        rows.extend(map(tuple, reader))  # the garbage collector soon ignores tuples, but rescans lists
    except csv.Error as error:
        raise Mistake(
            f"{path.name}, row {len(rows) + 1}: a quotation mark is out of place ({error})"
        ) from None
    separated = DELIMITERS.get(delimiter, quote(delimiter))
    return Grid(rows, f"{encoding.upper()} text separated by {separated}", delimiter)


def _delimiter(text: str) -> str:
    sample = "\n".join(text[:100_000].splitlines()[:SAMPLE_LINES])
    present = [mark for mark in DELIMITERS if mark in sample]
    if len(present) < 2:
        return present[0] if present else ","
    from clevercsv import Detector  # slow to import, and most files leave no doubt

    dialect = Detector().detect(sample, delimiters=present)
    return dialect.delimiter if dialect and dialect.delimiter else max(present, key=sample.count)


def workbook_grids(path: Path, sheet: str | None) -> list[Grid]:
    """The named sheet, or else all of them."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with (
            path.open("rb") as content,
            CalamineWorkbook.from_filelike(content) as book,
        ):
            if sheet is not None and sheet not in book.sheet_names:
                raise Mistake(f"{path.name}: {unknown('sheet', sheet, book.sheet_names)}", "sheet")
            sheets = {
                name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
                for name in (book.sheet_names if sheet is None else [sheet])
            }
    except CalamineError as error:
        raise Mistake(f"{path.name} is not a workbook that can be opened: {error}") from None
    return [
        Grid([list(map(_cell, row)) for row in rows], f"a workbook, from the sheet “{name}”", sheet=name)
        for name, rows in sheets.items()
    ]


def frame_grid(frame: Any, columns: Sequence[str]) -> Grid:
    """A named index counts as a column if it is asked for."""
    asked = [name for name in frame.index.names if name in columns and name not in frame.columns]
    table = frame.reset_index(asked) if asked else frame
    headings = [" ".join(map(str, name)) if isinstance(name, tuple) else str(name) for name in table.columns]
    cells = table.astype(object).where(table.notna(), "").to_numpy().T
    rows = zip(*(map(_cell, column) for column in cells), strict=True)
    return Grid([headings, *rows], "given", index=frame.index.tolist())


def _cell(value: Any) -> Cell:
    """A whole number too long for a float is an ID, and an infinite one is no number."""
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else str(value)
    is_number = isinstance(value, Real) and not isinstance(value, bool) and abs(float(value)) < 2**53
    return float(value) if is_number else str(value)
