"""Which options are best, when values that differ only by rounding count as equal."""

import numpy as np

ROUNDING = 1e-13


def tied_for_best(values: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Along the last axis. `sizes` holds the magnitude of the terms that each value was summed from.

    Each value is judged by its own size and the leader's, so a huge penalty elsewhere creates no ties.
    """
    leader = values.argmax(axis=-1, keepdims=True)
    shortfall = np.take_along_axis(values, leader, -1) - values
    return shortfall <= ROUNDING * np.maximum(sizes, np.take_along_axis(sizes, leader, -1))


def leaders(scores: np.ndarray) -> np.ndarray:
    """For scores that share one scale."""
    return tied_for_best(scores, np.full(scores.shape, np.abs(scores[np.isfinite(scores)]).max(initial=0)))
