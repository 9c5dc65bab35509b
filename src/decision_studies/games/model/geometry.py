"""Sets of payoff pairs: what a public coin, a continuum of equilibria or private advice can reach."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pandas as pd

Point = tuple[Fraction, Fraction]
_OUTLINE_ERROR = 0.002  # as a share of the set's own width and height


def convex_hull(points: Iterable[Point]) -> list[Point]:
    """The corners, anticlockwise, by Andrew's monotone chain. The hull may be a segment or a point."""
    ordered = sorted(set(points))
    corners: list[Point] = []
    for sweep in ordered, ordered[::-1]:
        chain: list[Point] = []
        for point in sweep:
            while len(chain) > 1 and not _turns_left(chain[-2], chain[-1], point):
                chain.pop()
            chain.append(point)
        corners += chain[:-1]
    return corners or ordered


def _turns_left(a: Point, b: Point, c: Point) -> bool:
    return (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0])


def mixture_candidates(points: Iterable[Point]) -> list[Point]:
    """Where a goal can peak among mixtures of the points: at a corner, or on an edge at equal payoffs."""
    corners = convex_hull(points)
    even = []
    for (x, y), (next_x, next_y) in pairwise([*corners, corners[0]]):
        if (x - y) * (next_x - next_y) < 0:
            payoff = x + (next_x - x) * (x - y) / (x - y - next_x + next_y)
            even.append((payoff, payoff))
    return corners + even


def outline(furthest: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    """Points round a convex set, from its furthest point in any direction. Edges bulge until none can."""
    extremes = np.array([furthest(direction) for direction in np.array([[1.0, 0], [0, 1], [-1, 0], [0, -1]])])
    sides = np.ptp(extremes, axis=0)
    if (sides <= 1e-9 * abs(extremes).max(axis=0)).any():
        return extremes

    def arc(start: np.ndarray, end: np.ndarray) -> list[np.ndarray]:
        across, up = (end - start) / sides
        if (length := np.hypot(across, up)) > _OUTLINE_ERROR:
            outward = np.round(np.array([up, -across]) / length, 4) / sides
            point = furthest(outward)
            if outward @ (point - start) > _OUTLINE_ERROR:
                return arc(start, point) + arc(point, end)
        return [start]

    return np.array([point for ends in pairwise([*extremes, extremes[0]]) for point in arc(*ends)])


def continuum_boxes(strategies: np.ndarray, payoffs: np.ndarray) -> np.ndarray:
    """The payoffs of all Nash equilibria, as boxes (left, right, bottom, top). Single points are left out.

    Each row of the arguments is an extreme equilibrium: numbers that name its two strategies, and its two
    payoffs. Where two row strategies share partners, all mixtures of the two and of the partners are
    equilibria, in which each player's payoff depends only on the other's strategy.
    """
    extreme = pd.DataFrame({"row": strategies[:, 0], "column": strategies[:, 1], "x": payoffs[:, 0]})
    extreme["y"] = payoffs[:, 1]
    pairs = extreme.merge(extreme.drop(columns="x"), on="column", suffixes=("", "_other")).query(
        "y <= y_other"
    )
    spans = pairs.groupby(["row", "row_other"]).agg(
        left=("x", "min"), right=("x", "max"), bottom=("y", "min"), top=("y_other", "max")
    )
    return spans.query("left < right or bottom < top").drop_duplicates().to_numpy()
