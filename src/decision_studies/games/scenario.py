"""The settings of a game, and the limits of its size."""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from string import ascii_uppercase
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field, PlainValidator

from decision_studies.games.model.polytope import most_vertices
from decision_studies.games.model.solution import Solution
from decision_studies.games.model.supports import support_count
from decision_studies.games.nfg import read_nfg
from decision_studies.games.payoffs import MOST_CELLS, MOST_PLAYERS, read_zero_sum, to_payoffs
from decision_studies.inputs.table_file import Data, ReadingOptions
from decision_studies.settings.errors import Mistake, placed, quote, refuse_above, refuse_repeats
from decision_studies.settings.swept import ExactScenario
from decision_studies.settings.values import Many

MOST_ACTIONS = 64  # of both players together: each is a bit of a vertex's labels
LARGEST_SQUARE = 15
MOST_SUPPORTS = 30_000
_VERTICES_A_SUPPORT = 500  # in cost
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


def _harder_than(shape: tuple[int, ...], square: int) -> bool:
    rows, columns, *_ = shape
    return most_vertices(rows, columns) + most_vertices(columns, rows) > 2 * most_vertices(square, square)


def _fits(shape: tuple[int, ...]) -> bool:
    """Whether all its equilibria can be looked for."""
    if len(shape) > 2:
        return support_count(shape) <= MOST_SUPPORTS
    return sum(shape) <= MOST_ACTIONS and not _harder_than(shape, LARGEST_SQUARE)


def _too_large(shape: tuple[int, ...], remaining: tuple[int, ...]) -> Mistake:
    size = "×".join(f"{actions:,}" for actions in shape)
    left = f", of which dominance leaves {'×'.join(map(str, remaining))}," if remaining != shape else ""
    widest = [f"{n}×{max(m for m in range(n, MOST_ACTIONS) if _fits((n, m)))}" for n in (10, 5, 2)]
    limit = (
        f"{LARGEST_SQUARE}×{LARGEST_SQUARE}, or a narrower game such as {', '.join(widest)}, unless it is "
        "zero-sum"
    )
    if len(shape) > 2:
        limit = "5×5×5, 3×3×3×3×3, or nine players with two actions each"
    return Mistake(
        f"a {size} game{left} is too large to list its equilibria; the limit is {limit}", "payoffs"
    )


Name = Annotated[str, Field(min_length=1)]


class Scenario(ReadingOptions, ExactScenario):
    """The players choose at the same time, once."""

    payoffs: Annotated[Any, PlainValidator(to_payoffs, json_schema_input_type=list[list[Any]])] = None
    """By each player's action in turn, and then by player; or one number a cell, for a zero-sum game. Numbers
    are exact as written: 0.1 is a tenth, and 1/3 a third."""
    data: Data | None = None
    """In place of `payoffs`, a Gambit .nfg file, or a table of what the column player pays the row player."""
    players: dict[Name, Many[Name]] | None = None
    """Each player in turn, with their actions. By default they are the file's, or Row and Column with actions
    R1, R2, … and C1, C2, …, or A, B, C, … with A1, A2, …"""

    crossed_columns = SWEPT_COLUMNS

    def at(self, values: Mapping[str, Any]) -> Self:
        """A sweep's 0.333333333333333 is a third again."""
        short = {name: Fraction(value).limit_denominator(10**5) for name, value in values.items()}
        exact = {
            name: value for name, value in short.items() if math.isclose(value, values[name], rel_tol=1e-14)
        }
        return super().at({**values, **exact})

    @cached_property
    def _game(self) -> tuple[dict[str, list[str]] | None, np.ndarray]:
        if (self.data is None) == (self.payoffs is None):
            raise Mistake("needs `payoffs`, or else `data`")
        if self.data is None:
            return None, self.payoffs
        with placed("data"):
            if isinstance(self.data, Path) and self.data.suffix.lower() == ".nfg":
                return read_nfg(self.data)
            actions, payoffs = read_zero_sum(self.read_table(self.data))
            return dict(zip(("Row", "Column"), actions, strict=True)), payoffs

    @property
    def matrix(self) -> np.ndarray:
        return self._game[1]

    @property
    def shape(self) -> tuple[int, ...]:
        return self.matrix.shape[:-1]

    @cached_property
    def actions(self) -> dict[str, list[str]]:
        """`players`, or the default."""
        names = ("Row", "Column") if len(self.shape) == 2 else ascii_uppercase
        default = {
            name: [f"{name[0]}{k + 1}" for k in range(n)] for name, n in zip(names, self.shape, strict=False)
        }
        return (self._game[0] or default) if self.players is None else self.players

    @property
    def sides(self) -> list[str]:
        """What the tables' columns call the players."""
        return (
            ["row", "column"] if len(self.shape) == 2 else [f"player_{k + 1}" for k in range(len(self.shape))]
        )

    @cached_property
    def is_large_zero_sum(self) -> bool:
        """If so, one equilibrium is found, by linear programming."""
        if len(self.shape) > 2 or _fits(self.shape):
            return False
        totals = self.matrix.sum(axis=-1)
        return bool((totals == totals.flat[0]).all())

    @cached_property
    def solution(self) -> Solution:
        solution = Solution(self.matrix)
        if not _fits(solution.remaining_shape):
            raise _too_large(self.shape, solution.remaining_shape)
        return solution

    def __getstate__(self) -> dict[str, Any]:
        """Without the solution, which holds solvers that cannot be pickled."""
        return super().__getstate__() | {
            "__dict__": {key: value for key, value in vars(self).items() if key != "solution"}
        }

    @property
    def notes(self) -> list[str]:
        if self.data is None or self.data.name.lower().endswith(".nfg"):
            return []
        table = self.read_table(self.data)
        return [table.description(table.columns)]

    def check(self) -> None:
        self._check_names()
        self.check_cross()
        if self.is_large_zero_sum:
            if self.sweep:
                raise Mistake("needs a game small enough for all its equilibria to be listed", "sweep")
            return
        if math.prod(self.shape) > MOST_CELLS or len(self.shape) > MOST_PLAYERS:
            raise _too_large(self.shape, self.shape)
        self._check_digits()
        shape = self.shape if _fits(self.shape) else self.solution.remaining_shape
        if len(shape) > 2:
            work = _VERTICES_A_SUPPORT * support_count(shape)
        else:
            work = most_vertices(*shape) + most_vertices(*shape[::-1])
        work = (self.point_count + self.pair_count) * max(work, self.matrix.size)
        refuse_above(
            MOST_SWEPT_VERTICES, work, "for points × the vertices that a game of this size can have", "sweep"
        )
        super().check()

    def _check_names(self) -> None:
        count = len(self.shape)
        if len(self.actions) != count:
            players = "exactly two players" if count == 2 else f"{count} players, as the payoffs have"
            raise Mistake(f"should name {players}; got {quote(list(self.actions))}", "players")
        sides = ("row", "column") if count == 2 else ["entry"] * count
        for (player, actions), size, side in zip(self.actions.items(), self.shape, sides, strict=True):
            if len(actions) != size:
                needed = f"one {side} for each of the actions of {quote(player)}, {quote(actions)}"
                raise Mistake(f"should have {needed}; got {size}", "payoffs")
            refuse_repeats(
                actions, "the action {name} is repeated", *(("players", player) if self.players else ["data"])
            )

    def _check_digits(self) -> None:
        matrix = self.matrix
        most = MOST_DIGITS_IF_LARGE if _harder_than(self.shape, LARGE_SQUARE) else MOST_DIGITS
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
