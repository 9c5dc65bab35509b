"""The probability that each of several independent t variables is the highest, and the short list."""

import numpy as np

from decision_studies.ratings.model.normal import StudentT

LIKELY = 0.9  # that the short list holds the best
NEGLIGIBLE = 1e-13
PANEL_TOLERANCE = 1e-11
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(12)


def probability_best(laws: StudentT) -> np.ndarray:
    """∫ fᵢ G / Fᵢ dx with G = ∏ Fⱼ, for all i at once, by adaptive Gauss-Legendre quadrature.

    The integrands sum to the derivative of G, which gives each panel's true error, so even a very
    narrow law cannot hide between nodes. The cost is linear in the number of options.
    """
    leader = laws.location.argmax()
    centred = StudentT(laws.freedom, laws.location - laws.location[leader], laws.scale)
    unit = laws.scale[leader]

    # x = unit · sinh(u) reaches far into heavy tails in few steps.
    distances = 1.5 ** np.arange(15)
    ends = np.concatenate([-distances[::-1], [0], distances])
    highest_below = centred.below(unit * np.sinh(ends)[:, None]).prod(axis=1)
    first = max(int(np.searchsorted(highest_below, NEGLIGIBLE)) - 1, 0)
    contenders = np.flatnonzero(centred.above(unit * np.sinh(ends[first])) > NEGLIGIBLE / len(laws.location))
    rivals = centred.among(contenders)

    def highest_is_below(u: float) -> float:
        return rivals.below(unit * np.sinh(u)).prod()

    shares = np.zeros(len(contenders))
    waiting = [(ends[i], ends[i + 1]) for i in range(first, len(ends) - 1)]
    while waiting:
        low, high = waiting.pop()
        mass = highest_is_below(high) - highest_is_below(low)
        if mass < NEGLIGIBLE:
            continue
        u = ((high + low) / 2 + (high - low) / 2 * _NODES)[:, None]
        below = np.maximum(rivals.below(unit * np.sinh(u)), 1e-300)
        weights = (high - low) / 2 * _WEIGHTS[:, None] * unit * np.cosh(u) * below.prod(axis=1, keepdims=True)
        part = (weights * rivals.density(unit * np.sinh(u)) / below).sum(axis=0)
        if abs(part.sum() - mass) < PANEL_TOLERANCE or high - low < 1e-12:
            shares += part
        else:
            waiting += [(low, (low + high) / 2), ((low + high) / 2, high)]

    # Only a prior with α near 0 leaves mass beyond 1e126 scales; it goes to those who can be there.
    far = rivals.above(unit * np.sinh(ends[-1]))
    if far.sum() > NEGLIGIBLE:
        shares += (1 - shares.sum()) * far / far.sum()
    probabilities = np.zeros(len(laws.location))
    probabilities[contenders] = shares / shares.sum()
    return probabilities


def short_list(p_best: np.ndarray) -> np.ndarray:
    """The fewest options that very likely hold the best. Equal chances are in or out together."""
    falling = np.sort(p_best)[::-1]
    return p_best >= falling[np.searchsorted(falling.cumsum(), LIKELY)] * (1 - 1e-9)
