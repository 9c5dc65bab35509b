"""The weights that maximise a concave expected utility: each from 0 to a cap, and summing to 1."""

from typing import NamedTuple

import numpy as np

TOLERANCE = 1e-11  # of the gain from moving weight, relative to the largest return
MOST_STEPS = 200_000


class Smooth(NamedTuple):
    """A utility whose aversion to risk at x is absolute + relative / (wealth + x)."""

    relative: float = 0
    absolute: float = 0
    wealth: float = 0

    def shape(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """u′, scaled to sum to 1; −u″ on that scale; and the rate at which the log of −u″ changes."""
        held = self.wealth + values if self.relative else np.full(len(values), np.inf)
        logs = -self.relative * np.log(held) if self.relative else -self.absolute * values
        slopes = np.exp(logs - logs.max())
        slopes /= slopes.sum()
        aversion = self.absolute + self.relative / held
        return slopes, slopes * aversion, aversion + 1 / held


class Kinked(NamedTuple):
    """A utility that is straight between these points."""

    outcomes: np.ndarray
    utilities: np.ndarray

    @property
    def slopes(self) -> np.ndarray:
        return np.diff(self.utilities) / np.diff(self.outcomes)

    @property
    def is_concave(self) -> bool:
        return bool((np.diff(self.slopes) <= 1e-12 * self.slopes.max()).all())


def best_weights(
    returns: np.ndarray, curve: Smooth | Kinked, cap: float, start: np.ndarray | None = None
) -> np.ndarray:
    """`returns` are by period and asset. `start` may be the answer to a problem like this one."""
    if isinstance(curve, Kinked):
        return _by_linear_programme(returns, curve, cap)
    count = returns.shape[1]
    if start is None or not (curve.relative or curve.absolute):
        ranks = np.argsort(-returns.mean(axis=0), kind="stable").argsort()
        start = np.clip(1.0 - cap * ranks, 0, cap)
    if not (curve.relative or curve.absolute):
        return start
    if curve.relative and (curve.wealth + 1 + returns @ start).min() < 1e-9:
        start = np.full(count, min(1 / count, cap))
    return _by_active_sets(returns, curve, cap, start.copy())


def _by_active_sets(returns: np.ndarray, curve: Smooth, cap: float, weights: np.ndarray) -> np.ndarray:
    """Newton's method on the weights between their bounds, until no move between two assets gains."""
    tolerance = TOLERANCE * max(returns.max(), -returns.min())
    values = 1 + returns @ weights
    for _ in range(MOST_STEPS):
        slopes, bends, rates = curve.shape(values)
        gains = slopes @ returns
        buying = np.where(weights < cap, gains, -np.inf)
        selling = np.where(weights > 0, gains, np.inf)
        if buying.max() - selling.min() <= tolerance:
            return weights
        pair = np.array([buying.argmax(), selling.argmin()])
        free = np.flatnonzero((weights > 0) & (weights < cap))
        for moving in (
            np.union1d(free, pair),
            np.union1d(free, pair[:1]),
            np.union1d(free, pair[1:]),
            free,
            pair,
        ):
            step = _newton_step(returns[:, moving], gains[moving], bends)
            bounds = np.where(step > 0, cap, 0)
            room = np.divide(bounds - weights[moving], step, np.full(len(step), np.inf), where=step != 0)
            if step.any() and room.min() > 0 and np.ptp(gains[moving]) > tolerance:
                break
        change = returns[:, moving] @ step
        # Within this length the curvature changes too little for the step to overshoot.
        length = min(1 / max(2 * abs(rates * change).max(), 1), room.min())
        weights[moving] = np.where(room <= length * (1 + 1e-12), bounds, weights[moving] + length * step)
        values += length * change
    raise ArithmeticError("the portfolio's weights did not converge")


def _newton_step(returns: np.ndarray, gains: np.ndarray, bends: np.ndarray) -> np.ndarray:
    """It sums to 0, since the last asset pays for the others."""
    if len(gains) < 2:
        return np.zeros(len(gains))
    spreads = (returns[:, :-1] - returns[:, -1:]) * np.sqrt(bends)[:, None]
    curvature = spreads.T @ spreads
    curvature.flat[:: len(gains)] += 1e-12 * curvature.trace() + 1e-100  # assets may be mixtures of others
    step = np.linalg.solve(curvature, gains[:-1] - gains[-1])
    return np.append(step, -step.sum())


def _by_linear_programme(returns: np.ndarray, curve: Kinked, cap: float) -> np.ndarray:
    """Each period's value is split among the straight pieces, of which the steepest fill first."""
    from scipy import optimize, sparse  # slow to import

    periods, assets = returns.shape
    pieces = sparse.kron(np.ones((1, len(curve.slopes))), sparse.eye(periods))
    highest = np.append(np.full(assets, cap), np.repeat(np.diff(curve.outcomes), periods))
    answer = optimize.linprog(
        np.append(np.zeros(assets), -np.repeat(curve.slopes, periods)),
        A_eq=sparse.bmat([[-returns, pieces], [np.ones((1, assets)), None]]),
        b_eq=np.append(np.full(periods, 1 - curve.outcomes[0]), 1),
        bounds=np.column_stack([np.zeros(len(highest)), highest]),
    )
    if not answer.success:
        raise ArithmeticError(f"the portfolio's weights were not found: {answer.message}")
    return answer.x[:assets].clip(0, cap)


def out_of_sample(returns: np.ndarray, curve: Smooth | Kinked, cap: float, window: int) -> np.ndarray:
    """The value of 1 after each later period, at the best weights for the window before it."""
    weights = None
    values = []
    for period in range(window, len(returns)):
        weights = best_weights(returns[period - window : period], curve, cap, weights)
        values.append(1 + returns[period] @ weights)
    return np.maximum(values, 0)
