"""Slow and obvious versions of the exact bandit mathematics."""

import math
from collections import defaultdict
from functools import cache

import numpy as np


def final_states(chance_of_first, means, horizon):
    """The probability of each (wins_0, losses_0, wins_1, losses_1) after the last round."""
    states = {(0, 0, 0, 0): 1.0}
    for _ in range(horizon):
        following = defaultdict(float)
        for state, mass in states.items():
            first = chance_of_first(*state)
            steps = np.outer([first, 1 - first], [1, 1]) * [[mean, 1 - mean] for mean in means]
            for place, step in enumerate(steps.ravel().tolist()):
                if step > 0:
                    following[(*state[:place], state[place] + 1, *state[place + 1 :])] += mass * step
        states = following
    return states


def first_arm_pulls(chance_of_first, means, horizon):
    law = np.zeros(horizon + 1)
    for (wins, losses, _, _), mass in final_states(chance_of_first, means, horizon).items():
        law[wins + losses] += mass
    return law


def ucb1(wins_0, losses_0, wins_1, losses_1):
    pulls_0, pulls_1 = wins_0 + losses_0, wins_1 + losses_1
    if not pulls_0 or not pulls_1:
        return float(pulls_0 == 0)
    spread = 2 * math.log(pulls_0 + pulls_1 + 1)
    first, second = (w / n + math.sqrt(spread / n) for w, n in [(wins_0, pulls_0), (wins_1, pulls_1)])
    return (1 + np.sign(first - second)) / 2


def beta_is_higher(a_0, b_0, a_1, b_1):
    """P(θ₀ > θ₁) as a finite sum, which needs a whole a₀."""

    def log_beta(a, b):
        return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)

    terms = (log_beta(a_1 + i, b_0 + b_1) - log_beta(1 + i, b_0) - math.log(b_0 + i) for i in range(a_0))
    return sum(math.exp(term - log_beta(a_1, b_1)) for term in terms)


def bayes_optimal(horizon, priors):
    """A function from a state to the expected wins to come if either arm is pulled next."""

    @cache
    def values(*state):
        if sum(state) == horizon:
            return 0.0, 0.0
        after = [max(values(*state[:k], state[k] + 1, *state[k + 1 :])) for k in range(4)]
        a_0, b_0, a_1, b_1 = np.ravel(priors) + state
        first = (a_0 * (1 + after[0]) + b_0 * after[1]) / (a_0 + b_0)
        return first, (a_1 * (1 + after[2]) + b_1 * after[3]) / (a_1 + b_1)

    return values


def gittins_index(a, b, discount, depth):
    """Bisection on the sure reward, over the whole triangle of states."""
    low, high = a / (a + b), 1.0
    for _ in range(24):
        sure = (low + high) / 2
        gains = np.zeros(depth + 1)
        for pulls in range(depth - 1, -1, -1):
            means, later = (a + np.arange(pulls + 1)) / (a + b + pulls), gains.clip(min=0)
            gains = means - sure + discount * (means * later[1:] + (1 - means) * later[:-1])
        low, high = (sure, high) if gains[0] > 0 else (low, sure)
    return (low + high) / 2
