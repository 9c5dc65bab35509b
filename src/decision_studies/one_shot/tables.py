"""The tables of a one-shot decision."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from decision_studies.core.study import Columns, Result
from decision_studies.one_shot import draw_tables
from decision_studies.one_shot.arrays import (
    along,
    build,
    build_evenly,
    information_of,
    open_pairs,
    solution_of,
)
from decision_studies.one_shot.draw_tables import PRIOR_ALONE
from decision_studies.one_shot.model import strict
from decision_studies.one_shot.model.paths import Knowledge, Samples
from decision_studies.one_shot.model.polynomials import Curves
from decision_studies.one_shot.model.solver import (
    Model,
    Sums,
    at_extreme,
    by_state,
    chances_of_being_best,
    information,
    solve,
)
from decision_studies.one_shot.scenario import Scenario

MOST_TURNS = 50  # of the policy, at which a peak of the value of information is looked for
SWITCH_COLUMNS = ["parameter", "given", "value", "before", "after"]
_INFORMATION = ["prior_value", "observed_value", "perfect_value", "evsi", "evpi", "efficiency", "most_to_pay"]
_STRICT = [
    "worst_value",
    "worst_regret",
    "maximin",
    "minimax_regret",
    "best_value",
    "hurwicz_value",
    "average_value",
    "maximax",
    "hurwicz",
    "laplace",
]


def table_columns(scenario: Scenario) -> Columns:
    if scenario.draws:
        return draw_tables.table_columns(scenario)
    tables = {
        "policy": ["given", "action", "value", "optimal"],
        "strict": ["action", *_STRICT],
        "payoffs": ["state", "action", "reward", "regret"],
        "switches": SWITCH_COLUMNS,
    }
    if scenario.is_open:
        tables["possible"] = ["state", "action", *_STRICT]
    if scenario.observation_names:
        tables["beliefs"] = ["observation", "state", "probability"]
    if scenario.observations:
        tables["observations"] = ["observation", "probability"]
    if scenario.prior:
        tables["prior_policy"] = ["action", "value", "optimal", "p_best"]
        tables["information"] = _INFORMATION
    if scenario.sweep:
        tables["sweep"] = ["parameter", "value", "given", "action", "expected_reward"]
    if scenario.sweep and scenario.prior:
        tables["prior_switches"] = ["parameter", "value", "before", "after"]
        tables["information_sweep"] = ["parameter", "value", *_INFORMATION]
        tables["information_peaks"] = ["parameter", "measure", "value", "gain"]
    if scenario.cross:
        tables["crossed"] = [*scenario.cross, *scenario.crossed_columns]
    return tables


def tabulate(scenario: Scenario, outcomes: Iterable[Any] = ()) -> Result:
    if scenario.draws:
        return draw_tables.tabulate(scenario)
    model = build(scenario)
    solution = solution_of(scenario) if scenario.is_judged else solve(model)
    tables = {"policy": _policy(solution.policy, scenario.givens, scenario.actions)}
    if scenario.observation_names:
        tables["beliefs"] = _beliefs(scenario, model, solution.policy.chance)
    if scenario.observations:
        tables["observations"] = pd.DataFrame(
            {"observation": scenario.observation_names, "probability": solution.policy.chance}
        )
    if scenario.prior:
        tables["prior_policy"] = _policy(solution.blind, [""], scenario.actions).drop(columns="given")
        tables["prior_policy"]["p_best"] = chances_of_being_best(solution.perfect, model.prior)
        worth = (
            information_of(scenario)
            if scenario.is_judged
            else information(solution, bool(scenario.observations))
        )
        tables["information"] = pd.DataFrame([worth])
    tables |= _without_probabilities(scenario, model)
    tables["switches"] = pd.DataFrame(columns=SWITCH_COLUMNS)
    swept = [_sweep_tables(scenario, name, along(scenario, name)) for name in scenario.sweep]
    for name in next(iter(swept), {}):
        parts = [part[name] for part in swept if len(part[name])]
        tables[name] = pd.concat(parts, ignore_index=True) if parts else swept[0][name]
    notes: list[str] = []
    if scenario.cross:
        tables["crossed"], notes = scenario.crossed(partial(_best_at, scenario))
    return Result(tables, [*scenario.notes, *notes])


def _without_probabilities(scenario: Scenario, model: Model) -> dict[str, pd.DataFrame]:
    rewards = strict.Rewards(*[by_state(model)] * 3)
    if scenario.is_open:
        even = build_evenly(scenario)
        rewards = rewards._replace(
            average=by_state(even), best=by_state(at_extreme(even, open_pairs(scenario), highest=True))
        )
    state, action = np.indices(rewards.worst.rewards.shape).reshape(2, -1)
    cells = {"state": _pick(scenario.states, state), "action": _pick(scenario.actions, action)}
    tables = {
        "strict": pd.DataFrame({"action": scenario.actions, **strict.criteria(rewards, scenario.optimism)}),
        "payoffs": pd.DataFrame(
            cells | {"reward": rewards.worst.rewards.ravel(), "regret": rewards.regrets.ravel()}
        ),
    }
    if scenario.is_open:
        each = [
            strict.criteria(rewards.in_state(own), scenario.optimism) for own in range(len(scenario.states))
        ]
        tables["possible"] = pd.DataFrame(
            cells | {name: np.concatenate([own[name] for own in each]) for name in _STRICT}
        )
    return tables


def _best_at(scenario: Scenario, point: dict[str, float]) -> list[tuple[Any, ...]]:
    """The first of the best actions, for each thing that may be known when acting."""
    if (case := scenario.where_valid(point)) is None:
        return []
    solution = solution_of(case)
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
        tables["information_sweep"] = information_along(scenario, parameter, swept, values)
        turns = [*tables["prior_switches"].value, *tables["switches"].value[:MOST_TURNS]]
        rows = information_along(
            scenario, parameter, swept, sorted({*scenario.search_grid(parameter), *turns})
        )
        measures = ["evsi", "evpi"] if scenario.observations else ["evpi"]
        peaks = [(parameter, name, *rows.loc[rows[name].idxmax(), ["value", name]]) for name in measures]
        tables["information_peaks"] = pd.DataFrame(
            peaks, columns=table_columns(scenario)["information_peaks"]
        )
    return tables


def information_along(
    scenario: Scenario, parameter: str, swept: Curves | Samples, values: Iterable[float]
) -> pd.DataFrame:
    def at(value: float) -> dict[str, float]:
        if not scenario.is_judged:
            return information(swept.at(value), bool(scenario.observations))
        case = scenario.where_valid({parameter: value})
        return information_of(case) if case else {}

    return pd.DataFrame({"parameter": parameter, "value": value} | at(value) for value in values)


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
