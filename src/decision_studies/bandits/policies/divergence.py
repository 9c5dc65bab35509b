"""Policies that measure doubt by Kullback-Leibler divergence, and so attain the Lai-Robbins rate."""

import math
from typing import Literal, NamedTuple

import numpy as np

from decision_studies.bandits.model.engine.elementary import exp, highest, log, minimum
from decision_studies.bandits.model.engine.lanes import Lanes, Rows, anywhere, sqrt, where
from decision_studies.bandits.model.engine.protocol import Player, Seen, helper, step
from decision_studies.bandits.policies.base import Policy, Problem, RunContext, average

_ALMOST_ONE = 1 - 1e-15
_COARSE = 2.0**22  # a sum with this is rounded to about 1e-9


@helper
def _surprise(p: Lanes, q: Lanes) -> Lanes:
    """The cross-entropy. `log` is finite at 0, so 0 log 0 is 0."""
    return (p - 1) * log(1 - q) - p * log(q)


@helper
def kl(p: Lanes, q: Lanes) -> Lanes:
    """The divergence of Bernoulli(q) from Bernoulli(p)."""
    return _surprise(p, q) - _surprise(p, p)


@helper
def kl_bound(p: Lanes, level: Lanes) -> Lanes:
    """The largest q with kl(p, q) ≤ level. Newton's method falls to it from the least of three bounds."""
    target = level + _surprise(p, p)
    q = p + minimum(sqrt(2 * (1 - p) * level), level + sqrt(level * (level + 2 * p)))
    q = minimum(minimum(q, 1 - exp(target / (p - 1))), _ALMOST_ONE)
    moving = (p < q) & (q < _ALMOST_ONE)
    while anywhere(moving):
        fall = (_surprise(p, q) - target) * q * (1 - q) / (q - p)
        q = where(moving, q - fall, q)
        moving &= fall > 1e-6 * minimum(q - p, 1 - q) + 1e-15
    return where(p < 1, q, 1.0)


class _Noise(NamedTuple):
    variances: np.ndarray
    """Empty unless rewards are normal."""


@step
def _kl_bounds(state: _Noise, seen: Seen, t: int, scores: Rows) -> None:
    for arm in range(len(scores)):
        mean = average(seen, arm)
        level = math.log(t) / seen.pulls[arm]
        if len(state.variances):
            scores[arm] = mean + sqrt(2 * state.variances[arm] * level)
        else:
            scores[arm] = where(mean < np.inf, kl_bound(minimum(mean, 1.0), level), np.inf)


class KlUcb(Policy):
    """Pulls each arm once, then the one with the largest q such that n·kl(mean, q) ≤ ln t.

    Here kl is the Bernoulli divergence, which is valid for any bounded rewards, or the normal one for normal
    rewards (Garivier and Cappé 2011, with their recommended c = 0).
    """

    kind: Literal["kl_ucb"] = "kl_ucb"
    known_as = "KL-UCB"

    nanoseconds_per_arm = 15

    def player(self, problem: Problem, context: RunContext) -> Player:
        return Player(_Noise(problem.variances), _kl_bounds, opening=1)


@step
def _least_evidence(state: _Noise, seen: Seen, t: int, scores: Rows) -> None:
    for arm in range(len(scores)):
        scores[arm] = average(seen, arm)
    top = highest(scores)
    for arm in range(len(scores)):
        mean = scores[arm]
        pulls = seen.pulls[arm]
        if len(state.variances):
            divergence = (top - mean) * (top - mean) / (2 * state.variances[arm])
        else:
            divergence = kl(minimum(mean, 1.0), minimum(top, 1.0))
        evidence = pulls * where(mean < top, divergence, 0.0) + log(pulls)
        # Different counts can tie exactly, as ln 2 + ln 1 does with 0 + ln 2, so the last digits are dropped.
        scores[arm] = where(pulls > 0, _COARSE - evidence, np.inf)


class Imed(Policy):
    """Pulls each arm once, then the one with the least n·kl(mean, highest mean) + ln n.

    That is the indexed minimum empirical divergence of Honda and Takemura (2015), with kl as in `kl_ucb`.
    """

    kind: Literal["imed"] = "imed"
    known_as = "IMED"

    nanoseconds_per_arm = 4

    def player(self, problem: Problem, context: RunContext) -> Player:
        return Player(_Noise(problem.variances), _least_evidence, opening=1)
