"""The strategy that the others are described against, and their ratios to it."""

import pandas as pd

from decision_studies.core.study import Result
from decision_studies.optimisation.scenario import Scenario
from decision_studies.presentation import prose

MEASURE_NAMES = {
    "simple_regret": "Simple regret",
    "cumulative_regret": "Cumulative regret",
    "recommended_regret": "Recommended-point regret",
}
VERDICTS = ["better", "similar", "worse", "unresolved"]


def baseline(scenario: Scenario) -> str:
    """Expected improvement, if it competes, or else the first strategy."""
    return next((s for s in scenario.strategies if s.kind == "ei"), scenario.strategies[0]).label


def against_baseline(scenario: Scenario, result: Result) -> pd.DataFrame:
    """The rows of `ratios` that involve the baseline, turned so that it is always the denominator."""
    name, ratios = baseline(scenario), result.ratios
    rows = ratios[(ratios.strategy == name) | (ratios.versus == name)]
    turned = rows.assign(
        strategy=rows.versus,
        versus=name,
        ratio=1 / rows.ratio,
        low=1 / rows.high,
        high=1 / rows.low,
        effect_size=-rows.effect_size,
        verdict=rows.verdict.replace({"lower": "higher", "higher": "lower"}),
    )
    rows = rows.where(rows.versus == name, turned, axis=0)
    return rows.replace({"verdict": {"lower": "better", "higher": "worse", "negligible": "similar"}})


def two_digits(value: float) -> str:
    return prose.number(float(f"{value:.2g}"), 2)
