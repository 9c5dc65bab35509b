"""The law of an option's mean rating μ under a Dirichlet posterior, without draws.

It has no closed form past two levels. A beta law that ends at the top of the scale, and has the same first
three moments, stands for it.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import special

from decision_studies.ratings.model.categorical import CategoricalPosterior

_NEGLIGIBLE = 1e-9
_EVALUATIONS = 2e6  # roughly, of a beta law, for the probabilities of being best


@dataclass(frozen=True)
class MeanLaw:
    """μ = top − span · Beta(a, b), for each distinct option."""

    top: float
    span: np.ndarray
    a: np.ndarray
    b: np.ndarray
    twin: np.ndarray
    """For each option, its place among the distinct ones."""

    @classmethod
    def of(cls, posterior: CategoricalPosterior) -> Self:
        levels = posterior.levels
        above = posterior.probabilities @ (levels[-1] - levels)
        room = posterior.probabilities @ (levels - levels[0])
        variance = posterior.moment(2) / (posterior.total + 1)
        third = -2 * posterior.moment(3) / ((posterior.total + 1) * (posterior.total + 2))
        reach = variance * (2 * variance * above + third)
        below = reach / np.maximum(2 * variance**2 - third * above, reach / room)
        size = above * below / variance - 1
        span = above + below
        a = size * above / span
        b = size * below / span
        _, first, twin = np.unique(a + 1j * b, return_index=True, return_inverse=True)
        return cls(levels[-1], span[first], a[first], b[first], twin)

    def quantile(self, level: float) -> np.ndarray:
        size = self.a + self.b
        is_normal = np.minimum(self.a, self.b) > 1e6  # where the inverse grows slow, and the skew is nothing
        shares = (self.a - special.ndtri(level) * np.sqrt(self.a * self.b / (size + 1))) / size
        shares[~is_normal] = special.betaincinv(self.a[~is_normal], self.b[~is_normal], 1 - level)
        return (self.top - self.span * shares)[self.twin]

    def probability_best(self) -> np.ndarray:
        """The chance that the highest μ lies in a short stretch is shared out by the options' hazards there.

        Stretches are in the logarithm of the distance from the top, where a law can be very narrow.
        """
        alike = np.bincount(self.twin)
        shares = np.zeros(len(alike))
        everyone = np.arange(len(alike))
        largest_share = np.clip(len(alike) / _EVALUATIONS, 0.004, 0.04)
        waiting = [(-700.0, np.log(self.span.max()), everyone, 0.0 * everyone, 700.0 + 0 * everyone)]
        while waiting:
            near, far, rivals, start, end = waiting.pop()
            before = np.exp(-alike[rivals] @ start)
            after = np.exp(-alike[rivals] @ end)
            if (chance := before - after) < _NEGLIGIBLE:
                continue
            if far - near < 1e-13 or (chance < largest_share and (after > before / 2 or chance < 1e-6)):
                shares[rivals] += chance * (end - start) / (alike[rivals] @ (end - start))
                continue
            matter = end > _NEGLIGIBLE / len(self.twin)
            rivals = rivals[matter]
            start = start[matter]
            end = end[matter]
            middle = (near + far) / 2
            there = np.clip(self._hazard(rivals, np.exp(middle)), start, end)
            waiting += [(near, middle, rivals, start, there), (middle, far, rivals, there, end)]
        return (shares / (alike @ shares))[self.twin]

    def _hazard(self, options: np.ndarray, distance: float) -> np.ndarray:
        """−ln P(μ < top − distance)"""
        above = special.betainc(
            self.a[options], self.b[options], np.minimum(distance / self.span[options], 1)
        )
        return -np.log1p(-np.minimum(above, 1 - 1e-16))
