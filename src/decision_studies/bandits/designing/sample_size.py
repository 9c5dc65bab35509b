"""The least horizon that reaches a power."""

from collections.abc import Callable

import numpy as np
from scipy import special

from decision_studies.bandits.model.trial import bonferroni
from decision_studies.bandits.policies.base import Problem
from decision_studies.bandits.trial import Trial

REACH = 16  # how many times the textbook size is tried, since some policies never get there
LONGEST = 10**7
_CURVE = (0.25, 0.5, 0.75, 1.25, 1.5)


def textbook_size(trial: Trial, problem: Problem) -> int:
    """For an even split, by the normal approximation. It is 0 if there is no difference to find."""
    means = np.asarray(problem.bandit.fixed_means)
    best = means.argmax()
    lower = np.flatnonzero(means < means[best])
    rival = lower[means[lower].argmax()] if trial.looks and len(lower) else trial.control_of(problem)
    if not (gap := means[best] - means[rival]):
        return 0
    variances = np.square(problem.bandit.payout.sds) if problem.bandit.payout.sds else means * (1 - means)
    z = bonferroni(trial.alpha, problem.arms, trial.sides) + special.ndtri(trial.power)
    return int(
        np.clip(problem.arms * (variances[best] + variances[rival]) * (z / gap) ** 2, 4 * problem.arms, 1e18)
    )


def search(power_at: Callable[[int], float], wanted: float, guess: int, longest: int) -> None:
    """Calls `power_at` to close in on the least horizon to within 0.5%, and then along the curve about it."""
    low = 0
    high = min(guess, longest)
    while power_at(high) < wanted:
        if high == longest:
            return
        low, high = high, min(2 * high, longest)
    while high - low > max(high // 200, 1):
        middle = (low + high) // 2
        low, high = (middle, high) if power_at(middle) < wanted else (low, middle)
    for factor in _CURVE:
        power_at(min(max(round(factor * high), 1), longest))
