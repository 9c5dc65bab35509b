"""The exact law of a policy's pulls of the first of two Bernoulli arms, which fixes that of its regret."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from decision_studies.bandits.model.exact import bayes_optimal, beta_order, choices, recursion

LONGEST_HORIZONS = {
    "ucb1": 2000,
    "thompson": 2000,
    "bayes_optimal": bayes_optimal.LONGEST_HORIZON,
    "uniform": 100_000,
}
PRIOR_LIMITS = (1e-50, 1e9)


class Law(NamedTuple):
    first_arm_pulls: np.ndarray
    """The probability of 0, 1, …, T pulls. Each falls short of the truth by its part of `dropped`."""
    dropped: float
    """The probability of the states that were too unlikely to follow: at most 3e-6."""


def ucb1_law(means: Sequence[float], horizon: int) -> Law:
    return _law(choices.Ucb1(), _arms("ucb1", means, horizon))


def thompson_law(means: Sequence[float], horizon: int, priors: ArrayLike) -> Law:
    """`priors` holds Beta's a and b for each arm."""
    priors = np.array(priors, float, order="C")
    least, most = PRIOR_LIMITS
    if not np.all((least <= priors) & (priors <= most)):
        raise ValueError(f"the exact law needs priors from {least:g} to {most:g}, not {priors.tolist()}")
    arms = _arms("thompson", means, horizon)
    corners = beta_order.along_paths(priors, *(arm.fewest for arm in arms))
    return _law(choices.Thompson(priors, *corners), arms)


def bayes_optimal_law(means: Sequence[float], horizon: int, priors: ArrayLike) -> Law:
    arms = _arms("bayes_optimal", means, horizon)
    return _law(choices.BayesOptimal(bayes_optimal.solve(horizon, priors).decisions), arms)


def uniform_law(means: Sequence[float], horizon: int) -> Law:
    """A fair coin chooses each arm, so the law is binomial whatever the means."""
    _check("uniform", means, horizon)
    pulls = np.arange(horizon + 1)
    weights = special.softmax(-special.gammaln(pulls + 1) - special.gammaln(horizon - pulls + 1))
    return Law(weights, 0.0)


def law_seconds(kind: str, horizon: int) -> float:
    """A rough CPU time for close means near ½, which cost most."""
    if kind == "uniform":
        return 1e-7 * horizon
    return 4e-9 * horizon**3 + (bayes_optimal.solve_seconds(horizon) if kind == "bayes_optimal" else 0)


def _check(kind: str, means: Sequence[float], horizon: int) -> None:
    if len(means) != 2 or not all(0 <= mean <= 1 for mean in means):
        raise ValueError(f"the exact law needs two means from 0 to 1, not {list(means)}")
    if not 1 <= horizon <= LONGEST_HORIZONS[kind]:
        raise ValueError(
            f"the exact law of {kind} reaches a horizon of {LONGEST_HORIZONS[kind]}, not {horizon}"
        )


def _arms(kind: str, means: Sequence[float], horizon: int) -> list[recursion.Arm]:
    _check(kind, means, horizon)
    return [recursion.likely_wins(mean, horizon) for mean in means]


def _law(policy: object, arms: list[recursion.Arm]) -> Law:
    probabilities = recursion.first_arm_pulls(policy, *arms).clip(min=0)
    return Law(probabilities, max(1 - float(probabilities.sum()), 0.0))
