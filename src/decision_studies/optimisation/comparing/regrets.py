"""From the runs on one objective to regrets: what they are measured against, and what a failure costs."""

from dataclasses import dataclass

import numpy as np

from decision_studies.optimisation.comparing.runs import Run
from decision_studies.optimisation.objectives.base import Objective
from decision_studies.optimisation.objectives.own import Table
from decision_studies.settings.errors import Mistake, quote

TARGET_SHARE = 1e-3


@dataclass(frozen=True)
class Regrets:
    """One strategy's runs, a row each. Columns are evaluations."""

    runs: list[Run]
    each: np.ndarray
    simple: np.ndarray
    recommended: np.ndarray
    distances: np.ndarray
    failed: np.ndarray

    def reached(self, target: float) -> np.ndarray:
        return np.logical_or.accumulate((self.each <= target) & ~self.failed, axis=1)

    @property
    def final(self) -> dict[str, np.ndarray]:
        return {
            "simple_regret": self.simple[:, -1],
            "cumulative_regret": self.each.sum(1),
            "recommended_regret": self.recommended,
        }


class Yardstick:
    """What all the runs on one objective are judged against."""

    def __init__(self, objective: Objective, runs: list[Run]) -> None:
        values = np.concatenate([run.true for run in runs])
        self.error = next((run.error for run in runs if run.error), "")
        if np.isnan(values).all():
            raise Mistake(f"every evaluation of {quote(objective.label)} failed: {self.error}")
        self.worst = np.nanmax(values)
        best = int(np.nanargmin(values))
        self._best_point = np.concatenate([run.points for run in runs])[best]
        self.lowest_seen = values[best]
        self.evaluations = len(values)
        self.failures = np.isnan(values).sum()
        stated = getattr(objective, "optimum", None)
        self.beaten = stated is not None and self.lowest_seen < objective.sign * stated - 1e-12 * abs(stated)
        self.known = (stated is not None or runs[0].minimum is not None) and not self.beaten
        self._lowest = objective.sign * stated if stated is not None and self.known else self.lowest_seen
        self.optimum = self.minimum(runs[0])
        self.target = objective.target or self._usual_target(objective, runs)

    def minimum(self, run: Run) -> float:
        return self._lowest if run.minimum is None else run.minimum

    def _usual_target(self, objective: Objective, runs: list[Run]) -> float:
        if isinstance(objective, Table):
            return objective.replay.top_regret()
        starts = np.concatenate([run.true[: run.initial] - self.minimum(run) for run in runs])
        typical = np.median(starts[starts > 0]) if (starts > 0).any() else 1.0
        return float(f"{TARGET_SHARE * typical:.0e}")

    def regrets(self, runs: list[Run]) -> Regrets:
        """A failure costs as much as the worst success of its repeat's starting design, which all strategies
        share, or else as the worst of any run. It never counts as the best so far."""
        true = np.array([run.true for run in runs])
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
            regret(np.array([run.recommended for run in runs]), self.worst),
            np.array(distances),
            np.isnan(true),
        )
