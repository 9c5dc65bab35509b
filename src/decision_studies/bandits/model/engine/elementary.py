"""Functions of lanes in plain arithmetic, good to the last digit or two.

The C library's logarithm, exponential, sine and cosine take one number at a time.
"""

import math

import numpy as np

from decision_studies.bandits.model.engine.lanes import Lanes, Rows, as_bits, as_float, multiply_add, where
from decision_studies.bandits.model.engine.protocol import helper

_ATANH = tuple(2 / n for n in range(19, 0, -2))
_EXPONENTIAL = tuple(1 / math.factorial(n) for n in range(13, -1, -1))
_SINE = tuple((-1) ** (n // 2) / math.factorial(n) for n in range(15, 0, -2))
_COSINE = tuple((-1) ** (n // 2) / math.factorial(n) for n in range(16, -1, -2))
_ROOT_HALF, _ONE, _TWO_TO_52 = np.array([math.sqrt(0.5), 1, 2**52]).view(np.uint64)
_FRACTION_BITS = np.uint64(52)
_FRACTION = np.uint64(2**52 - 1)


@helper
def maximum(x: Lanes, y: Lanes) -> Lanes:
    return where(x > y, x, y)


@helper
def minimum(x: Lanes, y: Lanes) -> Lanes:
    return where(x < y, x, y)


@helper
def highest(rows: Rows) -> Lanes:
    top = rows[0]
    for row in range(1, len(rows)):
        top = maximum(rows[row], top)
    return top


@helper
def _polynomial(coefficients: tuple[float, ...], x: Lanes) -> Lanes:
    value = multiply_add(x, coefficients[0], coefficients[1])
    for power in range(2, len(coefficients)):
        value = multiply_add(value, x, coefficients[power])
    return value


@helper
def log(x: Lanes) -> Lanes:
    """With x = m·2ᵉ and m near 1, e·log 2 + 2 atanh((m − 1)/(m + 1)). At 0 it is −709, not −∞."""
    bits = as_bits(x) + (_ONE - _ROOT_HALF)
    exponent = as_float(bits >> _FRACTION_BITS | _TWO_TO_52) - (2.0**52 + 1023)
    mantissa = as_float((bits & _FRACTION) + _ROOT_HALF)
    ratio = (mantissa - 1) / (mantissa + 1)
    return multiply_add(ratio, _polynomial(_ATANH, ratio * ratio), exponent * math.log(2))


@helper
def exp(x: Lanes) -> Lanes:
    """For x ≤ 0, 2ⁿ·exp(x − n log 2), good to 1e-16·|x|. It stops at exp(−700), short of underflow."""
    x = maximum(x, -700.0)
    shifted = x / math.log(2) + (2.0**52 + 1023)  # rounds to a whole n, which the last bits then hold
    rest = x - (shifted - (2.0**52 + 1023)) * math.log(2)
    return as_float(as_bits(shifted) << _FRACTION_BITS) * _polynomial(_EXPONENTIAL, rest)


@helper
def on_circle(turns: Lanes) -> tuple[Lanes, Lanes]:
    """The cosine and sine of 2π·turns, for turns from −½ to ½: a quarter of the angle, doubled twice."""
    angle = turns * (math.pi / 2)
    cosine = _polynomial(_COSINE, angle * angle)
    sine = angle * _polynomial(_SINE, angle * angle)
    cosine, sine = cosine * cosine - sine * sine, 2 * sine * cosine
    return cosine * cosine - sine * sine, 2 * sine * cosine
