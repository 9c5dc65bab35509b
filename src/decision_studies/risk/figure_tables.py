"""The tables that only figures need."""

from collections.abc import Iterable
from typing import Literal

import numpy as np
import pandas as pd

from decision_studies.core.utility import weighting
from decision_studies.risk.model.dominance import shortfall
from decision_studies.risk.scenario import Scenario
from decision_studies.settings.agents import Agent, Prospect

MOST_AMOUNTS = 150


def amount_scale(scenario: Scenario) -> Literal["linear", "log"]:
    """Logarithmic where many outcomes spread over many powers of ten."""
    outcomes = np.unique(np.concatenate([law.outcomes for law in scenario.laws.values()]))
    return (
        "log"
        if len(outcomes) > 3 and outcomes[0] > 0 and np.median(outcomes) < outcomes[-1] / 1000
        else "linear"
    )


def attitude_curves(scenario: Scenario, agents: Iterable[Agent]) -> pd.DataFrame:
    """Points on each agent's utility, or on its value and weighting functions."""
    low = min(lottery.outcomes[0] for lottery in scenario.laws.values())
    high = max(lottery.outcomes[-1] for lottery in scenario.laws.values())
    bunched = (1 - np.cos(np.linspace(0, np.pi, 61))) / 2  # the curves bend most at their ends
    is_wide = amount_scale(scenario) == "log"
    parts = []
    for agent in agents:
        if isinstance(agent, Prospect):
            extent = max(abs(low - agent.reference), abs(high - agent.reference))
            x = agent.reference + extent * np.concatenate([-bunched[:0:-1], bunched])
            curves = {
                "value": (x, agent.utility(x)),
                "mirrored gains": (x[:61], -agent.utility(x)[:59:-1]),
                "gain weight": (bunched, weighting(bunched, 1 - bunched, agent.gamma)),
                "loss weight": (bunched, weighting(bunched, 1 - bunched, agent.delta)),
            }
        else:
            x = np.geomspace(low, high, 61) if is_wide else low + (high - low) * bunched
            utility = agent.utility(x)
            curves = {"utility": (x, (utility - utility[0]) / (np.ptp(utility) or 1))}
        parts += [
            pd.DataFrame({"agent": scenario.names("agents")[agent.label], "curve": k, "x": x, "y": y})
            for k, (x, y) in curves.items()
        ]
    return pd.concat(parts, ignore_index=True)


def law_curves(scenario: Scenario, names: Iterable[str]) -> pd.DataFrame:
    laws = {name: scenario.laws[name] for name in names}
    outcomes = np.unique(np.concatenate([law.outcomes for law in laws.values()]))
    margin = np.ptp(outcomes) / 10
    is_wide = amount_scale(scenario) == "log"
    if len(outcomes) > MOST_AMOUNTS:
        outcomes = (np.geomspace if is_wide else np.linspace)(outcomes[0], outcomes[-1], MOST_AMOUNTS)
    x = np.concatenate(
        [[outcomes[0] / 2 if is_wide else outcomes[0] - margin], outcomes, [outcomes[-1] + margin]]
    )
    parts = (
        {
            "lottery": name,
            "amount": x,
            "at_most": law.below[law.count_up_to(x)],
            "shortfall": shortfall(law, x),
        }
        for name, law in laws.items()
    )
    return pd.concat(map(pd.DataFrame, parts), ignore_index=True)


def triangle_points(scenario: Scenario) -> pd.DataFrame:
    """The compared lotteries' chances of the worst and best outcome; empty if no triangle shows them."""
    laws = {name: scenario.laws[name] for preference in scenario.preferences for name in preference.names}
    outcomes = np.unique(np.concatenate([law.outcomes for law in laws.values()]))
    if len(outcomes) != 3:
        return pd.DataFrame()
    points = pd.DataFrame(
        {
            "lottery": list(laws),
            "worst": outcomes[0],
            "best": outcomes[2],
            "p_worst": [law.below[law.count_up_to(outcomes[0])] for law in laws.values()],
            "p_best": [law.above[law.count_up_to(outcomes[1])] for law in laws.values()],
        }
    )
    spots = points.p_worst.to_numpy() + 1j * points.p_best.to_numpy()
    apart = (abs(spots[:, None] - spots) + np.eye(len(spots))).min() > 0.03
    return points if apart else pd.DataFrame()
