"""Every extreme Nash equilibrium, exactly: the pairs of vertices in which each action is unused or best."""

from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from decision_studies.games.model.polytope import Vertices, vertices
from decision_studies.games.model.rational import shares


class Equilibrium(NamedTuple):
    strategies: tuple[tuple[Any, ...], ...]
    """Fractions, or floats where no short fraction is exact."""
    payoffs: tuple[Any, ...]
    component: int
    """Counts from 1. Extreme equilibria that a continuum of equilibria joins have the same."""
    is_regular: bool = True
    """False where the equations that it solves are singular, as they are along a continuum."""


def extreme_equilibria(payoffs: np.ndarray) -> list[Equilibrium]:
    """From payoffs by [row, column, player]. Those that use the fewest actions come first."""
    faced = payoffs[..., 1], payoffs[..., 0].T  # what each player's strategy pays the other
    corners = vertices(faced[0]), vertices(faced[1])

    @cache
    def side(player: int, vertex: int) -> tuple[tuple[Fraction, ...], Fraction]:
        """A strategy, and what the other's best response to it earns."""
        weights = corners[player].weights(vertex)
        actions = len(faced[player])
        reply = (int(corners[player].labels[vertex]) >> actions).bit_length() - 1
        return tuple(shares(weights)), weights @ faced[player][:, reply] / weights.sum()

    def simplicity(pair: tuple[int, int]) -> tuple[int, list[bool]]:
        unused = [not weight for player in (0, 1) for weight in corners[player].weights(pair[player])]
        return -sum(unused), unused

    pairs = sorted(_complete_pairs(*corners), key=simplicity)
    equilibria = []
    for (first, second), component in zip(pairs, _components(pairs), strict=True):
        (rows, to_column) = side(0, first)
        (columns, to_row) = side(1, second)
        equilibria.append(Equilibrium((rows, columns), (to_row, to_column), component))
    return equilibria


def _complete_pairs(first: Vertices, second: Vertices) -> list[tuple[int, int]]:
    rows = first.actions
    columns = second.actions
    offered = (second.labels >> columns) | (second.labels & (2**columns - 1)) << rows  # in the first's order
    missing = first.labels ^ (2 ** (rows + columns) - 1)
    # Only a degenerate vertex has labels to spare. Between all others, the match is a look-up.
    _, ours, theirs = np.intersect1d(missing, offered, return_indices=True)
    pairs = set(zip(ours.tolist(), theirs.tolist(), strict=True))
    for vertex in np.flatnonzero(np.bitwise_count(missing) < columns).tolist():
        pairs.update((vertex, other) for other in np.flatnonzero(missing[vertex] & ~offered == 0).tolist())
    for other in np.flatnonzero(np.bitwise_count(offered) > columns).tolist():
        pairs.update((vertex, other) for vertex in np.flatnonzero(missing & ~offered[other] == 0).tolist())
    return sorted(pairs)


def _components(pairs: list[tuple[int, int]]) -> list[int]:
    """Two equilibria that share a strategy are the ends of a segment of equilibria."""
    leaders: dict[tuple[int, int], tuple[int, int]] = {}

    def leader(node: tuple[int, int]) -> tuple[int, int]:
        while (above := leaders.setdefault(node, node)) != node:
            leaders[node] = leaders[above]
            node = above
        return node

    for first, second in pairs:
        leaders[leader((1, second))] = leader((0, first))
    numbers: dict[tuple[int, int], int] = {}
    return [numbers.setdefault(leader((0, first)), len(numbers) + 1) for first, _ in pairs]
