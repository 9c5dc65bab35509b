"""What a player can guarantee, whatever the other does. `payoffs` is indexed [own action, other's action]."""

from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from decision_studies.games.model.rational import certainty, fractions, whole
from decision_studies.games.model.simplex import Programme

MOST_EXACT_CELLS = 700


class Guarantee(NamedTuple):
    strategy: np.ndarray
    value: Any
    """Fractions, or floats where a large game's strategy uses too many actions for those."""


def pure_maximin(payoffs: np.ndarray) -> Guarantee:
    """The first of the actions whose worst payoff is highest."""
    worst = payoffs.min(axis=1)
    return Guarantee(certainty(int(worst.argmax()), len(worst)), fractions(worst).max())


def mixed_maximin(payoffs: np.ndarray) -> Guarantee:
    return _in_fractions(payoffs) if payoffs.size <= MOST_EXACT_CELLS else minimax(payoffs)[0]


def minimax(payoffs: np.ndarray) -> tuple[Guarantee, Guarantee]:
    """Of a large zero-sum game, each player's in turn, by HiGHS. They are made exact if they use few
    actions."""
    floats = payoffs.astype(float)
    ours, theirs = _in_floats(floats)
    rows = np.flatnonzero(ours)
    columns = np.flatnonzero(theirs)
    if len(rows) * len(columns) <= MOST_EXACT_CELLS:
        first = _widened(_in_fractions(fractions(payoffs[np.ix_(rows, columns)])).strategy, rows, payoffs)
        second = _widened(
            _in_fractions(-fractions(payoffs[np.ix_(rows, columns)]).T).strategy, columns, -payoffs.T
        )
        if first.value == -second.value:
            return first, second
    return Guarantee(ours, (ours @ floats).min()), Guarantee(theirs, -(floats @ theirs).max())


def _widened(strategy: np.ndarray, actions: np.ndarray, payoffs: np.ndarray) -> Guarantee:
    chances = np.full(len(payoffs), Fraction(0), object)
    chances[actions] = strategy
    return Guarantee(chances, (strategy @ fractions(payoffs[actions])).min())


def _in_floats(payoffs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    from scipy.optimize import linprog  # slow to import, and small games never need it

    rows, columns = payoffs.shape
    centred = payoffs - np.median(payoffs)
    step = np.median(abs(centred[centred != 0])) if centred.any() else 1
    found = linprog(
        np.append(np.zeros(rows), -1),
        np.column_stack([-centred.T / step, np.ones(columns)]),
        np.zeros(columns),
        [np.append(np.ones(rows), 0)],
        [1],
        bounds=[*[(0, None)] * rows, (None, None)],
        method="highs-ipm",
        options={"presolve": False},
    )
    if not found.success:
        raise ValueError(f"the payoffs differ too much in size for a game this large: {found.message}")
    ours, theirs = (np.where(each > 1e-13, each, 0) for each in (found.x[:-1], -found.ineqlin.marginals))
    return ours / ours.sum(), theirs / theirs.sum()


def _in_fractions(payoffs: np.ndarray) -> Guarantee:
    """The worst payoff is the one against the other's first action, less a shortfall s ≥ 0 to the rest."""
    scaled = whole(payoffs)
    constraints = np.insert(scaled[:, 0] - scaled.T[1:], len(scaled), -1, axis=1)
    strategy = Programme(constraints, len(scaled)).maximise(np.append(scaled[:, 0], -1))[:-1]
    return Guarantee(strategy, (strategy @ payoffs).min())
