"""A game's equilibria, found among the actions that survive strict dominance and reported over all."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from decision_studies.games.model import dominance, geometry, nash, supports
from decision_studies.games.model.correlated import GOALS, CorrelatedEquilibria
from decision_studies.games.model.maximin import mixed_maximin


class Solution:
    """Of the game with these payoffs by each player's action, and then by player."""

    def __init__(self, payoffs: np.ndarray) -> None:
        self.shape = payoffs.shape[:-1]
        self.kept, self.dominated = dominance.eliminate(payoffs)
        self._remaining = payoffs[np.ix_(*self.kept)]

    @property
    def remaining_shape(self) -> tuple[int, ...]:
        return self._remaining.shape[:-1]

    @cached_property
    def _correlated(self) -> CorrelatedEquilibria:
        return CorrelatedEquilibria(self._remaining)

    @cached_property
    def _found(self) -> supports.Found:
        if len(self.shape) > 2:
            return supports.equilibria(self._remaining)
        return supports.Found(nash.extreme_equilibria(self._remaining), is_complete=True)

    @property
    def is_complete(self) -> bool:
        return self._found.is_complete

    @cached_property
    def equilibria(self) -> list[nash.Equilibrium]:
        players = range(len(self.shape))
        return [
            found._replace(strategies=tuple(self._padded(player, found) for player in players))
            for found in self._found.equilibria
        ]

    def _padded(self, player: int, equilibrium: nash.Equilibrium) -> tuple[Fraction, ...]:
        chances = [Fraction(0)] * self.shape[player]
        for action, chance in zip(self.kept[player], equilibrium.strategies[player], strict=True):
            chances[action] = chance
        return tuple(chances)

    def correlated(self, goal: str) -> tuple[np.ndarray, np.ndarray]:
        """The probability of each outcome in the goal's correlated equilibrium, and its payoffs."""
        law = self._correlated.for_goal(goal)
        padded = np.zeros(self.shape)
        padded[np.ix_(*self.kept)] = law
        return padded, self._correlated.paid_by(law)

    def correlated_outline(self) -> np.ndarray:
        """Points round the set of payoffs that correlated equilibria reach."""
        return geometry.outline(lambda way: self._correlated.paid_by(self._correlated.furthest(way)))


def best_for(goal: str, points: Sequence[Any]) -> Any:
    return max(points, key=lambda point: GOALS[goal](sum(point), min(point)))


def mixtures(points: list[Any]) -> list[Any]:
    """Where a goal can peak among mixtures of the points."""
    if len(points[0]) == 2:
        return geometry.mixture_candidates(points)
    table = np.array([list(map(Fraction, point)) for point in points], object)
    return [*points, mixed_maximin(table).strategy @ table]
