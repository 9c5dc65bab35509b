"""The scale that ratings are given on: two ends, or a word for each level."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

import numpy as np
from pydantic import Field, PlainValidator, TypeAdapter

from decision_studies.inputs.cells import as_text, is_missing, is_number
from decision_studies.inputs.grids import Cell
from decision_studies.inputs.names import look
from decision_studies.settings.errors import Mistake, quote, refuse_above, refuse_repeats
from decision_studies.settings.values import Number, to_list, to_number

MOST_LEVELS = 101
_STEPS = (1, 0.5, 0.25, 0.2, 0.1, 0.05)
_LABELLED = re.compile(r"(?P<number>[-−]?\d+(?:[.,]\d+)?)(?: ?(?:/|out of) ?(?P<top>\d+))?(?P<label>\D*)")
_Bound = Annotated[Number, Field(ge=-1e12, le=1e12)]


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    words: tuple[str, ...] = ()

    @property
    def ends(self) -> tuple[float, float]:
        return self.low, self.high

    @property
    def range(self) -> float:
        return self.high - self.low

    @cached_property
    def _level_of(self) -> dict[str, float]:
        return {look(word): float(level) for level, word in enumerate(self.words, start=1)}

    def meaning(self, cell: Cell) -> Cell:
        """The number in a word of the scale, or in a cell such as `1 - Poor`, `4 stars` or `4/5`."""
        if look(cell) in self._level_of:
            return self._level_of[look(cell)]
        if is_missing(cell) or is_number(cell):
            return cell
        found = _LABELLED.fullmatch(as_text(cell))
        if (
            not found
            or float(found["top"] or self.high) != self.high
            or re.match(r"\s?[%½¼¾+]", found["label"])
        ):
            wanted = f" or one of {quote(list(self.words))}" if self.words else ""
            raise Mistake(
                f"should be a number{wanted}; got {quote(cell)}. List a level's word in `scale`, and a word "
                "for no rating in `missing`"
            )
        level = self._level_of.get(look(found["label"].strip(" -–—:=.()")))
        if level and f"{level:g}" != found["number"]:
            raise Mistake(
                f"{quote(cell)} disagrees with `scale`, whose words count from 1 and make it {level:g}"
            )
        return found["number"]

    def is_off(self, ratings: Any) -> Any:
        return (ratings < self.low) | (ratings > self.high)

    def off(self, rating: float) -> str:
        return f"{rating:.12g} is off the scale of {self.low:g} to {self.high:g}; mend it, or else `scale`"

    def levels(self, ratings: np.ndarray) -> np.ndarray | None:
        """Whole numbers, halves or the like, if the ends and all the ratings fall on few enough."""
        given = np.unique([*self.ends, *np.unique(ratings)])
        for step in _STEPS:
            if self.range / step < MOST_LEVELS and np.allclose(given / step, (given / step).round(), 0, 1e-9):
                return (self.low + step * np.arange(round(self.range / step) + 1)).round(9)
        return None


def _is_number(given: Any) -> bool:
    try:
        to_number(given)
    except Mistake:
        return False
    return True


def _scale(given: Any) -> Scale:
    items = to_list(given)
    if len(items) < 2:
        raise Mistake(
            f"should be the lowest and the highest rating, or each level's word; got {quote(given)}"
        )
    refuse_above(MOST_LEVELS, len(items), "levels")
    numeric = list(map(_is_number, items))
    if all(numeric) or (len(items) == 2 and any(numeric)):
        numbers = TypeAdapter(list[_Bound]).validate_python(items)
        if (np.diff(numbers) <= 0).any():
            raise Mistake(f"should run from low to high; got {' to '.join(f'{x:g}' for x in numbers)}")
        return Scale(numbers[0], numbers[-1])
    words = tuple(as_text(str(item)) for item in items)
    refuse_repeats(map(look, words), "lists {name} {count} times")
    return Scale(1.0, float(len(words)), words)


GivenScale = Annotated[Scale, PlainValidator(_scale, json_schema_input_type=list[float | str])]
