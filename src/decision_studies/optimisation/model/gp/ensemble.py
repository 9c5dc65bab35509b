"""Predictions that carry the doubt about the noise, the lengthscales and the kernel.

With few results, the likeliest hyperparameters take noise for signal. So they are drawn from their posterior
by Metropolis's method, one at a time, and predictions are averaged over the draws.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import special

from decision_studies.core.statistics import LEVEL
from decision_studies.optimisation.model.gp.fit import Learner, Model, typical_lengthscales
from decision_studies.optimisation.model.gp.posterior import Hyperparameters, Posterior
from decision_studies.optimisation.model.gp.scaling import Scaling

# The parameters, in order. The kernel is the squared exponential where its parameter is positive. The others
# are logarithms: of standard deviations, of a factor on all the lengthscales, and of one on each.
KERNEL, SIGNAL, NOISE, GRAIN, SHARED, OWN = range(6)
CENTRES = [0.0, np.log(0.8), np.log(0.36), np.log(0.1), np.log(1.8), 0.0]
SPREADS = [1.0, 1.5, 1.4, 1.5, 0.8, 0.8]
LEAST_SD = 1e-5  # as a share of the signal's
SWEEPS = 240
MOST_STEPS = 3000
MOST_WORK = 2.5e9  # steps times the cube of the designs. With so many, the doubt is slight
PREDICTORS = 40
CHUNK = 2048
LEAST_GAIN = 2.0  # in the log probability of the results left out, for the inputs to have an effect


class Designs(NamedTuple):
    """The distinct points of some results, whatever their order."""

    points: np.ndarray
    means: np.ndarray
    counts: np.ndarray
    scatter: float
    """The sum of squares of the results about their designs' means."""
    of_result: np.ndarray


def designs_of(points: np.ndarray, values: np.ndarray) -> Designs:
    distinct, index, counts = np.unique(points, axis=0, return_inverse=True, return_counts=True)
    order = np.lexsort([values, index])
    means = np.add.reduceat(values[order], counts.cumsum() - counts) / counts
    return Designs(distinct, means, counts, float(((values - means[index])[order] ** 2).sum()), index)


class Estimate(NamedTuple):
    mean: np.ndarray
    sd: np.ndarray


class Ensemble:
    """A result is a smooth function, plus a grain that belongs to its design, plus noise.

    Only replicates or a known `noise_sd` can tell the last two apart, so otherwise there is no grain.
    """

    def __init__(
        self,
        points: np.ndarray,
        values: np.ndarray,
        levels: np.ndarray,
        rng: np.random.Generator,
        noise_sd: float | None = None,
    ) -> None:
        self._levels = levels
        self.scaling = Scaling(np.sort(values), compressed=False)
        self.designs = designs_of(points, self.scaling.apply(values))
        self._known = None if noise_sd is None else noise_sd / self.scaling.unit
        self._replicates = len(values) - len(self.designs.means)
        self._has_grain = bool(self._replicates) or noise_sd is not None
        self._centres, self._spreads = (
            np.append(x, [x[OWN]] * (len(levels) - 1)) for x in (CENTRES, SPREADS)
        )
        self.draws = self._metropolis(rng)

    def _variances(self, draw: np.ndarray) -> tuple[float, float, float]:
        """Of the signal, the grain and the noise."""
        signal, noise, grain = np.exp(2 * draw[[SIGNAL, NOISE, GRAIN]])
        noise = noise if self._known is None else self._known**2
        return signal, grain * self._has_grain, max(noise, LEAST_SD**2 * signal)

    def _posterior(self, draw: np.ndarray) -> Posterior:
        signal, grain, noise = self._variances(draw)
        lengthscales = typical_lengthscales(self._levels) * np.exp(draw[SHARED] + draw[OWN:])
        nuggets = (grain + noise / self.designs.counts) / signal
        hyperparameters = Hyperparameters(bool(draw[KERNEL] > 0), lengthscales, nuggets, signal)
        return Posterior(hyperparameters, self.designs.points, self.designs.means)

    def _log_density(self, draw: np.ndarray) -> float:
        noise = self._variances(draw)[2]
        within = self._replicates * np.log(noise) + self.designs.scatter / noise
        prior = (((draw - self._centres) / self._spreads) ** 2).sum()
        return self._posterior(draw).log_likelihood - (within + prior) / 2

    def _likeliest(self) -> np.ndarray:
        """Roughly, as a search would fit it."""
        fitted, scaling = Learner(self._levels, noisy=True).fit(self.designs.points, self.designs.means)
        logs = np.log(fitted.hyperparameters.lengthscales / typical_lengthscales(self._levels))
        sds = scaling.unit * np.array([np.sqrt(fitted.variance), fitted.noise_sd, fitted.noise_sd])
        if self._replicates:
            sds[1] = np.sqrt(self.designs.scatter / self._replicates)
        kernel = 0.5 if fitted.hyperparameters.smooth else -0.5
        return np.array([kernel, *np.log(np.maximum(sds, LEAST_SD)), logs.mean(), *logs - logs.mean()])

    def _metropolis(self, rng: np.random.Generator) -> np.ndarray:
        """A draw for each sweep but the first quarter, in which the step sizes adapt."""
        draw = max([self._centres, self._likeliest()], key=self._log_density)
        density = self._log_density(draw)
        steps = min(MOST_STEPS, MOST_WORK / len(self.designs.means) ** 3)
        sweeps = min(SWEEPS, int(steps / len(draw)))
        sizes = 2 * self._spreads / np.sqrt(1 + len(self.designs.means) / 10)
        draws = [draw]
        for sweep in range(sweeps):
            for k in range(len(draw)):
                proposal = draw.copy()
                proposal[k] += sizes[k] * rng.standard_normal()
                proposed = self._log_density(proposal)
                is_accepted = proposed - density > -rng.exponential()
                if is_accepted:
                    draw = proposal
                    density = proposed
                if sweep < sweeps / 4:
                    sizes[k] *= 1.2 if is_accepted else 0.88
            draws.append(draw)
        return np.array(draws[sweeps // 4 :])

    @cached_property
    def model(self) -> Model:
        """One process to search with, at the median of each hyperparameter."""
        return Model(self._posterior(np.median(self.draws, axis=0)), self.scaling)

    @property
    def noise_sds(self) -> np.ndarray:
        """Of one measurement, in the output's units: the median, and a 95% interval."""
        variances = [self._variances(draw)[2] for draw in self.draws]
        ends = np.quantile(variances, [0.5, LEVEL / 2, 1 - LEVEL / 2])
        if not (self._has_grain or self.has_effect):
            # All the results' variance, which is 1, may then be noise.
            count = len(self.designs.means)
            ends[2] = max(ends[2], count / special.chdtri(count - 1, 1 - LEVEL / 2))
        return self.scaling.unit * np.sqrt(ends)

    def predict(self, points: np.ndarray) -> Estimate:
        """One new measurement at each point."""
        draws = self.draws[:: -(-len(self.draws) // PREDICTORS)]
        moments = np.zeros((2, len(points)))
        for draw in draws:
            posterior = self._posterior(draw)
            for at in range(0, len(points), CHUNK):
                mean, sd, _ = posterior.predict(points[at : at + CHUNK])
                moments[:, at : at + CHUNK] += mean, mean**2 + sd**2 + sum(self._variances(draw)[1:])
        return _estimate(*moments / len(draws))

    @cached_property
    def _left_out(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """By draw and design: the mean and variance of its mean result given the others, the noise variance
        in that mean, and its log density."""
        means, sds = np.array([self._posterior(draw).left_out() for draw in self.draws]).transpose(1, 0, 2)
        noises = np.array([self._variances(draw)[2] for draw in self.draws])[:, None] / self.designs.counts
        return means, sds**2, noises, -np.log(sds) - ((self.designs.means - means) / sds) ** 2 / 2

    @cached_property
    def _weights(self) -> np.ndarray:
        """Undo each design's part in choosing the hyperparameters (Gelfand, Dey and Chang 1992)."""
        densities = self._left_out[3]
        weights = np.exp(densities.min(0) - densities)
        return weights / weights.sum(0)

    def left_out(self) -> Estimate:
        """One measurement of each design, from the other designs alone."""
        means, variances, noises, _ = self._left_out
        variances = variances + noises * (self.designs.counts - 1)
        return _estimate((self._weights * means).sum(0), (self._weights * (means**2 + variances)).sum(0))

    def true_means(self) -> Estimate:
        """Of each design, from all the results."""
        means, variances, noises, _ = self._left_out
        shrinkage = np.minimum(noises / variances, 1)
        shrunk = self.designs.means - shrinkage * (self.designs.means - means)
        return _estimate(shrunk.mean(0), (shrunk**2 + noises * (1 - shrinkage)).mean(0))

    @property
    def has_effect(self) -> bool:
        """Whether the inputs predict a result left out clearly better than the others' average does."""
        means = self.designs.means
        if len(means) < 3:
            return False
        count = len(means)
        misses = (means - means.mean()) * count / (count - 1)
        errors = means - self.left_out().mean
        return bool(count / 2 * np.log((misses**2).sum() / (errors**2).sum()) > LEAST_GAIN)


def _estimate(mean: np.ndarray, mean_square: np.ndarray) -> Estimate:
    return Estimate(mean, np.sqrt(np.maximum(mean_square - mean**2, 0)))
