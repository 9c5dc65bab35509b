"""Tables that grow by runs of rows, and become DataFrames only once."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    import pandas as pd


class Tables:
    def __init__(self, columns: Mapping[str, Sequence[str]], parameters: Iterable[str]) -> None:
        self.columns = columns
        self.parameters = list(parameters)
        self.runs: dict[str, list[tuple[int, dict[str, Any]]]] = defaultdict(list)

    def add(self, table: str, keys: Mapping[str, Any], **columns: Any) -> None:
        """A single value fills its column for as many rows as the arrays have."""
        length = max((len(value) for value in columns.values() if isinstance(value, np.ndarray)), default=1)
        self.runs[table].append((length, {**keys, **columns}))

    def frame(self, table: str) -> "pd.DataFrame":
        import pandas as pd  # slow to import, and a job that only validates or simulates needs none

        names = [*self.columns[table], *self.parameters]
        if not self.runs[table]:
            return pd.DataFrame(np.empty((0, len(names)), object), columns=names)
        lengths = [length for length, _ in self.runs[table]]
        columns = {}
        for name in names:
            parts = [run[name] for _, run in self.runs[table]]
            if isinstance(parts[0], np.ndarray):
                columns[name] = np.concatenate(parts)
            elif isinstance(parts[0], str):
                columns[name] = pd.Index(parts).array.repeat(lengths)  # typed first, so no row is inspected
            else:
                columns[name] = np.repeat(parts, lengths)
        return pd.DataFrame(columns, copy=False)
