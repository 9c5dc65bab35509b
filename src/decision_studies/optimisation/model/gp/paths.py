"""Whole functions drawn from a Gaussian process, which can be evaluated and climbed anywhere."""

import numpy as np

from decision_studies.optimisation.model.bfgs import bfgs
from decision_studies.optimisation.model.gp.posterior import Evaluation, Hyperparameters, Posterior

WAVES = 256


class PriorPath:
    """A draw of unit variance, as a sum of random waves (Rahimi and Recht 2007).

    `levels` counts each input's categories, 0 for a number. A category shifts each wave's phase at random.
    """

    def __init__(
        self,
        hyperparameters: Hyperparameters,
        levels: np.ndarray,
        rng: np.random.Generator,
        waves: int = WAVES,
    ) -> None:
        # The squared exponential's spectrum is normal, and Matérn-5/2's is Student's t on 5 degrees.
        stretch = np.ones(waves) if hyperparameters.smooth else np.sqrt(5 / rng.chisquare(5, waves))
        scales = stretch / hyperparameters.lengthscales[:, None]
        self._frequencies = rng.standard_normal(scales.shape) * scales * (levels == 0)[:, None]
        self._shifts = {
            k: rng.standard_normal((levels[k], waves)) * scales[k] / np.sqrt(2) for k in levels.nonzero()[0]
        }
        self._phases = rng.uniform(0, 2 * np.pi, waves)
        self._amplitudes = rng.rayleigh(size=waves) / np.sqrt(waves)

    def __call__(self, points: np.ndarray, rough: bool = False) -> Evaluation:
        """`rough` works in single precision, which is far faster and enough for screening."""
        precision = np.float32 if rough else np.float64
        angles = np.matmul(points, self._frequencies, dtype=precision)
        angles += self._phases.astype(precision)
        for k, shifts in self._shifts.items():
            angles += shifts[points[:, k].astype(int)]
        values = np.matmul(np.cos(angles), self._amplitudes, dtype=precision).astype(float)
        return values, lambda: -(np.sin(angles) * self._amplitudes) @ self._frequencies.T

    def lowest(self, sample: np.ndarray) -> tuple[np.ndarray, float]:
        """The minimiser in the unit cube and the minimum, by descending from the best of a dense sample."""

        def upside_down(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            values, gradient = self(points)
            return -values, -gradient()

        screened = np.concatenate([self(part, rough=True)[0] for part in np.array_split(sample, 32)])
        starts = sample[np.argsort(screened)[: 8 * sample.shape[1] ** 2]]
        lower = np.zeros_like(starts)
        upper = np.ones_like(starts)
        radius = np.full(len(starts), 0.02)
        starts, heights = bfgs(upside_down, starts, lower, upper, radius, 0.05, 15)
        best = np.argsort(-heights)[:4]
        points, heights = bfgs(upside_down, starts[best], lower[best], upper[best], radius[best], 1e-7, 100)
        return points[heights.argmax()], -heights.max()


class PosteriorPath:
    """A prior draw, corrected to agree with the data by Matheron's rule (Wilson et al. 2020)."""

    def __init__(self, posterior: Posterior, levels: np.ndarray, rng: np.random.Generator) -> None:
        self._sd = np.sqrt(posterior.variance)
        self._prior = PriorPath(posterior.hyperparameters, levels, rng)
        drawn = self._prior(posterior.points)[0] + rng.normal(0, np.sqrt(posterior.nuggets))
        self._update = posterior.smoother(posterior.values - self._sd * drawn)

    def __call__(self, points: np.ndarray, rough: bool = False) -> Evaluation:
        prior, prior_gradient = self._prior(points, rough)
        update, update_gradient = self._update(points)
        return self._sd * prior + update, lambda: self._sd * prior_gradient() + update_gradient()
