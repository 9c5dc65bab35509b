"""Exact random draws that are functions of a key, so that luck can be shared and replayed.

A key is 64 random bits. `draw(key, n)` is the nth output of the SplitMix64 generator (Steele, Lea and Flood
2014) seeded with it, and may serve as a key in its turn.
"""

import numpy as np
from numba.extending import register_jitable

from decision_studies.bandits.engine.elementary import log, minimum, on_circle
from decision_studies.bandits.engine.lanes import (
    Lanes,
    anywhere,
    as_float,
    first_lane,
    sqrt,
    where,
    with_lane,
)
from decision_studies.bandits.engine.protocol import helper

_STRIDE, _FIRST, _SECOND = np.array([0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB], np.uint64)
_ONE = np.uint64(0x3FF << 52)


@helper
def draw(key: Lanes, n: Lanes) -> Lanes:
    bits = key + n * _STRIDE + _STRIDE
    bits = (bits ^ bits >> np.uint64(30)) * _FIRST
    bits = (bits ^ bits >> np.uint64(27)) * _SECOND
    return bits ^ bits >> np.uint64(31)


@helper
def part(key: Lanes, n: int) -> Lanes:
    """`draw`, at the same place in every lane."""
    return draw(key, np.uint64(n))


@helper
def uniform(key: Lanes) -> Lanes:
    """Strictly between 0 and 1."""
    return as_float(key >> np.uint64(12) | _ONE) - (1 - 2.0**-53)


@helper
def normals(key: Lanes) -> tuple[Lanes, Lanes]:
    """Two independent standard normals (Box and Muller 1958), from the key's parts 0 and 1."""
    radius = sqrt(-2 * log(uniform(part(key, 0))))
    cosine, sine = on_circle(uniform(part(key, 1)) - 0.5)
    return radius * cosine, radius * sine


@helper
def gamma(shape: Lanes, normal: Lanes, key: Lanes) -> Lanes:
    """A Gamma draw for shapes of at least 1, by Marsaglia and Tsang's (2000) rejection of d(1 + y)³.

    The log of the chance of acceptance is 3d(log(1 + y) − y + y²/2 − y³/3) ≥ −¾ d y⁴ / min(1, 1 + y). This
    bound accepts all but about one proposal in 36d, and those are settled exactly, one lane at a time.
    """
    d = shape - 1 / 3
    y = normal / sqrt(9 * d)
    sure = uniform(key) * minimum(1 + y, 1.0) > 0.75 * d * (y * y) * (y * y)
    value = where(sure, d * (1 + y) * (1 + y) * (1 + y), 0.0)
    while anywhere(value == 0):
        lane = first_lane(value == 0)
        value = with_lane(value, lane, _settle(d[lane], normal[lane], key[lane]))
    return value


@register_jitable(error_model="numpy", _nrt=False)
def _settle(d: float, normal: float, key: np.uint64) -> float:
    while True:
        root = 1 + normal / sqrt(9 * d)
        cube = root * root * root
        if cube > 0 and log(1 - uniform(key)) < normal * normal / 2 + d * (1 - cube + log(cube)):
            return d * cube
        normal, key = normals(key)[0], part(key, 2)


@helper
def beta_rank(a: Lanes, b: Lanes, key: Lanes, small: bool) -> Lanes:
    """The odds θ/(1 − θ) of θ ~ Beta(a, b), which rank arms as θ does and keep their digits near 1.

    `small` must say whether any arm's a or b can be below 1. Such odds underflow, so it gives their log.
    """
    first, second = normals(key)
    above = gamma(where(a < 1, a + 1, a), first, part(key, 2))
    below = gamma(where(b < 1, b + 1, b), second, part(key, 3))
    if small:
        return log(above / below) + _lowering(a, part(key, 4)) - _lowering(b, part(key, 5))
    return above / below


@helper
def _lowering(shape: Lanes, key: Lanes) -> Lanes:
    """The log of the factor in Gamma(s) = Gamma(s + 1)·U^(1/s)."""
    return where(shape < 1, log(uniform(key)) / shape, 0.0)
