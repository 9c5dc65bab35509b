"""The decision of an agent who values a lottery by its certainty equivalent, and may pay to observe."""

from collections.abc import Callable

import numpy as np

from decision_studies.core.utility import Lottery
from decision_studies.one_shot.model.solver import Model, Solution, Sums, weigh

SureValue = Callable[[Lottery], float]


def _value(sure_value: SureValue, rewards: np.ndarray, weights: np.ndarray) -> float:
    total = weights.sum()
    return sure_value(Lottery.of(np.column_stack([rewards, weights / total]))) if total else 0.0


def _rows(model: Model, sure_value: SureValue, weights: np.ndarray, cost: float) -> Sums:
    """For each row of weights on the states."""
    state, action = np.divmod(model.pair, model.actions)
    moves = [np.flatnonzero(action == each) for each in range(model.actions)]
    values = [
        [
            _value(sure_value, model.reward[own] - cost, row[state[own]] * model.probability[own])
            for own in moves
        ]
        for row in weights
    ]
    return _sums(model, np.array(values), weights.sum(axis=1))


def _sums(model: Model, values: np.ndarray, chance: np.ndarray) -> Sums:
    """A certainty equivalent rounds more than a sum does."""
    sizes = np.full(values.shape, 10 * abs(model.reward).max())
    return Sums(values * chance[:, None], sizes * chance[:, None], chance)


def judged(model: Model, sure_value: SureValue, cost: float) -> Solution:
    """As `solve`, with certainty equivalents for expected rewards. The policy's are after the cost."""
    parts = np.split(np.arange(len(model.pair)), np.flatnonzero(np.diff(model.pair)) + 1)
    values = [_value(sure_value, model.reward[own], model.probability[own]) for own in parts]
    states = _sums(model, np.reshape(values, (-1, model.actions)), np.ones(len(model.prior)))
    policy = _rows(model, sure_value, model.evidence * model.prior, cost) if len(model.evidence) else states
    return Solution(policy, weigh(model.prior, states), _rows(model, sure_value, model.prior[None], 0))


def judged_information(model: Model, sure_value: SureValue, cost: float) -> dict[str, float]:
    """The most to pay is the cost at which observing is no better, which need not be the gain when it is
    free."""
    from scipy.optimize import brentq  # slow to import

    state, action = np.divmod(model.pair, model.actions)
    solution = judged(model, sure_value, 0)
    prior_value = float(solution.blind.values.max())

    def observing(price: float) -> float:
        if not len(model.evidence):
            return prior_value
        joint = model.evidence * model.prior
        chosen = _rows(model, sure_value, joint, price).rewards.argmax(axis=1)
        by_pair = joint.T @ (chosen[:, None] == np.arange(model.actions))
        return _value(sure_value, model.reward - price, by_pair[state, action] * model.probability)

    def gain(value: float) -> float:
        return value - prior_value if value - prior_value > 1e-12 * abs(model.reward).max() else 0.0

    is_best = solution.perfect.rewards.argmax(axis=1)[state] == action
    evpi = gain(_value(sure_value, model.reward, model.prior[state] * is_best * model.probability))
    evsi = gain(observing(0))
    span = np.ptp(model.reward)
    most = (
        brentq(lambda price: max(observing(price) - prior_value, -span), 0, 2 * span, xtol=1e-14 * span)
        if evsi
        else 0.0
    )
    return {
        "prior_value": prior_value,
        "observed_value": observing(cost),
        "perfect_value": prior_value + evpi,
        "evsi": evsi,
        "evpi": evpi,
        "efficiency": evsi / evpi if evpi else 0.0,
        "most_to_pay": most,
    }
