"""The tables that only figures need."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from decision_studies.core.study import Result
from decision_studies.one_shot.arrays import along, build
from decision_studies.one_shot.draw_tables import PRIOR_ALONE
from decision_studies.one_shot.model.paths import Knowledge
from decision_studies.one_shot.scenario import Scenario
from decision_studies.one_shot.tables import information_along

MOST_LEAVES = 36
MOST_OUTCOMES = 3  # of one action; the less likely ones share a leaf
CURVE_POINTS = 81


def decisions(scenario: Scenario, result: Result) -> pd.DataFrame:
    return result.prior_policy.assign(given="only the prior") if scenario.blind else result.policy


def leaves(scenario: Scenario, result: Result) -> pd.DataFrame:
    """What each action may lead to, given what is known. Empty when a tree would be too large."""
    choices = decisions(scenario, result)
    if len(choices) > MOST_LEAVES or scenario.is_judged or scenario.is_open:
        return pd.DataFrame()
    model = build(scenario)
    state, action = np.divmod(model.pair, model.actions)
    outcome = np.array(scenario.states, object)[model.next]
    parts = []
    for given in choices.given.unique():
        if scenario.observation_names:
            belief = (model.evidence[scenario.givens.index(given)] * model.prior)[state]
        else:
            belief = model.prior[state] if scenario.blind else state == scenario.states.index(given)
        chance = belief * model.probability
        moves = pd.DataFrame({"action": action, "next": outcome, "reward": model.reward, "chance": chance})
        for index, own in moves[chance > 0].groupby("action"):
            parts += [(given, scenario.actions[index], *leaf) for leaf in _outcomes(own)]
    table = pd.DataFrame(parts, columns=["given", "action", "next", "probability", "reward"])
    return table if len(table) <= MOST_LEAVES else pd.DataFrame()


def _outcomes(moves: pd.DataFrame) -> list[tuple[str, float, float]]:
    chances = moves.groupby(["next", "reward"], sort=False).chance.sum() / moves.chance.sum()
    outcomes = [(name, chance, reward) for (name, reward), chance in chances.items()]
    if len(outcomes) > 1 and moves.reward.nunique() == 1:
        return [("any state", 1.0, outcomes[0][2])]
    if len(outcomes) <= MOST_OUTCOMES:
        return outcomes
    outcomes.sort(key=lambda outcome: -outcome[1])
    _, shares, rewards = zip(*outcomes[MOST_OUTCOMES - 1 :], strict=True)
    pooled = (f"{len(shares):,} others, on average", sum(shares), float(np.average(rewards, weights=shares)))
    return [*outcomes[: MOST_OUTCOMES - 1], pooled]


def information_curves(scenario: Scenario, result: Result, parameter: str) -> pd.DataFrame:
    """At the sweep's values, more between, and wherever the curve may bend."""
    turns = pd.concat([result.prior_switches, result.information_peaks])
    points = {*scenario.search_grid(parameter), *turns.value[turns.parameter == parameter]}
    return information_along(scenario, parameter, along(scenario, parameter), sorted(points))


def action_values(
    scenario: Scenario, result: Result, parameter: str, points: np.ndarray
) -> Iterator[pd.DataFrame]:
    """Every action's value along a sweep, for each case in which one moves; first those whose policy does."""
    curves = along(scenario, parameter)
    switching = set(result.switches.given[result.switches.parameter == parameter])
    cases: list[tuple[Knowledge, int, str]] = [
        ("policy", row, scenario.givens[row]) for row in curves.moving_rows("policy")
    ]
    cases.sort(key=lambda case: case[2] not in switching)
    if scenario.prior:
        cases.insert(0, ("blind", 0, PRIOR_ALONE))
    for knowledge, row, given in cases:
        there = (curves.sums(knowledge, point, row) for point in points)
        values = np.array([np.where(each.chance > 0, each.values, np.nan) for each in there])
        movement = np.nanmax(values, axis=0) - np.nanmin(values, axis=0)
        if (movement > 1e-12 * np.nanmax(abs(values), axis=0)).any():
            keys = [[parameter], [given], points, scenario.actions]
            index = pd.MultiIndex.from_product(keys, names=["parameter", "given", "value", "action"])
            yield pd.DataFrame({"expected_reward": values.ravel()}, index).reset_index()
