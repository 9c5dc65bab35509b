"""Nash equilibria of three players or more: Newton's method on each support, from several starts.

On a support, each player's actions must pay alike. Where at most two players mix, those equations are linear.
Otherwise they can have several roots, and the starts may miss one.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from decision_studies.games.model.dominance import own_view
from decision_studies.games.model.nash import Equilibrium

ACCURACY = 1e-9
_STARTS = 150_000  # in all
_STEPS = 40
_NUMBERS_AT_ONCE = 2_000_000


class Found(NamedTuple):
    equilibria: list[Equilibrium]
    is_complete: bool


def support_count(shape: tuple[int, ...]) -> int:
    return math.prod(2**actions - 1 for actions in shape)


def equilibria(payoffs: np.ndarray) -> Found:
    """From payoffs by each player's action and then by player. Those that use the fewest actions come
    first."""
    shape = payoffs.shape[:-1]
    lowest = payoffs.reshape(-1, len(shape)).min(axis=0)
    spans = (payoffs - lowest).reshape(-1, len(shape)).max(axis=0)
    scaled = ((payoffs - lowest) / np.where(spans == 0, 1, spans)).astype(float)
    supports = np.array(list(_supports(payoffs)))
    mixers = np.sum([own.sum(axis=1) > 1 for own in _by_player(supports, shape)], axis=0)
    rng = np.random.default_rng(0)
    tries = np.where(
        mixers > 2, np.clip(_STARTS // max(np.sum(mixers > 2), 1), 6, 64), np.where(mixers, 3, 1)
    )
    masks = supports.repeat(tries, axis=0)
    chunks = np.array_split(masks, 1 + len(masks) * (masks.shape[1] ** 2 + scaled.size) // _NUMBERS_AT_ONCE)
    roots = [_roots(scaled, chunk, rng) for chunk in chunks]
    points, is_regular = (np.concatenate(parts) for parts in zip(*roots, strict=True))
    distinct = sorted(
        _distinct(points, is_regular), key=lambda at: ((points[at] > 0).sum(), tuple(-points[at]))
    )
    exact = filter(None, (_verified(payoffs, points[at], bool(is_regular[at])) for at in distinct))
    found = [each._replace(component=number) for number, each in enumerate(exact, start=1)]
    return Found(
        found, bool(mixers.max() <= 2) and _has_no_ties(payoffs) and all(each.is_regular for each in found)
    )


def _has_no_ties(payoffs: np.ndarray) -> bool:
    views = (own_view(payoffs[..., player], player) for player in range(payoffs.shape[-1]))
    return all(len(set(column)) == len(column) for view in views for column in view.T)


def _by_player(rows: np.ndarray, shape: tuple[int, ...]) -> list[np.ndarray]:
    return np.split(rows, np.cumsum(shape[:-1]), axis=-1)


def _supports(payoffs: np.ndarray) -> Iterator[np.ndarray]:
    """But for those in which an action is beaten by another, whatever the others play of theirs."""
    shape = payoffs.shape[:-1]
    ranks = np.unique(payoffs, return_inverse=True)[1].reshape(payoffs.shape)
    subsets = [
        [list(own) for size in range(actions) for own in combinations(range(actions), size + 1)]
        for actions in shape
    ]
    beaten: dict[tuple[object, ...], np.ndarray] = {}
    for support in product(*subsets):
        for player, own in enumerate(support):
            others = (player, *map(tuple, support[:player] + support[player + 1 :]))
            if others not in beaten:
                every = [
                    range(shape[player]) if each == player else theirs for each, theirs in enumerate(support)
                ]
                view = own_view(ranks[..., player][np.ix_(*every)], player)
                gains = view[:, None] - view
                # The others play all of their supports, so one gain among ties is enough.
                beaten[others] = ((gains >= 0).all(axis=2) & (gains > 0).any(axis=2)).any(axis=0)
            if beaten[others][own].any():
                break
        else:
            yield np.concatenate(
                [np.isin(range(actions), own) for actions, own in zip(shape, support, strict=True)]
            )


def _slopes(payoffs: np.ndarray, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each action's payoff at each point, and its derivative by every action's probability."""
    shape = payoffs.shape[:-1]
    strategies = _by_player(points, shape)
    places = [slice(own[0], own[-1] + 1) for own in _by_player(np.arange(sum(shape)), shape)]
    slopes = np.zeros((*points.shape, points.shape[1]))
    for first, second in combinations(range(len(shape)), 2):
        joint = np.ones((len(points), 1))
        for player, strategy in enumerate(strategies):
            if player not in (first, second):
                joint = (joint[:, :, None] * strategy[:, None]).reshape(len(points), -1)
        for ours, theirs in (first, second), (second, first):
            table = np.moveaxis(payoffs[..., ours], (ours, theirs), (-2, -1))
            slopes[:, places[ours], places[theirs]] = np.tensordot(
                joint, table.reshape(-1, *table.shape[-2:]), 1
            )
    return np.einsum("pab,pb->pa", slopes, points) / (len(shape) - 1), slopes


def _system(payoffs: np.ndarray, points: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A row for each action: it pays as its player's first does, or is unused. The first's row sums to 1."""
    shape = payoffs.shape[:-1]
    owner = np.repeat(range(len(shape)), shape)
    firsts = np.column_stack([own.argmax(axis=1) for own in _by_player(masks, shape)]) + np.cumsum(
        (0, *shape[:-1])
    )
    reference = np.arange(len(points))[:, None], firsts[:, owner]
    values, slopes = _slopes(payoffs, points)
    is_first = reference[1] == np.arange(len(owner))
    same = (owner[:, None] == owner).astype(float)
    residuals = np.where(is_first, points @ same - 1, (values - values[reference]) * masks)
    jacobians = np.where(is_first[..., None], same, slopes - slopes[reference])
    return residuals, np.where(masks[:, :, None] & masks[:, None], jacobians, np.eye(len(owner)))


def _roots(payoffs: np.ndarray, masks: np.ndarray, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """The starts that end at an equilibrium with their own support, and whether each is regular."""
    shape = payoffs.shape[:-1]
    weights = _by_player(rng.exponential(size=masks.shape) * masks, shape)
    points = np.hstack([own / own.sum(axis=1, keepdims=True) for own in weights])
    moving = np.arange(len(points))
    for _ in range(_STEPS):
        if not len(moving):
            break
        residuals, jacobians = _system(payoffs, points[moving], masks[moving])
        # The damping lets a singular system move to a nearby root.
        normal = jacobians.mT @ jacobians + 1e-15 * np.eye(masks.shape[1])
        steps = np.linalg.solve(normal, jacobians.mT @ residuals[..., None])[..., 0]
        lengths = abs(steps).max(axis=1)
        points[moving] -= steps / np.maximum(2 * lengths, 1)[:, None]
        moving = moving[(lengths > 1e-13) & (points[moving].min(axis=1) > -1)]
    is_inside = ((points > 1e-10) == masks).all(axis=1)
    points = points[is_inside]
    masks = masks[is_inside]
    if not len(points):
        return points, np.zeros(0, bool)
    residuals, jacobians = _system(payoffs, points, masks)
    values = _by_player(_slopes(payoffs, points)[0], shape)
    regrets = [
        own.max(axis=1) - (own * played).sum(axis=1)
        for own, played in zip(values, _by_player(points, shape), strict=True)
    ]
    holds = np.maximum(abs(residuals).max(axis=1), np.max(regrets, axis=0)) < 1e-12
    rows = jacobians[holds] / (abs(jacobians[holds]).max(axis=2, keepdims=True) + 1e-13)
    is_regular = np.linalg.svd(rows, compute_uv=False)[:, -1] > 1e-5
    # A slow approach to a root of a smaller support is no root of this one.
    is_own = is_regular | (np.where(masks, points, 1)[holds].min(axis=1) > 1e-4)
    return points[holds][is_own], is_regular[is_own]


def _distinct(points: np.ndarray, is_regular: np.ndarray) -> Iterator[int]:
    """Of the singular roots on one support, one stands for all."""
    kept: dict[bytes, list[int]] = {}
    for at, point in enumerate(points):
        others = kept.setdefault((point > 0).tobytes(), [])
        if not any(
            abs(points[other] - point).max() < 1e-7 or not (is_regular[at] or is_regular[other])
            for other in others
        ):
            others.append(at)
            yield at


def _verified(payoffs: np.ndarray, point: np.ndarray, is_regular: bool) -> Equilibrium | None:
    """In exact arithmetic: as short fractions if those are an equilibrium, and otherwise to `ACCURACY`."""
    shape = payoffs.shape[:-1]
    for is_short in (True, False):
        chances = [Fraction(chance).limit_denominator(10**4 if is_short else 10**18) for chance in point]
        strategies = [own / own.sum() for own in _by_player(np.array(chances, object), shape)]
        paid, regrets = zip(
            *(_paid(payoffs, strategies, player) for player in range(len(shape))), strict=True
        )
        if is_short and not any(regrets) and abs(np.concatenate(strategies) - point).max() < 1e-6:
            return Equilibrium(tuple(map(tuple, strategies)), paid, 0, is_regular)
    if any(regret > ACCURACY * max(1, 1e-5 * abs(payoffs).max()) for regret in regrets):
        return None
    floats = (tuple(chance if chance in (0, 1) else float(chance) for chance in own) for own in strategies)
    return Equilibrium(tuple(floats), tuple(map(float, paid)), 0, is_regular)


def _paid(payoffs: np.ndarray, strategies: list[np.ndarray], player: int) -> tuple[Fraction, Fraction]:
    """A player's payoff, and what the best deviation would add."""
    values = np.moveaxis(payoffs[..., player], player, 0)
    for strategy in reversed(strategies[:player] + strategies[player + 1 :]):
        values = values[..., strategy != 0] @ strategy[strategy != 0]
    paid = values @ strategies[player]
    return paid, values.max() - paid
