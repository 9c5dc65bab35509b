"""The settings that name a table file, and the one way in which every study reads it."""

from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from decision_studies.core.sources import file_digest
from decision_studies.inputs.cells import as_text, is_number
from decision_studies.inputs.grids import WORKBOOK_SUFFIXES, Grid, text_grid, workbook_grids
from decision_studies.inputs.header import comparable, header_row
from decision_studies.inputs.table import Table
from decision_studies.settings.base import Settings
from decision_studies.settings.errors import Mistake, quote
from decision_studies.settings.values import InputFile

MOST_MEGABYTES = 100

_SPELT_OUT = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "point": "."}
_MARK = BeforeValidator(lambda given: _SPELT_OUT.get(str(given), given), json_schema_input_type=str)


class ReadingOptions(Settings):
    encoding: str | None = None
    """The file's text encoding, such as mac_roman. By default a Unicode one, or else Windows-1252."""
    delimiter: Annotated[str, Field(min_length=1, max_length=1), _MARK] | None = None
    """What separates cells. By default a comma, a semicolon or a tab, whichever the file uses."""
    decimal: Annotated[Literal[".", ","], _MARK] | None = None
    """The decimal mark. Needed only where the file leaves it in doubt, as 1,234 does."""
    sheet: str | None = None
    """The workbook's sheet. Needed only where several sheets hold such a table."""

    def read_table(self, path: Path, *columns: str) -> Table:
        """`columns` are those that the caller will use, as far as it knows them."""
        if path.stat().st_size > MOST_MEGABYTES * 2**20:
            raise Mistake(f"{path.name} is larger than the limit of {MOST_MEGABYTES} MB")
        options = self.encoding, self.delimiter, self.decimal, self.sheet
        return _read(path, file_digest(path), columns, *options)


class TableFile(ReadingOptions):
    data: InputFile
    """A CSV, TSV or xlsx file."""

    def read(self, *columns: str) -> Table:
        return self.read_table(self.data, *columns)


@lru_cache(maxsize=4)
def _read(
    path: Path,
    version: str,  # keeps an edited file from being served from the cache
    columns: tuple[str, ...],
    encoding: str | None,
    delimiter: str | None,
    decimal: str | None,
    sheet: str | None,
) -> Table:
    is_workbook = path.suffix.lower() in WORKBOOK_SUFFIXES
    grids = workbook_grids(path, sheet) if is_workbook else [text_grid(path, encoding, delimiter)]
    tables = [(grid, row) for grid in grids if (row := header_row(grid.rows, columns)) is not None]
    if not tables:
        raise Mistake(f"{path.name} is empty")
    if len(tables) > 1:
        fitting = [table for table in tables if _fits(*table, columns)]
        if len(fitting) != 1:
            sheets = quote([grid.sheet for grid, _ in fitting or tables])
            raise Mistake(f"{path.name} has several sheets, {sheets}; name one with `sheet`")
        tables = fitting
    grid, header = tables[0]
    names = [cell for cell in grid.rows[header] if as_text(cell)]
    if not columns and all(map(is_number, names)):
        raise Mistake(
            f"{path.name}, row {header + 1}: should name the columns, but holds only numbers; "
            f"got {quote(names)}. Add a header or, if these are names, list them in `columns`"
        )
    return Table(path.name, grid, header, decimal)


def _fits(grid: Grid, header: int, columns: tuple[str, ...]) -> bool:
    """Whether a sheet holds the columns, or else any numbers, as a sheet of notes does not."""
    if columns:
        return set(map(comparable, columns)) <= set(map(comparable, grid.rows[header]))
    return any(is_number(cell) for row in grid.rows[header + 1 :] for cell in row)
