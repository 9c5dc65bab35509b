"""From the runs on one objective to regrets: what they are measured against, and what a failure costs."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from decision_studies.optimisation.comparing.runs import Run
from decision_studies.optimisation.model.gp.fit import Learner
from decision_studies.optimisation.model.penalties import is_penalty
from decision_studies.optimisation.model.spaces import CHUNK
from decision_studies.optimisation.objectives.base import Objective
from decision_studies.optimisation.objectives.own import Custom, Table
from decision_studies.settings.errors import Mistake, quote

TARGET_SHARE = 1e-3
RUNGS = 10
DEEPEST_RUNG = 1e-8  # as a share of the regret at the start
MISSED = 2  # a rung that a run never reaches counts as this many budgets
MOST_SMOOTHED = 600


@dataclass(frozen=True)
class Regrets:
    """One strategy's runs, a row each. Columns are evaluations."""

    runs: list[Run]
    each: np.ndarray
    simple: np.ndarray
    recommended: np.ndarray
    distances: np.ndarray
    failed: np.ndarray
    ladder: np.ndarray

    def reached(self, target: float) -> np.ndarray:
        return np.logical_or.accumulate((self.each <= target) & ~self.failed, axis=1)

    @cached_property
    def climbed(self) -> np.ndarray:
        """The share of the ladder's rungs that each run has reached so far."""
        return np.mean(list(map(self.reached, self.ladder)), axis=0)

    @cached_property
    def final(self) -> dict[str, np.ndarray]:
        climbed = self.climbed
        missed = 1 - climbed[:, -1]
        budget = climbed.shape[1]
        return {
            "simple_regret": self.simple[:, -1],
            "cumulative_regret": self.each.sum(1),
            "recommended_regret": self.recommended,
            "evaluations_needed": 1 + (1 - climbed).sum(1) + missed * ((MISSED - 1) * budget - 1),
            "rungs_reached": climbed[:, -1],
        }


class Yardstick:
    """What all the runs on one objective are judged against. Each group holds one competitor's."""

    def __init__(self, objective: Objective, groups: list[list[Run]]) -> None:
        runs = [run for group in groups for run in group]
        points = np.concatenate([run.points for run in runs])
        values = np.concatenate([run.true for run in runs])
        self.error = next((run.error for run in runs if run.error), "")
        if np.isnan(values).all():
            raise Mistake(f"every evaluation of {quote(objective.label)} failed: {self.error}")
        self.evaluations = len(values)
        self.failures = np.isnan(values).sum()
        penalised = is_penalty(values) & isinstance(objective, Custom)
        self.penalties = values[penalised]
        values = np.where(penalised, np.nan, values)
        self.doubt = 0.0
        """The standard error of the lowest true value, where those are estimated."""
        if isinstance(objective, Custom) and objective.noisy and np.nanmax(values) > np.nanmin(values):
            values, self.doubt = _smoothed(points, values, objective.space.levels)
        ends = np.cumsum([len(run.true) for run in runs])
        self._true = dict(zip(map(id, runs), np.split(values, ends[:-1]), strict=True))
        self.worst = np.nanmax(values)
        self._best_point = points[np.nanargmin(values)]
        lowest = np.nanmin(values)
        stated = getattr(objective, "optimum", None)
        slack = 1e-12 * abs(stated or 0) + 5 * self.doubt
        self.beaten = stated is not None and lowest < objective.sign * stated - slack
        self.known = (stated is not None or runs[0].minimum is not None) and not self.beaten
        self._lowest = objective.sign * stated if stated is not None and self.known else lowest
        self.optimum = self.minimum(runs[0])
        self.target = objective.target or self._usual_target(objective, runs)
        self.resolution = self._resolution(runs)
        self.ladder = self._ladder(objective, groups)

    def minimum(self, run: Run) -> float:
        return self._lowest if run.minimum is None else run.minimum

    def _gaps(self, run: Run) -> np.ndarray:
        return self._true[id(run)] - self.minimum(run)

    def _usual_target(self, objective: Objective, runs: list[Run]) -> float:
        if isinstance(objective, Table):
            return objective.replay.top_regret()
        starts = np.concatenate([self._gaps(run)[: run.initial] for run in runs])
        typical = np.median(starts[starts > 0]) if (starts > 0).any() else 1.0
        return float(f"{TARGET_SHARE * typical:.0e}")

    def _resolution(self, runs: list[Run]) -> float:
        """What a regret of 0 counts as, so that it has a logarithm: half the least that was told from 0."""
        gaps = np.concatenate(list(map(self._gaps, runs)))
        least = gaps[gaps > 0].min() / 2 if (gaps > 0).any() else 1.0
        return max(least, self.doubt, 2 * np.spacing(abs(self.optimum)))

    def _ladder(self, objective: Objective, groups: list[list[Run]]) -> np.ndarray:
        """Targets in equal ratios, from where a usual start ends to where the best competitor usually does.

        So it neither stops short of a difference nor runs on past everyone. A stated `target` ends it sooner.
        """

        def usual(runs: list[Run], is_start: bool) -> float:
            ends = [np.fmin.reduce(self._gaps(run)[: run.initial if is_start else None]) for run in runs]
            return float(np.median(np.nan_to_num(ends, nan=self.worst - self.optimum)))

        top = usual([run for group in groups for run in group], is_start=True)
        deepest = self.target if objective.target or isinstance(objective, Table) else DEEPEST_RUNG * top
        bottom = max(min(usual(group, is_start=False) for group in groups), deepest, self.resolution)
        return np.geomspace(max(top, bottom), bottom, RUNGS + 1)[1:]

    def regrets(self, runs: list[Run]) -> Regrets:
        """A failure costs as much as the worst success of its repeat's starting design, which all strategies
        share, or else as the worst of any run. It never counts as the best so far."""
        true = np.array([self._true[id(run)] for run in runs])
        minima = np.array([self.minimum(run) for run in runs])
        penalty = np.nan_to_num(np.fmax.reduce(true[:, : runs[0].initial], axis=1), nan=self.worst)

        def regret(values: np.ndarray, missing: np.ndarray | float) -> np.ndarray:
            return np.maximum(np.where(np.isnan(values.T), missing, values.T) - minima, 0).T

        distances = [
            np.linalg.norm(run.points - self._best_point, axis=1) if run.distances is None else run.distances
            for run in runs
        ]
        return Regrets(
            runs,
            regret(true, penalty),
            regret(np.fmin.accumulate(true, axis=1), self.worst),
            regret(true[np.arange(len(runs)), [run.recommendation for run in runs]], self.worst),
            np.array(distances),
            np.isnan(true),
            self.ladder,
        )


def _smoothed(points: np.ndarray, values: np.ndarray, levels: np.ndarray) -> tuple[np.ndarray, float]:
    """True values as one model of all the runs' evaluations has them, and its sd at the lowest."""
    worked = np.flatnonzero(~np.isnan(values))
    sample = np.random.default_rng(0).permutation(worked)[:MOST_SMOOTHED]
    posterior, scaling = Learner(levels, noisy=True).fit(points[sample], values[sample])
    chunks = np.array_split(points, len(points) // CHUNK + 1)
    means, sds = np.concatenate([posterior.predict(chunk)[:2] for chunk in chunks], axis=1)
    means[np.isnan(values)] = np.nan
    return scaling.restore(means), scaling.unit * sds[np.nanargmin(means)]
