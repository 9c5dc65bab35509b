"""A game's payoffs, from nested lists, an array or a table: by each player's action, and then by player."""

import math
from contextlib import suppress
from fractions import Fraction
from typing import Any

import numpy as np

from decision_studies.games.model.rational import fractions
from decision_studies.inputs.table import Table
from decision_studies.settings.errors import Mistake, placed, quote, refuse_above
from decision_studies.settings.values import to_fraction, to_list

MOST_CELLS = 40_000
MOST_ZERO_SUM_CELLS = 1_000_000
MOST_PLAYERS = 10
_LISTS = list | tuple | np.ndarray


def to_payoffs(given: Any) -> np.ndarray:
    """Fractions or, for a large game of plain numbers, floats."""
    shape = _shape(given)
    if len(shape) < 2 or not all(shape):
        raise Mistake(f"should be a list of rows, each a list of pairs of payoffs; got {quote(given)}")
    refuse_above(MOST_PLAYERS, len(shape) - 1, "players")
    if len(shape) > 2:
        shape[-1] = len(shape) - 1
    cells = math.prod(shape[: max(len(shape) - 1, 2)])
    refuse_above(MOST_ZERO_SUM_CELLS if len(shape) < 4 else MOST_CELLS, cells, "cells")
    numbers = _plain(given, shape) if cells > MOST_CELLS else None
    if numbers is None:
        numbers = np.array(_exact(given, shape, len(shape) > 2), object)
    return np.stack([numbers, -numbers], axis=-1) if len(shape) == 2 else numbers


def _shape(given: Any) -> list[int]:
    shape: list[int] = []
    while isinstance(given, _LISTS) and np.ndim(given if isinstance(given, np.ndarray) else [0]):
        shape.append(len(given))
        given = given[0] if len(given) else None
    return shape


def _plain(given: Any, shape: list[int]) -> np.ndarray | None:
    with suppress(ValueError, TypeError, OverflowError):
        numbers = np.array(given, float)
        if list(numbers.shape) == shape and abs(numbers).max() < 1e100:
            return numbers
    return None


def _exact(given: Any, shape: list[int], ends_in_players: bool) -> Any:
    if not shape:
        return to_fraction(given)
    items = list(given) if isinstance(given, np.ndarray) and given.ndim > 1 else to_list(given)
    if len(items) != shape[0] or not isinstance(given, _LISTS):
        if len(shape) == 1 and ends_in_players:
            count = "a pair of payoffs" if shape[0] == 2 else f"{shape[0]} payoffs"
            raise Mistake(f"should be {count}, one for each player; got {quote(given)}")
        raise Mistake(
            f"should have {shape[0]} cell{'s' if shape[0] > 1 else ''}, like the first row; got "
            f"{quote(given)}"
        )
    numbers = []
    for index, item in enumerate(items):
        with placed(index):
            numbers.append(_exact(item, shape[1:], ends_in_players))
    return numbers


def read_zero_sum(table: Table) -> tuple[list[list[str]], np.ndarray]:
    """Both players' actions, and the payoffs."""
    refuse_above(MOST_ZERO_SUM_CELLS, len(table) * (len(table.header.names) - 1), "cells")
    rows, columns, numbers = table.matrix()
    refuse_above(MOST_ZERO_SUM_CELLS, numbers.size, "cells")
    if numbers.size <= MOST_CELLS:
        short = [Fraction(number).limit_denominator(10**5) for number in numbers.flat]
        is_short = np.array(short, float).reshape(numbers.shape) == numbers
        numbers = np.where(is_short, np.array(short, object).reshape(numbers.shape), fractions(numbers))
    if not table.header.rows:
        columns = [f"C{number}" for number in range(1, len(columns) + 1)]
    return [rows or [f"R{number}" for number in range(1, len(table) + 1)], columns], np.stack(
        [numbers, -numbers], axis=-1
    )
