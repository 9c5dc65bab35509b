"""A user's table: named columns that come out as text or as numbers, or are refused by cell."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

import numpy as np

from decision_studies.inputs.cells import (
    MARKS,
    as_number,
    as_text,
    is_missing,
    is_number,
    lookalikes,
    told_mark,
)
from decision_studies.inputs.grids import Cell, Grid
from decision_studies.inputs.header import comparable, footer_cell
from decision_studies.settings.errors import Mistake, quote, unknown

_SAMPLE_ROWS = 1000


class Table:
    def __init__(
        self,
        name: str,
        grid: Grid,
        headings: Sequence[Cell],
        header: int | None,
        decimal: str | None,
        missing: Sequence[str],
    ) -> None:
        """`header` is the row that holds the `headings`, if one does."""
        self.name = name
        self._form = grid.form
        self._delimiter = grid.delimiter
        self._under = "with no header" if header is None else f"under the header on row {header + 1}"
        self._header = header or 0
        self._decimal = decimal
        self._index = grid.index
        self._missing = set(map(comparable, missing))
        self._missing_numbers = {as_number(word, ".") for word in missing}
        above = 0 if header is None else header + 1
        self._headings = [as_text(cell) for cell in headings]
        self._positions: dict[str, list[int]] = {}
        for position, heading in enumerate(self._headings):
            self._positions.setdefault(comparable(heading), []).append(position)
        self._row_numbers = [
            number
            for number, row in enumerate(grid.rows[above:], start=above + 1)
            if row and (str(row[0]).strip() or any(map(as_text, row)))
        ]
        self._rows = [grid.rows[number - 1] for number in self._row_numbers]
        self._coded: dict[int, tuple[list[Cell], np.ndarray]] = {}
        self._lookalikes: dict[str, tuple[str, str]] = {}
        self._check_shape()

    def _check_shape(self) -> None:
        if not self._rows:
            raise Mistake(f"{self.name} has no rows under its header")
        width = len(self._headings)
        for number, row in zip(self._row_numbers, self._rows, strict=True):
            if len(row) > width and any(map(as_text, row[width:])):
                raise Mistake(
                    f"{self.name}, row {number} has {len(row)} cells, but the header on row "
                    f"{self._header + 1} has {width}; got {quote(list(row))}. Read as {self._form}: "
                    "if that is wrong, as with one column of decimal commas, set `delimiter`, such as ';'"
                )
        if not self._index and (word := footer_cell(self._rows)):
            raise Mistake(
                f"{self.name}, row {self._row_numbers[-1]}: {quote(word)} looks like totals or a footnote; "
                "delete it or, if it is data, move it up"
            )

    def __len__(self) -> int:
        return len(self._rows)

    @property
    def columns(self) -> list[str]:
        return [heading for heading in self._headings if heading]

    @property
    def unnamed_columns(self) -> list[int]:
        """Counted from 1: those that hold something under no heading."""
        return [at + 1 for at in self._positions.get("", []) if any(map(as_text, self._code(at)[0]))]

    @property
    def description(self) -> str:
        mark = self._decimal or self._mark_in_file()
        decimals = f", with decimal {MARKS[mark]}s" if mark else ""
        return (
            f"{self.name} has {len(self):,} rows."
            if self._index
            else f"{self.name} was read as {self._form}{decimals}: {len(self):,} rows {self._under}."
        ) + "".join(
            f" In “{column}”, names such as “{first}” and “{second}” look alike, but were kept apart."
            for column, (first, second) in self._lookalikes.items()
        )

    def place(self, row: int, column: str) -> str:
        """Where a cell is, counting rows as a spreadsheet does."""
        number = self._row_numbers[row]
        where = f"index {quote(self._index[number - 2])}" if self._index else f"row {number}"
        return f"{self.name}, {where}, column {quote(column)}"

    def refuse(self, is_bad: np.ndarray, column: str, cause: str, *values: np.ndarray) -> None:
        """The first bad row, if there is one. Its entries of `values` fill the cause's braces."""
        if is_bad.any():
            row = int(is_bad.argmax())
            raise Mistake(f"{self.place(row, column)}: {cause.format(*(each[row] for each in values))}")

    def texts(self, column: str, blanks: bool = False) -> np.ndarray:
        """`NA` is a name here. An empty cell is refused, unless `blanks` allows it."""
        cells, codes = self._code(self.position(column))
        texts = np.array([as_text(cell) for cell in cells], dtype=object)
        if not blanks:
            self.refuse((texts == "")[codes], column, "the cell is empty")
        if pair := lookalikes(texts):
            self._lookalikes[column] = pair
        return texts[codes]

    def is_numeric(self, column: str) -> bool:
        """Whether most filled cells are numbers, so that one slip is refused and does not make categories."""
        return self._is_numeric(self.position(column))

    def numbers(self, column: str, blanks: bool = False) -> np.ndarray:
        """An empty or `N/A` cell is refused, unless `blanks` allows it as NaN."""
        position = self.position(column)
        cells, codes = self._numeric_code(position)
        mark = self._decimal or told_mark(cells) or self._assumed_mark(column)
        values = np.array([as_number(cell, mark) for cell in cells])
        for code in np.flatnonzero(np.isnan(values)):
            cell = self._code(position)[0][code]
            if not (blanks and is_missing(cells[code])):
                hint = (
                    f" with a decimal {MARKS[mark]}, like the rest (see `decimal`)" if is_number(cell) else ""
                )
                place = self.place(int(np.argmax(codes == code)), column)
                raise Mistake(f"{place}: should be a number{hint}; got {quote(cell)}")
        return values[codes]

    def position(self, column: str) -> int:
        """Letter case and stray spaces count only where two headings differ by nothing else."""
        alike = self._positions.get(comparable(column), [])
        found = [at for at in alike if self._headings[at] == as_text(column)] or alike
        if not found:
            raise Mistake(f"{self.name}, read as {self._form}: {unknown('column', column, self.columns)}")
        if len(found) > 1:
            raise Mistake(f"{self.name}: {len(found)} columns are headed {quote(column)}; rename all but one")
        return found[0]

    def _code(self, position: int) -> tuple[list[Cell], np.ndarray]:
        """A column's distinct cells, and each row's index into them, so that each is parsed once."""
        if position not in self._coded:
            cells = [row[position] if position < len(row) else "" for row in self._rows]
            code_of = {cell: code for code, cell in enumerate(dict.fromkeys(cells))}
            self._coded[position] = list(code_of), np.fromiter(map(code_of.__getitem__, cells), int)
        return self._coded[position]

    def _numeric_code(self, position: int) -> tuple[list[Cell], np.ndarray]:
        """`_code`, with the user's words for no value made blank."""
        cells, codes = self._code(position)
        if self._missing:
            cells = ["" if self._means_nothing(cell) else cell for cell in cells]
        return cells, codes

    def _means_nothing(self, cell: Cell) -> bool:
        number = as_number(cell, self._decimal or ".")
        return comparable(cell) in self._missing or (not np.isnan(number) and number in self._missing_numbers)

    def _is_numeric(self, position: int) -> bool:
        cells, codes = self._numeric_code(position)
        votes: Counter[bool] = Counter()
        for cell, count in zip(cells, np.bincount(codes), strict=True):
            votes[is_number(cell)] += 0 if is_missing(cell) else count
        return bool(votes[True] > votes[False])

    def _mark_in_file(self) -> str | None:
        """The decimal mark that the columns agree on, near the top."""
        told = set(map(told_mark, zip_longest(*self._rows[:_SAMPLE_ROWS], fillvalue=""))) - {None}
        return told.pop() if len(told) == 1 else None

    def _assumed_mark(self, column: str) -> str:
        cells, codes = self._numeric_code(self.position(column))
        doubtful = [
            code for code, cell in enumerate(cells) if abs(as_number(cell, ".") - as_number(cell, ",")) > 0
        ]
        if not doubtful:
            return "."
        if mark := self._mark_in_file():
            return mark
        if self._delimiter != ";" and not any("," in str(cells[code]) for code in doubtful):
            return "."
        cell = cells[doubtful[0]]
        raise Mistake(
            f"{self.place(int(np.argmax(codes == doubtful[0])), column)}: {quote(cell)} may be "
            f"{as_number(cell, '.'):g} or {as_number(cell, ','):g}; set `decimal` to '.' or ','"
        )
