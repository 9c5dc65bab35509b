"""The linear programmes of simplex.py in floating point, by HiGHS, which is much faster on large ones."""

from typing import Any, NamedTuple

import numpy as np

ACCURACY = 1e-9
_TOLERANCES = {"primal_feasibility_tolerance": 1e-10, "dual_feasibility_tolerance": 1e-10}
_ATTEMPTS = [("highs-ds", False), ("highs-ds", True), ("highs-ipm", False)]  # method, and whether to presolve


class Inaccurate(ArithmeticError):
    """Floating point could not reach `ACCURACY`."""


class _Optimum(NamedTuple):
    """A best point, and the face of all such points."""

    point: np.ndarray
    movable: np.ndarray
    """The variables that may be above 0."""
    tight: np.ndarray
    """The constraints that must hold with equality."""


class FloatProgramme:
    """Like `Programme`. Each answer is checked: it and its dual must meet every constraint to within
    `ACCURACY` of that constraint's own terms, so that one huge payoff cannot hide the others.
    """

    def __init__(self, constraints: np.ndarray, outcomes: int) -> None:
        self.matrix = np.array([balanced(row) for row in constraints])
        self.total = (np.arange(constraints.shape[1]) < outcomes).astype(float)

    def maximise(self, *objectives: np.ndarray) -> np.ndarray:
        face = _Optimum(self.total, np.ones(len(self.total), bool), np.zeros(len(self.matrix), bool))
        for gains in map(balanced, objectives):
            for attempt in _ATTEMPTS:
                found = self._solve(gains, face, *attempt)
                if found.success and (optimum := self._checked(found, gains, face)):
                    face = optimum
                    break
            else:
                raise Inaccurate
        return face.point

    def _solve(self, gains: np.ndarray, face: _Optimum, method: str, presolve: bool) -> Any:
        from scipy.optimize import linprog  # slow to import, and small games never need it

        loose = self.matrix[~face.tight]
        tight = self.matrix[face.tight]
        return linprog(
            -gains,
            loose,
            np.zeros(len(loose)),
            np.vstack([tight, self.total]),
            np.append(np.zeros(len(tight)), 1),
            bounds=[(0, None if movable else 0) for movable in face.movable],
            method=method,
            options=_TOLERANCES | {"presolve": presolve, "maxiter": 10 * len(self.matrix)},  # it can stall
        )

    def _checked(self, found: Any, gains: np.ndarray, face: _Optimum) -> _Optimum | None:
        matrix = self.matrix
        sizes = abs(self.matrix)
        point = np.where(found.x * (1 + sizes.max(axis=0)) > 1e-12, found.x, 0.0)
        prices = np.zeros(len(matrix))
        value = -found.eqlin.marginals[-1]
        prices[~face.tight] = -found.ineqlin.marginals.clip(max=0)
        prices[face.tight] = -found.eqlin.marginals[:-1]
        prices[abs(prices) * sizes.max(axis=1) < 1e-11] = 0
        excess = _beyond_noise(matrix @ point, sizes @ point)
        losses = prices @ matrix + value * self.total - gains
        losses = _beyond_noise(losses, abs(prices) @ sizes + abs(value) + abs(gains))
        tight = face.tight | (prices != 0)
        feasible = excess.max() <= 0 and abs(self.total @ point - 1) < ACCURACY
        optimal = losses[face.movable].min() >= 0 and not losses[point > 0].any() and not excess[tight].any()
        return _Optimum(point, face.movable & (losses == 0), tight) if feasible and optimal else None


def balanced(row: np.ndarray) -> np.ndarray:
    """As floats, scaled so that a quarter of the entries, zeros aside, are below 1 in size."""
    floats = row.astype(float)
    return floats / np.quantile(abs(floats[floats != 0]), 0.25, method="lower") if floats.any() else floats


def _beyond_noise(values: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    return np.where(abs(values) > ACCURACY * (1 + sizes), values, 0.0)
