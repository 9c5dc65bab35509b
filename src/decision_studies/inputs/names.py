"""Names that may be one name typed in two ways."""

import re
from collections.abc import Mapping
from typing import Literal

from decision_studies.inputs.cells import as_text, comparable
from decision_studies.inputs.grids import Cell
from decision_studies.settings.errors import Mistake, quote

Lookalikes = Literal["merge", "keep"] | None
_FULL_STOP = re.compile(r"\.(?!\d)")


def look(name: Cell) -> str:
    """The same for names that differ only in letter case, width or full stops."""
    return " ".join(_FULL_STOP.sub("", comparable(name)).split()) or as_text(name)


def spellings(uses: Mapping[str, int], lookalikes: Lookalikes, place: str = "") -> dict[str, str]:
    """What each name stands for: itself or, if look-alikes merge, the most used of them.

    Only the user can tell, since letter case matters in an ID or a formula.
    """
    if lookalikes == "keep":
        return {name: name for name in uses}
    alike: dict[str, list[str]] = {}
    for name in uses:
        alike.setdefault(look(name), []).append(name)
    if not lookalikes and (pair := next((names for names in alike.values() if names[1:]), None)):
        raise Mistake(
            f"{place}{': ' if place else ''}{quote(pair[0])} and {quote(pair[1])} look like one name. "
            "If they are, set `lookalikes: merge`, and if not, `lookalikes: keep`"
        )
    return {name: max(names, key=uses.__getitem__) for names in alike.values() for name in names}
