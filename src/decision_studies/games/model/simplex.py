"""Linear programmes over probabilities by the simplex method, in fractions or in long decimals."""

import decimal
import random
from fractions import Fraction
from typing import Any

import numpy as np


class Programme:
    """The vectors z ≥ 0 with `constraints` · z ≤ 0, whose first `outcomes` entries sum to 1.

    It is exact, unless `digits` asks for long decimals, which unlike fractions do not grow with each pivot.
    The constraints are then relaxed by about 10^(−digits/3), far more than rounding can disturb.

    Each row of the tableau expresses one basic variable through the others, and row 0 is the objective.
    The last two columns are the values, and those under randomly relaxed constraints. These break ties,
    which are everywhere in games and would let the method cycle.
    """

    def __init__(self, constraints: np.ndarray, outcomes: int, digits: int | None = None) -> None:
        count, self.size = constraints.shape
        self.context = decimal.Context(prec=digits)
        self.number: Any = np.frompyfunc(decimal.Decimal if digits else Fraction, 1, 1)
        self.sides = [-1] if digits else [-2, -1]
        self.flat: Any = self.context.power(10, -digits // 2) if digits else 0  # a smaller slope is rounding
        nudge = self.context.power(10, -digits // 3) if digits else 1
        self.negligible: Any = (
            self.context.power(10, -digits // 6) if digits else 0
        )  # a smaller value is nudges
        self.total = np.array([1] * outcomes + [0] * (self.size - outcomes), object)
        self.nonbasic, self.basic = np.split(np.arange(self.size + count + 2), [self.size])

        noise = random.Random(0)
        self.tableau = self.number(np.zeros((count + 2, self.size + 2), object))
        with decimal.localcontext(self.context):
            self.tableau[1:, :-2] = [self._scaled(row) for row in (self.total, *constraints)]
            self.tableau[2:, -1] = self.number([1 + noise.random() for _ in range(count)]) * nudge
            self.tableau[1, -2:] += 1

    def maximise(self, *objectives: np.ndarray) -> np.ndarray:
        """The best z for the first objective, with ties going to the next. All zeros if there is no z."""
        movable = np.ones(self.size, bool)
        with decimal.localcontext(self.context):
            for objective in self.total, *objectives:  # from z = 0, the sum must first be raised to 1
                self._climb(np.append(self._scaled(objective), [0] * len(self.basic)), movable)
                movable &= self.tableau[0, :-2] <= self.flat
        point = np.full(self.size + len(self.basic), Fraction(0), object)
        values = self.tableau[:, self.sides[0]]
        point[self.basic] = [Fraction(value if value > self.negligible else 0) for value in values]
        return point[: self.size]

    def _climb(self, costs: np.ndarray, movable: np.ndarray) -> None:
        self._price(costs)
        while (slopes := self.tableau[0, :-2] * movable).min() < -self.flat:
            column = self._steepest(np.flatnonzero(slopes < -self.flat))
            self._exchange(self._first_to_block(column), column)

    def _exchange(self, row: int, column: int) -> None:
        self._pivot(row, column)
        self.basic[row], self.nonbasic[column] = self.nonbasic[column], self.basic[row]

    def _price(self, costs: np.ndarray) -> None:
        self.tableau[0] = costs[self.basic] @ self.tableau
        self.tableau[0, :-2] -= costs[self.nonbasic]

    def _scaled(self, integers: np.ndarray) -> np.ndarray:
        return self.number(integers) / (abs(integers).max() or 1)

    def _steepest(self, columns: np.ndarray) -> int:
        """The most gain for the least change in z, which takes about half as many pivots as the most gain."""
        changes = abs(self.tableau[np.ix_(self.basic < self.size, columns)]).sum(axis=0, initial=1)
        return int(columns[(self.tableau[0, columns] / changes).argmin()])

    def _first_to_block(self, column: int) -> int:
        rows = np.flatnonzero(self.tableau[:, column] > 0).tolist()
        return min(rows, key=lambda row: tuple(self.tableau[row, self.sides] / self.tableau[row, column]))

    def _pivot(self, row: int, column: int) -> None:
        tableau = self.tableau
        rates = self.tableau[:, column].copy()
        tableau[:, column] *= 0
        tableau[row, column] += 1
        tableau[row] /= rates[row]
        rates[row] = 0
        rows = np.flatnonzero(rates)
        columns = np.flatnonzero(tableau[row])
        tableau[np.ix_(rows, columns)] -= np.outer(rates[rows], tableau[row, columns])
