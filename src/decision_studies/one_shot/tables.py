"""The tables of a one-shot decision."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from decision_studies.core.study import Columns, Result
from decision_studies.one_shot.arrays import along, build
from decision_studies.one_shot.model.paths import Knowledge, Samples
from decision_studies.one_shot.model.polynomials import Curves
from decision_studies.one_shot.model.solver import (
    Model,
    Sums,
    by_state,
    information,
    solve,
    strict_uncertainty,
)
from decision_studies.one_shot.scenario import Scenario

PRIOR_ALONE = "On the prior alone"
SWITCH_COLUMNS = ["parameter", "given", "value", "before", "after"]
_INFORMATION = ["prior_value", "observed_value", "perfect_value", "evsi", "evpi", "efficiency"]


def table_columns(scenario: Scenario) -> Columns:
    tables = {
        "policy": ["given", "action", "value", "optimal"],
        "strict": ["action", "worst_value", "worst_regret", "maximin", "minimax_regret"],
        "switches": SWITCH_COLUMNS,
    }
    if scenario.observation_names:
        tables["beliefs"] = ["observation", "state", "probability"]
    if scenario.observations:
        tables["observations"] = ["observation", "probability"]
    if scenario.prior:
        tables["prior_policy"] = ["action", "value", "optimal"]
        tables["information"] = _INFORMATION
    if scenario.sweep:
        tables["sweep"] = ["parameter", "value", "given", "action", "expected_reward"]
    if scenario.sweep and scenario.prior:
        tables["prior_switches"] = ["parameter", "value", "before", "after"]
        tables["information_sweep"] = ["parameter", "value", *_INFORMATION]
    if scenario.cross:
        tables["crossed"] = [*scenario.cross, *scenario.crossed_columns]
    return tables


def tabulate(scenario: Scenario, outcomes: Iterable[Any] = ()) -> Result:
    model = build(scenario)
    solution = solve(model)
    tables = {"policy": _policy(solution.policy, scenario.givens, scenario.actions)}
    if scenario.observation_names:
        tables["beliefs"] = _beliefs(scenario, model, solution.policy.chance)
    if scenario.observations:
        tables["observations"] = pd.DataFrame(
            {"observation": scenario.observation_names, "probability": solution.policy.chance}
        )
    if scenario.prior:
        tables["prior_policy"] = _policy(solution.blind, [""], scenario.actions).drop(columns="given")
        tables["information"] = pd.DataFrame([information(solution, bool(scenario.observations))])
    tables["strict"] = pd.DataFrame({"action": scenario.actions, **strict_uncertainty(by_state(model))})
    tables["switches"] = pd.DataFrame(columns=SWITCH_COLUMNS)
    swept = [_sweep_tables(scenario, name, along(scenario, name)) for name in scenario.sweep]
    for name in swept[0] if swept else ():
        parts = [part[name] for part in swept if len(part[name])]
        tables[name] = pd.concat(parts, ignore_index=True) if parts else swept[0][name]
    notes: list[str] = []
    if scenario.cross:
        tables["crossed"], notes = scenario.crossed(partial(_best_at, scenario))
    return Result(tables, notes)


def _best_at(scenario: Scenario, point: dict[str, float]) -> list[tuple[Any, ...]]:
    """The first of the best actions, for each thing that may be known when acting."""
    if (case := scenario.where_valid(point)) is None:
        return []
    solution = solve(build(case))
    decisions = [([PRIOR_ALONE], solution.blind)] if case.prior else []
    if not case.blind:
        decisions.append((case.givens, solution.policy))
    return [
        (given, case.actions[optimal.argmax()], optimal.sum() > 1, values.max())
        for givens, sums in decisions
        for given, optimal, values, chance in zip(givens, sums.optimal, sums.values, sums.chance, strict=True)
        if chance > 0
    ]


def _pick(names: Sequence[str], indices: np.ndarray) -> pd.Index:
    return pd.Index(names).take(indices)


def _policy(sums: Sums, givens: Sequence[str], actions: Sequence[str]) -> pd.DataFrame:
    """An observation that cannot occur has no belief, and so no rows."""
    given, action = np.nonzero(np.broadcast_to(sums.chance[:, None] > 0, sums.rewards.shape))
    return pd.DataFrame(
        {
            "given": _pick(givens, given),
            "action": _pick(actions, action),
            "value": sums.values[given, action],
            "optimal": sums.optimal[given, action],
        }
    )


def _beliefs(scenario: Scenario, model: Model, chance: np.ndarray) -> pd.DataFrame:
    joint = model.evidence * model.prior
    observation, state = np.nonzero(joint)
    return pd.DataFrame(
        {
            "observation": _pick(scenario.observation_names, observation),
            "state": _pick(scenario.states, state),
            "probability": joint[observation, state] / chance[observation],
        }
    )


def _sweep_tables(scenario: Scenario, parameter: str, swept: Curves | Samples) -> dict[str, pd.DataFrame]:
    values = scenario.sweep[parameter]

    def switches(knowledge: Knowledge, givens: Sequence[str]) -> pd.DataFrame:
        rows = [
            (parameter, givens[row], value, scenario.actions[before], scenario.actions[after])
            for row, (value, before, after) in swept.switches(knowledge, values)
        ]
        return pd.DataFrame(rows, columns=SWITCH_COLUMNS)

    tables = {
        "switches": switches("policy", scenario.givens),
        "sweep": _best_along(scenario, parameter, swept),
    }
    if scenario.prior:
        tables["prior_switches"] = switches("blind", [""]).drop(columns="given")
        tables["information_sweep"] = pd.DataFrame(
            {"parameter": parameter, "value": value}
            | information(swept.at(value), bool(scenario.observations))
            for value in values
        )
    return tables


def _best_along(scenario: Scenario, parameter: str, swept: Curves | Samples) -> pd.DataFrame:
    """The first best action, and its expected reward, at each point of a sweep."""
    columns = []
    for value in scenario.sweep[parameter]:
        sums = swept.sums("policy", value)
        given = np.flatnonzero(sums.chance)
        action = sums.optimal.argmax(axis=1)[given]
        columns.append((np.full(len(given), value), given, action, sums.values[given, action]))
    values, given, action, reward = map(np.concatenate, zip(*columns, strict=True))
    return pd.DataFrame(
        {
            "parameter": parameter,
            "value": values,
            "given": _pick(scenario.givens, given),
            "action": _pick(scenario.actions, action),
            "expected_reward": reward,
        }
    )
