"""The solution along a sweep that is not linear, where each point has to be solved afresh."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from decision_studies.core.sweeps import Switch, find_switches
from decision_studies.one_shot.model.solver import Solution, Sums

Knowledge = Literal["policy", "blind"]


class Samples(NamedTuple):
    """It has the methods of `Curves`."""

    solve: Callable[[float], Solution | None]
    """None where the scenario is not valid."""
    known: dict[float, Solution]

    def at(self, value: float) -> Solution:
        if solution := self.known.get(value) or self.solve(value):
            return solution
        like = next(iter(self.known.values()))
        return Solution(*(Sums(*(np.full_like(part, np.nan) for part in sums)) for sums in like))

    def sums(self, knowledge: Knowledge, value: float, row: int | slice = slice(None)) -> Sums:
        return Sums(*(part[row] for part in getattr(self.at(value), knowledge)))

    def moving_rows(self, knowledge: Knowledge) -> list[int]:
        rewards = np.array([getattr(solution, knowledge).rewards for solution in self.known.values()])
        return np.flatnonzero(np.ptp(rewards, axis=0).any(axis=1)).tolist()

    def switches(self, knowledge: Knowledge, values: Sequence[float]) -> Iterator[tuple[int, Switch]]:
        for row in self.moving_rows(knowledge):

            def scores(value: float, row: int = row) -> np.ndarray:
                sums = self.sums(knowledge, value, row)
                return sums.rewards + 2 * sums.sizes.max()  # so that rounding near 0 is no lead

            yield from ((row, switch) for switch in find_switches(scores, list(self.known)))
