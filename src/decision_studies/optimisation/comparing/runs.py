"""One run: a strategy on an objective, with the luck of one repeat."""

from dataclasses import dataclass

import numpy as np

from decision_studies.core.streams import stream
from decision_studies.optimisation.model.search import Search
from decision_studies.optimisation.model.spaces import nearest
from decision_studies.optimisation.objectives.base import Objective
from decision_studies.optimisation.strategies import Strategy
from decision_studies.settings.errors import Mistake


@dataclass(frozen=True)
class Run:
    """Each array has an entry for each evaluation. Lower is better, and NaN is a failure."""

    initial: int
    points: np.ndarray
    inputs: dict[str, np.ndarray]
    observed: np.ndarray
    true: np.ndarray
    recommended: float
    """The true value of the point handed over at the end."""
    minimum: float | None
    distances: np.ndarray | None
    """To the nearest optimum, where the optima are known."""
    error: str
    """Why the first failed evaluation failed."""


class Trial:
    """A run in progress. The starting design, the noise and each step's candidates depend on the seed and
    the repeat alone, so all strategies have the same luck."""

    def __init__(
        self, objective: Objective, strategy: Strategy, initial: int, budget: int, seed: int, repeat: int
    ) -> None:
        self.problem = objective.problem(seed, repeat)
        self._noisy = objective.noise_sd > 0 or self.problem.replicate is not None
        self.search = Search(self.problem.space, strategy, self._noisy, budget)
        self._noise = objective.noise_sd * stream(seed, "noise", repeat).standard_normal(budget)
        self._rng = stream(seed, "search", repeat)
        self._true: list[float] = []
        self._initial = initial
        self._error = ""
        for point in self.problem.space.design(initial, stream(seed, "starting design", repeat)):
            self._evaluate(point)

    def _evaluate(self, point: np.ndarray) -> None:
        try:
            true = self.problem.function(point)
        except Mistake as failure:
            true = np.nan
            self._error = self._error or str(failure)
        measured = self.problem.replicate(point) if self.problem.replicate else true
        self.search.tell(point, measured + self._noise[len(self._true)])
        self._true.append(true)

    def step(self) -> None:
        self._evaluate(self.search.ask(self._rng))

    def finish(self) -> Run:
        while len(self._true) < self.search.budget:
            self.step()
        points = self.search.points
        true = np.array(self._true)
        problem = self.problem
        recommended = np.fmin.reduce(true)  # without noise, the best point seen is known to be the best
        if self._noisy and not np.isnan(recommended):
            recommended = true[self.search.recommendation()]
        return Run(
            self._initial,
            points,
            problem.inputs(points),
            self.search.values,
            true,
            recommended,
            problem.minimum,
            None if problem.minimisers is None else nearest(points, problem.minimisers),
            self._error,
        )
