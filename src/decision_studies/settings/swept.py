"""Scenarios with a sweep: over every combination of the parameters, or over one at a time."""

import math
from collections.abc import Collection
from functools import cached_property
from itertools import product
from typing import Self

from decision_studies.settings.errors import Mistake, quote, refuse_above
from decision_studies.settings.scenario import BaseScenario
from decision_studies.settings.sweeps import MOST_SWEEP_POINTS, Sweep


class SweptScenario(BaseScenario):
    """The swept parameters are crossed."""

    sweep: dict[str, Sweep] = {}
    """Parameters to vary, each over a list or `{from, to, steps}`."""

    def check(self) -> None:
        for name in self.sweep:
            if name not in self._scope.used_parameters:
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


class LinearScenario(SweptScenario):
    """A scenario whose every number is a constant, a parameter, or the `rest` of some probabilities.

    Each is then linear in any one parameter, so two points of a sweep fix all the others, and a sweep that
    is valid at its ends is valid throughout.
    """

    @property
    def point_count(self) -> int:
        return sum(map(len, self.sweep.values()))

    @cached_property
    def cases(self) -> list[tuple[dict[str, float], Self]]:
        """Only the ends of each sweep, and zero where it lies between them."""
        return [
            ({name: value}, self.at({name: value}))
            for name, values in self.sweep.items()
            for value in sorted({min(values), max(values), min(max(0.0, min(values)), max(values))}, key=abs)
        ]

    @property
    def at_rest(self) -> dict[str, float]:
        """The value that each swept parameter has everywhere but in its own sweep."""
        return {name: float(self.parameters.get(name, values[0])) for name, values in self.sweep.items()}

    def anchors(self, name: str) -> tuple[float, Self, float, Self]:
        """The sweep's value nearest zero, the scenario there, the step to its far end, and the one there.

        Measuring from near zero keeps small values of a wide sweep precise.
        """
        cases = [(point[name], case) for point, case in self.cases if name in point]
        (origin, near) = cases[0]
        (end, far) = cases[-1]
        return origin, near, end - origin or 1.0, far
