"""A design's operating characteristics, from the counts that its runs left."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from decision_studies.bandits.model.trial import AgainstControl, Evidence, Superiority, Verdicts, bonferroni
from decision_studies.bandits.policies.base import Problem
from decision_studies.bandits.trial import Trial
from decision_studies.core.statistics import Z, share_columns, share_error, standard_error


def rounds_counted(trial: Trial, problem: Problem) -> np.ndarray:
    """The looks, and the rounds at which their outcomes are all in."""
    looks = trial.looks_within(problem.horizon)
    return np.union1d(looks, np.minimum(looks + problem.environment.delay, problem.horizon))


class Played:
    """The runs under one hypothesis, from blocks of [counted round, arm, pulls or total, repeat].

    The blocks are taken only once they are needed.
    """

    def __init__(self, trial: Trial, problem: Problem, blocks: Iterable[np.ndarray]) -> None:
        self._trial = trial
        self._problem = problem
        self._blocks = blocks
        self._rounds = rounds_counted(trial, problem)
        self._looks = trial.looks_within(problem.horizon)

    @cached_property
    def _counts(self) -> np.ndarray:
        return np.concatenate(list(self._blocks), axis=-1).transpose(2, 3, 0, 1)

    @property
    def repeats(self) -> int:
        return self._counts.shape[1]

    @cached_property
    def evidence(self) -> Evidence:
        pulls, totals = self._counts[:, :, np.searchsorted(self._rounds, self._looks)]
        sds = np.array(self._problem.bandit.payout.sds)
        if self._trial.looks:
            return Superiority(pulls, totals, sds)
        return AgainstControl(pulls, totals, sds, self._trial.control_of(self._problem), self._trial.sides)

    def at_the_end(self, verdicts: Verdicts) -> np.ndarray:
        """Pulls and totals as [repeat, arm], with those who joined while the last look's outcomes were
        awaited."""
        ends = np.minimum(self._looks[verdicts.look] + self._problem.environment.delay, self._problem.horizon)
        return self._counts[:, np.arange(self.repeats), np.searchsorted(self._rounds, ends)]

    def error(self, name: str, threshold: float) -> dict[str, float]:
        return share_columns(name, self.evidence.verdicts(threshold).rejects)


class Design(NamedTuple):
    trial: Trial
    problem: Problem
    given: Played
    calibrating: Played
    confirming: Played

    def threshold(self) -> float:
        trial = self.trial
        if not trial.looks:
            return bonferroni(trial.alpha, self.problem.arms, trial.sides)
        return trial.superiority or self.calibrating.evidence.threshold(trial.alpha)

    def power(self) -> dict[str, float]:
        if self.trial.looks and not self.trial.superiority:
            return self._calibrated_power("power", self.threshold())
        return share_columns("power", self._finds_the_best(self.threshold()))

    def characteristics(self) -> dict[str, Any]:
        calibrated = self.calibrating.evidence.threshold(self.trial.alpha)
        threshold = self.threshold()
        return {
            "threshold": threshold,
            "calibrated_threshold": calibrated,
            **self.power(),
            **self.confirming.error("family_wise_error", threshold),
            **self._calibrated_power("calibrated_power", calibrated),
            **self.confirming.error("calibrated_error", calibrated),
            **self._patients(threshold),
        }

    @property
    def _means(self) -> np.ndarray:
        return np.asarray(self.problem.bandit.fixed_means)

    def _finds_the_best(self, threshold: float) -> np.ndarray:
        """NaN where there is nothing to find."""
        means = self._means
        others = means.min() if self.trial.looks else means[self.trial.control_of(self.problem)]
        found: Any = self.given.evidence.verdicts(threshold).declared[:, means == means.max()].any(axis=1)
        return found if means.max() > others else np.full(len(found), np.nan)

    def _calibrated_power(self, name: str, threshold: float) -> dict[str, float]:
        """Its error includes that of the threshold."""
        alpha = self.trial.alpha
        doubt = share_error(alpha, self.calibrating.repeats)
        levels = max(alpha - doubt, 0), min(alpha + doubt, 1)
        low, high = (
            self._finds_the_best(self.calibrating.evidence.threshold(level)).mean() for level in levels
        )
        row = share_columns(name, self._finds_the_best(threshold))
        error = np.hypot(row[f"{name}_se"], (high - low) / 2)
        wider = Z * (error - row[f"{name}_se"])
        return row | {
            f"{name}_se": error,
            f"{name}_low": np.maximum(row[f"{name}_low"] - wider, 0),
            f"{name}_high": np.minimum(row[f"{name}_high"] + wider, 1),
        }

    def _patients(self, threshold: float) -> dict[str, float]:
        means = self._means
        pulls, _ = self.given.at_the_end(self.given.evidence.verdicts(threshold))
        sizes = pulls.sum(axis=1)
        samples = {
            "mean_size": sizes,
            "successes": pulls @ means,
            "helped": pulls @ (means - means.mean()),
            "best_share": pulls @ (means == means.max()) / sizes,
        }
        errors = {f"{name}_se": float(standard_error(own)) for name, own in samples.items()}
        return {name: own.mean() for name, own in samples.items()} | errors

    def by_arm(self, threshold: float) -> dict[str, np.ndarray]:
        """An arm's bias is over the runs that tried it."""
        verdicts = self.given.evidence.verdicts(threshold)
        pulls, totals = self.given.at_the_end(verdicts)
        shares = pulls / pulls.sum(axis=1, keepdims=True)
        errors = [
            (totals[:, arm] / own.clip(1) - self._means[arm])[own > 0] for arm, own in enumerate(pulls.T)
        ]
        return {
            "arm": np.array(self.problem.environment.arm_names(self.problem.bandit)),
            "true_mean": self._means,
            "share": shares.mean(axis=0),
            "share_se": standard_error(shares),
            "bias": np.array([own.mean() if len(own) else np.nan for own in errors]),
            "bias_se": np.array(list(map(standard_error, errors))),
            "declared": verdicts.declared.mean(axis=0),
            "declared_se": standard_error(verdicts.declared),
        }
