"""A scenario's model as arrays. Transitions are sparse, so size follows what was written, not states²."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from decision_studies.core.utility import Lottery
from decision_studies.one_shot.model.judging import judged, judged_information
from decision_studies.one_shot.model.paths import Samples
from decision_studies.one_shot.model.polynomials import Curves, curves
from decision_studies.one_shot.model.solver import Model, Solution, at_extreme, information, solve
from decision_studies.one_shot.scenario import Scenario
from decision_studies.settings.agents import Linear
from decision_studies.settings.errors import Mistake


def build(scenario: Scenario) -> Model:
    """Where outcomes have no probabilities, the worst follows."""
    model = build_evenly(scenario)
    scenario.check_agent(model.reward[model.probability > 0])
    return at_extreme(model, open_pairs(scenario), highest=False) if scenario.is_open else model


def open_pairs(scenario: Scenario) -> np.ndarray:
    rows = (
        scenario.transitions.get(state, {}).get(action)
        for state in scenario.states
        for action in scenario.actions
    )
    return np.array([isinstance(row, list) for row in rows])


def solution_of(scenario: Scenario) -> Solution:
    if scenario.is_judged:
        return judged(build(scenario), _sure_value(scenario), scenario.observation_cost)
    return solve(build(scenario))


def information_of(scenario: Scenario) -> dict[str, float]:
    if scenario.is_judged:
        return judged_information(build(scenario), _sure_value(scenario), scenario.observation_cost)
    return information(solution_of(scenario), bool(scenario.observations))


def _sure_value(scenario: Scenario) -> Callable[[Lottery], float]:
    """The certainty equivalent, or −∞ where the agent could not pay."""
    agent = scenario.agent or Linear()

    def sure_value(lottery: Lottery) -> float:
        try:
            agent.check_outcomes(lottery)
        except Mistake:
            return -np.inf
        return agent.certainty_equivalent(lottery)

    return sure_value


def build_evenly(scenario: Scenario) -> Model:
    """Where outcomes have no probabilities, they are equally likely."""
    states = {name: index for index, name in enumerate(scenario.states)}
    actions = {name: index for index, name in enumerate(scenario.actions)}
    moves: list[Any] = []
    for state in states:
        listed = scenario.transitions.get(state, {})
        stay = {state: 1.0}
        moves += [listed.get(action, stay) for action in actions]
    if scenario.is_open:
        moves = [dict.fromkeys(row, 1 / len(row)) if isinstance(row, list) else row for row in moves]
    pair, following, probability = _entries(moves, states)
    if scenario.observations:
        observations = {name: index for index, name in enumerate(scenario.observation_names)}
        evidence = _matrix([scenario.observations[state] for state in states], observations).T
    else:
        evidence = _matrix(list(scenario.beliefs.values()), states)
    return Model(
        pair,
        following,
        probability,
        _rewards(scenario, (*np.divmod(pair, len(actions)), following), states, actions),
        _matrix([scenario.prior], states)[0] if scenario.prior else np.ones(len(states)),
        evidence,
        len(actions),
    )


def along(scenario: Scenario, parameter: str) -> Curves | Samples:
    if scenario.is_linear(parameter):
        origin, near, step, far = scenario.anchors(parameter)
        return curves(origin, build(near), step, build(far))

    def solve_at(value: float) -> Solution | None:
        case = scenario.where_valid({parameter: value})
        return solution_of(case) if case else None

    known = {value: found for value in scenario.search_grid(parameter) if (found := solve_at(value))}
    return Samples(solve_at, known)


def _entries(
    rows: Sequence[Mapping[str, float]], columns: Mapping[str, int]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The row, column and probability of everything listed."""
    return (
        np.repeat(np.arange(len(rows)), np.fromiter(map(len, rows), int)),
        np.fromiter(map(columns.__getitem__, chain.from_iterable(rows)), int),
        np.fromiter(chain.from_iterable(row.values() for row in rows), float),
    )


def _matrix(rows: Sequence[Mapping[str, float]], columns: Mapping[str, int]) -> np.ndarray:
    row, column, probability = _entries(rows, columns)
    matrix = np.zeros((len(rows), len(columns)))
    matrix[row, column] = probability
    return matrix


def _rewards(
    scenario: Scenario, moves: Iterable[np.ndarray], states: Mapping[str, int], actions: Mapping[str, int]
) -> np.ndarray:
    """The value of the last rule that matches each move. Rules with the same keys are looked up together."""
    state, action, following = moves
    if isinstance(scenario.rewards, np.ndarray):
        return scenario.rewards[state, action]
    strides = (len(actions) * len(states), len(states), 1)
    groups: dict[tuple[int, ...], dict[int, int]] = {}
    for number, rule in enumerate(scenario.rewards):
        keys = ((rule.state, states), (rule.action, actions), (rule.next, states))
        used = tuple(stride * (name is not None) for stride, (name, _) in zip(strides, keys, strict=True))
        code = sum(
            step * known[name] for step, (name, known) in zip(used, keys, strict=True) if name is not None
        )
        groups.setdefault(used, {})[code] = number
    last = np.full(len(state), -1)
    for used, rules in groups.items():
        found = pd.Index(list(rules)).get_indexer(used[0] * state + used[1] * action + used[2] * following)
        last = np.maximum(last, np.array([*rules.values(), -1])[found])
    return np.array([*(rule.value for rule in scenario.rewards), 0.0])[last]
