"""The tables of a decision under uncertain numbers."""

from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd

from decision_studies.core.statistics import share_error, share_interval, standard_error
from decision_studies.core.study import Columns, Result
from decision_studies.core.sweeps import find_switches
from decision_studies.core.ties import leaders
from decision_studies.one_shot.model.regression import expected_given
from decision_studies.one_shot.model.solver import Sums, chances_of_being_best
from decision_studies.one_shot.scenario import Scenario

PRIOR_ALONE = "On the prior alone"
_ACTIONS = ["action", "value", "optimal", "p_best", "value_se", "p_best_se", "p_best_low", "p_best_high"]
_INFORMATION = ["prior_value", "perfect_value", "evpi", "evpi_se"]
_TAILS = [0.025, 0.975]


class Outcomes:
    """Every action's utility in every draw."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        rewards = scenario.reward_draws()
        scenario.check_agent(rewards)
        self._ends = np.array([rewards.min(), rewards.max()])
        self.utilities = scenario.agent.utility(rewards) if scenario.agent else rewards
        self.means = self.utilities.mean(axis=0)
        self.leader = int(self.means.argmax())

    def sure(self, utility: float) -> float:
        """The reward that has this utility."""
        from scipy.optimize import brentq  # slow to import

        if not (agent := self._scenario.agent):
            return float(utility)
        utility = np.clip(utility, *agent.utility(self._ends))
        return brentq(
            lambda reward: agent.utility(np.append(self._ends, reward))[-1] - utility,
            *self._ends,
            xtol=1e-300,
        )

    def estimate(self, utility: float, error: float) -> tuple[float, float]:
        """As a reward, with its error."""
        return self.sure(utility), (self.sure(utility + error) - self.sure(utility - error)) / 2

    def gains(self) -> np.ndarray:
        return self.utilities - self.utilities[:, [self.leader]]

    def worth(self, expected: np.ndarray) -> tuple[float, float]:
        """Of acting on these expected gains over the leader, and its standard error."""
        realised = np.take_along_axis(self.gains(), expected.argmax(axis=1)[:, None], 1)[:, 0]
        base = self.means[self.leader]
        value, error = self.estimate(
            base + max(expected.max(axis=1).mean(), 0), float(standard_error(realised))
        )
        return value - self.sure(base), error

    def actions(self) -> pd.DataFrame:
        count = len(self.utilities)
        values, errors = zip(*map(self.estimate, self.means, standard_error(self.utilities)), strict=True)
        shares = chances_of_being_best(
            Sums(self.utilities, abs(self.utilities), np.ones(count)), np.full(count, 1 / count)
        ).clip(0, 1)
        columns = {
            "action": self._scenario.actions,
            "value": values,
            "optimal": leaders(self.means),
            "p_best": shares,
        }
        doubts = {"value_se": errors, "p_best_se": share_error(shares, count)}
        return pd.DataFrame(columns | doubts | share_interval("p_best", shares, count))

    def information(self) -> dict[str, float]:
        value = self.sure(self.means[self.leader])
        evpi, error = self.worth(self.gains())
        return dict(zip(_INFORMATION, [value, value + evpi, evpi, error], strict=True))


def table_columns(scenario: Scenario) -> Columns:
    tables = {
        "prior_policy": _ACTIONS,
        "information": _INFORMATION,
        "partial_information": ["parameter", "evppi", "evppi_se"],
        "tornado": ["parameter", "action", "rival", "low", "high", "lead", "lead_at_low", "lead_at_high"],
    }
    if scenario.sweep:
        tables["sweep"] = ["parameter", "value", "action", "expected_reward", *_ACTIONS[2:]]
        tables["prior_switches"] = ["parameter", "value", "before", "after"]
        tables["information_sweep"] = ["parameter", "value", *_INFORMATION]
    if scenario.cross:
        tables["crossed"] = [*scenario.cross, *scenario.crossed_columns]
    return tables


def tabulate(scenario: Scenario) -> Result:
    outcomes = Outcomes(scenario)
    rows = _learning(scenario, outcomes)
    if scenario.sweep:
        rows |= _sweeps(scenario)
    columns = table_columns(scenario)
    tables = {"prior_policy": outcomes.actions(), "information": pd.DataFrame([outcomes.information()])}
    tables |= {name: pd.DataFrame(own, columns=columns[name]) for name, own in rows.items()}
    notes: list[str] = []
    if scenario.cross:
        tables["crossed"], notes = scenario.crossed(partial(_best_at, scenario))
    return Result(tables, [*scenario.notes, *notes])


def _learning(scenario: Scenario, outcomes: Outcomes) -> dict[str, list[Any]]:
    rows: dict[str, list[Any]] = {"partial_information": [], "tornado": []}
    gains = outcomes.gains()
    rival = np.argsort(-outcomes.means, kind="stable")[:2][-1]
    pair = scenario.actions[outcomes.leader], scenario.actions[rival]

    def lead(gain: float) -> float:
        base = outcomes.means[outcomes.leader]
        return outcomes.sure(base) - outcomes.sure(base + gain)

    for group in scenario.groups:
        known = list(map(scenario.drawn, group))
        expected = expected_given(known, gains)
        rows["partial_information"].append((" and ".join(group), *outcomes.worth(expected)))
        if len(group) == 1 and rival != outcomes.leader:
            ends = np.argsort(known[0])[(np.array(_TAILS) * len(gains)).astype(int)]
            leads = map(lead, [gains[:, rival].mean(), *expected[ends, rival]])
            rows["tornado"].append((*group, *pair, *known[0][ends], *leads))
    return rows


def _sweeps(scenario: Scenario) -> dict[str, list[Any]]:
    rows: dict[str, list[Any]] = {"sweep": [], "prior_switches": [], "information_sweep": []}
    for name, values in scenario.sweep.items():

        @cache
        def means(value: float, name: str = name) -> np.ndarray:
            case = scenario.where_valid({name: value})
            return Outcomes(case).means if case else np.full(len(scenario.actions), np.nan)

        switches = find_switches(means, scenario.search_grid(name))
        rows["prior_switches"] += [
            (name, value, scenario.actions[before], scenario.actions[after])
            for value, before, after in switches
        ]
        for value in sorted(
            {*values, *(switch.value for switch in switches)}
        ):  # information is worth most at a switch
            outcomes = Outcomes(scenario.at({name: value}))
            rows["information_sweep"].append((name, value, *outcomes.information().values()))
            if value in values:
                rows["sweep"] += [(name, value, *row) for row in outcomes.actions().itertuples(index=False)]
    return rows


def _best_at(scenario: Scenario, point: dict[str, float]) -> list[tuple[Any, ...]]:
    if (case := scenario.where_valid(point)) is None:
        return []
    outcomes = Outcomes(case)
    is_tied = leaders(outcomes.means).sum() > 1
    return [(PRIOR_ALONE, case.actions[outcomes.leader], is_tied, outcomes.sure(outcomes.means.max()))]
