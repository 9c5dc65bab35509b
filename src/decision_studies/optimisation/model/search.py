"""The one loop of Bayesian optimisation: tell it results, and ask it where to look next."""

from collections.abc import Callable

import numpy as np

from decision_studies.optimisation.model.acquisition import Acquisition, Rule, State
from decision_studies.optimisation.model.gp.fit import Learner, Model
from decision_studies.optimisation.model.gp.posterior import Evaluation, Posterior
from decision_studies.optimisation.model.spaces import CHUNK, Space, nearest

MOST_RISK = 0.3  # points are avoided where the estimated chance of failure is higher

Allowed = Callable[[np.ndarray], np.ndarray]


class Search:
    """Minimises. A value of NaN is a failed evaluation. No point is proposed twice."""

    def __init__(self, space: Space, strategy: Rule, noisy: bool, budget: int) -> None:
        self.space = space
        self.strategy = strategy
        self.budget = budget
        dimension = len(space.levels)
        self.points = np.empty((0, dimension))
        self.values = np.empty(0)
        self._learner = Learner(dimension, noisy)
        self._failure_learner = Learner(dimension, True)
        self.belief: tuple[Model, State] | None = None  # what the last point was chosen on

    def tell(self, points: np.ndarray, values: np.ndarray | float) -> None:
        self.points = np.vstack([self.points, points])
        self.values = np.append(self.values, values)

    def model(self) -> Model | None:
        """Of the successful evaluations, once they differ."""
        worked = ~np.isnan(self.values)
        values = self.values[worked]
        return self._learner.fit(self.points[worked], values) if (values != values[:1]).any() else None

    def state(self, posterior: Posterior, rng: np.random.Generator) -> State:
        best = float(posterior.fitted.min())
        seed = int(rng.integers(2**63))
        evaluation = len(self.points) + 1
        dimension = len(self.space.levels)
        return State(best, posterior.noise_sd, evaluation, self.budget, dimension, seed)

    def ask(self, rng: np.random.Generator) -> np.ndarray:
        ranked = self._ranked(rng) if self.strategy.uses_model else self.space.candidates(rng)
        fresh = first_allowed(ranked, lambda points: nearest(points, self.points) > self.space.resolution)
        return ranked[0] if fresh is None else fresh

    def widest_gaps(self, rng: np.random.Generator) -> np.ndarray:
        """Points ranked for when there is nothing to learn from yet: the furthest from the data first."""
        points = self.space.candidates(rng)[: CHUNK + len(self.points)]
        return points[np.argsort(-nearest(points, self.points), kind="stable")]

    def _ranked(self, rng: np.random.Generator) -> np.ndarray:
        model = self.model()
        failed = np.isnan(self.values)
        if model is None:
            return self.widest_gaps(rng)
        posterior = model.posterior
        state = self.state(posterior, rng)
        leader = posterior.points[posterior.fitted.argmin()]
        self.belief = model, state
        if failed.any():
            posterior = posterior.assuming(self.points[failed])  # or their doubt would lure it back
        acquisition = self.strategy.acquisition(posterior, self.space.levels, state)
        if failed.any():
            acquisition = restricted(acquisition, self._safety(failed))
        return self.space.ranked(acquisition, leader, rng)

    def _safety(self, failed: np.ndarray) -> Allowed:
        """A second process, regressed on whether each evaluation failed, says where it is safe to go."""
        posterior, scaling = self._failure_learner.fit(self.points, failed.astype(float))
        risk = posterior.smoother(scaling.restore(posterior.values))
        # Where failure strikes at random, the risk is high everywhere and rules out nothing.
        most = max(MOST_RISK, risk(self.points)[0].min() + MOST_RISK / 2)
        return lambda points: risk(points)[0] < most

    def recommendation(self) -> int:
        """Which of the evaluations has the lowest posterior mean."""
        worked = np.flatnonzero(~np.isnan(self.values))
        model = self.model()
        return int(worked[model.posterior.fitted.argmin() if model else 0])


def first_allowed(ranked: np.ndarray, allowed: Allowed) -> np.ndarray | None:
    """Looks at a few points at a time, since the first will nearly always do."""
    for start in range(0, len(ranked), 32):
        for index in np.flatnonzero(allowed(ranked[start : start + 32])):
            return ranked[start + index]
    return None


def restricted(acquisition: Acquisition, allowed: Allowed) -> Acquisition:
    def evaluate(points: np.ndarray, rough: bool) -> Evaluation:
        scores, gradient = acquisition(points, rough)
        return np.where(allowed(points), scores, -np.inf), gradient

    return evaluate
