"""The vertices of a best-response polyhedron, by the double description method in exact integers.

For the other player's payoffs B, the polyhedron holds the (x, v) with x a mixed strategy and Bᵀx ≤ v. Its
constraints are added one at a time: each cuts off some vertices, and makes a new one on every edge that it
crosses. Unlike pivoting, this meets each vertex once however degenerate the game is.
"""

import math
from typing import NamedTuple

import numpy as np

from decision_studies.games.model.rational import whole


class Vertices(NamedTuple):
    weights: np.ndarray
    """One strategy a row, as integers in proportion to its probabilities."""
    labels: np.ndarray
    """Bit i is set if own action i is unused; bit (own actions + j), if the other's j is a best response."""


def most_vertices(actions: int, replies: int) -> int:
    """McMullen's upper bound, for a polytope with `actions` dimensions and `actions + replies` facets."""
    return math.comb(replies + actions // 2, replies) + math.comb(replies + (actions - 1) // 2, replies)


def vertices(others_payoffs: np.ndarray) -> Vertices:
    """`others_payoffs` is indexed [own action, other's action]."""
    actions, replies = others_payoffs.shape
    payoffs = whole(others_payoffs - others_payoffs[:, :1])  # so that the first reply's constraint is v ≥ 0
    # Rays (x, v) of the cone over the polyhedron. The last, with x = 0, is never cut off, and is no strategy.
    rays = np.eye(actions + 1, dtype=int).astype(object)
    labels = np.array([2 ** (actions + 1) - 1 - 2**ray for ray in range(actions + 1)], np.uint64)
    for reply in range(1, replies):
        slack = rays @ np.append(-payoffs[:, reply], 1)
        label = np.uint64(2 ** (actions + reply))
        outside, inside = _crossing_edges(labels, slack, actions - 1)
        made = slack[inside, None] * rays[outside] - slack[outside, None] * rays[inside]
        made //= np.array([math.gcd(*ray) for ray in made], object)[:, None]
        made_labels = labels[outside] & labels[inside] | label
        labels[slack == 0] |= label
        rays = np.vstack([rays[slack >= 0], made])
        labels = np.append(labels[slack >= 0], made_labels)
    strategies = (rays[:, :-1] != 0).any(axis=1)
    return Vertices(rays[strategies, :-1], labels[strategies])


def _crossing_edges(labels: np.ndarray, slack: np.ndarray, per_edge: int) -> tuple[np.ndarray, np.ndarray]:
    """Pairs of rays, outside and inside a constraint, whose common labels no third ray has."""
    outside = slack < 0
    inside = slack > 0
    plain = np.bitwise_count(labels) == per_edge + 1
    # A ray with no label to spare has one edge for each label that it could lose, so these pair by look-up.
    starts, leaving = _without_each_label(labels, outside & plain)
    ends, arriving = _without_each_label(labels, inside & plain)
    _, start, end = np.intersect1d(leaving, arriving, return_indices=True)
    edges = [np.column_stack([starts[start], ends[end]])]
    for ray in np.flatnonzero(outside & ~plain).tolist():
        edges.append(_edges_from(ray, labels, inside, plain, per_edge))
    for ray in np.flatnonzero(inside & ~plain).tolist():
        edges.append(_edges_from(ray, labels, outside & plain, plain, per_edge)[:, ::-1])
    starts, ends = np.vstack(edges).T
    return starts, ends


def _without_each_label(labels: np.ndarray, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    rays = np.flatnonzero(chosen)
    bits = 2 ** np.arange(64, dtype=np.uint64)
    places, lost = np.nonzero(labels[rays, None] & bits[bits <= labels.max()])
    return rays[places], labels[rays[places]] ^ bits[lost]


def _edges_from(
    ray: int, labels: np.ndarray, wanted: np.ndarray, plain: np.ndarray, per_edge: int
) -> np.ndarray:
    common = labels & labels[ray]
    near = np.flatnonzero(np.bitwise_count(common) >= per_edge)
    doubtful = near[wanted[near] & ~plain[near]]
    holders = (common[doubtful, None] & ~common[near] == 0).sum(axis=1)
    ends = np.append(near[wanted[near] & plain[near]], doubtful[holders == 2])
    return np.column_stack([np.full_like(ends, ray), ends])
