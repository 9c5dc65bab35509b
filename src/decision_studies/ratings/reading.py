"""Ratings from a table in long form (one a row) or wide form (one option a column)."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

from decision_studies.inputs.cells import as_text
from decision_studies.inputs.table import Table
from decision_studies.ratings.model.sample import Sample
from decision_studies.settings.errors import Mistake, quote

Scale = tuple[float, float]

_FORM_FIELD = re.compile(r"timestamp|(start|completion) time|e-?mail( address)?", re.IGNORECASE)
_IDENTIFIER = re.compile(r"(?i:#|no\.?|index|respondent|(.*[ _])?id)|.*[a-z]I[Dd]")
_NAME_THE_COLUMNS = (
    "If this column holds no ratings, set `columns`: to those that do, or to {option: …, rating: …} "
    "if each row is one rating"
)


class Reading(NamedTuple):
    sample: Sample
    notes: list[str]


def read_long(table: Table, option_column: str, rating_column: str, scale: Scale) -> Reading:
    ratings = _ratings(table, rating_column, scale)
    names = table.texts(option_column, blanks=True)
    unnamed = names == ""
    table.refuse(unnamed & ~np.isnan(ratings), option_column, "a rating has no option")
    option, options = pd.factorize(names[~unnamed])
    return _reading(table, list(options), option, ratings[~unnamed])


def read_wide(table: Table, columns: list[str] | None, scale: Scale) -> Reading:
    headings = _all_columns(table) if columns is None else _named_columns(table, columns)
    try:
        ratings = np.concatenate([_ratings(table, heading, scale) for heading in headings.values()])
    except Mistake as mistake:
        raise Mistake(f"{mistake}. {_NAME_THE_COLUMNS}" if columns is None else str(mistake)) from None
    reading = _reading(table, list(headings), np.repeat(np.arange(len(headings)), len(table)), ratings)
    reading.notes.append(f"Of its {len(table.columns):,} columns, {len(headings):,} were read as ratings.")
    return reading


def _reading(table: Table, options: list[str], option: np.ndarray, ratings: np.ndarray) -> Reading:
    notes = [table.description]
    if missing := int(np.isnan(ratings).sum()):
        notes.append(f"Blank and N/A cells, {missing:,} in all, were taken as missing.")
    return Reading(Sample.of(options, option, ratings), notes)


def _ratings(table: Table, column: str, scale: Scale) -> np.ndarray:
    ratings = table.numbers(column, blanks=True)
    if (is_off := (ratings < scale[0]) | (ratings > scale[1])).any():
        row = int(is_off.argmax())
        raise Mistake(f"{table.place(row, column)}: {off_scale(ratings[row], scale)}")
    return ratings


def off_scale(rating: float, scale: Scale) -> str:
    return f"{rating:.12g} is off the scale of {scale[0]:g} to {scale[1]:g}; mend it, or else `scale`"


def _all_columns(table: Table) -> dict[str, str]:
    """Every column but a form's timestamps and addresses. Row numbers could pass for ratings."""
    if unnamed := table.unnamed_columns:
        raise Mistake(f"{table.name}: column {unnamed[0]} has no heading. {_NAME_THE_COLUMNS}")
    headings = [name for name in table.columns if not _FORM_FIELD.fullmatch(name) or table.is_numeric(name)]
    if not headings:
        raise Mistake(f"{table.name} has no column of ratings")
    first = table.texts(headings[0], blanks=True)
    counts_rows = len(table) >= 5 and list(first) == [str(row + 1) for row in range(len(table))]
    for name in headings:
        if _IDENTIFIER.fullmatch(name) or (counts_rows and name == headings[0]):
            raise Mistake(f"{table.name}: column {quote(name)} looks like an ID. {_NAME_THE_COLUMNS}")
    return {name: name for name in headings}


def _named_columns(table: Table, columns: list[str]) -> dict[str, str]:
    """From each option's name to its column's heading."""
    headings: dict[str, str] = {}
    for column in map(as_text, columns):
        is_pattern = "*" in column and column not in table.columns
        for option, heading in _matching(table, column) if is_pattern else [(column, column)]:
            if option in headings:
                raise Mistake(f"{table.name}: two columns give the option {quote(option)}")
            headings[option] = heading
    return headings


def _matching(table: Table, pattern: str) -> list[tuple[str, str]]:
    if pattern.count("*") > 3:
        raise Mistake(f"a pattern takes at most three *; got {quote(pattern)}")
    # A no-break space saved in an old encoding arrives as some other letter, and must not hide a column.
    parts = [re.escape(part).replace(r"\ ", r"[^!-~]") for part in pattern.split("*")]
    matcher = re.compile("(.*)".join(parts), re.IGNORECASE)
    matches = [match for heading in table.columns if (match := matcher.fullmatch(heading))]
    if not matches:
        raise Mistake(f"{table.name}: no column matches {quote(pattern)}; it has {quote(table.columns)}")
    return [(as_text(" ".join(match.groups())) or match.string, match.string) for match in matches]
