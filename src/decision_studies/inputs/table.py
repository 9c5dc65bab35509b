"""A user's table: named columns that come out as text or as numbers, or are refused by cell."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from textwrap import shorten
from typing import NamedTuple, TypeVar

import numpy as np

from decision_studies.inputs.cells import (
    MARKS,
    are_words,
    as_number,
    as_text,
    comparable,
    divided,
    is_missing,
    is_number,
    told_mark,
    ungrouped,
)
from decision_studies.inputs.grids import Cell, Formula, Grid
from decision_studies.inputs.header import Header, footer_cell
from decision_studies.inputs.names import Lookalikes, spellings
from decision_studies.settings.errors import Mistake, quote, unknown

Item = TypeVar("Item")

_SAMPLE_ROWS = 1000
_MOST_LISTED = 8
LARGEST_COUNT = 1e15
_LABELS = re.compile(
    r"dates?|years?|months?|weeks?|days?|quarter|periods?|time|draws?|sim(ulation)?|index|id|actions?|states?"
)
_SHARE = re.compile(r"^-?0[.,]\d|%")  # so a column of returns may be headed "Index"


class NoRows(Mistake):
    """A header alone."""


class Conventions(NamedTuple):
    """What the user has said of the cells."""

    decimal: str | None
    missing: tuple[str, ...]
    lookalikes: Lookalikes


class Table:
    def __init__(self, name: str, grid: Grid, header: Header, conventions: Conventions) -> None:
        self.name = name
        self.header = header
        self._form = grid.form
        self._delimiter = grid.delimiter
        self._decimal = conventions.decimal
        self._lookalikes = conventions.lookalikes
        self._index = grid.index
        self.is_file = not grid.index
        self._missing = set(map(comparable, conventions.missing))
        self._missing_numbers = {as_number(word, ".") for word in conventions.missing}
        above = header.rows.stop
        self._headings = header.names
        self._positions: dict[str, list[int]] = {}
        for position, heading in enumerate(self._headings):
            for each in dict.fromkeys(
                map(comparable, [heading, *filter(None, header.other_names.get(position, []))])
            ):
                self._positions.setdefault(each, []).append(position)
        self._row_numbers = [
            number
            for number, row in enumerate(grid.rows[above:], start=above + 1)
            if row and (str(row[0]).strip() or any(map(as_text, row)))
        ]
        self._rows = [grid.rows[number - 1] for number in self._row_numbers]
        self._coded: dict[int, tuple[list[Cell], np.ndarray]] = {}
        self._check_shape()

    def _check_shape(self) -> None:
        if not self._rows:
            raise NoRows(f"{self.name} has no rows under its header")
        width = len(self._headings)
        for number, row in zip(self._row_numbers, self._rows, strict=True):
            if len(row) > width and any(map(as_text, row[width:])):
                raise Mistake(
                    f"{self.name}, row {number} has {len(row)} cells, but the header on row "
                    f"{self.header.rows.start + 1} has {width}; got {quote(list(row))}. Read as "
                    f"{self._form}: if that is wrong, as with one column of decimal commas, set `delimiter`, "
                    "such as ';'"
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
        return [at + 1 for at in self._positions.get("", []) if not self.is_blank(at)]

    def has(self, column: str) -> bool:
        return comparable(column) in self._positions

    def number_columns(self) -> list[str]:
        """But for one that only numbers the rows."""
        return [
            name for name in self.columns if self.is_numeric(name) and not _LABELS.fullmatch(comparable(name))
        ]

    def is_blank(self, position: int) -> bool:
        return not any(map(as_text, self._code(position)[0]))

    def unused(self, used: Iterable[str]) -> list[str]:
        positions = set(map(self.position, used))
        return [name for at, name in enumerate(self._headings) if name and at not in positions]

    def description(self, used: Iterable[str]) -> str:
        """How it was read, and which columns played no part."""
        mark = self._decimal or self._mark_in_file()
        decimals = f", with decimal {MARKS[mark]}s" if mark else ""
        rows = self.header.rows
        where = f"on rows {rows.start + 1} to {rows.stop}" if rows[1:] else f"on row {rows.stop}"
        under = f"under the header {where}" if rows else "with no header"
        text = f"{self.name} was read as {self._form}{decimals}: {len(self):,} rows {under}."
        text = f"{self.name} has {len(self):,} rows." if self._index else text
        unused = [f"“{shorten(name, 50, placeholder='…')}”" for name in self.unused(used)]
        if unused[_MOST_LISTED:]:
            unused[_MOST_LISTED:] = [f"and {len(unused) - _MOST_LISTED:,} more"]
        return f"{text} Columns not used: {', '.join(unused)}." if unused else text

    def place(self, row: int, column: str) -> str:
        """Where a cell is, counting rows as a spreadsheet does."""
        number = self._row_numbers[row]
        where = f"index {quote(self._index[number - 2])}" if self._index else f"row {number}"
        return f"{self.name}, {where}, column {quote(column)}"

    def _first_place(self, column: str, code: int) -> str:
        """Of one of the column's distinct cells."""
        codes = self._code(self.position(column))[1]
        return self.place(int(np.argmax(codes == code)), column)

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
        uses = Counter[str]()
        for text, count in zip(texts, np.bincount(codes).tolist(), strict=True):
            uses[text] += count
        spelt = spellings(uses, self._lookalikes, f"{self.name}, column {quote(column)}")
        return np.array([spelt[text] for text in texts], dtype=object)[codes]

    def cells(self, column: str) -> list[str]:
        return self.cells_at(self.position(column))

    def cells_at(self, position: int) -> list[str]:
        cells, codes = self._code(position)
        return np.array([as_text(cell) for cell in cells], dtype=object)[codes].tolist()

    def is_numeric(self, column: str) -> bool:
        """Whether most filled cells are numbers, so that one slip is refused and does not make categories."""
        return self._is_numeric(self.position(column))

    def numbers(
        self, column: str, blanks: bool = False, meaning: Callable[[Cell], Cell] | None = None
    ) -> np.ndarray:
        """An empty or `N/A` cell is refused, unless `blanks` allows it as NaN.

        `meaning` turns a cell that stands for a number, such as a word of a scale, into that number.
        """
        position = self.position(column)
        cells, codes = self._numeric_code(position)
        if meaning:
            cells = [self._meant(cell, meaning, column, code) for code, cell in enumerate(cells)]
        mark = self._decimal or told_mark(cells) or self._assumed_mark(column, cells)
        values = np.array([as_number(cell, mark) for cell in cells])
        for code in np.flatnonzero(np.isnan(values)).tolist():
            cell = self._code(position)[0][code]
            if not (blanks and is_missing(cells[code])):
                hint = (
                    f" with a decimal {MARKS[mark]}, like the rest (see `decimal`)" if is_number(cell) else ""
                )
                place = self._first_place(column, code)
                raise Mistake(f"{place}: should be a number{hint}; got {quote(cell)}")
        return values[codes]

    def _meant(self, cell: Cell, meaning: Callable[[Cell], Cell], column: str, code: int) -> Cell:
        try:
            return self._blanked(meant) if (meant := meaning(cell)) is not cell else cell
        except Mistake as mistake:
            raise Mistake(f"{self._first_place(column, code)}: {mistake}") from None

    def matrix(
        self, has_labels: bool = False, only: list[str] | None = None
    ) -> tuple[list[str], list[str], np.ndarray]:
        """The rows' names, the columns' names, and the numbers, which may be fractions such as 1/3.

        The rows are named by a column of words or dates, by a first one with no heading, or by a DataFrame's
        index of such. Further columns of words are remarks.
        """
        cells = [self._code(position)[0] for position in range(len(self._headings))]
        remarks = [place for place, own in enumerate(cells) if are_words(own)]
        headed = [
            place
            for place, name in enumerate(self._headings)
            if _LABELS.fullmatch(comparable(name))
            and not any(_SHARE.search(as_text(cell)) for cell in cells[place])
        ]
        if has_labels or not self._headings[0] or not any(is_number(divided(cell)) for cell in cells[0]):
            headed = [0]
        naming = (headed or remarks)[:1]
        if unnamed := [column for column in self.unnamed_columns if column > 1]:
            raise Mistake(f"{self.name}: column {unnamed[0]} has no heading")
        columns = only or [
            name for place, name in enumerate(self._headings) if name and place not in naming + remarks
        ]
        if not columns:
            raise Mistake(f"{self.name} has no column of numbers")
        spellings(dict.fromkeys(columns, 1), self._lookalikes and "keep", self.name)
        is_numbered = all(isinstance(key, int) for key in self._index)
        by_index = [] if is_numbered else list(map(str, self._index))
        rows = self.cells_at(*naming) if naming else by_index
        if len(rows) <= _SAMPLE_ROWS:  # more are periods or draws, whose labels play no part
            spellings(dict.fromkeys(rows, 1), self._lookalikes and "keep", self.name)
        return rows, columns, np.column_stack([self.numbers(column, meaning=divided) for column in columns])

    def counts(self, column: str, blanks: bool = False) -> np.ndarray:
        """Whole numbers, so 1,234 is in the thousands. So is 1.000, unless every count ends that way."""
        cells, _ = self._code(self.position(column))
        is_told = self._decimal or all(is_missing(cell) or as_text(cell).endswith(".000") for cell in cells)
        counts = self.numbers(column, blanks, None if is_told else ungrouped)
        is_bad = (counts < 0) | (counts % 1 > 0) | (counts > LARGEST_COUNT)
        self.refuse(is_bad, column, "should be a count, from 0 to 1e15; got {:.15g}", counts)
        return counts

    def position(self, column: str) -> int:
        """Letter case and stray spaces count only where two headings differ by nothing else."""
        alike = self._positions.get(comparable(column), [])
        found = [at for at in alike if self._headings[at] == as_text(column)] or alike
        if not found:
            hint = (
                " If another mark separates its cells, set `delimiter`." if len(self._headings) == 1 else ""
            )
            cause = unknown("column", column, self.columns)
            raise Mistake(f"{self.name}, read as {self._form}: {cause}{hint and '.'}{hint}")
        if len(found) > 1:
            names = list(dict.fromkeys(self._headings[at] for at in found))
            cure = f"name one of {quote(names)}" if names[1:] else "rename all but one"
            raise Mistake(f"{self.name}: {len(found)} columns are headed {quote(column)}; {cure}")
        return found[0]

    def _code(self, position: int) -> tuple[list[Cell], np.ndarray]:
        """A column's distinct cells, and each row's index into them, so that each is parsed once."""
        if position not in self._coded:
            cells = [row[position] if position < len(row) else "" for row in self._rows]
            distinct, codes = factorised(cells)
            if formula := next((cell for cell in distinct if isinstance(cell, Formula)), None):
                raise Mistake(
                    f"{self.name}, cell {formula}: its formula has no stored value. Open the workbook in a "
                    "spreadsheet program and save it"
                )
            self._coded[position] = distinct, codes
        return self._coded[position]

    def _numeric_code(self, position: int) -> tuple[list[Cell], np.ndarray]:
        """`_code`, with the user's words for no value made blank."""
        cells, codes = self._code(position)
        return list(map(self._blanked, cells) if self._missing else cells), codes

    def _blanked(self, cell: Cell) -> Cell:
        number = as_number(cell, self._decimal or ".")
        is_nothing = comparable(cell) in self._missing or (
            not np.isnan(number) and number in self._missing_numbers
        )
        return "" if is_nothing else cell

    def _is_numeric(self, position: int) -> bool:
        cells, codes = self._numeric_code(position)
        if (
            len(cells) > _SAMPLE_ROWS
            and all(map(is_number, cells[:: len(cells) // 100]))
            and len(cells) > len(self) / 2
        ):
            return True
        votes: Counter[bool] = Counter()
        for cell, count in zip(cells, np.bincount(codes), strict=True):
            votes[is_number(cell)] += 0 if is_missing(cell) else count
        return bool(votes[True] > votes[False])

    def _mark_in_file(self) -> str | None:
        """The decimal mark that the columns agree on, near the top."""
        told = set(map(told_mark, zip_longest(*self._rows[:_SAMPLE_ROWS], fillvalue=""))) - {None}
        return told.pop() if len(told) == 1 else None

    def _assumed_mark(self, column: str, cells: list[Cell]) -> str:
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
            f"{self._first_place(column, doubtful[0])}: {quote(cell)} may be "
            f"{as_number(cell, '.'):g} or {as_number(cell, ','):g}; set `decimal` to '.' or ','"
        )


def factorised(items: Sequence[Item]) -> tuple[list[Item], np.ndarray]:
    """The distinct ones in the order in which they first appear, and each item's index into them."""
    distinct = list(dict.fromkeys(items))
    if len(distinct) == len(items):
        return distinct, np.arange(len(items))
    code_of = dict(zip(distinct, range(len(distinct)), strict=True))
    return distinct, np.fromiter(map(code_of.__getitem__, items), int, len(items))
