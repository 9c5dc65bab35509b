"""Actions that another action, or a mixture of others, always matches or beats."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from decision_studies.games.model.maximin import MOST_EXACT_CELLS, mixed_maximin, pure_maximin
from decision_studies.games.model.rational import certainty, whole
from decision_studies.games.model.simplex import Programme

_BELIEFS = 60  # tried for each action


class Dominated(NamedTuple):
    player: int
    action: int
    strictly: bool
    round: int
    by: dict[int, object]
    """The dominating strategy: each of its actions, with its probability."""


def own_view(payoffs: np.ndarray, player: int) -> np.ndarray:
    """From a player's payoffs by everyone's action, those by [own action, the others' actions together]."""
    return np.moveaxis(payoffs, player, 0).reshape(payoffs.shape[player], -1)


def eliminate(payoffs: np.ndarray) -> tuple[list[list[int]], list[Dominated]]:
    """Remove strictly dominated actions in rounds, which changes no Nash or correlated equilibrium.

    Returns each player's remaining actions, and the dominated ones. Weak dominance is judged in the whole
    game and removes nothing, since removal could lose equilibria and would depend on the order. In a large
    game it is judged against single actions only.
    """
    owns = [whole(own) for own in np.moveaxis(payoffs, -1, 0)]
    kept = [list(range(size)) for size in payoffs.shape[:-1]]
    found: list[Dominated] = []
    for round_ in count(1):
        removed = [
            Dominated(player, kept[player][place], True, round_, by)
            for player, own in enumerate(owns)
            for place, by in _strictly_dominated(own_view(own[np.ix_(*kept)], player), kept[player])
        ]
        if not removed:
            break
        for dominated in removed:
            kept[dominated.player].remove(dominated.action)
        found += removed
    return kept, found + [
        Dominated(player, action, False, 1, by)
        for player, view in enumerate(map(own_view, owns, count()))
        for action in np.intersect1d(kept[player], _suspects(view)).tolist()
        if (by := _weak_dominator(view, action))
    ]


def _suspects(payoffs: np.ndarray) -> list[int]:
    """All but the actions that are clearly the one best reply to some belief, which need no programme.

    Each action's belief is moved, by multiplicative weights, to where it does best against its nearest
    rivals.
    """
    floats = payoffs.astype(float)
    floats /= np.maximum(np.ptp(floats, axis=0), 1)  # which only rescales the beliefs
    rounding = 1e-12 * abs(floats).max()
    suspects = np.arange(len(floats))
    logs = 5 * (floats - floats.max(axis=0))
    for _ in range(_BELIEFS if len(floats) > 1 else 0):
        values = softmax(logs, axis=1) @ floats.T
        own = values[np.arange(len(suspects)), suspects]
        values[np.arange(len(suspects)), suspects] = -np.inf
        is_open = own <= values.max(axis=1) + rounding
        suspects = suspects[is_open]
        if not len(suspects):
            break
        logs = logs[is_open] + floats[suspects] - softmax(60 * values[is_open], axis=1) @ floats
    return suspects.tolist()


def _strictly_dominated(payoffs: np.ndarray, actions: list[int]) -> Iterator[tuple[int, dict[int, object]]]:
    for place in _suspects(payoffs):
        if by := _strict_dominator(payoffs, place, actions):
            yield place, by


def _strict_dominator(payoffs: np.ndarray, place: int, actions: list[int]) -> dict[int, object]:
    gains = payoffs - payoffs[place]
    if (gains.max(axis=0) == 0).any():  # a best response to some action
        return {}
    for best in pure_maximin, mixed_maximin:
        strategy, gain = best(gains)
        if gain > (1e-9 * abs(gains).max() if isinstance(gain, float) else 0):
            return {action: share for action, share in zip(actions, strategy, strict=True) if share}
    return {}


def _weak_dominator(payoffs: np.ndarray, action: int) -> dict[int, object]:
    gains = payoffs - payoffs[action]
    if ((gains >= 0).sum(axis=0) == 1).any():  # the only best response to some action
        return {}
    totals = gains.sum(axis=1)
    pure = np.flatnonzero((gains >= 0).all(axis=1) & (totals > 0))
    if len(pure):
        strategy = certainty(pure[0], len(gains))
    elif gains.size > MOST_EXACT_CELLS:
        return {}
    else:
        strategy = Programme(-gains.T, len(gains)).maximise(totals)
    return {other: share for other, share in enumerate(strategy) if share} if strategy @ totals > 0 else {}
