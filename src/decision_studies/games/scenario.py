"""The settings of a game, and the limits of its size."""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, Self

import numpy as np
from pydantic import BeforeValidator, Field

from decision_studies.games.model.polytope import most_vertices
from decision_studies.settings.errors import Mistake, quote, refuse_above, refuse_repeats
from decision_studies.settings.swept import ExactScenario
from decision_studies.settings.values import Exact, Many, to_list

MOST_ACTIONS = 64  # of both players together: each is a bit of a vertex's labels
LARGEST_SQUARE = 15
MOST_DIGITS = 100
MOST_SWEPT_VERTICES = 10_000_000
EQUILIBRIUM_COLUMNS = (
    "equilibrium",
    "player",
    "action",
    "probability",
    "payoff",
    "component",
    "probability_number",
    "payoff_number",
)
SWEPT_COLUMNS = (*EQUILIBRIUM_COLUMNS, "supports")
LARGE_SQUARE = 12
MOST_DIGITS_IF_LARGE = 30  # time grows with the vertices, and as the square of the digits


def _harder_than(rows: int, columns: int, square: int) -> bool:
    return most_vertices(rows, columns) + most_vertices(columns, rows) > 2 * most_vertices(square, square)


def _fits(rows: int, columns: int) -> bool:
    return rows + columns <= MOST_ACTIONS and not _harder_than(rows, columns, LARGEST_SQUARE)


def _check_size(rows: int, columns: int) -> None:
    if not _fits(rows, columns):
        widest = [f"{n}×{max(m for m in range(n, MOST_ACTIONS) if _fits(n, m))}" for n in (10, 5, 2)]
        raise Mistake(
            f"a {rows:,}×{columns:,} game is too large to list its equilibria; the limit is "
            f"{LARGEST_SQUARE}×{LARGEST_SQUARE}, or a narrower game such as {', '.join(widest)}"
        )


def _table(given: Any) -> Any:
    """Check the shape before any number is read, so that a huge table is refused at once."""
    rows = list(given) if isinstance(given, np.ndarray) and given.ndim else to_list(given)
    if not rows or not isinstance(rows[0], list | tuple | np.ndarray) or not len(rows[0]):
        raise Mistake(f"should be a list of rows, each a list of pairs of payoffs; got {quote(given)}")
    columns = len(rows[0])
    _check_size(len(rows), columns)
    table = [[to_list(cell) for cell in to_list(row)[: columns + 1]] for row in rows]
    for index, row in enumerate(table):
        if len(row) != columns:
            cells = f"{columns} cell{'s' if columns > 1 else ''}"
            raise Mistake(f"should have {cells}, like the first row; got {quote(rows[index])}", index)
        for place, cell in enumerate(row):
            if len(cell) != 2:
                got = quote(to_list(rows[index])[place])
                raise Mistake(f"should be a pair of payoffs, one for each player; got {got}", index, place)
    return table


Name = Annotated[str, Field(min_length=1)]


class Scenario(ExactScenario):
    """Two players choose at the same time, once."""

    payoffs: Annotated[list[list[list[Exact]]], BeforeValidator(_table)]
    """By [row][column][player]. Numbers are exact as written: 0.1 is a tenth, and 1/3 a third."""
    players: dict[Name, Many[Name]] | None = None
    """The row player, then the column player, each with their actions. By default, Row and Column have
    actions R1, R2, … and C1, C2, …"""

    crossed_columns = SWEPT_COLUMNS

    def at(self, values: Mapping[str, Any]) -> Self:
        """A sweep's 0.333333333333333 is a third again."""
        short = {name: Fraction(value).limit_denominator(10**5) for name, value in values.items()}
        exact = {
            name: value for name, value in short.items() if math.isclose(value, values[name], rel_tol=1e-14)
        }
        return super().at({**values, **exact})

    @cached_property
    def actions(self) -> dict[str, list[str]]:
        """`players`, or the default."""
        sizes = {"Row": len(self.payoffs), "Column": len(self.payoffs[0])}
        return self.players or {name: [f"{name[0]}{k + 1}" for k in range(n)] for name, n in sizes.items()}

    @property
    def matrix(self) -> np.ndarray:
        """The payoffs as an array of fractions."""
        return np.array(self.payoffs, object)

    def check(self) -> None:
        if self.players is not None and len(self.players) != 2:
            raise Mistake(f"should name exactly two players; got {quote(list(self.players))}", "players")
        for (player, actions), size, side in zip(
            self.actions.items(), self.matrix.shape, ("row", "column"), strict=False
        ):
            if len(actions) != size:
                needed = f"one {side} for each of the actions of {quote(player)}, {quote(actions)}"
                raise Mistake(f"should have {needed}; got {size}", "payoffs")
            refuse_repeats(actions, "the action {name} is repeated", "players", player)
        self._check_digits()
        self.check_cross()
        rows, columns, _ = self.matrix.shape
        work = (self.point_count + self.pair_count) * (
            most_vertices(rows, columns) + most_vertices(columns, rows)
        )
        refuse_above(
            MOST_SWEPT_VERTICES, work, "for points × the vertices that a game of this size can have", "sweep"
        )
        super().check()

    def _check_digits(self) -> None:
        matrix = self.matrix
        most = (
            MOST_DIGITS_IF_LARGE if _harder_than(len(matrix), len(matrix[0]), LARGE_SQUARE) else MOST_DIGITS
        )
        denominator = 1
        largest = 1
        for place, payoff in np.ndenumerate(matrix):
            denominator = math.lcm(denominator, payoff.denominator)
            largest = max(largest, abs(payoff))
            if largest * denominator >= 10**most:
                raise Mistake(
                    f"takes the payoffs past {most} digits over their common denominator, the limit for "
                    f"a game of this size, so round or rescale them; got {quote(str(payoff))}",
                    "payoffs",
                    *place,
                )
