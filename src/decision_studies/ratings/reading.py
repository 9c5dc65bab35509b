"""Ratings as they are given: inline, one a row, one option a column, or as counts."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Literal, NamedTuple, Self

import numpy as np
import pandas as pd
from pydantic import model_validator

from decision_studies.inputs.cells import as_number, comparable, is_missing
from decision_studies.inputs.names import Lookalikes, spellings
from decision_studies.inputs.table import Table
from decision_studies.ratings.columns import NAME_THE_COLUMNS, all_columns, matching, named_columns
from decision_studies.ratings.model.sample import Sample
from decision_studies.ratings.scale import Scale
from decision_studies.settings.base import Settings
from decision_studies.settings.errors import Mistake, quote
from decision_studies.settings.values import to_number

_COUNT = re.compile(r"(.*[ _])?(counts?|freq|frequency)(\(.*\)|[ _]\w+)?")
# These may also say something else of a single rating, as a review's helpful votes do.
_MAY_COUNT = re.compile(
    r"(n|num|no\.?|number|#|total)([ _](of[ _])?[a-z]+s)?|votes|voters|ratings|reviews|responses|respondents"
    r"|people|customers|tally|times|weight|qty|quantity|anzahl|nombre|cantidad|aantal"
)


class LongForm(Settings):
    """The columns of a file in which a row names its option."""

    option: str
    """The column that names what was rated."""
    rating: str | None = None
    """The column that holds the rating."""
    count: Literal[False, "false"] | str | None = None
    """The column that says how many gave that rating. `false` says that no column does."""
    counts: str | None = None
    """In place of `rating`, a pattern for columns of counts, in which `*` is a level of the scale."""

    @model_validator(mode="after")
    def _check_form(self) -> Self:
        if (self.rating is None) == (self.counts is None) or (self.counts and self.count):
            raise Mistake("needs `rating`, perhaps with `count`, or else `counts`")
        if self.counts is not None and self.counts.count("*") != 1:
            raise Mistake(
                f"should have one * for the level, as `stars_*` does; got {quote(self.counts)}", "counts"
            )
        return self

    @property
    def count_column(self) -> str | None:
        return None if str(self.count).lower() == "false" else self.count or None

    @property
    def names(self) -> list[str]:
        return list(filter(None, [self.option, self.rating, self.count_column]))


class Reading(NamedTuple):
    sample: Sample
    notes: list[str]


def read_inline(
    data: Mapping[str, list[object]], scale: Scale, missing: list[str], lookalikes: Lookalikes
) -> Reading:
    spelt = spellings({name: len(own) for name, own in data.items()}, lookalikes)
    option, options = pd.factorize(np.array([spelt[name] for name in data], object))
    nothing = set(map(comparable, missing))
    ratings = []
    for name, own in data.items():
        for index, item in enumerate(own):
            try:
                ratings.append(
                    np.nan if nothing and comparable(str(item)) in nothing else _rating(item, scale)
                )
            except Mistake as mistake:
                raise mistake.under("data", name, index) from None
    lengths = np.array([len(own) for own in data.values()], int)
    return Reading(Sample.of(list(options), option.repeat(lengths), np.array(ratings)), [])


def _rating(item: object, scale: Scale) -> float:
    if scale.words and isinstance(item, str):
        item = scale.meaning(item)
    if item is None or is_missing(str(item)):
        return np.nan
    rating = to_number(item)
    if scale.is_off(rating):
        raise Mistake(scale.off(rating))
    return rating


def read_long(table: Table, columns: LongForm, scale: Scale) -> Reading:
    names = table.texts(columns.option, blanks=True)
    if columns.counts:
        levels = _level_columns(table, columns.counts, scale)
        ratings = np.tile(list(levels.values()), (len(table), 1))
        counts = np.nan_to_num([table.counts(heading, blanks=True) for heading in levels]).T
    else:
        assert columns.rating
        _refuse_a_rating_as_heading(table, columns.rating, scale)
        levels = {}
        ratings = _ratings(table, columns.rating, scale)[:, None]
        counts = _counts(table, columns, ratings)
    unnamed = names == ""
    table.refuse(
        unnamed & (~np.isnan(ratings) & (counts > 0)).any(axis=1), columns.option, "a rating has no option"
    )
    option, options = pd.factorize(names[~unnamed])
    sample = Sample.of(
        list(options), option.repeat(ratings.shape[1]), ratings[~unnamed].ravel(), counts[~unnamed].ravel()
    )
    if columns.count is None and not columns.counts:
        _refuse_unused_counts(table, columns.names, is_tally=bool((sample.count == 1).all()))
    return Reading(sample, [table.description([*columns.names, *levels]), *_blanks(ratings[~unnamed])])


def _counts(table: Table, columns: LongForm, ratings: np.ndarray) -> np.ndarray:
    if not columns.count_column:
        return np.ones(ratings.shape)
    counts = table.counts(columns.count_column, blanks=True)[:, None]
    table.refuse(np.isnan(counts) & ~np.isnan(ratings), columns.count_column, "a rating has no count")
    return counts


def _level_columns(table: Table, pattern: str, scale: Scale) -> dict[str, float]:
    """A column whose `*` is no number, such as a total, is passed over."""
    levels = {}
    for text, heading in matching(table, pattern):
        try:
            level = as_number(str(scale.meaning(text)).replace(",", "."), ".")
        except Mistake:
            continue
        if scale.is_off(level):
            raise Mistake(f"{table.name}, column {quote(heading)}: {scale.off(level)}")
        if not np.isnan(level):
            levels[heading] = level
    twice = [level for level, uses in Counter(levels.values()).items() if uses > 1]
    if twice or len(levels) < 2:
        found = quote([heading for heading, level in levels.items() if not twice or level == twice[0]])
        raise Mistake(
            f"{table.name}: {quote(pattern)} should match one column for each level; it finds {found}"
        )
    return levels


def _refuse_unused_counts(table: Table, used: list[str], is_tally: bool) -> None:
    """In a tally, no option has the same rating on two rows."""
    for heading in table.unused(used):
        name = comparable(heading)
        if (_COUNT.fullmatch(name) or (is_tally and _MAY_COUNT.fullmatch(name))) and table.is_numeric(
            heading
        ):
            raise Mistake(
                f"{table.name}: the column {quote(heading)} seems to say how many gave each rating. If so, "
                f"add `count: {heading}` to `columns`, and if not, `count: false`"
            )


def read_wide(table: Table, columns: list[str] | None, scale: Scale, lookalikes: Lookalikes) -> Reading:
    headings = all_columns(table) if columns is None else named_columns(table, columns)
    for heading in headings.values():
        if columns is None and _COUNT.fullmatch(comparable(heading)):
            raise Mistake(f"{table.name}: column {quote(heading)} looks like a count. {NAME_THE_COLUMNS}")
        if scale.words:
            _refuse_a_rating_as_heading(table, heading, scale)
    try:
        ratings = np.concatenate([_ratings(table, heading, scale) for heading in headings.values()])
    except Mistake as mistake:
        raise Mistake(f"{mistake}. {NAME_THE_COLUMNS}" if columns is None else str(mistake)) from None
    spelt = spellings(dict.fromkeys(headings, 1), lookalikes, table.name)
    option, options = pd.factorize(np.array([spelt[name] for name in headings], object))
    sample = Sample.of(list(options), option.repeat(len(table)), ratings)
    return Reading(sample, [table.description(headings.values()), *_blanks(ratings)])


def _refuse_a_rating_as_heading(table: Table, heading: str, scale: Scale) -> None:
    is_word = comparable(heading) in map(comparable, scale.words)
    is_level = not scale.words and scale.low <= as_number(heading, ".") <= scale.high
    if table.header.rows and table.is_file and (is_word or is_level):
        raise Mistake(
            f"{table.name}, row {table.header.rows.stop}: the heading {quote(heading)} is itself a rating. "
            "If no row names the columns, set `header: false`"
        )


def _blanks(ratings: np.ndarray) -> list[str]:
    missing = np.isnan(ratings).sum()
    return [f"Blank and N/A cells, {missing:,} in all, were taken as missing."] if missing else []


def _ratings(table: Table, column: str, scale: Scale) -> np.ndarray:
    ratings = table.numbers(column, True, scale.meaning)
    if (is_off := scale.is_off(ratings)).any():
        row = int(is_off.argmax())
        raise Mistake(f"{table.place(row, column)}: {scale.off(ratings[row])}")
    return ratings
