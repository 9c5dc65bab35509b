"""The criteria that need no probabilities."""

from typing import NamedTuple

import numpy as np

from decision_studies.core.ties import tied_for_best
from decision_studies.one_shot.model.solver import Sums


class Rewards(NamedTuple):
    """By state and action. The three differ only where outcomes have no probabilities."""

    worst: Sums
    average: Sums
    best: Sums

    def in_state(self, state: int) -> "Rewards":
        return Rewards(*(Sums(*(part[state : state + 1] for part in sums)) for sums in self))

    @property
    def regrets(self) -> np.ndarray:
        """The most by which another action could have done better."""
        if self.worst is self.best:
            rewards = self.worst.rewards
            return np.where(self.worst.optimal, 0, rewards.max(axis=1, keepdims=True) - rewards)
        best = self.best.rewards
        top = np.sort(np.column_stack([best, np.full(len(best), -np.inf)]), axis=1)[:, -2:]
        rivals = np.where(best == top[:, 1:], top[:, :1], top[:, 1:])
        return np.maximum(rivals - self.worst.rewards, 0)


def criteria(rewards: Rewards, optimism: float) -> dict[str, np.ndarray]:
    """By action: Wald's maximin, Savage's minimax regret, maximax, Hurwicz's blend and Laplace's average."""
    worst, average, best = rewards
    actions = np.arange(worst.rewards.shape[1])
    regrets = rewards.regrets
    poorest, sorriest, richest = (
        (rows, actions) for rows in (worst.rewards.argmin(0), regrets.argmax(0), best.rewards.argmax(0))
    )
    blend = optimism * best.rewards[richest] + (1 - optimism) * worst.rewards[poorest]
    return {
        "worst_value": worst.rewards[poorest],
        "worst_regret": regrets[sorriest],
        "maximin": tied_for_best(worst.rewards[poorest], worst.sizes[poorest]),
        "minimax_regret": tied_for_best(-regrets[sorriest], worst.sizes[sorriest] + regrets[sorriest]),
        "best_value": best.rewards[richest],
        "hurwicz_value": blend,
        "average_value": average.rewards.mean(axis=0),
        "maximax": tied_for_best(best.rewards[richest], best.sizes[richest]),
        "hurwicz": tied_for_best(blend, best.sizes[richest] + worst.sizes[poorest]),
        "laplace": tied_for_best(average.rewards.mean(axis=0), average.sizes.mean(axis=0)),
    }
