"""Stochastic dominance: comparisons on which whole classes of agents agree."""

from collections.abc import Sequence

import numpy as np

from decision_studies.core.ties import ROUNDING
from decision_studies.core.utility import Lottery

SLACK = 1 + 1e-11  # for the rounding of long cumulative sums


def dominance(lotteries: Sequence[Lottery]) -> tuple[np.ndarray, np.ndarray]:
    """Whether lottery i strictly dominates lottery j, to first order and to second.

    First order: Fᵢ ≤ Fⱼ everywhere, which can first fail only at an outcome of i. Second order: ∫Fᵢ ≤ ∫Fⱼ
    everywhere, which can fail only at an outcome of j or in the limit, where it compares the means. So each
    lottery is evaluated once at all outcomes, and no pair needs a grid of its own.
    """
    amounts = np.concatenate([lottery.outcomes for lottery in lotteries])
    starts = np.cumsum([0, *(len(lottery.outcomes) for lottery in lotteries[:-1])])
    below, above, area, _ = np.hstack([_curves(lottery, lottery.outcomes) for lottery in lotteries])
    first, second = np.empty((2, len(lotteries), len(lotteries)), bool)
    for index, lottery in enumerate(lotteries):
        its_below, its_above, its_area, rounding = _curves(lottery, amounts)
        no_worse = (below <= its_below * SLACK) & (above * SLACK >= its_above)
        first[:, index] = np.logical_and.reduceat(no_worse, starts)
        second[index] = np.logical_and.reduceat(its_area <= area * SLACK + rounding, starts)
    means = np.array([lottery.mean for lottery in lotteries])
    sizes = abs(means) + [lottery.expected_loss for lottery in lotteries]
    second &= means[:, None] >= means - ROUNDING * np.maximum(sizes[:, None], sizes)
    strictly_first = first & ~first.T
    return strictly_first, (second & ~second.T) | strictly_first


def _curves(lottery: Lottery, amounts: np.ndarray) -> np.ndarray:
    """F, 1 − F, the integral of F, and how far rounded outcomes can move that integral."""
    count = lottery.count_up_to(amounts)
    last = np.maximum(count - 1, 0)
    areas = np.concatenate([[0], (np.diff(lottery.outcomes) * lottery.below[1:-1]).cumsum()])
    below = lottery.below[count]
    area = areas[last] + below * (amounts - lottery.outcomes[last])
    return np.array([below, lottery.above[count], area, ROUNDING * below * abs(amounts)])


def shortfall(lottery: Lottery, amounts: np.ndarray) -> np.ndarray:
    """E[max(amount − X, 0)], which is the integral of F up to each amount."""
    return _curves(lottery, amounts)[2]
