"""Where the best of several options changes as one number moves."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from decision_studies.core.ties import leaders

SEARCH_POINTS = 50
Scores = Callable[[float], np.ndarray]


class Switch(NamedTuple):
    value: float
    before: Any
    after: Any


def refined(values: Sequence[float], geometric: bool) -> list[float]:
    """With more points between, so that a short list of values hides no switch."""
    spaced = np.geomspace if geometric else np.linspace
    return sorted({*values, *spaced(min(values), max(values), SEARCH_POINTS).tolist()})


def find_switches(scores: Scores, grid: Sequence[float]) -> list[Switch]:
    """Each change of the highest score as the number rises, located by root finding.

    An option that leads only between two grid points is found too, unless the same other option leads at
    both. A tie that the leader survives, or one at an end of the grid, is no change. Where the
    scores are NaN, the number is out of bounds and is passed over.
    """
    points = sorted(grid)
    switches: list[Switch] = []
    standing = leaders(scores(points[0]))  # those that have led throughout since the last switch
    low = points[0]
    for high in points[1:]:
        if not (ahead := leaders(scores(high))).any():
            continue
        if (standing & ahead).any():
            standing = standing & ahead
        else:
            switches += _between(scores, low, high, int(standing.argmax()), int(ahead.argmax()))
            standing = ahead
        low = high
    return _merged(switches, points[0], 1e-13 * (points[-1] - points[0]))


def _between(scores: Scores, low: float, high: float, before: int, after: int) -> Iterator[Switch]:
    from scipy.optimize import brentq  # slow to import, and most jobs find no switch

    def lead(value: float) -> float:
        at = scores(value)
        return 0.0 if np.isnan(at[before]) else at[before] - at[after]

    crossing = brentq(lead, low, high, xtol=1e-15 * (high - low)) if lead(low) > 0 else low
    best = leaders(scores(crossing))
    if best[before] or best[after] or not best.any():
        yield Switch(crossing, before, after)
    else:
        yield from _between(scores, low, crossing, before, int(best.argmax()))
        yield from _between(scores, crossing, high, int(best.argmax()), after)


def find_changes(outcome: Callable[[float], Any], grid: Sequence[float]) -> list[Switch]:
    """Like `find_switches`, for an outcome with no scores: by bisection, and exact at a short fraction."""
    known = [(value, found) for value in sorted(grid) if (found := outcome(value)) is not None]
    start = known[0][0]
    end = known[-1][0]

    def bisect(low: float, before: Any, high: float, after: Any) -> Iterator[Switch]:
        if before == after:
            return
        middle = (low + high) / 2
        if (
            high - low <= 1e-12 * max(abs(low), abs(high), 1e-3 * (end - start))
            or (there := outcome(middle)) is None
        ):
            short = float(Fraction(middle).limit_denominator(10_000))
            yield Switch(short if low <= short <= high else middle, before, after)
        else:
            yield from bisect(low, before, middle, there)
            yield from bisect(middle, there, high, after)

    switches = [switch for first, second in pairwise(known) for switch in bisect(*first, *second)]
    near = 1e-11 * max(abs(start), abs(end))
    return [switch for switch in _merged(switches, start, near) if end - switch.value > near]


def _merged(switches: list[Switch], start: float, near: float) -> list[Switch]:
    """Without the options that lead at a single point only."""
    kept: list[Switch] = []
    for switch in switches:
        if kept and switch.value - kept[-1].value <= near:
            switch = switch._replace(before=kept.pop().before)
        if switch.before != switch.after and switch.value - start > near:
            kept.append(switch)
    return kept
