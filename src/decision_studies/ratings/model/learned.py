"""A Dirichlet prior for each option, learned from the others.

The prior has shares q, one for each level, and counts as w ratings. Given w, q is pooled from the other
options, and the doubt about q lowers the weight. The doubt about w is integrated over a grid.
"""

from typing import NamedTuple

import numpy as np
from scipy import special

from decision_studies.ratings.model.categorical import CategoricalPosterior

WEIGHTS = np.geomspace(0.02, 5000, 64)
USUAL_WEIGHT = 3  # before any rating, w is log-normal about this
WEIGHT_SPREAD = 1.5
EVEN_RATINGS = 3  # spread over the levels, so that none is impossible
_MOST_CELLS = 50_000  # that the likelihood of the shares is taken from
_NEGLIGIBLE = 1e-5


class Learned(NamedTuple):
    posterior: CategoricalPosterior
    weights: np.ndarray
    """How many ratings each option's prior counts as in its mean."""
    mean: float
    """Of an option with no ratings."""
    weight_law: np.ndarray
    """The posterior probability of each of `WEIGHTS`."""

    def weight_at(self, levels: list[float]) -> np.ndarray:
        """Quantiles of w."""
        edges = np.log(WEIGHTS[0]) + np.log(WEIGHTS[1] / WEIGHTS[0]) * (np.arange(len(WEIGHTS) + 1) - 0.5)
        return np.exp(np.interp(levels, np.r_[0, self.weight_law.cumsum()], edges))


def learn(counts: np.ndarray, levels: np.ndarray) -> Learned:
    """`counts` has a row for each option and a column for each level."""
    distinct, twin, alike = _distinct_rows(counts)
    n = distinct.sum(axis=1)
    weight_law = _weight_law(distinct, alike, levels)
    shares = np.zeros(distinct.shape)
    own_part, variance, means, squares = np.zeros((4, len(n)))
    origin = distinct @ levels / np.maximum(n, 1)  # measured from here, a tiny variance is not rounded away
    mean = 0.0
    for weight, chance in zip(WEIGHTS[weight_law > 0], weight_law[weight_law > 0], strict=True):
        prior, pooled = _priors(distinct, alike, weight)
        given = CategoricalPosterior(levels, prior + distinct)
        shares += chance * given.probabilities
        own_part += chance / given.total
        variance += chance * _spread(given, alike) / (given.total + 1)
        means += chance * (shift := given.mean() - origin)
        squares += chance * shift**2
        mean += chance * pooled @ levels
    variance += np.maximum(squares - means**2, 0)
    # The one Dirichlet law that gives the next rating the same shares, and μ the same variance.
    total = CategoricalPosterior(levels, shares).moment(2) / variance - 1
    posterior = CategoricalPosterior(levels, (shares * total[:, None])[twin])
    return Learned(posterior, np.maximum(1 / own_part - n, WEIGHTS[0])[twin], mean, weight_law)


def _spread(given: CategoricalPosterior, alike: np.ndarray) -> np.ndarray:
    """The variance of the next rating. A few ratings that agree by luck do not make it tiny."""
    own = given.moment(2)
    shortfall = np.average(own, weights=alike) - own
    return own + np.clip(shortfall * EVEN_RATINGS / (given.total + EVEN_RATINGS), 0, own * given.total / 2)


def _distinct_rows(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """In an order of their own, so that rearranging a file changes nothing."""
    rows = np.ascontiguousarray(counts).view(f"V{counts[0].nbytes}")[:, 0]  # ten times as fast as by axis
    _, first, twin, alike = np.unique(rows, return_index=True, return_inverse=True, return_counts=True)
    return counts[first], twin, alike


def _priors(counts: np.ndarray, alike: np.ndarray, weight: float) -> tuple[np.ndarray, np.ndarray]:
    """Each option's Dirichlet parameters, from the others alone; and the shares that all pool to."""
    # However many ratings an option has, they say as much about q as w + 1 independent ones would.
    evidence = counts * ((weight + 1) / (counts.sum(axis=1, keepdims=True) + weight))
    even = EVEN_RATINGS / counts.shape[1]
    pooled = alike @ evidence
    others = np.maximum(pooled - evidence, 0) + even
    known = others.sum(axis=1, keepdims=True)
    return others * (weight / (known + weight + 1)), (pooled + even) / (pooled + even).sum()


def _weight_law(counts: np.ndarray, alike: np.ndarray, levels: np.ndarray) -> np.ndarray:
    """Ordered ratings can differ more in their means than their shares imply.

    So at even odds w is what the shares say, or else lower, and the means decide which.
    """
    before = -0.5 * (np.log(WEIGHTS / USUAL_WEIGHT) / WEIGHT_SPREAD) ** 2
    by_shares = special.softmax(before + _fit_of_shares(counts, alike))
    lower = np.exp(before) * np.cumsum((by_shares / np.exp(before).cumsum())[::-1])[::-1]
    law = special.softmax(np.log(by_shares + lower + 1e-300) + _fit_of_means(counts, alike, levels))
    law[law < _NEGLIGIBLE] = 0
    return law / law.sum()


def _fit_of_shares(counts: np.ndarray, alike: np.ndarray) -> np.ndarray:
    """At each weight, the Dirichlet-multinomial log likelihood of each option under its own prior."""
    every = -(-counts.size // _MOST_CELLS)
    counts = counts[::every]
    alike = alike[::every]
    n = counts.sum(axis=1)
    rated = n > 0
    option, level = np.nonzero(counts)
    fits = []
    for weight in WEIGHTS:
        prior, _ = _priors(counts, alike, weight)
        fits.append(
            alike[rated] @ special.betaln(prior[rated].sum(axis=1), n[rated])
            - alike[option] @ special.betaln(prior[option, level], counts[option, level])
        )
    # Leaving each option out in turn uses K comparisons where there are only K − 1.
    return np.array(fits) * (1 - 1 / max(alike[rated].sum(), 1))


def _fit_of_means(counts: np.ndarray, alike: np.ndarray, levels: np.ndarray) -> np.ndarray:
    """The restricted log likelihood of a one-way random-effects model, in which w = σ² / τ²."""
    rated = counts.sum(axis=1) > 0
    if not rated.any():
        return np.zeros(len(WEIGHTS))
    own = CategoricalPosterior(levels, counts[rated])
    alike = alike[rated]
    n = own.total
    averages = own.mean()
    within = alike @ (n * own.moment(2)) + EVEN_RATINGS * levels.var() / 4
    precisions = 1 / (1 / n + 1 / WEIGHTS[:, None])
    centres = precisions @ (alike * averages) / (precisions @ alike)
    between = (precisions * (averages - centres[:, None]) ** 2) @ alike
    freedom = alike @ n - 1 + EVEN_RATINGS
    return (
        np.log(precisions) @ alike - np.log(precisions @ alike) - freedom * np.log1p(between / within)
    ) / 2
