"""The tables for reading."""

from collections.abc import Iterator
from itertools import compress

import pandas as pd

from decision_studies.core.study import Result
from decision_studies.one_shot.scenario import Scenario
from decision_studies.one_shot.show.names import CRITERIA, value_name
from decision_studies.show import prose
from decision_studies.show.parts import Display

MOST_COLUMNS = 8


def policy_table(scenario: Scenario, result: Result) -> pd.DataFrame:
    best = result.policy[result.policy.optimal]
    first = best.drop_duplicates("given")
    actions: dict[str, list[str]] = {}
    for given, action in zip(best.given.tolist(), best.action.tolist(), strict=True):
        actions.setdefault(given, []).append(action)
    return pd.DataFrame(
        {
            "Observation" if scenario.observation_names else "State": first.given,
            "Best action": [prose.listing(tied, joiner="or") for tied in actions.values()],
            value_name(scenario): first.value,
        }
    )


def prior_table(scenario: Scenario, result: Result) -> pd.DataFrame:
    table = result.prior_policy.sort_values("value", ascending=False, kind="stable")
    table = table.assign(p_best=list(map(prose.percent, table.p_best)))
    return table.set_axis(
        ["Action", value_name(scenario), "Best", "Probability of being best"], axis="columns"
    )


def information_table(scenario: Scenario, result: Result) -> pd.DataFrame:
    row = result.information.iloc[0]
    rows = [
        ("The prior alone", row.prior_value, 0.0),
        ("The state (perfect information)", row.perfect_value, row.evpi),
    ]
    if scenario.observations:
        cost = (
            f", at a cost of {prose.number(scenario.observation_cost)}" if scenario.observation_cost else ""
        )
        rows.insert(1, (f"The observation{cost}", row.observed_value, row.evsi))
    table = pd.DataFrame(
        rows,
        columns=["Knowing", value_name(scenario), "Gains, if free" if scenario.is_judged else "Is worth"],
    )
    if scenario.agent and scenario.observations:
        table["Most to pay"] = [None, row.most_to_pay, None]
    return table


def switches_table(scenario: Scenario, result: Result) -> pd.DataFrame:
    rows = result.switches
    if scenario.sweep and scenario.prior:
        rows = pd.concat([result.prior_switches.assign(given="the prior alone")[rows.columns], rows])
    rows = rows.assign(value=[prose.point(value) for value in rows.value])
    return rows.set_axis(["Parameter", "Given", "Value", "Best below it", "Best above it"], axis="columns")


def payoffs(scenario: Scenario, result: Result) -> Iterator[Display]:
    """With a row for each action, or for each state if only that fits."""
    rows, columns = ("action", "state") if len(scenario.states) <= MOST_COLUMNS else ("state", "action")
    if min(len(scenario.states), len(scenario.actions)) > MOST_COLUMNS:
        return
    reward = "worst reward" if scenario.is_open else "reward"
    captions = {
        "reward": f"The payoff table: each action's {reward} in each state.",
        "regret": "The regret table: how much more the best action in that state would give.",
    }
    for value, caption in captions.items():
        grid = result.payoffs.pivot_table(value, rows, columns, sort=False).rename_axis(columns=None)
        yield Display("payoffs", caption, grid.reset_index(names=rows.capitalize(), allow_duplicates=True))


def criteria(scenario: Scenario, rows: pd.DataFrame, name: str, caption: str) -> Display:
    headings = {"state": "State", "action": "Action", "worst_value": "Worst", "worst_regret": "Worst regret"}
    headings |= {"best_value": "Best", "hurwicz_value": "Blend", "average_value": "Average"}
    picks = rows[list(CRITERIA)].to_numpy()
    chosen = [prose.listing(compress(CRITERIA.values(), own)) for own in picks.tolist()]
    table = rows.filter(list(headings)).rename(columns=headings).assign(**{"Chosen by": chosen})
    caption += (
        f" Hurwicz's blend gives the best reward a weight of {prose.number(scenario.optimism)}, and Laplace "
        "takes the plain average."
    )
    return Display(name, caption, table)


def peaks(result: Result) -> Display:
    rows = result.information_peaks.replace({"measure": {"evsi": "The observation", "evpi": "The state"}})
    table = rows.set_axis(["Parameter", "Knowing", "Gains most at", "Gain"], axis="columns")
    return Display("information_peaks", "Where information gains most.", table)
