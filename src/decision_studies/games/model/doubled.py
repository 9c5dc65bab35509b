"""The simplex method with each number as the sum of two floats, which holds 32 digits (Dekker 1971).

It serves large games whose payoffs differ too much in size for HiGHS, a hundred times as fast as long
decimals.
"""

import decimal
from fractions import Fraction

import numba
import numpy as np

from decision_studies.core.compiled import kernel
from decision_studies.games.model.floating import ACCURACY, Inaccurate, balanced
from decision_studies.games.model.simplex import Programme

_NUDGE = 1e-15  # by which constraints are relaxed, against their small terms
_LEAST_RATE = 1e-19  # of a pivot, against the largest in its column
_MOST_PIVOTS = 10_000
_MOST_REBUILDS = 6


class DoubledProgramme(Programme):
    """`tableau` holds the floats that choose each pivot, and `rest` what they leave out."""

    def __init__(self, constraints: np.ndarray, outcomes: int) -> None:
        super().__init__(constraints, outcomes, digits=60)
        self.matrix = np.array(list(map(balanced, constraints)))
        self.nudge = _NUDGE / abs(self.matrix).max()
        self.tableau[2:, -1] *= decimal.Decimal(self.nudge) / self.tableau[2:, -1].min()
        self.start = _split(self.tableau)
        self.tableau, self.rest = (part.copy() for part in self.start)
        self.flat = 1e-14
        self.sides = [-2]  # the nudges choose the vertex, but its values are read without them
        self.negligible = self.nudge * 1e-6
        self.pivots = 0

    def maximise(self, *objectives: np.ndarray) -> np.ndarray:
        point = super().maximise(*objectives)
        floats = point.astype(float)
        excess = self.matrix @ floats / (1 + abs(self.matrix) @ floats)
        if max(excess.max(), abs(self.total @ floats - 1)) > ACCURACY:
            raise Inaccurate
        return point

    def _climb(self, costs: np.ndarray, movable: np.ndarray) -> None:
        """Rounding builds up over the pivots, so a point is the best only if a fresh tableau says so."""
        for _ in range(_MOST_REBUILDS):
            self._rebuild()
            self.pivots = 0
            super()._climb(costs, movable)
            if not self.pivots:
                return
        raise Inaccurate

    def _rebuild(self) -> None:
        wanted = self.nonbasic.copy()
        self.tableau, self.rest = (part.copy() for part in self.start)
        self.nonbasic, self.basic = np.split(np.arange(self.size + len(self.basic)), [self.size])
        columns = np.setdiff1d(self.nonbasic, wanted).tolist()
        rows = (wanted[wanted >= self.size] - self.size).tolist()
        while rows:
            sizes = abs(self.tableau[np.ix_(rows, columns)])
            if not sizes.max() > 0:
                raise Inaccurate
            row, column = np.unravel_index(sizes.argmax(), sizes.shape)
            self._exchange(rows.pop(row), columns.pop(column))
        order = np.argsort(self.nonbasic)[np.argsort(np.argsort(wanted))]
        self.nonbasic = wanted
        for part in (self.tableau, self.rest):
            part[:, :-2] = part[:, order]

    def _price(self, costs: np.ndarray) -> None:
        high, low = _split(costs)
        self.tableau[0] = np.append(-high[self.nonbasic], [0, 0])
        self.rest[0] = np.append(-low[self.nonbasic], [0, 0])
        for row in np.flatnonzero(high[self.basic]):
            _add_multiple(self.tableau, self.rest, 0, row, high[self.basic[row]], low[self.basic[row]])

    def _first_to_block(self, column: int) -> int:
        """Of the rows that block at about the same time, the one with the largest rate (Harris 1973)."""
        rates = self.tableau[1:, column]
        rows = np.flatnonzero(rates > _LEAST_RATE * abs(rates).max())
        self.pivots += 1
        if not len(rows) or self.pivots > _MOST_PIVOTS:
            raise Inaccurate
        values = self.tableau[1 + rows, -1].clip(0)
        is_early = values / rates[rows] <= ((values + self.nudge / 2) / rates[rows]).min()
        row = 1 + int(rows[(rates[rows] * is_early).argmax()])
        if self.tableau[row, -1] < 0:
            self.tableau[row, -1] = self.rest[row, -1] = 0
        return row

    def _pivot(self, row: int, column: int) -> None:
        inverse = 1 / (Fraction(self.tableau[row, column]) + Fraction(self.rest[row, column]))
        _eliminate(
            self.tableau, self.rest, row, column, float(inverse), float(inverse - Fraction(float(inverse)))
        )


def _split(numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    high = numbers.astype(float)
    low = np.zeros(high.shape)
    low[high != 0] = [
        float(exact - decimal.Decimal(near))
        for exact, near in zip(numbers[high != 0], high[high != 0], strict=True)
    ]
    return high, low


@numba.njit(inline="always")
def _halves(x: float) -> tuple[float, float]:
    """Of 26 bits each, so that their products are exact."""
    scaled = 134_217_729 * x
    upper = scaled - (scaled - x)
    return upper, x - upper


@numba.njit(inline="always")
def _multiply_add(
    a: float, a_low: float, b: float, b_low: float, c: float, c_low: float
) -> tuple[float, float]:
    a_upper, a_lower = _halves(a)
    b_upper, b_lower = _halves(b)
    product = a * b
    error = ((a_upper * b_upper - product) + a_upper * b_lower + a_lower * b_upper) + a_lower * b_lower
    total = c + product
    part = total - c
    error += (c - (total - part)) + (product - part) + (a * b_low + a_low * b) + c_low
    high = total + error
    return high, error - (high - total)


@kernel
def _add_multiple(
    high: np.ndarray, low: np.ndarray, to: int, row: int, factor: float, factor_low: float
) -> None:
    ours, ours_low = high[to], low[to]
    theirs, theirs_low = high[row], low[row]
    for at in range(len(ours)):
        ours[at], ours_low[at] = _multiply_add(
            factor, factor_low, theirs[at], theirs_low[at], ours[at], ours_low[at]
        )


@kernel
def _eliminate(
    high: np.ndarray, low: np.ndarray, row: int, column: int, inverse: float, inverse_low: float
) -> None:
    high[row, column] = 1
    low[row, column] = 0
    for at in range(high.shape[1]):
        high[row, at], low[row, at] = _multiply_add(
            inverse, inverse_low, high[row, at], low[row, at], 0.0, 0.0
        )
    for other in range(len(high)):
        rate = high[other, column]
        rate_low = low[other, column]
        if other != row and rate != 0:
            high[other, column] = low[other, column] = 0
            _add_multiple(high, low, other, row, -rate, -rate_low)
