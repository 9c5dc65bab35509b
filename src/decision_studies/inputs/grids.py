"""A file's cells, row by row, before anything is known of its header."""

import csv
import io
import math
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from numbers import Real
from pathlib import Path
from typing import Any

from decision_studies.inputs.text import decode
from decision_studies.settings.errors import Mistake, quote, unknown

Cell = str | float  # a workbook's numbers stay numbers, so that no decimal mark can misread them

DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs"}
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
SAMPLE_LINES = 50
_UNIT_SEPARATOR = "\x1f"  # stands in for a delimiter of several characters, which `csv` does not take
_FORMULA_ALONE = re.compile(rb"(?:</f>|<f [^>]*/>)(?:<v ?/>|<v></v>)?</c>")


class Formula(str):
    """The address of a workbook's cell whose formula was never worked out."""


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
    separated = DELIMITERS.get(delimiter, quote(delimiter))
    if len(delimiter) > 1:
        text = text.replace(delimiter, _UNIT_SEPARATOR)
        delimiter = _UNIT_SEPARATOR
    rows: list[Sequence[Cell]] = []
    try:
        rows.extend(_split(text, delimiter))
    except csv.Error as error:
        if delimiter in ",;":
            cause = f"a quotation mark is out of place ({error})"
            raise Mistake(f"{path.name}, row {len(rows) + 1}: {cause}") from None
        rows = list(_split(text, delimiter, csv.QUOTE_NONE))  # such files are often written with no quoting
    return Grid(rows, f"{encoding.upper()} text separated by {separated}", delimiter)


def _split(text: str, delimiter: str, quoting: Any = csv.QUOTE_MINIMAL) -> Iterator[Sequence[Cell]]:
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True)
    return map(tuple, reader)  # the garbage collector soon ignores tuples, but rescans lists


def _delimiter(text: str) -> str:
    lines = list(filter(str.strip, text[:100_000].splitlines()[:SAMPLE_LINES]))
    sample = "\n".join(lines)
    present = [mark for mark in DELIMITERS if mark in sample]
    if len(present) < 2:
        return present[0] if present else ","
    for mark in "\t;":  # where commas split the lines evenly too, they are the ones inside cells
        widths = [len(row) for row in csv.reader(lines, delimiter=mark)]
        titles = next((row for row, width in enumerate(widths) if width > 1), 0)
        has_comma_header = titles and lines[titles - 1].count(",") == lines[titles].count(",") > 0
        if set(widths[titles:]) == {max(2, *widths)} and titles <= len(widths) / 2 and not has_comma_header:
            return mark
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
    cells = {name: [list(map(_cell, row)) for row in rows] for name, rows in sheets.items()}
    for name, cell in _formulas_without_values(path, cells):
        rows = cells[name]
        rows += [[] for _ in range(cell.row - len(rows))]
        rows[cell.row - 1] += [""] * (cell.column - len(rows[cell.row - 1]))
        rows[cell.row - 1][cell.column - 1] = Formula(cell.coordinate)
    return [Grid([*rows], f"a workbook, from the sheet “{name}”", sheet=name) for name, rows in cells.items()]


def _formulas_without_values(path: Path, sheets: Iterable[str]) -> Iterator[tuple[str, Any]]:
    """A script that writes a workbook leaves them so, and calamine reads them as blanks."""
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as parts:
        if not any(_FORMULA_ALONE.search(parts.read(part)) for part in parts.namelist() if "sheets/" in part):
            return
    from openpyxl import load_workbook  # far slower, so it reads only a workbook that may have one

    formulas, values = (
        load_workbook(io.BytesIO(path.read_bytes()), True, data_only=only) for only in (False, True)
    )
    for name in sheets:
        for written, stored in zip(chain(*formulas[name].rows), chain(*values[name].rows), strict=True):
            if written.data_type == "f" and stored.data_type == "n" and stored.value is None:
                yield name, written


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
