"""What a block of simulation is, whichever scenario asks for it and whatever its parts are called."""

from pathlib import Path
from typing import Any, NamedTuple

from decision_studies.core.sources import current_state, digest


class Identity(NamedTuple):
    key: str
    repeats: int
    """Of blocks with one key, a longer one starts with the repeats of a shorter one."""
    code: tuple[Any, ...]
    """The user's code that it runs. The outcome depends on whatever that reads, too."""


def identify(*parts: Any, repeats: int = 1) -> Identity:
    """The identity of a block.

    Args:
        parts: The settings, numbers, text and arrays that its outcome depends on. One left out here would
            serve stale results.
        repeats: How many repeats it holds.
    """
    code = tuple(part.source for part in parts if hasattr(part, "source"))
    return Identity(digest(map(fingerprint, parts)), repeats, code)


def fingerprint(value: Any) -> str:
    if hasattr(value, "fingerprint"):
        return value.fingerprint
    if isinstance(value, Path):
        return value.suffix + current_state(value)  # the suffix says how it is read
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(fingerprint, value))}]"
    if hasattr(value, "tolist"):  # the text of a long array leaves out its middle
        value = value.tolist()
    return repr(value).removesuffix(".0")  # a default may be 2 where the same number, typed, is 2.0
