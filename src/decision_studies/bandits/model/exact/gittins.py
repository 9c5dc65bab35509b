"""The Gittins index of a Bernoulli arm: the sure reward per round that is worth as much as the arm.

The index exceeds the posterior mean m by a bonus of order m(1 − m)/(a + b + 1). In that unit the bonus
varies slowly, so it is solved on a grid of wins and losses (every count to 24, then three to each
doubling) and interpolated. Against a calibration of every state to three times the depth, the largest
error found is 1e-6 on the grid. Between its points it is 2e-4, or 4e-4 at a discount of 0.999.
"""

import math
from functools import lru_cache

import numba
import numpy as np
from numpy.typing import ArrayLike

from decision_studies.core.compiled import kernel

DEFAULT_DISCOUNT = 0.99
LARGEST_DISCOUNT = 0.999
_EVERY_COUNT = 24
_PER_DOUBLING = 3
_COUNTS = np.append(np.arange(_EVERY_COUNT), _EVERY_COUNT * 2 ** (np.arange(58) / _PER_DOUBLING))


def lookahead(discount: float) -> int:
    """The truncation: after this many more pulls, the arm is kept for ever or dropped for ever."""
    return 10 + round(4 / (1 - discount))


def index_table(prior: ArrayLike, discount: float = DEFAULT_DISCOUNT) -> np.ndarray:
    """What `gittins_index` looks up, for a Beta(a, b) prior."""
    if not 0 <= discount <= LARGEST_DISCOUNT:
        raise ValueError(f"the discount must be from 0 to {LARGEST_DISCOUNT}, not {discount}")
    a, b = np.asarray(prior, float).tolist()
    return _index_table(a, b, float(discount))


def table_seconds(discount: float) -> float:
    """A rough CPU time."""
    return 1.5e-5 * lookahead(discount) ** 1.5


@numba.njit
def gittins_index(table: np.ndarray, a: float, b: float, wins: float, losses: float) -> float:
    """The index after any wins and losses, from the table of the prior Beta(a, b)."""
    row, down = _grid_place(wins)
    column, across = _grid_place(losses)
    upper = (1 - across) * table[row, column] + across * table[row, column + 1]
    lower = (1 - across) * table[row + 1, column] + across * table[row + 1, column + 1]
    mean, variance = _moments(a + wins, b + losses)
    return mean + variance * (upper + down * (lower - upper))


@numba.njit
def _grid_place(count: float) -> tuple[int, float]:
    """The grid point at or below a count, and the share of the way to the next."""
    place = float(count)
    if count > _EVERY_COUNT:
        place = _EVERY_COUNT + _PER_DOUBLING * math.log2(count / _EVERY_COUNT)
    point = min(int(place), len(_COUNTS) - 2)
    return point, min(place - point, 1.0)


@numba.njit(error_model="numpy")
def _moments(a: float, b: float) -> tuple[float, float]:
    mean = a / (a + b)
    return mean, mean * (b / (a + b)) / (a + b + 1)


@lru_cache(maxsize=256)
def _index_table(a: float, b: float, discount: float) -> np.ndarray:
    depth = lookahead(discount)
    table = np.zeros((len(_COUNTS), len(_COUNTS)))
    _calibrate(table, a + _COUNTS, b + _COUNTS, discount, np.empty((4, depth + 2)))
    return table


@kernel
def _calibrate(table: np.ndarray, a: np.ndarray, b: np.ndarray, discount: float, work: np.ndarray) -> None:
    """Newton's method for the sure reward at which playing on gains nothing, from a neighbour's answer."""
    for row in range(len(a)):
        for column in range(len(b)):
            mean, variance = _moments(a[row], b[column])
            bonus = table[row - 1, column] if row else table[row, max(column - 1, 0)]
            for _ in range(20):
                index = min(mean + variance * bonus, 1.0)
                step = _gain_per_round(a[row], b[column], index, discount, work)
                bonus = max(index + step - mean, 0.0) / variance if variance > 0 else 0.0
                if abs(step) <= 1e-3 * variance * bonus + 1e-14:
                    break
            table[row, column] = bonus


@numba.njit(error_model="numpy")
def _gain_per_round(a: float, b: float, sure: float, discount: float, work: np.ndarray) -> float:
    """Pull once, then stop at the best time: the discounted gain over `sure`, per discounted round.

    Learning is followed only while the wins stay within `band` of a mean of `sure`. Further off, as at
    the end of the lookahead, the choice is taken as final.
    """
    depth = work.shape[1] - 2
    band = 3 + int(math.sqrt(depth))
    gains = work[0]
    rounds = work[1]
    later_gains = work[2]
    later_rounds = work[3]
    for pulls in range(depth, -1, -1):
        gains, rounds, later_gains, later_rounds = later_gains, later_rounds, gains, rounds
        scale = 1 / (a + b + pulls)
        level = int(sure * (a + b + pulls) - a)
        low = min(max(level - band, 0), pulls)
        high = max(min(level + band, pulls), 0)
        if pulls == depth:
            for wins in range(max(low - 1, 0), high + 2):
                gains[wins], rounds[wins] = _final((a + wins) * scale - sure, discount)
            continue
        for wins in range(np.uint64(low), np.uint64(high + 1)):  # unsigned, so that the loop vectorises
            mean = (a + wins) * scale
            won = wins + np.uint64(1)
            gain = mean - sure + discount * (mean * later_gains[won] + (1 - mean) * later_gains[wins])
            length = 1 + discount * (mean * later_rounds[won] + (1 - mean) * later_rounds[wins])
            plays = (gain > 0) | (pulls == 0)
            gains[wins] = gain if plays else 0.0
            rounds[wins] = length if plays else 0.0
        gains[high + 1], rounds[high + 1] = _final((a + high + 1) * scale - sure, discount)
        if low:
            gains[low - 1] = rounds[low - 1] = 0.0
    return gains[0] / rounds[0]


@numba.njit(error_model="numpy")
def _final(excess: float, discount: float) -> tuple[float, float]:
    rounds = 1 / (1 - discount) if excess > 0 else 0.0
    return excess * rounds, rounds
