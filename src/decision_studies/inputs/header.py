"""Where a table starts and ends, among whatever titles and footnotes surround it."""

import re
from collections.abc import Sequence

from decision_studies.inputs.cells import as_text, is_missing, is_number
from decision_studies.inputs.grids import SAMPLE_LINES, Cell

_TOTAL = re.compile(r"(grand |sub)?(totals?|sum|average|mean):?", re.IGNORECASE)
_FOOTNOTE = re.compile(r"(sources?|notes?):|exported|generated|[*`]", re.IGNORECASE)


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


def footer_cell(rows: Sequence[Sequence[Cell]]) -> str | None:
    """The text that marks the last row as totals or a footnote, and not as data."""
    for column, cell in enumerate(rows[-1]):
        text = as_text(cell)
        above = (row[column] for row in rows[:-1] if column < len(row))
        is_footnote = _FOOTNOTE.match(text) and len(_filled(rows[-1])) == 1
        if (is_footnote or _TOTAL.fullmatch(text)) and cell not in above:
            return text
    return None
