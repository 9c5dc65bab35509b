"""The one loop of Bayesian optimisation: tell it results, and ask it where to look next."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from decision_studies.optimisation.model.acquisition import Acquisition, Rule, State
from decision_studies.optimisation.model.feasibility import Feasibility
from decision_studies.optimisation.model.gp.fit import Learner, Model
from decision_studies.optimisation.model.gp.posterior import Evaluation, Posterior
from decision_studies.optimisation.model.penalties import is_penalty
from decision_studies.optimisation.model.spaces import CHUNK, Space, nearest

MOST_RISK = 0.3  # points are avoided where the estimated chance of failure is higher
APART = 0.05  # the points of a batch differ by this share of the widest range
FAILURES = -1  # stands for what a model is of, as does 0 for the values, and 1, 2, … for the limits

Allowed = Callable[[np.ndarray], np.ndarray]


class Search:
    """Minimises. A value of NaN is a failed evaluation, and so is a huge penalty.

    No point is proposed twice, unless `replicates` allows it.
    """

    caution = 0.0
    """What it costs a point's score, for each sd by which it is predicted to break a limit."""

    def __init__(
        self, space: Space, strategy: Rule, noisy: bool, budget: int, replicates: bool = False
    ) -> None:
        self.space = space
        self.strategy = strategy
        self.noisy = noisy
        self.budget = budget
        self.resolution = -1.0 if replicates else space.resolution
        self.points = np.empty((0, len(space.levels)))
        self.values = np.empty(0)
        self.excesses = np.empty((0, 0))
        """A column for each limit on a measured output, which is met at 0 or less."""
        self.under_way = self.points
        self.belief: tuple[Model, State] | None = None  # what the last point was chosen on
        self._learners: dict[int, Learner] = {}

    def tell(
        self, points: np.ndarray, values: np.ndarray | float, excesses: np.ndarray | None = None
    ) -> None:
        self.points = np.vstack([self.points, points])
        self.values = np.append(self.values, values)
        if excesses is not None:
            self.excesses = np.vstack([self.excesses, excesses]) if len(self.excesses) else excesses
        for stale in ("failed", "model", "feasibility", "safety"):
            self.__dict__.pop(stale, None)

    def fit(self, what: int, points: np.ndarray, values: np.ndarray) -> Model:
        if what not in self._learners:
            self._learners[what] = Learner(self.space.levels, self.noisy or what == FAILURES)
        return self._learners[what].fit(points, values)

    def _model_of(self, what: int, values: np.ndarray) -> Model | None:
        """Of those that are known, once they differ."""
        is_known = ~np.isnan(values)
        known = values[is_known]
        return self.fit(what, self.points[is_known], known) if (known != known[:1]).any() else None

    @cached_property
    def failed(self) -> np.ndarray:
        return np.isnan(self.values) | self.penalties()

    def penalties(self) -> np.ndarray:
        return is_penalty(self.values)

    @cached_property
    def model(self) -> Model | None:
        return self._model_of(0, np.where(self.failed, np.nan, self.values))

    @cached_property
    def feasibility(self) -> Feasibility:
        models = (self._model_of(what, own) for what, own in enumerate(self.excesses.T, start=1))
        return Feasibility(list(filter(None, models)), self.caution)

    @cached_property
    def safety(self) -> Allowed | None:
        """A second process, regressed on whether each evaluation failed, says where it is safe to go."""
        if not (model := self._model_of(FAILURES, self.failed.astype(float))):
            return None
        risk = model.posterior.smoother(model.scaling.restore(model.posterior.values))
        # Where failure strikes at random, the risk is high everywhere and rules out nothing.
        most = max(MOST_RISK, risk(model.posterior.points)[0].min() + MOST_RISK / 2)
        return lambda points: risk(points)[0] < most

    def ask(self, rng: np.random.Generator, apart: float = 0.0) -> np.ndarray | None:
        """A point at least `apart` from those under way, or nothing if every setting has been tried."""

        def is_new(points: np.ndarray) -> np.ndarray:
            is_untried = nearest(points, self.points) > self.resolution
            return (
                is_untried & (nearest(points, self.under_way) > apart) if len(self.under_way) else is_untried
            )

        if not self.strategy.uses_model:
            return first_allowed(self.space.candidates(rng), is_new)
        if self.model is None:
            return first_allowed(self._widest_gaps(rng), is_new)
        acquisition, leader = self._acquisition(self.model, rng)
        if self.safety:
            acquisition = restricted(acquisition, self.safety)
        if apart:
            acquisition = restricted(acquisition, is_new)
        return first_allowed(self.space.ranked(acquisition, leader, rng), is_new)

    def ask_batch(self, count: int, rng: np.random.Generator) -> np.ndarray:
        """Points that then count as under way, each chosen as if those before had come out as predicted
        (Ginsbourger et al. 2010)."""
        earlier = len(self.under_way)
        apart = min(APART, 0.5 / (earlier + count)) * self.space.width if earlier + count > 1 else 0.0
        for _ in range(count):
            if (point := self.ask(rng, apart)) is None:
                break
            self.under_way = np.vstack([self.under_way, point])
        return self.under_way[earlier:]

    def _widest_gaps(self, rng: np.random.Generator) -> np.ndarray:
        """Points ranked for when there is nothing to learn from yet: the furthest from the others first."""
        taken = np.vstack([self.points, self.under_way])
        points = self.space.candidates(rng)[: CHUNK + len(taken)]
        return points[np.argsort(-nearest(points, taken), kind="stable")]

    def _acquisition(self, model: Model, rng: np.random.Generator) -> tuple[Acquisition, np.ndarray]:
        """And the best point so far."""
        posterior = model.posterior.assuming(self.under_way) if len(self.under_way) else model.posterior
        contenders = self.feasibility.is_likely(posterior.points)
        if not contenders.any():
            acquisition: Acquisition = self.feasibility.log_chance
            leader = posterior.points[acquisition(posterior.points, True)[0].argmax()]
            return acquisition, leader
        fitted = np.where(contenders, posterior.fitted, np.inf)
        leader = posterior.points[fitted.argmin()]
        state = self._state(posterior, float(fitted.min()), np.flatnonzero(contenders), rng)
        self.belief = model, state
        if self.safety:  # or the doubt about the failed points would lure it back
            posterior = posterior.assuming(self.points[self.failed])
        acquisition = self.feasibility.weighing(
            self.strategy.acquisition(posterior, self.space.levels, state)
        )
        return acquisition, leader

    def _state(
        self, posterior: Posterior, best: float, contenders: np.ndarray, rng: np.random.Generator
    ) -> State:
        evaluation = len(self.points) + len(self.under_way) + 1
        seed = int(rng.integers(2**63))
        sizes = evaluation, self.budget, len(self.space.levels)
        return State(best, posterior.noise_sd, *sizes, seed, self.noisy, contenders, self.space)

    def recommendation(self) -> int:
        """Which of the evaluations has the lowest posterior mean."""
        worked = np.flatnonzero(~self.failed)
        return int(worked[self.model.posterior.fitted.argmin() if self.model else 0])


def first_allowed(ranked: np.ndarray, allowed: Allowed) -> np.ndarray | None:
    """Looks at a few points at a time, since the first will nearly always do."""
    for start in range(0, len(ranked), 32):
        if (is_allowed := allowed(ranked[start : start + 32])).any():
            return ranked[start + int(is_allowed.argmax())]
    return None


def restricted(acquisition: Acquisition, allowed: Allowed) -> Acquisition:
    def evaluate(points: np.ndarray, rough: bool) -> Evaluation:
        scores, gradient = acquisition(points, rough)
        return np.where(allowed(points), scores, -np.inf), gradient

    return evaluate
