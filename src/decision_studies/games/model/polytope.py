"""The vertices of a best-response polyhedron, by the double description method.

For the other player's payoffs B, the polyhedron holds the (x, v) with x a mixed strategy and Bᵀx ≤ v. Its
constraints are added one at a time: each cuts off some vertices, and makes a new one on every edge that it
crosses. Unlike pivoting, this meets each vertex once however degenerate the game is.

It works in floats with a bound on their error, and turns to integers wherever that leaves a sign in doubt.
"""

import math
import operator
from bisect import bisect_right
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from decision_studies.games.model.rational import whole

_UNDERFLOW = 1e-200


class Vertices(NamedTuple):
    actions: int
    labels: np.ndarray
    """Bit i is set if own action i is unused; bit (own actions + j), if the other's j is a best response."""
    weights: Callable[[int], np.ndarray]
    """A vertex's strategy, as integers in proportion to its probabilities."""


def most_vertices(actions: int, replies: int) -> int:
    """McMullen's upper bound, for a polytope with `actions` dimensions and `actions + replies` facets."""
    return math.comb(replies + actions // 2, replies) + math.comb(replies + (actions - 1) // 2, replies)


class _Lineage:
    """Every ray that has been made, by number. Any one can be worked out in integers from its parents."""

    def __init__(self, constraints: np.ndarray) -> None:
        size = constraints.shape[1]
        self._constraints = constraints.tolist()
        self._exact = dict(enumerate(np.eye(size, dtype=int).tolist()))
        self._firsts = [size]
        self._parents: list[tuple[np.ndarray, np.ndarray]] = []

    def add(self, outside: np.ndarray, inside: np.ndarray) -> np.ndarray:
        """The numbers of the rays that the next constraint makes from these pairs."""
        self._parents.append((outside, inside))
        self._firsts.append(self._firsts[-1] + len(outside))
        return np.arange(*self._firsts[-2:])

    def slack(self, ray: int, step: int) -> int:
        return sum(map(operator.mul, self.exact(ray), self._constraints[step]))

    def exact(self, ray: int) -> list[int]:
        if ray not in self._exact:
            step = bisect_right(self._firsts, ray) - 1
            outside, inside = (int(side[ray - self._firsts[step]]) for side in self._parents[step])
            below = self.slack(outside, step)
            above = self.slack(inside, step)
            made = [
                above * x - below * y for x, y in zip(self.exact(outside), self.exact(inside), strict=True)
            ]
            divisor = math.gcd(*made)
            self._exact[ray] = [x // divisor for x in made]
        return self._exact[ray]


def vertices(others_payoffs: np.ndarray) -> Vertices:
    """`others_payoffs` is indexed [own action, other's action]."""
    actions, replies = others_payoffs.shape
    payoffs = whole(others_payoffs - others_payoffs[:, :1])  # so that the first reply's constraint is v ≥ 0
    constraints = np.column_stack([-payoffs.T[1:], np.ones(replies - 1, object)])
    lineage = _Lineage(constraints)
    # Rays (x, v) of the cone over the polyhedron. The last, with x = 0, is never cut off, and is no strategy.
    rays = np.eye(actions + 1)
    numbers = np.arange(actions + 1)
    rounding = (actions + 3) * 2.0**-53
    doubts = np.zeros(actions + 1)  # no entry is negative, so each ray has one relative error
    labels = np.array([2 ** (actions + 1) - 1 - 2**ray for ray in range(actions + 1)], np.uint64)
    for step, constraint in enumerate(constraints.astype(float)):
        slack = rays @ constraint
        errors = (doubts + rounding) * (rays @ abs(constraint)) + _UNDERFLOW
        signs = np.sign(slack)
        for place in np.flatnonzero(~(abs(slack) > 20 * errors)).tolist():
            ray = lineage.exact(number := int(numbers[place]))
            exact = lineage.slack(number, step)
            total = sum(ray)
            rays[place] = [x / total for x in ray]
            slack[place] = exact / total
            signs[place] = (exact > 0) - (exact < 0)
            errors[place] = rounding * abs(slack[place]) + _UNDERFLOW
            doubts[place] = rounding
        label = np.uint64(2 ** (actions + step + 1))
        outside, inside = _crossing_edges(labels, signs, actions - 1)
        with np.errstate(all="ignore"):  # what underflows is doubtful at the next step
            made = slack[inside, None] * rays[outside] - slack[outside, None] * rays[inside]
            made /= (slack[inside] - slack[outside])[:, None]
            shaky = errors / abs(slack)
        made_doubts = 1.15 * np.maximum(doubts[outside] + shaky[inside], doubts[inside] + shaky[outside])
        made_labels = labels[outside] & labels[inside] | label
        labels[signs == 0] |= label
        stay = signs >= 0
        rays = np.vstack([rays[stay], made])
        doubts = np.append(doubts[stay], made_doubts)
        labels = np.append(labels[stay], made_labels)
        numbers = np.append(numbers[stay], lineage.add(numbers[outside], numbers[inside]))
    strategies = numbers[numbers != actions].tolist()
    return Vertices(
        actions,
        labels[numbers != actions],
        lambda vertex: np.array(lineage.exact(strategies[vertex])[:-1], object),
    )


def _crossing_edges(labels: np.ndarray, slack: np.ndarray, per_edge: int) -> tuple[np.ndarray, np.ndarray]:
    """Pairs of rays, outside and inside a constraint, whose common labels no third ray has."""
    outside = slack < 0
    inside = slack > 0
    plain = np.bitwise_count(labels) == per_edge + 1
    # A ray with no label to spare has one edge for each label that it could lose, so these pair by look-up.
    starts, leaving = _without_each_label(labels, outside & plain)
    ends, arriving = _without_each_label(labels, inside & plain)
    order = np.argsort(keys := np.concatenate([leaving, arriving]))
    same = np.flatnonzero(np.diff(keys[order]) == 0)
    pairs = np.sort(np.column_stack([order[same], order[same + 1]]))
    start, end = pairs[(pairs[:, 0] < len(starts)) & (pairs[:, 1] >= len(starts))].T
    edges = [np.column_stack([starts[start], ends[end - len(starts)]])]
    for ray in np.flatnonzero(outside & ~plain).tolist():
        edges.append(_edges_from(ray, labels, inside, plain, per_edge))
    for ray in np.flatnonzero(inside & ~plain).tolist():
        edges.append(_edges_from(ray, labels, outside & plain, plain, per_edge)[:, ::-1])
    starts, ends = np.vstack(edges).T
    return starts, ends


def _without_each_label(labels: np.ndarray, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    rays = np.flatnonzero(chosen)
    own = labels[rays]
    left = own.copy()
    shorter = []
    while left.any():  # they all have equally many
        lowest = left & -left
        shorter.append(own ^ lowest)
        left ^= lowest
    return np.tile(rays, len(shorter)), np.concatenate([own[:0], *shorter])


def _edges_from(
    ray: int, labels: np.ndarray, wanted: np.ndarray, plain: np.ndarray, per_edge: int
) -> np.ndarray:
    common = labels & labels[ray]
    near = np.flatnonzero(np.bitwise_count(common) >= per_edge)
    doubtful = near[wanted[near] & ~plain[near]]
    holders = (common[doubtful, None] & ~common[near] == 0).sum(axis=1)
    ends = np.append(near[wanted[near] & plain[near]], doubtful[holders == 2])
    return np.column_stack([np.full_like(ends, ray), ends])
