"""A game's equilibria, found among the actions that survive strict dominance and reported over all."""

from fractions import Fraction
from functools import cached_property

import numpy as np

from decision_studies.games.model import dominance, geometry, nash
from decision_studies.games.model.correlated import GOALS, CorrelatedEquilibria


class Solution:
    """Of the game with these payoffs by [row, column, player]."""

    def __init__(self, payoffs: np.ndarray) -> None:
        self.shape = payoffs.shape[:2]
        self.kept, self.dominated = dominance.eliminate(payoffs)
        self._remaining = payoffs[np.ix_(*self.kept)]

    @cached_property
    def _correlated(self) -> CorrelatedEquilibria:
        return CorrelatedEquilibria(self._remaining)

    @cached_property
    def equilibria(self) -> list[nash.Equilibrium]:
        return [
            found._replace(strategies=(self._padded(0, found), self._padded(1, found)))
            for found in nash.extreme_equilibria(self._remaining)
        ]

    def _padded(self, player: int, equilibrium: nash.Equilibrium) -> tuple[Fraction, ...]:
        chances = [Fraction(0)] * self.shape[player]
        for action, chance in zip(self.kept[player], equilibrium.strategies[player], strict=True):
            chances[action] = chance
        return tuple(chances)

    def correlated(self, goal: str) -> tuple[np.ndarray, np.ndarray]:
        """The probability of each [row, column] in the goal's correlated equilibrium, and its two payoffs."""
        law = self._correlated.for_goal(goal)
        padded = np.zeros(self.shape)
        padded[np.ix_(*self.kept)] = law
        return padded, self._correlated.paid_by(law)

    def correlated_outline(self) -> np.ndarray:
        """Points round the set of payoffs that correlated equilibria reach."""
        return geometry.outline(lambda way: self._correlated.paid_by(self._correlated.furthest(way)))


def best_for(goal: str, points: list[geometry.Point]) -> geometry.Point:
    return max(points, key=lambda point: GOALS[goal](sum(point), min(point)))
