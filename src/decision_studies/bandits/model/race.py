"""Which of several independent posteriors is highest, by quadrature, for many sets of them at once.

Arrays end with the arm. The line is cut into panels at each arm's own quantiles, so that a narrow law beside
a wide one is no trouble, and each law is integrated panel by panel with Gauss-Legendre's nodes.
"""

from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, Protocol, Self

import numpy as np
from numpy.polynomial import legendre
from scipy import special

_NUMBERS_AT_ONCE = 50_000  # larger arrays are asked afresh of the system each time, which halves the speed
_STEPS = np.array([-16, -9, -5.5, -3.2, -1.5, 0, 1.5, 3.2, 5.5, 9, 16])


class Posteriors(Protocol):
    """Of the arms' means, on a scale on which each is roughly normal."""

    def among(self, index: Any) -> Self: ...
    def centres(self) -> np.ndarray: ...
    def spreads(self) -> np.ndarray: ...
    def edges(self) -> np.ndarray: ...

    def log_density(self, x: np.ndarray) -> np.ndarray:
        """Up to a constant, as [set, arm, point] for x as [set, 1, point]."""

    def mean_at(self, x: np.ndarray) -> np.ndarray: ...


@dataclass(frozen=True)
class Betas:
    """On the scale of log odds."""

    a: np.ndarray
    b: np.ndarray

    def among(self, index: Any) -> Self:
        return type(self)(self.a[index], self.b[index])

    def centres(self) -> np.ndarray:
        return np.log(self.a / self.b)

    def spreads(self) -> np.ndarray:
        return np.sqrt(1 / self.a + 1 / self.b)

    def edges(self) -> np.ndarray:
        return self.centres()[..., None] + self.spreads()[..., None] * _STEPS

    def log_density(self, x: np.ndarray) -> np.ndarray:
        return self.a[..., None] * x - (self.a + self.b)[..., None] * np.logaddexp(0, x)

    def mean_at(self, x: np.ndarray) -> np.ndarray:
        return special.expit(x)

    def below(self, mean: np.ndarray) -> np.ndarray:
        return special.betainc(self.a, self.b, np.clip(mean, 0, 1))

    def quantile(self, level: np.ndarray) -> np.ndarray:
        return special.betaincinv(self.a, self.b, level)


@dataclass(frozen=True)
class Students:
    """Student's t, or with no `freedom` the normal law."""

    location: np.ndarray
    scale: np.ndarray
    freedom: np.ndarray | None = None

    def among(self, index: Any) -> Self:
        parts = self.location, self.scale, self.freedom
        return type(self)(*(part[index] for part in parts if part is not None))

    def centres(self) -> np.ndarray:
        return self.location

    def spreads(self) -> np.ndarray:
        return self.scale

    def edges(self) -> np.ndarray:
        far = 16 * 3.0 ** np.arange(1, 0 if self.freedom is None else 12)  # into the heavy tails
        return self.location[..., None] + self.scale[..., None] * np.r_[-far, _STEPS, far]

    def log_density(self, x: np.ndarray) -> np.ndarray:
        squares = ((x - self.location[..., None]) / self.scale[..., None]) ** 2
        if self.freedom is None:
            return -squares / 2
        return -(self.freedom[..., None] + 1) / 2 * np.log1p(squares / self.freedom[..., None])

    def mean_at(self, x: np.ndarray) -> np.ndarray:
        return x

    def below(self, mean: np.ndarray) -> np.ndarray:
        return special.stdtr(self.freedom, (mean - self.location) / self.scale)

    def quantile(self, level: np.ndarray) -> np.ndarray:
        return self.location + self.scale * special.stdtrit(self.freedom, level)


class Race(NamedTuple):
    p_best: np.ndarray
    expected_loss: np.ndarray
    """E[the highest mean − this arm's]"""


def race(posteriors: Posteriors, nodes: int) -> Race:
    """For posteriors as [set, arm]. Five nodes give about four decimals, and twenty about ten."""
    sets, arms = posteriors.centres().shape
    step = max(_NUMBERS_AT_ONCE // (arms**2 * len(_STEPS) * nodes), 1)
    parts = [_race(posteriors.among(slice(start, start + step)), nodes) for start in range(0, sets, step)]
    return Race(*np.concatenate([np.empty((2, 0, arms)), *parts], axis=1))


def _race(posteriors: Posteriors, nodes: int) -> Race:
    points, weights, running = _rule(nodes)
    sets, arms = posteriors.centres().shape
    edges = np.sort(posteriors.edges().reshape(sets, 1, -1))
    halves = np.diff(edges)[..., None] / 2
    x = (edges[..., :-1, None] + halves * (1 + points)).reshape(sets, 1, -1)
    logs = posteriors.log_density(x)
    heights = np.exp(logs - logs.max(axis=-1, keepdims=True)).reshape(sets, arms, -1, nodes) * halves
    panels = heights @ weights
    total = panels.sum(axis=-1)[..., None, None]
    below = ((panels.cumsum(axis=-1) - panels)[..., None] + heights @ running) / total
    below = below.reshape(sets, arms, -1).clip(1e-100)
    mass = (heights * weights / total).reshape(sets, arms, -1)
    winning = mass * (below.prod(axis=1, keepdims=True) / below)
    p_best = winning.sum(axis=-1)
    means = posteriors.mean_at(x) - posteriors.mean_at(posteriors.centres().max(axis=1)[:, None, None])
    highest = (winning * means).sum(axis=(1, 2)) / p_best.sum(axis=1)
    losses = highest[:, None] - (mass * means).sum(axis=-1)
    return Race(p_best / p_best.sum(axis=1, keepdims=True), losses.clip(0))


@cache
def _rule(nodes: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Nodes and weights on −1 to 1, and the matrix that integrates from −1 up to each node."""
    points, weights = legendre.leggauss(nodes)
    coefficients = np.linalg.inv(legendre.legvander(points, nodes - 1))
    return points, weights, legendre.legval(points, legendre.legint(coefficients, lbnd=-1))
