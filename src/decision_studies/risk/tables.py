"""The tables of a choice among lotteries."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from decision_studies.core.study import Columns, Result
from decision_studies.risk import paths
from decision_studies.risk.model import axioms, choice
from decision_studies.risk.model.dominance import dominance
from decision_studies.risk.scenario import Scenario

_POINTS = ["parameter", "value", "agent", "lottery", "certainty_equivalent", "chosen"]
_SWITCHES = ["parameter", "agent", "value", "before", "after"]
_STATED = ["lottery", "relation", "versus"]


def table_columns(scenario: Scenario) -> Columns:
    tables = {
        "summary": ["agent", "lottery", "expected_value", "certainty_equivalent", "risk_premium", "chosen"],
        "dominance": ["lottery", "versus", "first_order", "second_order"],
        "situations": _POINTS,
        "situation_switches": _SWITCHES,
    }
    if scenario.sweep:
        tables |= {"sweep": _POINTS, "switches": _SWITCHES}
    if scenario.cross:
        tables["crossed"] = [*scenario.cross, *scenario.crossed_columns]
    if scenario.preferences:
        tables |= {
            "axioms": ["consistent", "increasing", "violates"],
            "preferences": [*_STATED, "in_conflict"],
            "utility": ["outcome", "utility"],
            "agreement": ["agent", *_STATED, "agrees"],
        }
    return tables


def tabulate(scenario: Scenario, outcomes: Iterable[Any] = ()) -> Result:
    lotteries = list(scenario.laws.values())
    judgements = {
        agent.label: choice.judge(agent.certainty_equivalent, lotteries) for agent in scenario.agents
    }
    tables = {"summary": _summary(scenario, judgements), "dominance": _dominance(scenario)}
    tables["situations"], tables["situation_switches"] = _along(scenario, paths.situations(scenario))
    if scenario.sweep:
        tables["sweep"], tables["switches"] = _along(scenario, paths.sweeps(scenario))
    if scenario.preferences:
        tables |= _axioms(scenario) | {"agreement": _agreement(scenario, judgements)}
    notes: list[str] = []
    if scenario.cross:
        tables["crossed"], notes = scenario.crossed(partial(_best_at, scenario))
    return Result(tables, notes)


def _best_at(scenario: Scenario, point: dict[str, float]) -> list[tuple[Any, ...]]:
    """For each agent, the first of the lotteries that it chooses."""
    if (case := scenario.where_valid(point)) is None:
        return []
    rows = []
    for agent in case.agents:
        judgement = choice.judge(agent.certainty_equivalent, list(case.laws.values()))
        best = int(judgement.chosen.argmax())
        rows.append(
            (agent.label, list(case.laws)[best], judgement.chosen.sum() > 1, judgement.equivalents[best])
        )
    return rows


def _summary(scenario: Scenario, judgements: Mapping[str, choice.Judgement]) -> pd.DataFrame:
    means = np.array([lottery.mean for lottery in scenario.laws.values()])
    parts = (
        pd.DataFrame(
            {
                "agent": agent,
                "lottery": list(scenario.laws),
                "expected_value": means,
                "certainty_equivalent": judgement.equivalents,
                "risk_premium": means - judgement.equivalents,
                "chosen": judgement.chosen,
            }
        )
        for agent, judgement in judgements.items()
    )
    return pd.concat(parts, ignore_index=True)


def _dominance(scenario: Scenario) -> pd.DataFrame:
    names = pd.Index(list(scenario.laws))
    first, second = dominance(list(scenario.laws.values()))
    pairs = np.nonzero(~np.eye(len(names), dtype=bool))
    return pd.DataFrame(
        {
            "lottery": names[pairs[0]],
            "versus": names[pairs[1]],
            "first_order": first[pairs],
            "second_order": second[pairs],
        }
    )


def _along(scenario: Scenario, along: Iterable[choice.Path]) -> tuple[pd.DataFrame, pd.DataFrame]:
    names = list(scenario.laws)
    points = []
    switches = []
    for path in along:
        for value in path.grid:
            judgement = path.at(value)
            cells = zip(names, judgement.equivalents.tolist(), judgement.chosen.tolist(), strict=True)
            points += [(path.parameter, value, path.agent, *cell) for cell in cells]
        for value, before, after in path.switches():
            switches.append((path.parameter, path.agent, value, names[before], names[after]))
    return pd.DataFrame(points, columns=_POINTS), pd.DataFrame(switches, columns=_SWITCHES)


def _stated(scenario: Scenario) -> pd.DataFrame:
    rows = [(each.names[0], each.relation, each.names[1]) for each in scenario.preferences]
    return pd.DataFrame(rows, columns=_STATED)


def _axioms(scenario: Scenario) -> dict[str, pd.DataFrame]:
    verdict = axioms.examine(scenario.laws, scenario.preferences)
    stated = _stated(scenario)
    if isinstance(verdict, axioms.Conflict):
        return {
            "axioms": pd.DataFrame(
                [{"consistent": False, "increasing": False, "violates": verdict.violates}]
            ),
            "preferences": stated.assign(in_conflict=stated.index.isin(verdict.members)),
        }
    return {
        "axioms": pd.DataFrame(
            [{"consistent": True, "increasing": verdict.increasing, "violates": "nothing"}]
        ),
        "preferences": stated.assign(in_conflict=False),
        "utility": pd.DataFrame({"outcome": verdict.outcomes, "utility": verdict.utilities}),
    }


def _agreement(scenario: Scenario, judgements: Mapping[str, choice.Judgement]) -> pd.DataFrame:
    """Whether each agent shares each stated preference."""
    stated = _stated(scenario)
    names = list(scenario.laws)
    pairs = np.array([[names.index(name) for name in each.names] for each in scenario.preferences])
    parts = []
    for agent, (equivalents, sizes) in judgements.items():
        first, second = choice.Judgement(equivalents[pairs], sizes[pairs]).chosen.T
        agrees = first & ((stated.relation == "weak") | (second == (stated.relation == "indifferent")))
        parts.append(stated.assign(agent=agent, agrees=agrees)[["agent", *stated.columns, "agrees"]])
    return pd.concat(parts, ignore_index=True)
