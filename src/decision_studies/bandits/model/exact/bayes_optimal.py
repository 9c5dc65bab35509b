"""The policy with the most expected wins on two Bernoulli arms with Beta priors, by backward induction.

There are T⁴/24 states. With the other counts fixed, more of the second arm's pulls being wins can only
favour it (Berry 1972), so the policy is kept as T³/6 pairs of thresholds on those wins.
"""

from functools import lru_cache
from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import ArrayLike

from decision_studies.core.compiled import kernel

LONGEST_HORIZON = 400
_TIE = 1e-13  # values this close, relatively, differ by rounding alone


class Solution(NamedTuple):
    expected_wins: float
    """Averaged over the priors."""
    decisions: np.ndarray
    """The second arm's wins from which it ties with the first, and from which it is better."""


def solve(horizon: int, priors: ArrayLike) -> Solution:
    """`priors` holds Beta's a and b for each arm. Time grows as T⁴ and memory as T³."""
    if not 1 <= horizon <= LONGEST_HORIZON:
        raise ValueError(f"the horizon must be from 1 to {LONGEST_HORIZON}, not {horizon}")
    return _solve(int(horizon), *np.asarray(priors, float).ravel().tolist())


def solve_seconds(horizon: int) -> float:
    """A rough CPU time."""
    return 6e-11 * horizon**4


@numba.njit(inline="always")
def preference(decisions: np.ndarray, wins_0: int, losses_0: int, wins_1: int, losses_1: int) -> int:
    """+1 if the first arm is the better one to pull, −1 if the second is, and 0 for a tie."""
    row = decision_row(int(wins_0 + losses_0), int(wins_1 + losses_1)) + int(wins_0)
    return int(wins_1 < decisions[row, 0]) - int(wins_1 >= decisions[row, 1])


@numba.njit
def decision_row(pulls_0: int, pulls_1: int) -> int:
    """Where the thresholds for these pulls start. One row follows for each count of the first arm's wins."""
    played = pulls_0 + pulls_1
    return played * (played + 1) * (played + 2) // 6 + pulls_0 * (pulls_0 + 1) // 2


@lru_cache(maxsize=4)
def _solve(horizon: int, a_0: float, b_0: float, a_1: float, b_1: float) -> Solution:
    pulls_0 = np.arange(horizon + 1)
    starts = np.append(0, np.cumsum((pulls_0 + 1) * (horizon - pulls_0 + 1)))
    values = np.zeros(starts[-1])
    decisions = np.empty((horizon * (horizon + 1) * (horizon + 2) // 6, 2), np.int16)
    _induct(horizon, a_0, b_0, a_1, b_1, starts, values, decisions)
    return Solution(float(values[0]), decisions)


@kernel
def _induct(
    horizon: int,
    a_0: float,
    b_0: float,
    a_1: float,
    b_1: float,
    starts: np.ndarray,
    values: np.ndarray,
    decisions: np.ndarray,
) -> None:
    """`values` has the wins to come, a (wins_0, wins_1) matrix for each pulls_0. Rounds overwrite it."""
    means_1 = np.empty(horizon)
    best = np.empty(horizon)
    for played in range(horizon - 1, -1, -1):
        for pulls_0 in range(played + 1):
            pulls_1 = played - pulls_0
            width = horizon - pulls_0 + 1
            for wins_1 in range(pulls_1 + 1):
                means_1[wins_1] = (a_1 + wins_1) / (a_1 + b_1 + pulls_1)
            for wins_0 in range(pulls_0 + 1):
                mean_0 = (a_0 + wins_0) / (a_0 + b_0 + pulls_0)
                here = values[starts[pulls_0] + wins_0 * width :]
                lost = values[starts[pulls_0 + 1] + wins_0 * (width - 1) :]
                won = lost[width - 1 :]
                better = no_worse = 0
                for j in range(pulls_1 + 1):
                    first = lost[j] + mean_0 * (1 + won[j] - lost[j])
                    second = here[j] + means_1[j] * (1 + here[j + 1] - here[j])
                    best[j] = first if first > second else second
                    better += first - second > _TIE * first
                    no_worse += second - first <= _TIE * first
                for j in range(pulls_1 + 1):
                    here[j] = best[j]
                row = decision_row(pulls_0, pulls_1) + wins_0
                decisions[row, 0] = better
                decisions[row, 1] = no_worse
