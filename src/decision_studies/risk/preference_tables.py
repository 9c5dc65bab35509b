"""The tables of stated preferences: what explains them, and who shares them."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from decision_studies.core.study import Columns
from decision_studies.risk import paths
from decision_studies.risk.model import axioms, choice
from decision_studies.risk.scenario import MOST_NAMED_OUTCOMES, Scenario

_STATED = ["lottery", "relation", "versus"]
_PIECES = ["parameter", "agent", "low", "high", "shared", "explains"]
_AT_A_ROOT = 1e3  # a located change is a tie to this many times the usual rounding


def table_columns(scenario: Scenario) -> Columns:
    if not scenario.preferences:
        return {}
    return {
        "axioms": ["consistent", "increasing", "violates"],
        "preferences": [*_STATED, "in_conflict"],
        "utility": ["outcome", "utility"],
        "utility_range": ["outcome", "low", "high"],
        "agreement": ["agent", *_STATED, "agrees"],
        **({"agreement_sweep": _PIECES} if scenario.sweep else {}),
    }


def tabulate(scenario: Scenario, judged: Mapping[str, choice.Judgement]) -> dict[str, pd.DataFrame]:
    """`judged` holds each agent's judgement of the two sides of each preference."""
    stated = pd.DataFrame(
        [(each.names[0], each.relation, each.names[1]) for each in scenario.preferences], columns=_STATED
    )
    tables = _axioms(scenario, stated)
    if judged:
        parts = (
            stated.assign(agent=agent, agrees=_agrees(scenario, sides)) for agent, sides in judged.items()
        )
        tables["agreement"] = pd.concat(parts, ignore_index=True)[["agent", *_STATED, "agrees"]]
    if scenario.sweep:
        rows = [row for path in paths.sweeps(scenario) for row in _pieces(scenario, path)]
        tables["agreement_sweep"] = pd.DataFrame(rows, columns=_PIECES)
    return tables


def _axioms(scenario: Scenario, stated: pd.DataFrame) -> dict[str, pd.DataFrame]:
    verdict = axioms.examine(scenario.comparable, scenario.preferences, ordered=not scenario.outcomes)
    if isinstance(verdict, axioms.Conflict):
        return {
            "axioms": pd.DataFrame(
                [{"consistent": False, "increasing": False, "violates": verdict.violates}]
            ),
            "preferences": stated.assign(in_conflict=stated.index.isin(verdict.members)),
        }
    outcomes = scenario.written(verdict.outcomes)
    tables = {
        "axioms": pd.DataFrame(
            [{"consistent": True, "increasing": verdict.increasing, "violates": "nothing"}]
        ),
        "preferences": stated.assign(in_conflict=False),
        "utility": pd.DataFrame({"outcome": outcomes, "utility": verdict.utilities}),
    }
    if 1 < len(outcomes) <= MOST_NAMED_OUTCOMES:
        low, high = axioms.utility_ranges(verdict, scenario.preferences).T
        if (low <= high + 1e-9).all():  # or else every outcome is as good as any other
            tables["utility_range"] = pd.DataFrame({"outcome": outcomes, "low": low, "high": high})
    return tables


def _agrees(scenario: Scenario, sides: choice.Judgement) -> np.ndarray:
    relations = np.array([each.relation for each in scenario.preferences])
    first, second = sides.chosen.T
    return first & ((relations == "weak") | (second == (relations == "indifferent")))


def _pieces(scenario: Scenario, path: choice.Path) -> Iterator[tuple[Any, ...]]:
    """The stretches of a sweep on which the agent shares the same number of the preferences."""
    path = path._replace(search_grid=scenario.search_grid(path.parameter))
    changes = {switch[0] for pair in scenario.compared for switch in path.switches(pair)}
    cuts = sorted({min(path.grid), max(path.grid), *changes})

    def shared(value: float, slack: float = 1) -> int:
        sides = path.at(value).of(scenario.compared)
        return int(_agrees(scenario, sides._replace(sizes=slack * sides.sizes)).sum())

    pieces: list[list[Any]] = []
    for low, high in pairwise(cuts):
        count = shared((low + high) / 2)
        if pieces and pieces[-1][2] == count:
            pieces[-1][1] = high
        else:
            pieces.append([low, high, count])
    for cut in cuts:  # an indifference holds at a point alone
        around = max((count for low, high, count in pieces if low <= cut <= high), default=-1)
        if (count := shared(cut, _AT_A_ROOT)) > around:
            pieces.append([cut, cut, count])
    for low, high, count in sorted(pieces):
        yield path.parameter, path.agent, low, high, count, count == len(scenario.preferences)
