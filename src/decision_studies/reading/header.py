"""Finding where a table starts, under whatever titles stand above it."""

import re
from collections.abc import Sequence

from decision_studies.reading.cells import as_text, is_missing, is_number
from decision_studies.reading.grids import SAMPLE_LINES, Cell

_TOTAL = re.compile(r"(grand |sub)?(totals?|sum|average|mean):?", re.IGNORECASE)


def comparable(name: Cell) -> str:
    return as_text(name).casefold()


def _filled(row: Sequence[Cell]) -> set[int]:
    return {column for column, cell in enumerate(row) if as_text(cell)}


def header_row(rows: Sequence[Sequence[Cell]], expected: Sequence[str]) -> int | None:
    """The first row that holds the expected names, or else the first of words that heads every column."""
    sample = {index: row for index, row in enumerate(rows[: 2 * SAMPLE_LINES]) if _filled(row)}
    if not sample:
        return None
    wanted = set(map(comparable, expected))
    matches = {index: len(wanted.intersection(map(comparable, row))) for index, row in sample.items()}
    if any(matches.values()):
        return max(matches, key=matches.__getitem__)
    in_use = set().union(*map(_filled, list(sample.values())[len(sample) // 2 :]))
    # A first column may go unnamed, as when it holds row numbers.
    needed = in_use - {0} or in_use
    for index, row in sample.items():
        if needed <= _filled(row):
            if any(is_number(row[column]) or is_missing(row[column]) for column in needed):
                break
            return index
    return min(sample)


def total_cell(rows: Sequence[Sequence[Cell]]) -> str | None:
    """The word that marks the last row as a summary of those above."""
    for column, cell in enumerate(rows[-1]):
        above = (row[column] for row in rows[:-1] if column < len(row))
        if _TOTAL.fullmatch(as_text(cell)) and cell not in above:
            return as_text(cell)
    return None
