"""What the figures and the sentences both call things."""

import pandas as pd

from decision_studies.core.study import Result
from decision_studies.ratings.scenario import Scenario
from decision_studies.show import prose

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
    return prose.percent(p_best if len(scenario.sample.options) == 1 else min(max(p_best, 1e-9), 1 - 1e-9))


def ranked(result: Result) -> pd.DataFrame:
    return result.summary.sort_values("mean", ascending=False, kind="stable")
