"""The settings that name a table file, and the one way in which every study reads it."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple
from uuid import uuid4

from pydantic import BeforeValidator, Field, PlainValidator

from decision_studies.core.sources import file_digest
from decision_studies.inputs.cells import comparable, is_number
from decision_studies.inputs.grids import WORKBOOK_SUFFIXES, Grid, frame_grid, text_grid, workbook_grids
from decision_studies.inputs.header import Header, header_around, header_row
from decision_studies.inputs.names import Lookalikes
from decision_studies.inputs.table import Conventions, Table
from decision_studies.settings.base import Settings
from decision_studies.settings.errors import Mistake, quote
from decision_studies.settings.scope import current_scope
from decision_studies.settings.values import AnyNumberOf, to_file

MOST_MEGABYTES = 100

_UNSPLIT_NUMBERS = re.compile(r"\d[\d\W]*")
_SPELT_OUT = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "point": "."}
_MARK = BeforeValidator(lambda given: _SPELT_OUT.get(str(given), given), json_schema_input_type=str)


class _Options(NamedTuple):
    encoding: str | None
    delimiter: str | None
    sheet: str | None
    header: bool
    conventions: Conventions


class Frame:
    """A DataFrame where a file could stand. It is copied, so that a later edit changes no result."""

    name = "The DataFrame"

    def __init__(self, frame: Any) -> None:
        self.given = frame  # held, so that its id is not reused
        self._copy = frame.copy()
        self._tables: dict[object, Table] = {}
        self.fingerprint = uuid4().hex

    def table(self, columns: tuple[str, ...], options: _Options) -> Table:
        if (columns, options) not in self._tables:
            grid = frame_grid(self._copy, columns)
            header = header_around(grid.rows, 0)
            self._tables[columns, options] = Table(self.name, grid, header, options.conventions)
        return self._tables[columns, options]


def to_data(given: Any) -> Path | Frame:
    if isinstance(given, Frame):
        return given
    if isinstance(given, str | Path):
        return to_file(Path(given))
    if not hasattr(given, "iloc") or not hasattr(given, "columns"):
        raise Mistake(f"should be a file or a pandas DataFrame; got {quote(given)}")
    frames = current_scope().frames
    if id(given) not in frames:
        frames[id(given)] = Frame(given)
    return frames[id(given)]


Data = Annotated[Path | Frame, PlainValidator(to_data, json_schema_input_type=str)]


class ReadingOptions(Settings):
    encoding: str | None = None
    """The file's text encoding, such as mac_roman. By default a Unicode one, or else Windows-1252."""
    delimiter: Annotated[str, Field(min_length=1, max_length=8), _MARK] | None = None
    """What separates cells. By default a comma, a semicolon or a tab, whichever the file uses. It may be
    several characters, such as `::`."""
    decimal: Annotated[Literal[".", ","], _MARK] | None = None
    """The decimal mark. Needed only where the file leaves it in doubt, as 1,234 does."""
    sheet: str | None = None
    """The workbook's sheet. Needed only where several sheets hold such a table."""

    header: bool = True
    """False says that no row names the columns, which are then called 1, 2, …"""
    missing: AnyNumberOf[str] = []
    """Further words that mean no value where a number is expected, such as "Don't know" or -99."""
    lookalikes: Lookalikes = None
    """What to do with names that differ only in letter case, width or full stops: `merge` them under the most
    used spelling, or `keep` them apart. By default they are refused."""

    def read_table(self, data: Path | Frame, *columns: str) -> Table:
        """`columns` are those that the caller will use, as far as it knows them."""
        conventions = Conventions(self.decimal, tuple(self.missing), self.lookalikes)
        options = _Options(self.encoding, self.delimiter, self.sheet, self.header, conventions)
        if isinstance(data, Frame):
            return data.table(columns, options)
        if data.stat().st_size > MOST_MEGABYTES * 2**20:
            raise Mistake(f"{data.name} is larger than the limit of {MOST_MEGABYTES} MB")
        return _read(data, file_digest(data), columns, options)


class TableFile(ReadingOptions):
    data: Data
    """A CSV, TSV or xlsx file or, in Python, a DataFrame."""

    def read(self, *columns: str) -> Table:
        return self.read_table(self.data, *columns)


@lru_cache(maxsize=4)
def _read(path: Path, version: str, columns: tuple[str, ...], options: _Options) -> Table:
    """`version` keeps an edited file from being served from the cache."""
    is_workbook = path.suffix.lower() in WORKBOOK_SUFFIXES
    grids = (
        workbook_grids(path, options.sheet)
        if is_workbook
        else [text_grid(path, options.encoding, options.delimiter)]
    )
    tables = [(grid, row) for grid in grids if (row := header_row(grid.rows, columns)) is not None]
    if not tables:
        raise Mistake(f"{path.name} is empty")
    if len(tables) > 1:
        fitting = [table for table in tables if _fits(*table, columns if options.header else ())]
        if len(fitting) != 1:
            sheets = quote([grid.sheet for grid, _ in fitting or tables])
            raise Mistake(f"{path.name} has several sheets, {sheets}; name one with `sheet`")
        tables = fitting
    grid, row = tables[0]
    if not options.header:
        numbers = [str(column + 1) for column in range(max(map(len, grid.rows)))]
        return Table(path.name, grid, Header(range(0), numbers), options.conventions)
    header = header_around(grid.rows, row)
    names = list(filter(None, header.names))
    has_no_word = all(map(is_number, names)) or (len(names) == 1 and _UNSPLIT_NUMBERS.fullmatch(names[0]))
    if has_no_word and not (columns and set(columns) <= set(names)):
        raise Mistake(
            f"{path.name}, row {row + 1}: should name the columns, but holds only numbers; got "
            f"{quote(names)}. If no row does, set `header: false`, and `delimiter` if the cells have not "
            "come apart"
        )
    return Table(path.name, grid, header, options.conventions)


def _fits(grid: Grid, header: int, columns: tuple[str, ...]) -> bool:
    """Whether a sheet holds the columns, or else any numbers, as a sheet of notes does not."""
    if columns:
        return set(map(comparable, columns)) <= set(map(comparable, grid.rows[header]))
    return any(is_number(cell) for row in grid.rows[header + 1 :] for cell in row)
