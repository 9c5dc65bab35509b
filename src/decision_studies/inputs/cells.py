"""What one cell says: a name, a number with either decimal mark, or nothing."""

import math
import re
import unicodedata
from collections.abc import Iterable

from decision_studies.inputs.grids import Cell

MARKS = {".": "point", ",": "comma"}
MISSING = {"", "-", "–", "—", "na", "n/a", "#n/a", "n.a.", "nan", "null", "none"}
PLAIN_PUNCTUATION = str.maketrans("‘’“”–—‐‑", "''\"\"----")


def _numeral(mark: str, grouping: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{grouping} '’]\d{{3}})+"
    return re.compile(rf"[-+]?(?:(?:\d+|{grouped})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?")


_NUMERALS = {".": _numeral(".", ","), ",": _numeral(",", ".")}
_PLAIN_SIGNS = str.maketrans("−－．，", "--.,")
_PLAIN = re.compile(r"-?[0-9]{1,99}(?:\.[0-9]*)?")
_FRACTION = re.compile(r" *(-?\d{1,15})/([1-9]\d{0,14}) *")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,]\d{3})+")
_TO_PYTHON = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}


def as_text(cell: Cell) -> str:
    """Without stray spaces, and with accents spelt one way."""
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return unicodedata.normalize("NFC", " ".join(cell.split()))


def comparable(name: Cell) -> str:
    """Without letter case, width, or the punctuation that a word processor curls."""
    return unicodedata.normalize("NFKC", as_text(name)).casefold().translate(PLAIN_PUNCTUATION)


def is_missing(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.strip().casefold() in MISSING


def as_number(cell: Cell, mark: str) -> float:
    """NaN unless the cell is a finite number when `mark` is the decimal mark."""
    if isinstance(cell, float):
        return cell
    if mark == "." and _PLAIN.fullmatch(cell):  # as nearly all are, and far quicker
        return float(cell)
    text = " ".join(cell.split()).translate(_PLAIN_SIGNS)
    if not _NUMERALS[mark].fullmatch(text):
        return math.nan
    number = float(text.translate(_TO_PYTHON[mark]))
    return number if math.isfinite(number) else math.nan


def is_number(cell: Cell) -> bool:
    return any(not math.isnan(as_number(cell, mark)) for mark in MARKS)


def told_mark(column: Iterable[Cell]) -> str | None:
    """The decimal mark of a column's first number that fits only one: 1,5 tells, and 1,500 does not."""
    for cell in column:
        marks = [mark for mark in MARKS if not math.isnan(as_number(cell, mark))]
        if len(marks) < 2 and not is_missing(cell):
            return marks[0] if marks else None
    return None


def are_words(cells: list[Cell]) -> bool:
    texts = [as_text(cell) for cell in cells if not is_missing(cell)]
    return bool(texts) and all(re.fullmatch(r"[^\d#]+", text) for text in texts)


def divided(cell: Cell) -> Cell:
    """A fraction or a percentage as its number."""
    if isinstance(cell, float) or not ("/" in cell or "%" in cell):
        return cell
    if found := _FRACTION.fullmatch(cell):
        return int(found[1]) / int(found[2])
    number = as_number(cell.strip().removesuffix("%").replace(",", "."), ".")
    return (
        cell if math.isnan(number) else float(f"{number!r}e-2" if "e" not in repr(number) else number / 100)
    )


def ungrouped(cell: Cell) -> Cell:
    """A whole number without the marks between its thousands."""
    if isinstance(cell, str) and _THOUSANDS.fullmatch(text := cell.strip()):
        return float(re.sub("[.,]", "", text))
    return cell
