"""One solver for every case: seeing the state is an observation that tells all."""

from typing import NamedTuple

import numpy as np

from decision_studies.core.ties import tied_for_best


class Model(NamedTuple):
    """The first four arrays have one entry for each move (s, a) → s′, in order of s and then a."""

    pair: np.ndarray
    """s × actions + a."""
    next: np.ndarray
    probability: np.ndarray
    reward: np.ndarray
    prior: np.ndarray
    """By state. All ones where there is no prior."""
    evidence: np.ndarray
    """By observation and state: P(o | s), or with no prior P(s | o). No rows if nothing is observed."""
    actions: int


class Sums(NamedTuple):
    """Expected rewards, each still weighted by the chance of its row. By row and action."""

    rewards: np.ndarray
    sizes: np.ndarray
    """The same sums over absolute values, which bound their rounding."""
    chance: np.ndarray
    """By row."""

    @property
    def optimal(self) -> np.ndarray:
        return tied_for_best(self.rewards, self.sizes)

    @property
    def values(self) -> np.ndarray:
        """The expected reward given each row; 0 for a row that cannot occur."""
        return self.rewards / np.where(self.chance > 0, self.chance, np.inf)[..., None]


class Solution(NamedTuple):
    """The decision with each amount of knowledge."""

    policy: Sums
    """By observation, or by state where there are no observations."""
    perfect: Sums
    """By state, weighted by the prior."""
    blind: Sums
    """One row, for acting on the prior alone."""


def by_state(model: Model) -> Sums:
    """Q(s, a) = Σ P(s′ | s, a) R(s, a, s′)."""
    terms = model.probability * model.reward
    rewards, sizes = (
        np.bincount(model.pair, part).reshape(-1, model.actions) for part in (terms, abs(terms))
    )
    return Sums(rewards, sizes, np.ones(len(rewards)))


def at_extreme(model: Model, is_open: np.ndarray, highest: bool) -> Model:
    """In the pairs that are open, the outcome with the lowest or the highest reward is certain."""
    order = np.lexsort((-model.reward if highest else model.reward, model.pair))
    certain = np.zeros(len(order))
    certain[order[np.searchsorted(model.pair, range(len(is_open)))]] = 1
    return model._replace(probability=np.where(is_open[model.pair], certain, model.probability))


def chances_of_being_best(states: Sums, prior: np.ndarray) -> np.ndarray:
    """Actions that tie share a state."""
    return prior @ (states.optimal / states.optimal.sum(axis=1, keepdims=True))


def mix(weights: np.ndarray, states: Sums) -> Sums:
    """Rows that are weighted sums of the states."""
    return Sums(weights @ states.rewards, abs(weights) @ states.sizes, weights @ states.chance)


def weigh(prior: np.ndarray, states: Sums) -> Sums:
    return Sums(prior[:, None] * states.rewards, abs(prior)[:, None] * states.sizes, prior * states.chance)


def solve(model: Model) -> Solution:
    states = by_state(model)
    perfect = weigh(model.prior, states)
    policy = mix(model.evidence, perfect) if len(model.evidence) else states
    return Solution(policy, perfect, mix(model.prior[None], states))


def information(solution: Solution, observed: bool) -> dict[str, float]:
    """The value of acting blind, after the observation, and knowing the state.

    The gains are sums of regrets of the best blind action, so one that is nil comes out as exactly 0.
    """
    blind = int(solution.blind.rewards.argmax())
    prior_value = float(solution.blind.rewards[0, blind])
    evpi = _regret(solution.perfect, blind)
    evsi = min(_regret(solution.policy, blind), evpi) if observed else 0.0
    return {
        "prior_value": prior_value,
        "observed_value": prior_value + evsi,
        "perfect_value": prior_value + evpi,
        "evsi": evsi,
        "evpi": evpi,
        "efficiency": evsi / evpi if evpi else 0.0,
        "most_to_pay": evsi,
    }


def _regret(sums: Sums, action: int) -> float:
    return float((sums.rewards.max(axis=1) - sums.rewards[:, action])[~sums.optimal[:, action]].sum())
