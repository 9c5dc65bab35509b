"""Exact arrays: NumPy arrays of Python's fractions, or of its integers, which are much faster."""

import math
from fractions import Fraction

import numpy as np


def whole(values: np.ndarray) -> np.ndarray:
    """The smallest positive multiple of the array that holds only integers."""
    denominator = math.lcm(*(value.denominator for value in values.flat))
    scaled = [value.numerator * (denominator // value.denominator) for value in values.flat]
    return np.array(scaled, object).reshape(values.shape) // (math.gcd(*scaled) or 1)


def fractions(values: np.ndarray) -> np.ndarray:
    """A float counts as the decimal that Python prints for it."""
    if values.dtype == object:
        return values
    return np.array([Fraction(str(value)) for value in values.ravel().tolist()], object).reshape(values.shape)


def shares(weights: np.ndarray) -> np.ndarray:
    """Integer weights as probabilities."""
    total = weights.sum()
    return np.array([Fraction(weight, total) for weight in weights], object)


def certainty(action: int, actions: int) -> np.ndarray:
    """A pure strategy."""
    return shares((np.arange(actions) == action).astype(int).astype(object))
