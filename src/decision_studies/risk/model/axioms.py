"""Whether stated preferences fit expected utility: a utility that explains them, or a minimal conflict.

Each preference is a linear inequality in the utilities of the outcomes, so a linear programme decides. When
it has no solution, its dual weights mix the preferred lotteries and the rejected ones into the same lottery.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from decision_studies.core.utility import Lottery

RESOLUTION = 1e-9  # the least margin that counts as strict, on inequalities scaled to size 1
_INFEASIBLE = 2
_PRECISE = {"primal_feasibility_tolerance": 1e-10, "dual_feasibility_tolerance": 1e-10}


class Preference(Protocol):
    @property
    def names(self) -> tuple[str, str]: ...

    @property
    def relation(self) -> str: ...


class Explanation(NamedTuple):
    outcomes: np.ndarray
    utilities: np.ndarray
    increasing: bool
    rows: np.ndarray
    """By preference, the weight of each step in utility from one outcome to the next."""


class Conflict(NamedTuple):
    members: list[int]
    """Preferences that cannot all hold, though without any one of them the others can."""
    violates: str


class _Fit(NamedTuple):
    solution: np.ndarray | None
    binding: np.ndarray


def examine(
    lotteries: Mapping[str, Lottery], preferences: Sequence[Preference], ordered: bool = True
) -> Explanation | Conflict:
    """Unless outcomes are `ordered`, their numbers are only labels."""
    names = list(dict.fromkeys(name for preference in preferences for name in preference.names))
    laws = [lotteries[name] for name in names]
    outcomes = np.unique(np.concatenate([law.outcomes for law in laws]))
    tails = np.array([np.array([law.above, law.below])[:, law.count_up_to(outcomes[:-1])] for law in laws])
    better, worse = np.array([[names.index(name) for name in each.names] for each in preferences]).T
    relations = np.array([preference.relation for preference in preferences])

    # A cycle is a conflict even if each distinct lottery may have any value that it likes.
    prints = [np.log(tail + 1e-300).round(12).tolist() for tail in tails]
    free = np.eye(len(names))[[prints.index(each) for each in prints]]
    ranks = free[better] - free[worse]
    if (fit := _fit(ranks, relations)).solution is None:
        return Conflict(_minimal(ranks, relations, fit.binding), "transitivity")
    rows = _advantages(tails[better], tails[worse])
    if (fit := _fit(rows, relations)).solution is None:
        return Conflict(_minimal(rows, relations, fit.binding), "independence")
    if len(outcomes) == 1:
        return Explanation(outcomes, np.zeros(1), ordered, rows)
    rising = _fit(rows, relations, np.diff(outcomes) / np.ptp(outcomes)).solution if ordered else None
    utilities = np.concatenate([[0], np.cumsum(fit.solution if rising is None else rising)])
    return Explanation(
        outcomes, (utilities - utilities.min()) / (np.ptp(utilities) or 1), rising is not None, rows
    )


def utility_ranges(found: Explanation, preferences: Sequence[Preference]) -> np.ndarray:
    """Each outcome's least and greatest utility, over all that explain the preferences and span 0 to 1.

    If an increasing utility explains them, only such are counted.
    """
    count = len(found.outcomes)
    steps = np.diff(np.eye(count), axis=0)
    rows = found.rows @ steps
    equal = np.array([preference.relation == "indifferent" for preference in preferences])
    rows = np.vstack([rows, -rows[equal], steps[: count * found.increasing]])
    # 1 − u explains the reversed preferences, so its greatest is u's least.
    return np.column_stack([1 - _greatest(-rows), _greatest(rows)]).round(12).clip(0, 1)


def _greatest(rows: np.ndarray) -> np.ndarray:
    """Of each u, where rows·u ≥ 0, all lie between 0 and 1, and some outcome is the worst, at 0."""
    from scipy.optimize import linprog  # slow to import

    each = np.eye(rows.shape[1])

    def highest(weights: np.ndarray, worst: int) -> np.ndarray:
        bounds = np.column_stack([np.zeros(len(each)), 1 - each[worst]])
        return linprog(-weights, A_ub=-rows, b_ub=np.zeros(len(rows)), bounds=bounds, options=_PRECISE).x

    greatest = np.zeros(len(each))
    for worst in range(len(each)):
        if (utilities := highest(each.sum(axis=0), worst)).max() > RESOLUTION:
            greatest = np.maximum(greatest, utilities)
            for outcome in np.flatnonzero(greatest < 1 - RESOLUTION):
                greatest = np.maximum(greatest, highest(each[outcome], worst))
    return greatest


def _advantages(better: np.ndarray, worse: np.ndarray) -> np.ndarray:
    """How much likelier the better lottery is to pass each outcome: the weight of that step up in utility.

    Using the smaller tail, and scaling each row, makes a remote chance count as much as any other.
    """
    upper = better[:, 0] < 0.5
    more = np.where(upper, better[:, 0], worse[:, 1])
    less = np.where(upper, worse[:, 0], better[:, 1])
    rows = np.where(abs(more - less) > 1e-13 * more, more - less, 0)
    largest = abs(rows).max(axis=1, keepdims=True, initial=0)
    return rows / np.where(largest > 0, largest, 1)


def _fit(rows: np.ndarray, relations: np.ndarray, line: np.ndarray | None = None) -> _Fit:
    """An x that gives each row·x the sign of its relation, by the widest margin m.

    With `line`, x is m × line plus steps that are not negative and sum to 1 − m: increasing, and as near to
    that line as the margin allows.
    """
    from scipy.optimize import linprog  # slow to import

    equal = relations == "indifferent"
    size = rows.shape[1]
    of_margin = (0 if line is None else rows @ line) - 1.0 * (relations == "strict")
    system = np.column_stack([rows, of_margin])
    totals = np.ones((0 if line is None else 1, size + 1))
    answer = linprog(
        np.append(np.zeros(size), -1),
        A_ub=-system[~equal],
        b_ub=np.zeros((~equal).sum()),
        A_eq=np.vstack([system[equal], totals]),
        b_eq=np.append(np.zeros(equal.sum()), np.ones(len(totals))),
        bounds=(-1 if line is None else 0, 1),
        options=_PRECISE,
    )
    if answer.status == _INFEASIBLE and line is not None:
        return _Fit(None, np.ones(len(rows), bool))
    if not answer.success:
        raise ArithmeticError(f"the preferences could not be tested: {answer.message}")
    binding = equal.copy()
    binding[~equal] = answer.ineqlin.marginals != 0
    steps = answer.x[:-1]
    margin = answer.x[-1]
    return _Fit(steps + (0 if line is None else margin * line) if margin > RESOLUTION else None, binding)


def _minimal(rows: np.ndarray, relations: np.ndarray, suspects: np.ndarray) -> list[int]:
    """Drop each preference in turn, for good if the others still conflict."""

    def conflicting(members: list[int]) -> bool:
        return bool(members) and _fit(rows[members], relations[members]).solution is None

    members = np.flatnonzero(suspects).tolist()
    if not conflicting(members):
        members = list(range(len(rows)))
    for member in members[::-1]:
        if conflicting(others := [other for other in members if other != member]):
            members = others
    return members
