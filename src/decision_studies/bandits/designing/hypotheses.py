"""The truths under which a design is played: the given means, and equal ones."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from decision_studies.bandits.model.engine.lanes import Lanes, Rows
from decision_studies.bandits.model.engine.protocol import Dynamics, step
from decision_studies.bandits.policies.base import Problem
from decision_studies.bandits.trial import Trial


class Hypothesis(NamedTuple):
    common_mean: float | None = None
    """None for the means as given."""
    drift: float = 0.0
    is_calibrating: bool = False
    """Whether it is played to set a threshold, on luck that nothing else has."""

    def applied_to(self, problem: Problem) -> Problem:
        bandit = problem.bandit
        if self.common_mean is None:
            return problem
        means = np.full(bandit.arms, self.common_mean - self.drift / 2)
        equal = replace(bandit, means=means, luck=(1 + self.is_calibrating,))
        if not self.drift:
            return replace(problem, bandit=equal)
        usual = bandit.dynamics(problem.horizon)
        rise = np.full(usual.rules.shape[1], self.drift / max(problem.horizon - 1, 1))
        rising = Dynamics(np.vstack([usual.rules, rise]), usual.pay, _rise)
        return replace(problem, bandit=replace(equal, dynamics=lambda horizon: rising, change="planned"))


@step
def _rise(rules: np.ndarray, t: int, pulled: Lanes, means: Rows) -> None:
    for arm in range(len(means) if t > 1 else 0):
        means[arm] += rules[len(rules) - 1, 0]


def main_hypotheses(trial: Trial, problem: Problem) -> list[Hypothesis]:
    """The given means; equal ones, to calibrate; and equal ones again, to confirm."""
    mean = float(np.asarray(problem.bandit.fixed_means)[trial.control_of(problem)])
    return [Hypothesis(), Hypothesis(mean, is_calibrating=True), Hypothesis(mean)]


def further_hypotheses(trial: Trial, problem: Problem) -> list[Hypothesis]:
    mean = main_hypotheses(trial, problem)[-1].common_mean or 0.0
    if sds := problem.bandit.payout.sds:
        others = [mean + steps * max(sds) for steps in (-2, -1, 1, 2)]
        drift = max(sds) / 4 if trial.drift is None else trial.drift
        centre = mean
    else:
        others = [0.1, 0.3, 0.5, 0.7, 0.9]
        drift = float(np.sqrt(mean * (1 - mean))) / 4 if trial.drift is None else trial.drift
        centre = min(max(mean, drift / 2), 1 - drift / 2)
    constant = [Hypothesis(other) for other in sorted(set(trial.common_means or others) - {mean})]
    return [*constant, Hypothesis(centre, drift)] if drift else constant
