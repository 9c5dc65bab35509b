"""Scenarios with a sweep: over every combination of the parameters, or over one at a time."""

import math
from collections.abc import Callable, Collection, Mapping
from functools import cached_property
from itertools import product
from typing import Any, ClassVar, Self

from decision_studies.core.sweeps import refined
from decision_studies.settings.errors import Mistake, quote, refuse_above, refuse_repeats, refuse_unknown
from decision_studies.settings.scenario import BaseScenario
from decision_studies.settings.sweeps import MOST_SWEEP_POINTS, Sweep

MOST_REREAD_VALUES = 20_000_000  # where a sweep is not linear, each point is read and solved afresh


class SweptScenario(BaseScenario):
    """The swept parameters are crossed."""

    sweep: dict[str, Sweep] = {}
    """Parameters to vary, each over a list or `{from, to, steps}`."""

    def check(self) -> None:
        for name in self.sweep:
            if name not in self._scope.degrees:
                raise Mistake(f"{quote(name)} is swept, but stands for no number in the scenario", "sweep")
        refuse_above(MOST_SWEEP_POINTS, self.point_count, "points", "sweep")
        self.cases  # noqa: B018  (validates the scenario at every swept value)

    def refuse_taken_names(self, columns: Collection[str]) -> None:
        """For parameters that get columns of their own beside these."""
        for name in self.sweep:
            if name in columns:
                raise Mistake(
                    f"{quote(name)} is already a column of the tables; choose another name", "sweep"
                )

    @property
    def point_count(self) -> int:
        return math.prod(map(len, self.sweep.values()))

    @cached_property
    def cases(self) -> list[tuple[dict[str, float], Self]]:
        """Each point of the sweep, with the scenario there. Without a sweep, one empty point."""
        points = [dict(zip(self.sweep, values, strict=True)) for values in product(*self.sweep.values())]
        return [(point, self.at(point) if point else self) for point in points]


class ExactScenario(SweptScenario):
    """One parameter moves at a time, and two that `cross` names move together too."""

    sweep: dict[str, Sweep] = {}
    """Parameters to vary, one at a time, each over a list or `{from, to, steps}`."""
    cross: tuple[str, str] | None = None
    """Two swept parameters to vary together as well, for the table `crossed` and its map."""

    crossed_columns: ClassVar[tuple[str, ...]]
    """Those of `crossed`, after the two parameters."""

    @property
    def point_count(self) -> int:
        return sum(map(len, self.sweep.values()))

    @property
    def pair_count(self) -> int:
        return math.prod(len(self.sweep[name]) for name in self.cross) if self.cross else 0

    def check(self) -> None:
        self.check_cross()
        afresh = self.pair_count + sum(
            len(self.search_grid(name)) for name in self.sweep if not self.is_linear(name)
        )
        if afresh:
            refuse_above(MOST_REREAD_VALUES, afresh * self.size, "for points × the scenario's size", "sweep")
        super().check()

    def check_cross(self) -> None:
        refuse_unknown("swept parameter", self.cross or (), self.sweep, "cross")
        refuse_repeats(self.cross or (), "should name two parameters; got {name} twice", "cross")
        self.refuse_taken_names(set(self.cross or ()) & set(self.crossed_columns))
        refuse_above(MOST_SWEEP_POINTS, self.pair_count, "pairs", "cross")

    @property
    def size(self) -> int:
        """Roughly what it costs to read and solve the scenario once."""
        return _count_values(self._given)

    def is_linear(self, name: str) -> bool:
        """If so, two points of its sweep fix all the others, and valid ends make it valid throughout."""
        return self._scope.degrees.get(name, 0) <= 1

    def search_grid(self, name: str) -> list[float]:
        values = self.sweep[name]
        return refined(values, geometric=0 < min(values) < max(values) / 100)

    @cached_property
    def cases(self) -> list[tuple[dict[str, float], Self]]:
        """Of a linear sweep only the ends, and zero where it lies between them."""
        points = []
        for name, values in self.sweep.items():
            ends = {min(values), max(values), min(max(0.0, min(values)), max(values))}
            points += [{name: value} for value in (sorted(ends, key=abs) if self.is_linear(name) else values)]
        return [(point, self.at(point)) for point in points]

    def where_valid(self, point: Mapping[str, float]) -> Self | None:
        """`at`, for a point that the user did not list, where probabilities may pass 1, say."""
        try:
            return self.at(point)
        except Mistake:
            return None

    def crossed(self, rows_at: Callable[[dict[str, float]], list[tuple[Any, ...]]]) -> tuple[Any, list[str]]:
        """The table `crossed`, and a note on any pairs for which `rows_at` gives nothing."""
        import pandas as pd  # slow to import, and a job that only validates needs none

        assert self.cross
        points = [
            dict(zip(self.cross, pair, strict=True))
            for pair in product(*map(self.sweep.__getitem__, self.cross))
        ]
        found = [(point, rows_at(point)) for point in points]
        rows = [(*point.values(), *row) for point, own in found for row in own]
        invalid = [point for point, own in found if not own]
        notes = []
        try:
            if invalid:
                self.at(invalid[0])
        except Mistake as mistake:
            if not rows:
                raise
            notes.append(
                f"Of {len(points):,} crossed pairs, {len(invalid):,} are left blank. The first: {mistake}."
            )
        return pd.DataFrame(rows, columns=[*self.cross, *self.crossed_columns]), notes

    @property
    def at_rest(self) -> dict[str, float]:
        """The value that each swept parameter has everywhere but in its own sweep."""
        return {name: float(self.parameters.get(name, values[0])) for name, values in self.sweep.items()}

    def anchors(self, name: str) -> tuple[float, Self, float, Self]:
        """A linear sweep's value nearest zero, the scenario there, the step to the far end, and that one.

        Measuring from near zero keeps small values of a wide sweep precise.
        """
        cases = [(point[name], case) for point, case in self.cases if name in point]
        (origin, near) = cases[0]
        (end, far) = cases[-1]
        return origin, near, end - origin or 1.0, far


def _count_values(given: object) -> int:
    if isinstance(given, Mapping):
        given = list(given.values())
    return sum(map(_count_values, given)) if isinstance(given, list | tuple) else getattr(given, "size", 1)
