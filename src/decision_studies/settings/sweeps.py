"""The values that a swept parameter takes: a list, or `{from, to, steps}`."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from decision_studies.settings.base import Settings
from decision_studies.settings.errors import Mistake, quote
from decision_studies.settings.values import Count, Number, to_list

MOST_SWEEP_POINTS = 10_201


class Range(Settings):
    """Evenly spaced values, both ends included."""

    start: Number = Field(alias="from")
    """The first value."""
    to: Number
    """The last value."""
    steps: Count = Field(21, ge=2, le=MOST_SWEEP_POINTS)
    """How many values."""
    log: bool = False
    """Space the values evenly in their logarithm."""

    @model_validator(mode="after")
    def _check_ends(self) -> Self:
        if self.log and min(self.start, self.to) <= 0:
            raise Mistake(f"log spacing needs both ends above 0; got {min(self.start, self.to):g}")
        return self

    def values(self) -> list[float]:
        last = self.steps - 1
        spaced = (
            self.start ** (1 - step / last) * self.to ** (step / last)
            if self.log
            else (self.start * (last - step) + self.to * step) / last
            for step in range(1, last)
        )
        # Rounding makes 0.6 come out as 0.6, so that users can look rows up by value.
        return [self.start, *(float(f"{value:.15g}") for value in spaced), self.to]


def _spread(given: object) -> object:
    return Range.model_validate(given).values() if isinstance(given, Mapping) else to_list(given)


def _distinct(values: list[float]) -> list[float]:
    if len(set(values)) < len(values):
        raise Mistake(f"repeats a value; got {quote(values)}")
    return values


Sweep = Annotated[
    list[Number],
    Field(min_length=1),
    AfterValidator(_distinct),
    BeforeValidator(_spread, json_schema_input_type=list[Number] | Number | Range),
]
