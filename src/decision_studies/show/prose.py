"""Numbers and lists as a sentence holds them, with only the digits that their error supports."""

import math
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

LONGEST_FINDING = 360  # characters: about three sentences
FORMULA = re.compile(r"\\\((.+?)\\\)")  # \( … \) asks for one in a label, where $ may be money
_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(_SUPERSCRIPT)


def number(value: float, digits: int = 4) -> str:
    """To `digits` significant digits, without trailing zeros: 12.43, 1,105, 3.1 × 10⁻⁷."""
    if not math.isfinite(value):
        return "–" if math.isnan(value) else "∞" if value > 0 else "−∞"
    if value == 0:
        return "0"
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    if -5 < int(exponent) < 10:
        text = f"{value:,.{max(digits - 1 - int(exponent), 0)}f}"
        return _tidy(text.rstrip("0").rstrip(".") if "." in text else text)
    return _tidy(f"{float(mantissa):g} × {power_of_ten(int(exponent))}".removeprefix("1 × "))


def span(values: Collection[Any], write: Callable[[Any], str] = number) -> str:
    """From the least to the greatest: 2 to 5, or 2 alone if both are written alike."""
    return " to ".join(dict.fromkeys([write(min(values)), write(max(values))]))


def told_apart(first: float, second: float, digits: int = 4) -> tuple[str, str]:
    """With as many more digits as it takes for them to differ."""
    enough = next((count for count in range(digits, 16) if number(first, count) != number(second, count)), 16)
    return number(first, enough), number(second, enough)


def two_digits(value: float) -> str:
    return number(float(f"{value:.2g}"), 2)


def point(value: float) -> str:
    """As a fraction too, where a short one is exact and the decimal is not: 3/13 ≈ 0.2308."""
    fraction = Fraction(value).limit_denominator(200)
    exact = abs(value) < 100 and abs(fraction - value) < 1e-13 * abs(value) and 10**4 % fraction.denominator
    return (f"{fraction} ≈ ".replace("-", "−") if exact else "") + number(value)


def rounded(value: float, error: float) -> str:
    """To the place of the error's first digit, or its second when the first is 1 or 2."""
    if not (math.isfinite(value) and 1e-12 * abs(value) < error < math.inf):
        return number(value)
    places = -math.floor(math.log10(error / 3))
    if not -8 < places < 7:
        value = round(value, places)
        return number(value, math.floor(math.log10(abs(value))) + places + 1) if value else "0"
    return _tidy(f"{round(value, places) + 0.0:,.{max(places, 0)}f}")


def estimate(value: float, error: float) -> str:
    """A value and its standard error: 12.4 ± 0.5."""
    if not error > 1e-12 * abs(value):
        return number(value)
    return f"{rounded(value, error)} ± {rounded(error, error)}"


def interval(value: float, low: float, high: float) -> str:
    """A value and its interval: 5.5 (4.6 to 6.4)."""
    error = (high - low) / 4  # about one standard error
    return f"{rounded(value, error)} ({rounded(low, error)} to {rounded(high, error)})"


def percent(share: float, places: int = 0) -> str:
    """Never rounds to 0% or 100% what is not."""
    if math.isnan(share):
        return "–"
    least = 10.0 ** -(places + 2)
    if 0 < share < least / 2:
        return f"under {least:.{places}%}"
    if 1 - least / 2 <= share < 1:
        return f"over {1 - least:.{places}%}"
    return _tidy(f"{share:.{places}%}")


def chance(probability: float) -> str:
    """Of something that is never certain, whatever rounding says."""
    return percent(min(max(probability, 1e-9), 1 - 1e-9))


def share(value: float, error: float) -> str:
    """A simulated share and its standard error: 80.1 ± 0.4%."""
    return "–" if math.isnan(value) else f"{estimate(100 * value, 100 * error)}%"


def listing(items: Iterable[object], most: int = 6, joiner: str = "and") -> str:
    """a, b and c; past `most` items, "and 3 others"."""
    names = [str(item) for item in items]
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} others"]
    return f" {joiner} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def all_or_ends(items: Sequence[str]) -> str:
    """The rest of a sentence on some values in rising order."""
    return f"is {listing(items)}" if len(items) <= 3 else f"runs from {items[0]} to {items[-1]}"


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def shorten(label: object, most: int = 30) -> str:
    """Cut from the middle, since long names tend to differ at their ends."""
    text = " ".join(str(label).split())
    return (
        text
        if len(text) <= most or FORMULA.search(text)
        else f"{text[: most // 2 - 1]}…{text[-(most // 2) :]}"
    )


def quoted(name: object) -> str:
    return f"“{shorten(name, 40)}”"


def quoted_listing(names: Iterable[object], most: int = 3, joiner: str = "and") -> str:
    return listing(map(quoted, names), most, joiner)


def setting(values: Mapping[str, float], most: int = 3) -> str:
    """p = 0.5 and q = 2."""
    return listing((f"{name} = {number(value)}" for name, value in values.items()), most)


def with_setting(values: Mapping[str, float], sentence: str) -> str:
    return f"With {setting(values)}: {sentence[0].lower()}{sentence[1:]}" if values else sentence


def rising(name: str, values: Collection[float]) -> str:
    """How a sentence on a sweep opens."""
    return f"As {name} rises from {number(min(values))} to {number(max(values))}"


def fitting(finding: str, *riders: str) -> str:
    """A finding, with each further sentence for which there is room."""
    for rider in filter(None, riders):
        if len(finding) + len(rider) < LONGEST_FINDING:
            finding += f" {rider}"
    return finding


def capitalised(sentence: str) -> str:
    """A Greek letter is a symbol, as in ε-greedy, and keeps its case."""
    return sentence if "α" <= sentence[:1] <= "ω" else sentence[:1].upper() + sentence[1:]


def heading(column: str) -> str:
    return capitalised(column.replace("_", " "))


def _tidy(text: str) -> str:
    return text.replace("-", "−")
