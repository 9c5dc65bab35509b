"""Where a table starts and ends, among whatever titles, further header rows and footnotes surround it."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, pairwise, zip_longest
from typing import NamedTuple

from decision_studies.inputs.cells import as_text, comparable, is_missing, is_number
from decision_studies.inputs.grids import SAMPLE_LINES, Cell

Rows = Sequence[Sequence[Cell]]

_TOTAL = re.compile(r"(grand |sub)?(totals?|sum|average|mean):?", re.IGNORECASE)
_FOOTNOTE = re.compile(r"(sources?|notes?):|exported|generated|[*`]", re.IGNORECASE)
_IMPORT_ID = re.compile(r"\{.ImportId.:")  # Qualtrics's third row
_COLUMN_TYPES = {"TYPE", "DATA", "METADATA"}  # the second row of some reaction data sets
_NO_ITEM = ("", "Response", "Open-Ended Response")  # SurveyMonkey's, under a question that has one column


class Header(NamedTuple):
    rows: range
    """Empty if the file has none."""
    names: list[str]
    other_names: dict[int, list[str]] = {}
    """By a column's position, such as the text of its question."""
    questions: dict[str, dict[str, int]] = {}
    """Each question that spans several columns, with the position of each of its items."""


def _filled(row: Sequence[Cell]) -> set[int]:
    return {column for column, cell in enumerate(row) if as_text(cell)}


def header_row(rows: Rows, expected: Sequence[str]) -> int | None:
    """The first row that holds the expected names, or else the first of words that heads every column."""
    sample = {index: row for index, row in enumerate(rows[: 2 * SAMPLE_LINES]) if _filled(row)}
    if not sample:
        return None
    first = min(sample)
    if len(_filled(rows[first])) > 1 and all(is_number(rows[first][at]) for at in _filled(rows[first])):
        return first  # which is no title
    wanted = set(map(comparable, expected))
    matches = {index: len(wanted.intersection(map(comparable, row))) for index, row in sample.items()}
    if any(matches.values()):
        return max(matches, key=matches.__getitem__)
    in_use = set().union(*map(_filled, list(sample.values())[len(sample) // 2 :]))
    # A first column may go unnamed, as when it holds row numbers.
    needed = in_use - {0} or in_use
    for index, row in sample.items():
        if needed <= _filled(row):
            is_data = (is_number(row[at]) or is_missing(row[at]) or _recurs(rows, index, at) for at in needed)
            return first if any(is_data) else index
    return first


def _below(rows: Rows, row: int, column: int) -> list[str]:
    sample = rows[row + 1 : row + 1 + 10 * SAMPLE_LINES]
    return [text for cells in sample if column < len(cells) and (text := as_text(cells[column]))]


def _recurs(rows: Rows, row: int, column: int) -> bool:
    """An answer does, and a heading does not, unless in a second header row."""
    return as_text(rows[row][column]) in _below(rows, row + 1, column)


def header_around(rows: Rows, row: int) -> Header:
    """With the further rows that survey tools and lab software put above or under this one."""
    filled = [index for index, cells in enumerate(rows[: row + SAMPLE_LINES]) if _filled(cells)]
    for place, index in enumerate(filled[1:], start=1):
        if _is_for_machines(rows[index]):
            above = filled[max(place - 2, 0) : place]
            has_texts = len(_filled(rows[above[0]])) >= len(_filled(rows[above[-1]]))
            return _named_twice(rows, above if has_texts else above[-1:], index)
    pairs = [(top, under) for top, under in pairwise(filled) if top <= row]
    # A lone cell is a title, unless it is the question that was asked for.
    for top, under in [*(pair for pair in pairs if len(_filled(rows[pair[0]])) > 1), *pairs[-1:]]:
        if _says_it_again(rows[top], rows[under]):
            return _named_twice(rows, [top, under], under)
        if header := _questions_over_items(rows, top, under):
            return header
    return Header(range(row, row + 1), list(map(as_text, rows[row])))


def _is_for_machines(row: Sequence[Cell]) -> bool:
    cells = [as_text(row[at]) for at in _filled(row)]
    is_qualtrics = any(_IMPORT_ID.match(cell) for cell in cells)
    return is_qualtrics or (len(cells) > 1 and set(cells) <= _COLUMN_TYPES)


def _says_it_again(upper: Sequence[Cell], lower: Sequence[Cell]) -> bool:
    """As Qualtrics's workbooks do, with Start Date under StartDate."""
    pairs = ([comparable(cell).replace(" ", "") for cell in pair] for pair in zip(upper, lower, strict=False))
    return sum(one == other != "" for one, other in pairs) >= 2 and not any(map(is_number, lower))


def _named_twice(rows: Rows, naming: list[int], last: int) -> Header:
    names, *texts = ([as_text(cell) for cell in rows[index]] for index in naming)
    other_names = {at: [text] for row in texts for at, text in enumerate(row)}
    return Header(range(naming[0], last + 1), names, other_names)


def _questions_over_items(rows: Rows, top: int, under: int) -> Header | None:
    """A question stands over the first of its items, with blanks over the rest."""
    if any(map(is_number, rows[under])):
        return None
    pairs = [tuple(map(as_text, pair)) for pair in zip_longest(rows[top], rows[under], fillvalue="")]
    blocks: list[tuple[str, dict[str, int]]] = []
    for position, (question, item) in enumerate(pairs):
        if question:
            blocks.append((question, {}))
        if blocks and item not in _NO_ITEM:
            blocks[-1][1].setdefault(item, position)
    questions = {question: items for question, items in blocks if len(items) > 1}
    is_marked = any(question and item in _NO_ITEM[1:] for question, item in pairs) and not pairs[0][1]
    if not is_marked and not any(_are_items(rows, under, list(own.values())) for own in questions.values()):
        return None
    uses = Counter(item for _, item in pairs)
    names = [question if item in _NO_ITEM else item for question, item in pairs]
    other_names = {}
    for question, items in blocks:
        for item, position in items.items():
            other_names[position] = [f"{question} - {item}", item, *([question] if len(items) == 1 else [])]
            names[position] = other_names[position][uses[item] == 1]
    return Header(range(top, under + 1), names, other_names, questions)


def _are_items(rows: Rows, row: int, columns: list[int]) -> bool:
    """And not a first row of answers, some of which stand under no heading."""
    if any(as_text(rows[row][column]) in _below(rows, row, column) for column in columns):
        return False
    answers = ({0 if is_number(text) else text for text in _below(rows, row, at)} for at in columns)
    return any(one & other for one, other in combinations(answers, 2))


def footer_cell(rows: Rows) -> str | None:
    """The text that marks the last row as totals or a footnote, and not as data."""
    for column, cell in enumerate(rows[-1]):
        text = as_text(cell)
        above = (row[column] for row in rows[:-1] if column < len(row))
        is_footnote = _FOOTNOTE.match(text) and len(_filled(rows[-1])) == 1
        if (is_footnote or _TOTAL.fullmatch(text)) and cell not in above:
            return text
    return None
