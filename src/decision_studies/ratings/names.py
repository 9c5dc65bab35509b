"""What the figures and the sentences both call things, and which options they show."""

import pandas as pd

from decision_studies.core.study import Result
from decision_studies.presentation import prose
from decision_studies.ratings.scenario import Scenario

SYMBOLS = {"m": "m", "kappa": "κ", "alpha": "α", "beta": "β", "concentration": "c"}
MEANINGS = {
    "m": "Prior mean",
    "kappa": "Variance ratio",
    "alpha": "Shape",
    "beta": "Scale",
    "concentration": "Prior ratings a level",
}
MOST_ROWS, MOST_CURVES, MOST_TRACES = 20, 6, 4


def criterion_names(scenario: Scenario) -> dict[str, str]:
    return {
        "mean": "mean",
        "p_above": f"P(rating > {prose.number(scenario.bar)})",
        "quantile": f"{prose.number(scenario.quantile)}-quantile",
    }


def chance(scenario: Scenario, p_best: float) -> str:
    """With a rival, no option is certain to be best or not to be, whatever rounding or the draws say."""
    return prose.percent(p_best if len(scenario.sample.options) == 1 else min(max(p_best, 1e-9), 1 - 1e-9))


def ranked(result: Result) -> pd.DataFrame:
    return result.summary.sort_values("mean", ascending=False, kind="stable")


def swept_options(result: Result, parameters: list[str]) -> list[str]:
    """Those that lead somewhere in the sweep come first, then the best by mean."""
    switches = result.switches[result.switches.parameter.isin(parameters)]
    order = list(ranked(result).option)
    return list(dict.fromkeys([order[0], *switches[["before", "after"]].to_numpy().ravel(), *order]))[
        :MOST_CURVES
    ]
