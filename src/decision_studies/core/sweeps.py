"""Where the best of several options changes as one number moves."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.optimize import brentq

from decision_studies.core.ties import leaders

Scores = Callable[[float], np.ndarray]


class Switch(NamedTuple):
    value: float
    before: int
    after: int


def find_switches(scores: Scores, grid: Sequence[float]) -> list[Switch]:
    """Each change of the highest score as the number rises, located by root finding.

    An option that leads only between two grid points is found too, unless the same other option leads at
    both. A tie that the leader survives, or one at an end of the grid, is no change.
    """
    points = sorted(grid)
    switches: list[Switch] = []
    standing = leaders(scores(points[0]))  # those that have led throughout since the last switch
    for low, high in pairwise(points):
        ahead = leaders(scores(high))
        if (standing & ahead).any():
            standing = standing & ahead
            continue
        switches += _between(scores, low, high, int(standing.argmax()), int(ahead.argmax()))
        standing = ahead
    return _merged(switches, points[0], points[-1])


def _between(scores: Scores, low: float, high: float, before: int, after: int) -> Iterator[Switch]:
    def lead(value: float) -> float:
        at = scores(value)
        return at[before] - at[after]

    crossing = brentq(lead, low, high, xtol=1e-15 * (high - low)) if lead(low) > 0 else low
    best = leaders(scores(crossing))
    if best[before] or best[after]:
        yield Switch(crossing, before, after)
    else:
        yield from _between(scores, low, crossing, before, int(best.argmax()))
        yield from _between(scores, crossing, high, int(best.argmax()), after)


def _merged(switches: list[Switch], start: float, end: float) -> list[Switch]:
    """Without the options that lead at a single point only."""
    near = 1e-13 * (end - start)
    kept: list[Switch] = []
    for switch in switches:
        if kept and switch.value - kept[-1].value <= near:
            switch = switch._replace(before=kept.pop().before)
        if switch.before != switch.after and switch.value - start > near:
            kept.append(switch)
    return kept
