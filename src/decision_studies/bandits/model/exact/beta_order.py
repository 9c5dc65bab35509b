"""g = P(θ₀ > θ₁) for independent θ₀ ~ Beta(a₀, b₀) and θ₁ ~ Beta(a₁, b₁), with any positive parameters.

With h = B(a₀ + a₁, b₀ + b₁)/(B(a₀, b₀) B(a₁, b₁)), adding 1 to a₀, b₀, a₁ or b₁ adds h/a₀, −h/b₀, −h/a₁ or
h/b₁ to g (Cook 2005). So one integral is needed, and the rest is sums.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

_SIGNS = np.array([[1, -1], [-1, 1]])


def overlap(a_0: ArrayLike, b_0: ArrayLike, a_1: ArrayLike, b_1: ArrayLike) -> np.ndarray:
    """h."""
    pooled = special.betaln(np.add(a_0, a_1), np.add(b_0, b_1))
    return np.exp(pooled - special.betaln(a_0, b_0) - special.betaln(a_1, b_1))


def chance_first_is_higher(priors: np.ndarray) -> float:
    """g, for the rows (a₀, b₀) and (a₁, b₁)."""
    raised = priors.copy()
    change = 0.0
    for place in np.ndindex(2, 2):
        while raised[place] < 4:  # small parameters put spikes at 0 and 1, which quadrature would miss
            change += _SIGNS[place] * float(overlap(*raised.ravel())) / raised[place]
            raised[place] += 1
    return _integral(raised) - change


def _integral(priors: np.ndarray) -> float:
    """The trapezoid rule over the normal scores of the narrower law, in which the integrand is smooth."""
    (a_0, b_0), (a_1, b_1) = priors
    if 1 / a_0 + 1 / b_0 > 1 / a_1 + 1 / b_1:
        return 1 - _integral(priors[::-1])
    if a_0 > b_0:  # floats are denser near 0 than near 1
        return 1 - _integral(priors[:, ::-1])
    scores = np.linspace(-8, 8, 161)
    quantiles = special.betaincinv(a_0, b_0, special.ndtr(scores))
    return float(np.average(special.betainc(a_1, b_1, quantiles), weights=np.exp(-(scores**2) / 2)))


def along_paths(priors: np.ndarray, wins_0: np.ndarray, wins_1: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """g and h at [n₀, n₁], where arm k has had wins_k[n_k] wins in n_k pulls, and gains 0 or 1 a pull."""
    a_0, b_0, rates_0 = _path(priors[0], wins_0)
    a_1, b_1, rates_1 = _path(priors[1], wins_1)
    h = overlap(a_0[:, None], b_0[:, None], a_1, b_1)
    steps = np.empty_like(h)
    steps[:, 0] = np.cumsum(np.append(chance_first_is_higher(priors), h[:-1, 0] * rates_0))
    steps[:, 1:] = -h[:, :-1] * rates_1
    return steps.cumsum(axis=1), h


def _path(prior: np.ndarray, wins: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """a and b after each pull, and what the next pull adds to this arm's chance, in units of h."""
    a = prior[0] + wins
    b = prior[1] + (np.arange(len(wins)) - wins)
    return a, b, np.where(np.diff(wins), 1 / a[:-1], -1 / b[:-1])
