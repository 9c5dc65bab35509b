"""A game's tables."""

import math
from collections.abc import Iterable
from functools import partial
from itertools import compress, count, product
from typing import Any

import numpy as np
import pandas as pd

from decision_studies.core.study import Columns, Result
from decision_studies.core.sweeps import find_changes
from decision_studies.games.model.correlated import GOALS
from decision_studies.games.model.dominance import own_view
from decision_studies.games.model.maximin import (
    MOST_EXACT_CELLS,
    Guarantee,
    minimax,
    mixed_maximin,
    pure_maximin,
)
from decision_studies.games.model.nash import Equilibrium, extreme_equilibria
from decision_studies.games.model.rational import fractions
from decision_studies.games.model.solution import Solution, best_for, mixtures
from decision_studies.games.scenario import EQUILIBRIUM_COLUMNS, SWEPT_COLUMNS, Scenario

MOST_SEARCHED_CELLS = 36  # each switch costs some forty solutions, and larger games have many
_TINY_ACTIONS = 16  # up to here, removing dominated actions costs more than it saves
_SWEPT = {
    "sweep": ["parameter", "value", *SWEPT_COLUMNS],
    "switches": ["parameter", "value", "before", "after"],
}
_EXACTLY = ["exact_probability", "exact_value"]
COLUMNS = {
    "equilibria": list(EQUILIBRIUM_COLUMNS),
    "maximin": ["player", "strategy", "action", "probability", "value", *_EXACTLY, "action_worst"],
    "census": ["equilibria", "pure", "components", "singular", "complete"],
}
_DOMINATED = ["player", "action", "dominance", "round", "by", "probability"]


def table_columns(scenario: Scenario) -> Columns:
    if scenario.is_large_zero_sum:
        return COLUMNS
    sides = scenario.sides
    payoffs = [f"{side}_payoff" for side in sides]
    tables = COLUMNS | {
        "correlated": ["goal", *sides, "probability"],
        "summary": ["goal", "play", *payoffs, "total", "smaller"],
        "dominated": _DOMINATED,
        "responses": [*sides, *payoffs, *(f"{side}_best" for side in sides)],
    }
    crossed = {"crossed": [*scenario.cross, *SWEPT_COLUMNS]} if scenario.cross else {}
    return tables | (_SWEPT if scenario.sweep else {}) | crossed


def tabulate(scenario: Scenario, outcomes: Iterable[object] = ()) -> Result:
    if scenario.is_large_zero_sum:
        return _zero_sum(scenario)
    solution = scenario.solution
    correlated = {goal: solution.correlated(goal) for goal in GOALS}
    views = map(own_view, np.moveaxis(scenario.matrix, -1, 0), count())
    tables = {
        "equilibria": pd.DataFrame(_equilibria(scenario, solution.equilibria), columns=COLUMNS["equilibria"]),
        "maximin": _maximin(scenario, map(mixed_maximin, views)),
        "correlated": _correlated(scenario, {goal: law for goal, (law, _) in correlated.items()}),
        "summary": _summary(scenario, {goal: paid for goal, (_, paid) in correlated.items()}),
        "dominated": _dominated(scenario, solution),
        "responses": _responses(scenario),
        "census": _census(solution.equilibria, solution.is_complete),
    }
    notes: list[str] = []
    if scenario.sweep:
        tables |= _sweep(scenario)
    if scenario.cross:
        tables["crossed"], notes = scenario.crossed(partial(_equilibria_at, scenario))
    return Result(tables, [*scenario.notes, *notes])


def _zero_sum(scenario: Scenario) -> Result:
    """Any maximin strategy against any of the other's is an equilibrium, and all pay the same."""
    first, second = minimax(scenario.matrix[..., 0])
    second = second._replace(value=second.value + fractions(scenario.matrix[0, 0]).sum())
    found = [Equilibrium((tuple(first.strategy), tuple(second.strategy)), (first.value, second.value), 1)]
    tables = {
        "equilibria": pd.DataFrame(_equilibria(scenario, found), columns=COLUMNS["equilibria"]),
        "maximin": _maximin(scenario, [first, second]),
        "census": _census(found, is_complete=False),
    }
    return Result(tables, scenario.notes)


def _written(number: Any) -> str:
    """A fraction, or a float's digits."""
    return str(number) if number else "0"


def _equilibria(scenario: Scenario, equilibria: list[Equilibrium]) -> list[tuple[Any, ...]]:
    return [
        (
            number,
            player,
            action,
            _written(chance),
            _written(payoff),
            found.component,
            float(chance),
            float(payoff),
        )
        for number, found in enumerate(equilibria, 1)
        for (player, actions), strategy, payoff in zip(
            scenario.actions.items(), found.strategies, found.payoffs, strict=True
        )
        for action, chance in zip(actions, strategy, strict=True)
    ]


def _census(found: list[Equilibrium], is_complete: bool) -> pd.DataFrame:
    pure = sum(all(1 in strategy for strategy in each.strategies) for each in found)
    components = len({each.component for each in found})
    singular = sum(not each.is_regular for each in found)
    return pd.DataFrame([(len(found), pure, components, singular, is_complete)], columns=COLUMNS["census"])


def _equilibria_at(scenario: Scenario, point: dict[str, float]) -> list[tuple[Any, ...]]:
    """Each row ends with the actions that all the equilibria there use, such as "a–b; a/b–a/b"."""
    if (case := scenario.where_valid(point)) is None:
        return []
    is_tiny = len(case.shape) == 2 and sum(case.shape) <= _TINY_ACTIONS
    equilibria = extreme_equilibria(case.matrix) if is_tiny else case.solution.equilibria
    supports = (
        "–".join(map("/".join, map(compress, case.actions.values(), found.strategies)))
        for found in equilibria
    )
    summary = "; ".join(dict.fromkeys(supports))
    return [(*row, summary) for row in _equilibria(case, equilibria)]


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


def is_small(scenario: Scenario) -> bool:
    """Whether weak dominance by mixtures is looked for."""
    return math.prod(scenario.shape) <= MOST_EXACT_CELLS


def has_switches(scenario: Scenario) -> bool:
    """Whether the points of change are looked for."""
    return len(scenario.shape) == 2 and math.prod(scenario.shape) <= MOST_SEARCHED_CELLS


def _maximin(scenario: Scenario, mixed: Iterable[Guarantee]) -> pd.DataFrame:
    rows = []
    for place, ((player, actions), guarantee) in enumerate(zip(scenario.actions.items(), mixed, strict=True)):
        payoffs = own_view(scenario.matrix[..., place], place)
        for kind, (strategy, value) in ("pure", pure_maximin(payoffs)), ("mixed", guarantee):
            rows += [
                (
                    player,
                    kind,
                    action,
                    float(chance),
                    float(value),
                    _written(chance),
                    _written(value),
                    float(worst),
                )
                for action, chance, worst in zip(actions, strategy, payoffs.min(axis=1), strict=True)
            ]
    return pd.DataFrame(rows, columns=COLUMNS["maximin"])


def _correlated(scenario: Scenario, laws: dict[str, np.ndarray]) -> pd.DataFrame:
    table = pd.DataFrame(product(laws, *scenario.actions.values()), columns=["goal", *scenario.sides])
    return table.assign(probability=np.ravel(list(laws.values())))


def _summary(scenario: Scenario, correlated: dict[str, np.ndarray]) -> pd.DataFrame:
    """Each goal's payoffs. Two players' continuum pays a box of them, whose corners are extreme and
    suffice."""
    nash = [found.payoffs for found in scenario.solution.equilibria]
    coin = mixtures(nash) if nash else []
    rows = []
    for goal, advice in correlated.items():
        for play, points in ("nash", nash), ("coin", coin), ("correlated", [advice]):
            paid = best_for(goal, points) if points else advice * np.nan
            rows.append((goal, play, *map(float, (*paid, sum(paid), min(paid)))))
    return pd.DataFrame(rows, columns=table_columns(scenario)["summary"])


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
    return pd.DataFrame(rows, columns=_DOMINATED)


def _responses(scenario: Scenario) -> pd.DataFrame:
    table = pd.DataFrame(product(*scenario.actions.values()), columns=scenario.sides)
    for player, side in enumerate(scenario.sides):
        own = scenario.matrix[..., player]
        table[f"{side}_payoff"] = own.ravel().astype(float)
        table[f"{side}_best"] = (own == own.max(axis=player, keepdims=True)).ravel()
    return table[table_columns(scenario)["responses"]]
