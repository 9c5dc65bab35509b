"""What a block of simulation is, whichever scenario asks for it and whatever its parts are called."""

from typing import NamedTuple

from decision_studies.core.sources import digest
from decision_studies.reading.user_code import OwnCode, UserCode
from decision_studies.settings.base import fingerprint


class Identity(NamedTuple):
    key: str
    repeats: int
    """Of blocks with one key, a longer one starts with the repeats of a shorter one."""
    code: tuple[UserCode, ...]
    """The user's code that it runs. The outcome depends on whatever that reads, too."""


def identify(*parts: object, repeats: int = 1) -> Identity:
    """`parts` are settings, numbers, text and arrays. One left out here would serve stale results."""
    code = tuple(part.source for part in parts if isinstance(part, OwnCode))
    return Identity(digest(map(fingerprint, parts)), repeats, code)
