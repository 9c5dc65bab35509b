"""The linear programmes of simplex.py in floating point, by HiGHS, for those too large to solve exactly."""

import numpy as np

_OPTIONS = {"primal_feasibility_tolerance": 1e-10, "dual_feasibility_tolerance": 1e-10, "presolve": False}
ACCURACY = 1e-9


class Inaccurate(ArithmeticError):
    """Floating point could not reach `ACCURACY`."""


class FloatProgramme:
    """Like `Programme`. Each answer is checked: it and its dual must satisfy every constraint to within
    `ACCURACY` of the size of that constraint's own terms, so one huge payoff cannot hide the others.
    """

    def __init__(self, constraints: np.ndarray, outcomes: int) -> None:
        self.constraints = np.array([_balanced(row) for row in constraints])
        self.total = (np.arange(constraints.shape[1]) < outcomes).astype(float)

    def maximise(self, *objectives: np.ndarray) -> np.ndarray:
        movable, tight = np.ones(len(self.total), bool), np.zeros(len(self.constraints), bool)
        for objective in objectives:
            point, prices, losses = self._solve(_balanced(objective), movable, tight)
            # The other optima are the points that are complementary to the same dual solution.
            tight |= prices != 0
            movable &= losses == 0
        return point

    def _solve(self, gains: np.ndarray, movable: np.ndarray, tight: np.ndarray) -> tuple[np.ndarray, ...]:
        """The best point, each constraint's price, and what a unit of each variable would lose."""
        from scipy.optimize import linprog  # slow to import, and small games never need it

        matrix = self.constraints
        found = linprog(
            -gains,
            matrix[~tight],
            np.zeros((~tight).sum()),
            np.vstack([matrix[tight], self.total]),
            np.append(np.zeros(tight.sum()), 1),
            bounds=[(0, None if free else 0) for free in movable],
            method="highs-ds",
            options=_OPTIONS | {"maxiter": 10 * len(matrix)},  # it can stall when badly scaled
        )
        if not found.success:
            raise Inaccurate
        prices, value = np.zeros(len(matrix)), -found.eqlin.marginals[-1]
        prices[~tight], prices[tight] = -found.ineqlin.marginals.clip(max=0), -found.eqlin.marginals[:-1]
        largest = abs(matrix)
        point = np.where(found.x * (1 + largest.max(axis=0)) > 1e-12, found.x, 0.0)
        prices[abs(prices) * largest.max(axis=1) < 1e-11] = 0
        excess = _beyond_noise(matrix @ point, 1 + abs(matrix) @ point)
        sizes = 1 + abs(prices) @ abs(matrix) + abs(value) + abs(gains)
        losses = _beyond_noise(prices @ matrix + value * self.total - gains, sizes)
        feasible = excess.max() <= 0 and losses[movable].min() >= 0 and abs(self.total @ point - 1) < ACCURACY
        if not feasible or losses[point > 0].any() or excess[tight | (prices != 0)].any():
            raise Inaccurate
        return point, prices, losses


def _balanced(row: np.ndarray) -> np.ndarray:
    """As floats, scaled so that a quarter of the entries, zeros aside, are below 1 in size."""
    floats = row.astype(float)
    return floats / np.quantile(abs(floats[floats != 0]), 0.25, method="lower") if floats.any() else floats


def _beyond_noise(values: np.ndarray, sizes: np.ndarray | float) -> np.ndarray:
    return np.where(abs(values) > ACCURACY * sizes, values, 0.0)
