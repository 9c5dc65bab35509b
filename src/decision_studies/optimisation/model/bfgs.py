"""Local maximisation in a box from several starts at once, for acquisitions and likelihoods alike.

This is projected BFGS with backtracking. The function is called from Python, with one trial point per
start, so it may be a user's plain code; only the bookkeeping is compiled. Steps are set and judged by
their length, so the function's units do not matter.
"""

from collections.abc import Callable

import numpy as np
from numba import njit

from decision_studies.core.compiled import kernel

# From points, one a row, to their values and gradients.
Surface = Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]]


def bfgs(
    surface: Surface,
    starts: np.ndarray,
    lower: np.ndarray,
    upper: np.ndarray,
    radius: np.ndarray,
    precision: float,
    most_steps: int,
) -> tuple[np.ndarray, np.ndarray]:
    """The highest point found from each start, and its height. The bounds have a row for each start.

    A start's first step has length `radius`, and it stops when a step is under `precision` times that.
    """
    count, dimension = starts.shape
    trials = starts.copy()
    points = starts.copy()
    heights = np.full(count, -np.inf)
    slopes = np.zeros_like(points)
    inverses = np.zeros((count, dimension, dimension))
    state = trials, points, heights, slopes, inverses, lower, upper, radius.copy(), radius * precision
    for _ in range(most_steps):
        if not _advance(*surface(trials), *state):
            break
    return points, heights


@kernel
def _advance(
    values: np.ndarray,
    gradients: np.ndarray,
    trials: np.ndarray,
    points: np.ndarray,
    heights: np.ndarray,
    slopes: np.ndarray,
    inverses: np.ndarray,
    lower: np.ndarray,
    upper: np.ndarray,
    radius: np.ndarray,
    shortest: np.ndarray,
) -> bool:
    """Accept or reject each trial, and set the next. Returns whether any start is still moving."""
    dimension = points.shape[1]
    step = np.empty(dimension)
    bend = np.empty(dimension)
    work = np.empty(dimension)
    moving = False
    for i in range(len(points)):
        if radius[i] == 0:
            continue
        for k in range(dimension):
            step[k] = trials[i, k] - points[i, k]
        if values[i] > heights[i]:
            for k in range(dimension):
                x = trials[i, k]
                slope = gradients[i, k]
                pinned = (x <= lower[i, k] and slope < 0) or (x >= upper[i, k] and slope > 0)
                slope = 0.0 if pinned else slope
                bend[k] = 0.0 if pinned else slopes[i, k] - slope
                points[i, k] = x
                slopes[i, k] = slope
            heights[i] = values[i]
            radius[i] = max(radius[i], 3 * _longest(step))
            _learn_curvature(inverses[i], step, bend, work)
            _aim(inverses[i], slopes[i], radius[i], step)
        else:
            radius[i] = _longest(step) / 3
            for k in range(dimension):
                step[k] /= 3
        if _longest(step) > shortest[i]:
            moving = True
            for k in range(dimension):
                trials[i, k] = min(max(points[i, k] + step[k], lower[i, k]), upper[i, k])
        else:
            radius[i] = 0
    return moving


@njit(error_model="numpy")
def _learn_curvature(inverse: np.ndarray, step: np.ndarray, bend: np.ndarray, work: np.ndarray) -> None:
    """The BFGS update of the inverse Hessian, which is all zeros while there is no estimate."""
    span = range(len(step))
    curvature = _dot(step, bend)
    if not curvature > 0:
        for j in span:
            for k in span:
                inverse[j, k] *= 3  # the surface is still steepening, so stride out
        return
    if inverse[0, 0] == 0:
        for k in span:
            inverse[k, k] = _dot(step, step) / curvature
    for k in span:
        work[k] = _dot(inverse[k], bend) / curvature
    gain = (1 + _dot(work, bend)) / curvature
    for j in span:
        for k in span:
            inverse[j, k] += gain * step[j] * step[k] - work[j] * step[k] - step[j] * work[k]


@njit(error_model="numpy")
def _aim(inverse: np.ndarray, slope: np.ndarray, radius: float, step: np.ndarray) -> None:
    """Set `step` to the quasi-Newton step, or else straight uphill, no longer than `radius`."""
    learned = inverse[0, 0] != 0
    for k in range(len(step)):
        step[k] = _dot(inverse[k], slope) if learned and slope[k] != 0 else slope[k]
    length = _longest(step)
    factor = 1.0 if learned and length < radius else radius / length
    for k in range(len(step)):
        step[k] = step[k] * factor if np.isfinite(step[k] * factor) else 0.0


@njit
def _dot(first: np.ndarray, second: np.ndarray) -> float:
    total = 0.0
    for k in range(len(first)):
        total += first[k] * second[k]
    return total


@njit
def _longest(step: np.ndarray) -> float:
    length = 0.0
    for k in range(len(step)):
        length = max(length, abs(step[k]))
    return length
