"""Sweeps that cost the same to validate whatever their number of steps."""

from functools import cached_property
from typing import Self

from decision_studies.settings.scenario import SweptScenario


class LinearScenario(SweptScenario):
    """A scenario whose every number is a constant, a parameter, or the `rest` of some probabilities.

    Each is then linear in any one parameter, so two points of a sweep fix all the others, and a sweep that
    is valid at its ends is valid throughout.
    """

    crossed = False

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
        (origin, near), (end, far) = cases[0], cases[-1]
        return origin, near, end - origin or 1.0, far
