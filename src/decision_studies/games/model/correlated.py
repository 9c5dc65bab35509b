"""Correlated equilibria: laws over outcomes under which no player gains by ignoring private advice."""

from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import permutations

import numpy as np

from decision_studies.games.model.floating import FloatProgramme, Inaccurate
from decision_studies.games.model.rational import whole
from decision_studies.games.model.simplex import Programme

# What each goal maximises, in order: a tie in the first goes to the second.
GOALS = {
    "welfare": lambda total, smaller: (total, smaller),
    "fair": lambda total, smaller: (smaller, total),
    "worst": lambda total, smaller: (-total, smaller),
}
_MOST_SMALL_ENTRIES = 1500  # up to here, long decimals take less time than importing HiGHS does
_MOST_DECIMAL_ENTRIES = 20_000


class CorrelatedEquilibria:
    """Of the game with these payoffs by each player's action, and then by player.

    The variables are the cells' probabilities, and a shortfall s ≥ max(u − u′, 0) of each other payoff u′
    below one player's. That makes the smallest payoff linear: it is the largest u − s.
    """

    def __init__(self, payoffs: np.ndarray) -> None:
        self.payoffs = payoffs
        # For floating point's sake: u is the player who usually gets less, and s comes in a typical step.
        poorer, *richer = sorted(whole(payoffs).reshape(-1, payoffs.shape[-1]).T, key=_median)
        step = _median(abs(poorer - _median(poorer))) or 1
        self._total = _objective(poorer + sum(richer), 0)
        self._smaller = _objective(poorer, -step)
        deviations = np.insert(_deviation_gains(payoffs), len(poorer), 0, axis=1)
        self._constraints = np.vstack([deviations, *(np.append(poorer - other, -step) for other in richer)])

    def for_goal(self, goal: str) -> np.ndarray:
        """The probability of each outcome."""
        return self._maximise(*GOALS[goal](self._total, self._smaller))

    def furthest(self, direction: np.ndarray) -> np.ndarray:
        """The law that maximises a weighted sum of the two payoffs."""
        # Rounded weights keep near-ties, which floating point handles badly, out of the objective.
        weights = np.array([Fraction(f"{weight:.3e}") for weight in direction])
        return self._maximise(_objective(whole(self.payoffs @ weights).ravel(), 0))

    def paid_by(self, law: np.ndarray) -> np.ndarray:
        """Each player's expected payoff, with no trace of rounding left where the terms cancel."""
        terms = (law[..., None] * self.payoffs).reshape(law.size, -1)
        paid = terms.sum(axis=0)
        return np.where(abs(paid) * 10**13 > abs(terms).sum(axis=0), paid, 0).astype(float)

    def _maximise(self, *objectives: np.ndarray) -> np.ndarray:
        law = np.array([Fraction(chance) for chance in self._solve(objectives)[:-1]])
        return (law / law.sum()).reshape(self.payoffs.shape[:-1])

    def _solve(self, objectives: tuple[np.ndarray, ...]) -> np.ndarray:
        if self._constraints.size > _MOST_SMALL_ENTRIES:
            with suppress(Inaccurate):
                return self._floating.maximise(*objectives)
        if self._constraints.size > _MOST_DECIMAL_ENTRIES:
            with suppress(Inaccurate):
                return self._doubled.maximise(*objectives)
            del self._doubled  # a failure may have spoilt it
        return self._precise.maximise(*objectives)

    @cached_property
    def _floating(self) -> FloatProgramme:
        return FloatProgramme(self._constraints, len(self._total) - 1)

    @cached_property
    def _doubled(self) -> Programme:
        from decision_studies.games.model.doubled import DoubledProgramme  # numba is slow to import

        return DoubledProgramme(self._constraints, len(self._total) - 1)

    @cached_property
    def _precise(self) -> Programme:
        sizes = [abs(row[row != 0]) for row in (*self._constraints, self._total, self._smaller)]
        spread = max(size.max() // size.min() for size in sizes if len(size))
        return Programme(self._constraints, len(self._total) - 1, digits=96 + 6 * len(str(spread)))


def _deviation_gains(payoffs: np.ndarray) -> np.ndarray:
    """For each action advised and each played instead, what the player would gain in each cell."""
    gains = []
    for player, own in enumerate(map(whole, np.moveaxis(payoffs, -1, 0))):
        for advised, played in permutations(range(own.shape[player]), 2):
            gain = np.zeros(own.shape, object)
            np.moveaxis(gain, player, 0)[advised] = own.take(played, player) - own.take(advised, player)
            gains.append(gain)
    return np.array(gains, object).reshape(-1, payoffs[..., 0].size)


def _objective(by_cell: np.ndarray, by_shortfall: int) -> np.ndarray:
    """Probabilities sum to 1, so a constant can be taken off, which saves digits."""
    return np.append(by_cell - _median(by_cell), by_shortfall)


def _median(values: np.ndarray) -> int:
    return sorted(values)[len(values) // 2]
