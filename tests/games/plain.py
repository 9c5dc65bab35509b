"""Slow and obvious versions of the game solvers, and games to try them on."""

from fractions import Fraction
from itertools import combinations, permutations

import numpy as np
from scipy.optimize import linprog

from decision_studies import games

DINNER = {
    "players": {"Luke": ["pizza", "kfc"], "Tor": ["pizza", "kfc"]},
    "payoffs": [[[10, 8], [0, 0]], [[0, 0], [8, 10]]],
}
CHICKEN = {"payoffs": [[[6, 6], [2, 7]], [[7, 2], [0, 0]]]}
exact = np.vectorize(lambda value: Fraction(str(value)), otypes=[object])


def run(first, second):
    return games.run({"payoffs": np.dstack([first, second])})


def listed(result):
    """The table of equilibria as a list of (x, y)."""
    sizes = result.equilibria.query("equilibrium == 1").groupby("player", sort=False).size()
    chances = exact(result.equilibria.probability.to_numpy()).reshape(-1, sizes.sum())
    return [(tuple(row[: sizes.iloc[0]]), tuple(row[sizes.iloc[0] :])) for row in chances]


def is_equilibrium(first, second, x, y):
    x, y = np.array(x), np.array(y)
    laws = x.sum() == y.sum() == 1 and min(*x, *y) >= 0
    return laws and x @ first @ y == (first @ y).max() and x @ second @ y == (x @ second).max()


def _solve(rows):
    """Gauss-Jordan elimination on an augmented matrix. None if it is singular."""
    for k in range(len(rows)):
        pivot = next((r for r in range(k, len(rows)) if rows[r, k]), None)
        if pivot is None:
            return None
        rows[[k, pivot]] = rows[[pivot, k]]
        unit = rows[k] / rows[k, k]
        rows = rows - np.outer(rows[:, k], unit)
        rows[k] = unit
    return rows[:, -1]


def _vertices(payoffs):
    """Of {x ≥ 0, payoffsᵀx ≤ 1} with the payoffs made positive: try every set of tight constraints."""
    size = len(payoffs)
    sides = exact(np.vstack([-np.eye(size, dtype=int), (payoffs - payoffs.min() + 1).T]))
    limits = exact([0] * size + [1] * payoffs.shape[1])
    system = np.column_stack([sides, limits])
    points = (_solve(system[list(tight)]) for tight in combinations(range(len(sides)), size))
    return {tuple(x / x.sum()) for x in points if x is not None and x.any() and (sides @ x <= limits).all()}


def extreme_equilibria(first, second):
    first, second = exact(first), exact(second)
    rows, columns = _vertices(second), _vertices(first.T)
    return {(x, y) for x in rows for y in columns if is_equilibrium(first, second, x, y)}


def deviations(first, second):
    """What a player would gain by each way of ignoring the advice, as rows over the cells."""
    rows, columns = np.indices(first.shape)
    gains = [(rows == i) * (first[k] - first) for i, k in permutations(range(len(first)), 2)]
    gains += [(columns == j) * (second[:, [k]] - second) for j, k in permutations(range(first.shape[1]), 2)]
    return np.reshape(gains, (-1, first.size))


def best_correlated(first, second, weights):
    """The largest weighted sum of the first's payoff, the second's, and the smaller of the two."""
    gains = deviations(first, second)
    sides = np.vstack([np.insert(gains, first.size, 0, axis=1), np.append(-first, 1), np.append(-second, 1)])
    objective = np.append(weights[0] * first + weights[1] * second, weights[2])
    bounds = [(0, 1)] * first.size + [(None, None)]
    return -linprog(-objective, sides, np.zeros(len(sides)), [[1] * first.size + [0]], [1], bounds).fun


def game_value(payoffs):
    size, replies = payoffs.shape
    sides, bounds = np.insert(-payoffs.T, size, 1, axis=1), [(0, 1)] * size + [(None, None)]
    return -linprog([0] * size + [-1], sides, np.zeros(replies), [[1] * size + [0]], [1], bounds).fun
