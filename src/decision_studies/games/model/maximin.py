"""What a player can guarantee, whatever the other does. `payoffs` is indexed [own action, other's action]."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from decision_studies.games.model.rational import certainty, whole
from decision_studies.games.model.simplex import Programme


class Guarantee(NamedTuple):
    strategy: np.ndarray
    value: Fraction


def pure_maximin(payoffs: np.ndarray) -> Guarantee:
    """The first of the actions whose worst payoff is highest."""
    worst = payoffs.min(axis=1)
    return Guarantee(certainty(int(worst.argmax()), len(worst)), worst.max())


def mixed_maximin(payoffs: np.ndarray) -> Guarantee:
    """The worst payoff is the one against the other's first action, less a shortfall s ≥ 0 to the rest."""
    scaled = whole(payoffs)
    constraints = np.insert(scaled[:, 0] - scaled.T[1:], len(scaled), -1, axis=1)
    strategy = Programme(constraints, len(scaled)).maximise(np.append(scaled[:, 0], -1))[:-1]
    return Guarantee(strategy, (strategy @ payoffs).min())
