"""Actions that another action, or a mixture of others, always matches or beats."""

from itertools import count
from typing import NamedTuple

import numpy as np

from decision_studies.games.model.maximin import mixed_maximin, pure_maximin
from decision_studies.games.model.rational import certainty, whole
from decision_studies.games.model.simplex import Programme


class Dominated(NamedTuple):
    player: int
    action: int
    strictly: bool
    round: int
    by: dict[int, object]
    """The dominating strategy: each of its actions, with its probability."""


def own_views(payoffs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """From [row, column, player], each player's own payoffs by [own action, other's action]."""
    return payoffs[..., 0], payoffs[..., 1].T


def eliminate(payoffs: np.ndarray) -> tuple[list[list[int]], list[Dominated]]:
    """Remove strictly dominated actions in rounds, which changes no Nash or correlated equilibrium.

    Returns each player's remaining actions, and the dominated ones. Weak dominance is judged in the whole
    game and removes nothing, since removal could lose equilibria and would depend on the order.
    """
    views = [whole(view) for view in own_views(payoffs)]
    kept = [list(range(len(view))) for view in views]
    found: list[Dominated] = []
    for round_ in count(1):
        removed = [
            Dominated(player, action, True, round_, by)
            for player, view in enumerate(views)
            for place, action in enumerate(kept[player])
            if (by := _strict_dominator(view[np.ix_(kept[player], kept[1 - player])], place, kept[player]))
        ]
        if not removed:
            break
        for dominated in removed:
            kept[dominated.player].remove(dominated.action)
        found += removed
    return kept, found + [
        Dominated(player, action, False, 1, by)
        for player, view in enumerate(views)
        for action in kept[player]
        if (by := _weak_dominator(view, action))
    ]


def _strict_dominator(payoffs: np.ndarray, place: int, actions: list[int]) -> dict[int, object]:
    gains = payoffs - payoffs[place]
    if (gains.max(axis=0) == 0).any():  # a best response to some action
        return {}
    for best in pure_maximin, mixed_maximin:
        strategy, gain = best(gains)
        if gain > 0:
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
    else:
        strategy = Programme(-gains.T, len(gains)).maximise(totals)
    return {other: share for other, share in enumerate(strategy) if share} if strategy @ totals > 0 else {}
