"""The solution as a polynomial in a linear sweep, and the exact points where the policy changes.

The prior, the likelihoods, the transitions and the rewards are each linear in its parameter, and a weighted
value multiplies one of each. It is therefore a polynomial of degree four at most, and usually of degree one.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.polynomial.polynomial import polyval

from decision_studies.core.sweeps import Switch
from decision_studies.core.ties import ROUNDING
from decision_studies.one_shot.model.paths import Knowledge
from decision_studies.one_shot.model.solver import Model, Solution, Sums, by_state, mix, weigh

OFF_CENTRE = 0.4376941  # where to probe an interval: actions often tie at its exact middle


class Curves(NamedTuple):
    """A solution whose arrays have a first axis of coefficients, in powers of (parameter − origin) / step."""

    coefficients: Solution
    origin: float
    step: float

    def at(self, value: float) -> Solution:
        return Solution(*(self._evaluate(sums, value) for sums in self.coefficients))

    def sums(self, knowledge: Knowledge, value: float, row: int | slice = slice(None)) -> Sums:
        return self._evaluate(Sums(*(part[:, row] for part in getattr(self.coefficients, knowledge))), value)

    def moving_rows(self, knowledge: Knowledge) -> list[int]:
        return np.flatnonzero(getattr(self.coefficients, knowledge).rewards[1:].any(axis=(0, 2))).tolist()

    def _evaluate(self, sums: Sums, value: float) -> Sums:
        x = (value - self.origin) / self.step
        chance = polyval(x, sums.chance)
        possible = chance > ROUNDING * polyval(abs(x), abs(sums.chance))
        return Sums(polyval(x, sums.rewards), polyval(abs(x), sums.sizes), np.where(possible, chance, 0))

    def switches(self, knowledge: Knowledge, values: Sequence[float]) -> Iterator[tuple[int, Switch]]:
        """Every change of each row's best action within the range of `values`, whatever their spacing."""
        low, high = sorted((value - self.origin) / self.step for value in (min(values), max(values)))
        sums = getattr(self.coefficients, knowledge)
        for row in self.moving_rows(knowledge):
            pieces = _upper_envelope(sums.rewards[:, row], sums.sizes[:, row], low, high)
            changes = [(x, before, after) for (_, before), (x, after) in pairwise(pieces) if before != after]
            if self.step < 0:
                changes = [(x, after, before) for x, before, after in reversed(changes)]
            for x, before, after in changes:
                yield row, Switch(self.origin + x * self.step, before, after)


def curves(origin: float, near: Model, step: float, far: Model) -> Curves:
    """From the model at `origin`, and at `origin + step`."""
    probability, reward, prior, evidence = (
        _line(getattr(near, name), getattr(far, name))
        for name in ("probability", "reward", "prior", "evidence")
    )
    states = _product(lambda p, r: by_state(near._replace(probability=p, reward=r)), probability, reward)
    for sums in states[1:]:
        sums.chance[:] = 0  # a state's own row always has weight 1
    perfect = _product(weigh, prior, states)
    policy = _product(mix, evidence, perfect) if len(near.evidence) else states
    blind = _product(mix, [term[None] for term in prior], states)
    stacked = (Sums(*map(np.array, zip(*terms, strict=True))) for terms in (policy, perfect, blind))
    return Curves(Solution(*stacked), origin, step)


def _line(near: np.ndarray, far: np.ndarray) -> list[np.ndarray]:
    """The coefficients of the line through both, without a slope that is only rounding."""
    slope = np.where(abs(far - near) > 1e-15 * abs(near), far - near, 0)
    return [near, slope] if slope.any() else [near]


def _product(multiply: Callable[[Any, Any], Sums], left: Sequence[Any], right: Sequence[Any]) -> list[Sums]:
    """The product of two polynomials, given how their coefficients multiply."""
    powers: list[list[Sums]] = [[] for _ in range(len(left) + len(right) - 1)]
    for i, first in enumerate(left):
        for j, second in enumerate(right):
            powers[i + j].append(multiply(first, second))
    return [Sums(*(np.sum(parts, axis=0) for parts in zip(*terms, strict=True))) for terms in powers]


def _upper_envelope(
    values: np.ndarray, sizes: np.ndarray, low: float, high: float
) -> list[tuple[float, int]]:
    """Where each piece starts and which column of coefficients is highest on it; the first, among equals.

    Whoever leads at a probe leads up to the nearest crossing on each side. What lies beyond is probed next.
    """
    pieces = []
    open_intervals = [(low, high)]
    resolution = 1e-12 if len(values) == 2 else 1e-7  # rounding splits a double root by its square root
    while open_intervals:
        start, end = open_intervals.pop()
        if end - start <= resolution * max(abs(start), abs(end)):
            continue
        probe = start + OFF_CENTRE * (end - start)
        leader = int(polyval(probe, values).argmax())
        gaps = values - values[:, [leader]]
        gaps[abs(gaps) <= ROUNDING * np.maximum(sizes, sizes[:, [leader]])] = 0
        roots = _real_roots(gaps)
        left = roots[roots <= probe].max(initial=start)
        right = roots[roots >= probe].min(initial=end)
        if right - left > resolution * max(abs(left), abs(right)):
            pieces.append((float(left), int(gaps.any(axis=0).argmin())))
        open_intervals += [(start, left), (right, end)]
    return sorted(pieces)


def _real_roots(polynomials: np.ndarray) -> np.ndarray:
    """Of all columns together, as the eigenvalues of their companion matrices."""
    degrees = ((polynomials != 0) * np.arange(len(polynomials))[:, None]).max(axis=0)
    found: list[np.ndarray] = [np.empty(0)]
    for degree in set(degrees.tolist()) - {0}:
        columns = polynomials[:, degrees == degree]
        companions = np.tile(np.eye(degree, k=-1), (columns.shape[1], 1, 1))
        companions[:, :, -1] = -(columns[:degree] / columns[degree]).T
        found.append(np.linalg.eigvals(companions).ravel())
    roots = np.concatenate(found)
    return roots[roots.imag == 0].real
