"""What the figures and the sentences both call things."""

import pandas as pd

from decision_studies.core.study import Result
from decision_studies.core.ties import leaders
from decision_studies.ratings.scenario import Scenario
from decision_studies.show import prose

MOST_WITHOUT_A_LIST = 10
SYMBOLS = {"m": "m", "kappa": "κ", "alpha": "α", "beta": "β", "concentration": "c"}
MEANINGS = {
    "m": "Prior mean",
    "kappa": "Variance ratio",
    "alpha": "Shape",
    "beta": "Scale",
    "concentration": "Prior ratings a level",
}


def criterion_names(scenario: Scenario) -> dict[str, str]:
    return {
        "mean": "expected rating",
        "p_above": f"P(rating > {prose.number(scenario.bar)})",
        "quantile": f"{prose.number(scenario.quantile)}-quantile",
    }


def chance(scenario: Scenario, p_best: float) -> str:
    """With a rival, no option is certain to be best or not to be, whatever rounding or the draws say."""
    return prose.percent(p_best) if len(scenario.sample.options) == 1 else prose.chance(p_best)


def ranked(result: Result) -> pd.DataFrame:
    return result.summary.sort_values("mean", ascending=False, kind="stable")


def best(result: Result, column: str) -> list[str]:
    return list(result.summary.option[leaders(result.summary[column].to_numpy())])


def agent(scenario: Scenario) -> str:
    assert scenario.agent
    details = f" with {scenario.agent.details}" if scenario.agent.details else ""
    return f"the {scenario.agent.name or scenario.agent.known_as} agent{details}"


def has_many(result: Result) -> bool:
    """If so, no one option's chance of being best need be large, and a short list says more."""
    return len(result.summary) > MOST_WITHOUT_A_LIST
