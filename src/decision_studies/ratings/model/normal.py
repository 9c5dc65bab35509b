"""The normal model with its conjugate prior, under which the next rating is Student's t."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np
from scipy import special

from decision_studies.core.utility import Lottery
from decision_studies.ratings.model.sample import Sample

# The trapezoid rule in normal scores, which reaches far into the tails.
_SCORES = np.linspace(-7, 7, 561)
_SCORE_WEIGHTS = special.softmax(-(_SCORES**2) / 2)


@lru_cache(maxsize=1000)
def _quantiles(freedom: float) -> np.ndarray:
    return -np.sign(_SCORES) * special.stdtrit(freedom, special.ndtr(-abs(_SCORES)))


@dataclass(frozen=True)
class StudentT:
    """One law for each option."""

    freedom: np.ndarray
    location: np.ndarray
    scale: np.ndarray

    def mean(self) -> np.ndarray:
        return self.location

    def above(self, x: np.ndarray | float) -> np.ndarray:
        return special.stdtr(self.freedom, (self.location - x) / self.scale)

    def below(self, x: np.ndarray | float) -> np.ndarray:
        return special.stdtr(self.freedom, (x - self.location) / self.scale)

    def quantile(self, level: float) -> np.ndarray:
        freedoms, which = np.unique(self.freedom, return_inverse=True)  # few, and each is slow
        return self.location + self.scale * special.stdtrit(freedoms, level)[which]

    def density(self, x: np.ndarray) -> np.ndarray:
        z = (x - self.location) / self.scale
        peak = np.exp(-special.betaln(self.freedom / 2, 0.5)) / (np.sqrt(self.freedom) * self.scale)
        return peak * np.exp(-(self.freedom + 1) / 2 * np.log1p(z**2 / self.freedom))

    def beyond(self, x: np.ndarray) -> np.ndarray:
        """How far it is expected to pass each option's x, on the side away from its mean."""
        gap = abs(x - self.location)
        with np.errstate(divide="ignore"):
            spread = (self.freedom * self.scale**2 + gap**2) / np.maximum(self.freedom - 1, 0)
        return np.maximum(spread * self.density(x) - gap * self.above(self.location + gap), 0)

    def lottery(self, option: int, ends: tuple[float, float]) -> Lottery:
        """With what would fall off the scale counted at its ends."""
        outcomes = self.location[option] + self.scale[option] * _quantiles(self.freedom[option])
        return Lottery.of(np.column_stack([np.clip(outcomes, *ends), _SCORE_WEIGHTS]))

    def among(self, options: np.ndarray) -> Self:
        return type(self)(self.freedom[options], self.location[options], self.scale[options])


@dataclass(frozen=True)
class NormalPosterior:
    """σ² ~ InvGamma(α, β) and μ | σ² ~ N(m, κσ²), for each option."""

    m: np.ndarray
    kappa: np.ndarray
    alpha: np.ndarray
    beta: np.ndarray

    @classmethod
    def after(cls, sample: Sample, prior: dict[str, float]) -> Self:
        m = prior["m"]
        kappa = prior["kappa"]
        n = sample.n
        shrink = 1 + kappa * n
        return cls(
            m=(m + kappa * sample.sum) / shrink,
            kappa=kappa / shrink,
            alpha=prior["alpha"] + n / 2,
            beta=prior["beta"] + sample.squares / 2 + n * (sample.average - m) ** 2 / (2 * shrink),
        )

    @property
    def next_rating(self) -> StudentT:
        return StudentT(2 * self.alpha, self.m, np.sqrt(self.beta * (1 + self.kappa) / self.alpha))

    @property
    def mu(self) -> StudentT:
        return StudentT(2 * self.alpha, self.m, np.sqrt(self.beta * self.kappa / self.alpha))
