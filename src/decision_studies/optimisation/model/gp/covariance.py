"""The two kernels, and the compiled loops over pairs of points.

Numeric inputs lie in [0, 1] and categories are coded 0, 1, 2, …, so capping each squared gap at 1 leaves
the first as they are and makes any two categories one unit apart. With weights w = 1/ℓ², the squared
distance is r² = Σ w·gap². Data come as `columns`, one row per input, so that inner loops vectorise.
"""

import numpy as np

from decision_studies.core.compiled import kernel


def variogram(squares: np.ndarray, smooth: bool) -> tuple[np.ndarray, np.ndarray]:
    """γ = 1 − k at squared distances r², and its slope 2 dγ/dr². Unlike k, γ keeps its digits near r = 0.

    `smooth` is the squared exponential, k = exp(−r²/2). Otherwise it is Matérn-5/2,
    k = (1 + s + s²/3) exp(−s) with s = √5 r.
    """
    if smooth:
        gamma = -np.expm1(-0.5 * squares)
        return gamma, 1 - gamma
    s = np.sqrt(5 * squares)
    drop = np.expm1(-s)
    fall = 1 + drop
    return -drop - (s + 5 / 3 * squares) * fall, 5 / 3 * (1 + s) * fall


@kernel
def squared_distances(points: np.ndarray, columns: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """r², with a row for each point and a column for each datum."""
    squares = np.zeros((len(points), columns.shape[1]))
    for i in range(len(points)):
        for k in range(len(weights)):
            x = points[i, k]
            weight = weights[k]
            for j in range(columns.shape[1]):
                gap = x - columns[k, j]
                squares[i, j] += weight * min(gap * gap, 1.0)
    return squares


@kernel
def lengthscale_gradient(sensitivity: np.ndarray, columns: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Σ sensitivity · w · gap² over all pairs of data, for each input."""
    gradient = np.zeros(len(weights))
    for k in range(len(weights)):
        totals = np.zeros(len(sensitivity))
        for i in range(len(sensitivity)):
            x = columns[k, i]
            for j in range(len(sensitivity)):
                gap = x - columns[k, j]
                totals[j] += sensitivity[i, j] * min(gap * gap, 1.0)
        for total in totals:
            gradient[k] += weights[k] * total
    return gradient


@kernel
def point_gradients(
    sensitivity: np.ndarray, points: np.ndarray, columns: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """Σ sensitivity · w · (datum − point) over the data, for each point."""
    gradients = np.empty(points.shape)
    for i in range(len(points)):
        for k in range(len(weights)):
            total = 0.0
            for j in range(columns.shape[1]):
                total += sensitivity[i, j] * (columns[k, j] - points[i, k])
            gradients[i, k] = weights[k] * total
    return gradients
