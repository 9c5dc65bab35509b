"""The Dirichlet-categorical model, which gives each level of the scale its own probability."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from scipy import special

from decision_studies.core.utility import Lottery
from decision_studies.ratings.model.sample import Sample

_STEEPEST = 60  # a tilt that leaves all the weight at one end


class Draws(NamedTuple):
    """What posterior draws say of each option's mean rating μ."""

    p_best: np.ndarray
    low: np.ndarray
    high: np.ndarray
    draws: int


@dataclass(frozen=True)
class CategoricalPosterior:
    """Its methods describe the next rating."""

    levels: np.ndarray
    weights: np.ndarray
    """The Dirichlet parameters: a row for each option and a column for each level."""

    @classmethod
    def after(cls, sample: Sample, prior: dict[str, float], levels: np.ndarray) -> Self:
        return cls(
            levels, prior["concentration"] * len(levels) * _tilted(levels, prior["m"]) + sample.counts(levels)
        )

    @cached_property
    def total(self) -> np.ndarray:
        return self.weights.sum(axis=1)

    @cached_property
    def probabilities(self) -> np.ndarray:
        return self.weights / self.total[:, None]

    def moment(self, order: int) -> np.ndarray:
        """About the mean."""
        gaps = self.levels - self.mean()[:, None]
        return np.einsum(",".join(["ij"] * (order + 1)) + "->i", self.probabilities, *[gaps] * order)

    def mean(self) -> np.ndarray:
        return self.probabilities @ self.levels

    def above(self, x: float) -> np.ndarray:
        return self.probabilities[:, self.levels > x].sum(axis=1)

    def quantile(self, level: float) -> np.ndarray:
        return self.levels[(self.probabilities.cumsum(axis=1) >= level - 1e-12).argmax(axis=1)]

    def beyond(self, x: np.ndarray) -> np.ndarray:
        """How far it is expected to pass each option's x, on the side away from its mean."""
        gaps = (self.levels - x[:, None]) * np.where(x < self.mean(), -1, 1)[:, None]
        return (self.probabilities * np.maximum(gaps, 0)).sum(axis=1)

    def lottery(self, option: int) -> Lottery:
        is_possible = self.probabilities[option] > 0
        return Lottery(self.levels[is_possible], self.probabilities[option, is_possible])

    def draw_means(self, draws: int, rng: np.random.Generator) -> Draws:
        options = len(self.weights)
        top = np.full(draws, -np.inf)
        winner = np.zeros(draws, dtype=int)
        bounds = np.empty((options, 2))
        # In an order set by the ratings, so that rearranging a file changes nothing.
        for option in np.lexsort(self.weights.T):
            means = rng.dirichlet(self.weights[option], draws) @ self.levels
            bounds[option] = np.quantile(means, [0.025, 0.975])
            winner[means > top] = option
            top = np.maximum(top, means)
        # Options with the same ratings have the same chance, so they share their wins.
        _, twins, alike = np.unique(self.weights, axis=0, return_inverse=True, return_counts=True)
        p_best = (np.bincount(twins[winner], minlength=len(alike)) / alike)[twins] / draws
        return Draws(p_best, bounds[:, 0], bounds[:, 1], draws)


def _tilted(levels: np.ndarray, mean: float) -> np.ndarray:
    """The most even law on the levels that has this mean."""
    centred = levels - levels.mean()

    def excess(tilt: float) -> float:
        return special.softmax(tilt * centred) @ centred - (mean - levels.mean())

    if mean == levels.mean():
        return np.full(len(levels), 1 / len(levels))
    from scipy.optimize import brentq  # slow to import

    steepest = np.sign(mean - levels.mean()) * _STEEPEST
    reachable = excess(steepest) * steepest > 0
    return special.softmax((brentq(excess, 0, steepest) if reachable else steepest) * centred)
