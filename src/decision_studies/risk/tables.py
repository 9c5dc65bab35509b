"""The tables of a choice among lotteries."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from decision_studies.core.study import Columns, Result
from decision_studies.risk import paths, portfolio_tables, preference_tables
from decision_studies.risk.model import choice
from decision_studies.risk.model.dominance import dominance
from decision_studies.risk.scenario import Scenario

_POINTS = ["parameter", "value", "agent", "lottery", "certainty_equivalent", "chosen"]
_SWITCHES = ["parameter", "agent", "value", "before", "after"]
_REDUCED = ["lottery", "outcome", "probability"]


def table_columns(scenario: Scenario) -> Columns:
    if scenario.portfolio:
        return portfolio_tables.table_columns(scenario)
    shared = dict(preference_tables.table_columns(scenario))
    if scenario.outcomes or scenario.is_compound:
        shared["reduced"] = _REDUCED
    if scenario.outcomes:
        return shared | {"summary": ["agent", "lottery", "expected_utility", "chosen"]}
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
    return tables | shared


def tabulate(scenario: Scenario, outcomes: Iterable[Any] = ()) -> Result:
    if scenario.portfolio:
        return portfolio_tables.tabulate(scenario)
    if scenario.outcomes:
        return _of_named_outcomes(scenario)
    lotteries = list(scenario.laws.values())
    judgements = {
        agent.label: choice.judge(agent.certainty_equivalent, lotteries) for agent in scenario.agents
    }
    tables = {"summary": _summary(scenario, judgements), "dominance": _dominance(scenario)}
    tables["situations"], tables["situation_switches"] = _along(scenario, paths.situations(scenario))
    if scenario.sweep:
        tables["sweep"], tables["switches"] = _along(scenario, paths.sweeps(scenario))
    if scenario.preferences:
        judged = {agent: judgement.of(scenario.compared) for agent, judgement in judgements.items()}
        tables |= preference_tables.tabulate(scenario, judged)
    if scenario.is_compound:
        tables["reduced"] = _reduced(scenario)
    notes: list[str] = []
    if scenario.cross:
        tables["crossed"], notes = scenario.crossed(partial(_best_at, scenario))
    return Result(tables, notes)


def _of_named_outcomes(scenario: Scenario) -> Result:
    laws = scenario.comparable
    places = {name: place for place, name in enumerate(laws)}
    compared = np.array([[places[name] for name in each.names] for each in scenario.preferences], int)
    offered = np.array([places[name] for name in scenario.laws])
    rows = []
    judged = {}
    for agent in scenario.gamblers:
        utilities = np.array([agent.utilities[outcome] for outcome in scenario.outcomes])
        expected = np.array(
            [law.probabilities @ utilities[law.outcomes.astype(int)] for law in laws.values()]
        )
        judgement = choice.Judgement(expected, expected)
        cells = zip(scenario.laws, expected[offered], judgement.of(offered).chosen, strict=True)
        rows += [(agent.label, *cell) for cell in cells]
        judged[agent.label] = judgement.of(compared)
    tables = {"reduced": _reduced(scenario)}
    if rows:
        tables["summary"] = pd.DataFrame(rows, columns=table_columns(scenario)["summary"])
    return Result(tables | (preference_tables.tabulate(scenario, judged) if scenario.preferences else {}))


def _reduced(scenario: Scenario) -> pd.DataFrame:
    rows = [
        (name, *pair)
        for name, law in scenario.laws.items()
        for pair in zip(scenario.written(law.outcomes), law.probabilities, strict=True)
    ]
    return pd.DataFrame(rows, columns=_REDUCED)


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
                "chosen": judgement.chosen_within(scenario.menus),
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
            cells = zip(
                names,
                judgement.equivalents.tolist(),
                judgement.chosen_within(scenario.menus).tolist(),
                strict=True,
            )
            points += [(path.parameter, value, path.agent, *cell) for cell in cells]
        for menu in scenario.menus:
            for value, before, after in path.switches(menu):
                switches.append((path.parameter, path.agent, value, names[menu[before]], names[menu[after]]))
    return pd.DataFrame(points, columns=_POINTS), pd.DataFrame(switches, columns=_SWITCHES)
