"""Lotteries, and the mathematics of utility that agents judge them by."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np


@dataclass(frozen=True, eq=False)
class Lottery:
    """Distinct outcomes in rising order, each with a positive probability."""

    outcomes: np.ndarray
    probabilities: np.ndarray

    @classmethod
    def of(cls, pairs: np.ndarray) -> "Lottery":
        """From rows of (outcome, probability), in any order and with repeats."""
        outcomes, probabilities = pairs[pairs[:, 1] > 0].T
        distinct, position = np.unique(outcomes, return_inverse=True)
        return cls(distinct, np.bincount(position, probabilities) if len(distinct) > 1 else np.ones(1))

    @cached_property
    def mean(self) -> float:
        return float(self.probabilities @ self.outcomes)

    @cached_property
    def expected_loss(self) -> float:
        """E[max(−X, 0)]: how much can cancel in a sum over the outcomes, which sets its rounding."""
        return float(self.probabilities @ np.maximum(-self.outcomes, 0))

    @cached_property
    def below(self) -> np.ndarray:
        """The probability of the lowest 0, 1, …, n outcomes."""
        return np.concatenate([[0], self.probabilities.cumsum()])

    @cached_property
    def above(self) -> np.ndarray:
        """1 − `below`, summed from the top so that a tiny chance of a prize is not rounded away."""
        return np.concatenate([self.probabilities[::-1].cumsum()[::-1], [0]])

    def count_up_to(self, amounts: np.ndarray) -> np.ndarray:
        """The index into `below` and `above` that gives P(X ≤ amount) and P(X > amount)."""
        return np.searchsorted(self.outcomes, amounts, side="right")


def weighting(chance: np.ndarray, complement: np.ndarray, curvature: float) -> np.ndarray:
    """Tversky and Kahneman's w. It is so steep near 1 that 1 − p must be passed, not computed."""
    raised = chance**curvature
    return raised / (raised + complement**curvature) ** (1 / curvature)


def _anchor(values: np.ndarray, aversion: float) -> float:
    """The value to measure from, so that no exponential overflows."""
    return values.min() if aversion > 0 else values.max()


def exponential_utility(values: np.ndarray, aversion: float) -> np.ndarray:
    return -np.expm1(-aversion * (values - _anchor(values, aversion))) / aversion if aversion else values


def exponential_mean(values: np.ndarray, probabilities: np.ndarray, aversion: float) -> float:
    """−ln E[exp(−a X)] / a, to full precision for a near 0 and for a huge."""
    if aversion == 0:
        return float(probabilities @ values)
    anchor = _anchor(values, aversion)
    exponents = -aversion * (values - anchor)
    shortfall = probabilities @ np.expm1(exponents)
    log_mean = np.log1p(shortfall) if shortfall > -0.5 else np.log(probabilities @ np.exp(exponents))
    return float(anchor - log_mean / aversion)
