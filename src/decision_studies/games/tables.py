"""A game's tables."""

from collections.abc import Iterable
from functools import partial
from itertools import compress, product
from typing import Any

import numpy as np
import pandas as pd

from decision_studies.core.study import Columns, Result
from decision_studies.core.sweeps import find_changes
from decision_studies.games.model.correlated import GOALS
from decision_studies.games.model.dominance import own_views
from decision_studies.games.model.geometry import mixture_candidates
from decision_studies.games.model.maximin import mixed_maximin, pure_maximin
from decision_studies.games.model.solution import Solution, best_for
from decision_studies.games.scenario import EQUILIBRIUM_COLUMNS, SWEPT_COLUMNS, Scenario

MOST_SEARCHED_CELLS = 36  # each switch costs some forty solutions, and larger games have many
_SWEPT = {
    "sweep": ["parameter", "value", *SWEPT_COLUMNS],
    "switches": ["parameter", "value", "before", "after"],
}
_EXACTLY = ["exact_probability", "exact_value"]
COLUMNS = {
    "equilibria": list(EQUILIBRIUM_COLUMNS),
    "maximin": ["player", "strategy", "action", "probability", "value", *_EXACTLY, "action_worst"],
    "correlated": ["goal", "row", "column", "probability"],
    "summary": ["goal", "play", "row_payoff", "column_payoff", "total", "smaller"],
    "dominated": ["player", "action", "dominance", "round", "by", "probability"],
    "census": ["equilibria", "pure", "components"],
    "responses": ["row", "column", "row_payoff", "column_payoff", "row_best", "column_best"],
}


def table_columns(scenario: Scenario) -> Columns:
    crossed = {"crossed": [*scenario.cross, *SWEPT_COLUMNS]} if scenario.cross else {}
    return COLUMNS | (_SWEPT if scenario.sweep else {}) | crossed


def tabulate(scenario: Scenario, outcomes: Iterable[object] = ()) -> Result:
    solution = Solution(scenario.matrix)
    correlated = {goal: solution.correlated(goal) for goal in GOALS}
    tables = {
        "equilibria": pd.DataFrame(_equilibria(scenario, solution), columns=COLUMNS["equilibria"]),
        "maximin": _maximin(scenario),
        "correlated": _correlated(scenario, {goal: law for goal, (law, _) in correlated.items()}),
        "summary": _summary(solution, {goal: paid for goal, (_, paid) in correlated.items()}),
        "dominated": _dominated(scenario, solution),
        "responses": _responses(scenario),
    }
    tables["census"] = _census(solution)
    notes: list[str] = []
    if scenario.sweep:
        tables |= _sweep(scenario)
    if scenario.cross:
        tables["crossed"], notes = scenario.crossed(partial(_equilibria_at, scenario))
    return Result(tables, notes)


def _equilibria(scenario: Scenario, solution: Solution) -> list[tuple[Any, ...]]:
    return [
        (number, player, action, str(chance), str(payoff), found.component, float(chance), float(payoff))
        for number, found in enumerate(solution.equilibria, 1)
        for (player, actions), strategy, payoff in zip(
            scenario.actions.items(), found.strategies, found.payoffs, strict=True
        )
        for action, chance in zip(actions, strategy, strict=True)
    ]


def _census(solution: Solution) -> pd.DataFrame:
    found = solution.equilibria
    pure = sum(all(1 in strategy for strategy in each.strategies) for each in found)
    return pd.DataFrame(
        [(len(found), pure, max(each.component for each in found))], columns=COLUMNS["census"]
    )


def _equilibria_at(scenario: Scenario, point: dict[str, float]) -> list[tuple[Any, ...]]:
    """Each row ends with the actions that all the equilibria there use, such as "a–b; a/b–a/b"."""
    if (case := scenario.where_valid(point)) is None:
        return []
    solution = Solution(case.matrix)
    supports = (
        "–".join(map("/".join, map(compress, case.actions.values(), found.strategies)))
        for found in solution.equilibria
    )
    summary = "; ".join(dict.fromkeys(supports))
    return [(*row, summary) for row in _equilibria(case, solution)]


def _sweep(scenario: Scenario) -> dict[str, pd.DataFrame]:
    rows: dict[str, list[tuple[Any, ...]]] = {"sweep": [], "switches": []}
    for name, values in scenario.sweep.items():
        rows["sweep"] += [
            (name, value, *row) for value in values for row in _equilibria_at(scenario, {name: value})
        ]

        def supports(value: float, name: str = name) -> str | None:
            return next((row[-1] for row in _equilibria_at(scenario, {name: value})), None)

        if has_switches(scenario):
            rows["switches"] += [
                (name, *switch) for switch in find_changes(supports, scenario.search_grid(name))
            ]
    return {table: pd.DataFrame(own, columns=_SWEPT[table]) for table, own in rows.items()}


def has_switches(scenario: Scenario) -> bool:
    """Whether the points of change are looked for."""
    return len(scenario.payoffs) * len(scenario.payoffs[0]) <= MOST_SEARCHED_CELLS


def _maximin(scenario: Scenario) -> pd.DataFrame:
    rows = []
    for (player, actions), payoffs in zip(scenario.actions.items(), own_views(scenario.matrix), strict=True):
        for kind, (strategy, value) in ("pure", pure_maximin(payoffs)), ("mixed", mixed_maximin(payoffs)):
            rows += [
                (player, kind, action, float(chance), float(value), str(chance), str(value), float(worst))
                for action, chance, worst in zip(actions, strategy, payoffs.min(axis=1), strict=True)
            ]
    return pd.DataFrame(rows, columns=COLUMNS["maximin"])


def _correlated(scenario: Scenario, laws: dict[str, np.ndarray]) -> pd.DataFrame:
    table = pd.DataFrame(product(laws, *scenario.actions.values()), columns=["goal", "row", "column"])
    return table.assign(probability=np.ravel(list(laws.values())))


def _summary(solution: Solution, correlated: dict[str, np.ndarray]) -> pd.DataFrame:
    """Each goal's payoffs. A continuum pays a box of them, whose corners are extreme, so those suffice."""
    nash = [found.payoffs for found in solution.equilibria]
    coin = mixture_candidates(nash)
    rows = []
    for goal, advice in correlated.items():
        for play, paid in (
            ("nash", best_for(goal, nash)),
            ("coin", best_for(goal, coin)),
            ("correlated", advice),
        ):
            rows.append((goal, play, *map(float, (*paid, sum(paid), min(paid)))))
    return pd.DataFrame(rows, columns=COLUMNS["summary"])


def _dominated(scenario: Scenario, solution: Solution) -> pd.DataFrame:
    players = list(scenario.actions)
    actions = list(scenario.actions.values())
    rows = [
        (
            players[k],
            actions[k][action],
            "strict" if strictly else "weak",
            round_,
            actions[k][other],
            str(chance),
        )
        for k, action, strictly, round_, by in solution.dominated
        for other, chance in by.items()
    ]
    return pd.DataFrame(rows, columns=COLUMNS["dominated"])


def _responses(scenario: Scenario) -> pd.DataFrame:
    first, second = scenario.matrix.transpose(2, 0, 1)
    return pd.DataFrame(product(*scenario.actions.values()), columns=["row", "column"]).assign(
        row_payoff=first.ravel().astype(float),
        column_payoff=second.ravel().astype(float),
        row_best=(first == first.max(axis=0)).ravel(),
        column_best=(second == second.max(axis=1, keepdims=True)).ravel(),
    )
