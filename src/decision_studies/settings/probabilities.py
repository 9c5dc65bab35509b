"""Probabilities that sum to one, as people write them: `1/3`, `0.3333` three times, or `rest`."""

import math
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from typing import Annotated, Any

from pydantic import PlainValidator

from decision_studies.settings.errors import Mistake, quote
from decision_studies.settings.values import to_fraction, to_number

REST = "rest"
NOISE = 1e-7  # a sum this near to 1 is off only by a computer's rounding, single precision included
WIDEST_ROUNDING = 0.005
Reader = Callable[[Any], Any]  # such as to_number, or to_fraction


def to_numbers(values: list[Any], places: Sequence[str | int], read: Reader = to_number) -> list[Any]:
    """Many numbers at once. A bad one is reported at its entry of `places`."""
    are_floats = all(issubclass(kind, float) for kind in set(map(type, values)))
    if read is not to_fraction and are_floats and math.isfinite(sum(map(float, values))):
        return values
    numbers = []
    for value, place in zip(values, places, strict=True):
        try:
            numbers.append(read(value))
        except Mistake as mistake:
            raise mistake.under(place) from None
    return numbers


def to_probabilities(values: list[Any], places: Sequence[str | int], read: Reader = to_number) -> list[Any]:
    """One distribution, with `rest` filled in and rounded entries rescaled to sum to one."""
    rests = []
    if str in set(map(type, values)):
        rests = [index for index, value in enumerate(values) if isinstance(value, str) and value == REST]
        values = [0.0 if index in rests[:1] else value for index, value in enumerate(values)]
    if len(rests) > 1:
        raise Mistake(f"only one probability can be {quote(REST)}; got {len(rests)}")
    chances = to_numbers(values, places, read)
    for chance in (min(chances, default=0), max(chances, default=0)):
        if not 0 <= chance <= 1 + NOISE:
            place = places[chances.index(chance)]
            raise Mistake(f"a probability lies between 0 and 1; got {to_number(chance):.12g}", place)
    total = math.fsum(chances) if read is to_number else sum(chances)
    if read is to_number and abs(total - 1) < 1e-15:
        return chances
    if rests and total < 1:
        chances[rests[0]] = 1 - total
        return chances
    if abs(total - 1) > NOISE and abs(total - 1) > NOISE + _rounding(chances):
        raise Mistake(f"the probabilities sum to {float(total):.10g}, and should sum to 1")
    return [chance / total for chance in chances]


def _rounding(chances: list[float]) -> float:
    """How far from 1 the sum may be, if each entry with three or more decimals was rounded."""
    exponents = (int(Decimal(str(float(chance))).as_tuple().exponent) for chance in chances)
    return min(sum(0.5 * 10.0**exponent for exponent in exponents if exponent <= -3), WIDEST_ROUNDING)


def _to_distribution(given: Any) -> dict[str, float]:
    if isinstance(given, str | int):
        return {str(given): 1.0}
    if not isinstance(given, Mapping):
        raise Mistake(f"should map names to probabilities; got {quote(given)}")
    names = list(map(str, given))
    distribution = dict(zip(names, to_probabilities(list(given.values()), names), strict=True))
    if len(distribution) < len(names):
        raise Mistake(f"repeats a name; got {quote(names)}")
    return distribution


Distribution = Annotated[
    dict[str, float], PlainValidator(_to_distribution, json_schema_input_type=dict[str, float | str] | str)
]
"""Names with their probabilities. A bare name is certain."""
