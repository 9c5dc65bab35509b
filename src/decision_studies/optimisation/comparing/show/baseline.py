"""Shared by sentences and figures: ratios to the baseline strategy, and regrets as text."""

from typing import Any

import pandas as pd

from decision_studies.core.study import Result
from decision_studies.optimisation.scenario import Scenario
from decision_studies.optimisation.strategies import Strategy
from decision_studies.settings.kinds import Kind
from decision_studies.show.prose import two_digits

MEASURE_NAMES = {
    "simple_regret": "Simple regret",
    "cumulative_regret": "Cumulative regret",
    "recommended_regret": "Recommended-point regret",
}
DEPTH = 1e-3  # regrets are shown down to this share of the target
VERDICTS = ["better", "similar", "worse", "unresolved"]
_ENDINGS = {
    "better": ("nearer", "the optimum than"),
    "similar": ("about as near", "the optimum as"),
    "worse": ("further", "from the optimum than"),
}


def against_baseline(result: Result, overall: bool = False) -> pd.DataFrame:
    """By objective, or else over all of them."""
    return result.against_baseline[result.against_baseline.is_overall == overall]


def name_of(scenario: Scenario, kind: Kind) -> str:
    """Of a strategy or an objective, as the tables have it here."""
    return scenario.names("strategies" if isinstance(kind, Strategy) else "objectives")[kind.label]


def baseline(scenario: Scenario) -> str:
    return name_of(scenario, scenario.baseline)


def predicate(verdict: str, subjects: int, versus: str = "") -> str:
    """A verdict as the rest of a sentence. Without `versus`, the baseline was named earlier in it."""
    if verdict == "unresolved":
        return f"{'needs' if subjects == 1 else 'need'} more repeats to be ranked against {versus or 'it'}"
    link = f" {'to' if verdict == 'similar' else 'than'} {versus}" if versus else ""
    return f"{'is' if subjects == 1 else 'are'} {verdict}{link}"


def ending(verdict: str, subjects: int, versus: str = "") -> str:
    """A verdict on simple regret in everyday words."""
    if verdict == "unresolved":
        return predicate(verdict, subjects, versus)
    near, link = _ENDINGS[verdict]
    return f"{'ends' if subjects == 1 else 'end'} {near}" + (f" {link} {versus}" if versus else "")


def measures(result: Result) -> dict[str, str]:
    """Recommended-point regret is shown only where noise sets it apart from simple regret."""
    is_apart = (result.final.recommended_regret != result.final.simple_regret).any()
    return dict(list(MEASURE_NAMES.items())[: 3 if is_apart else 2])


def ratio_text(row: Any) -> str:
    interval = f" ({two_digits(row.low)} to {two_digits(row.high)})" if row.low < row.high else ""
    return two_digits(row.ratio) + interval


def regret_text(regret: float, target: float, under: str = "<") -> str:
    """Digits far below the target mean nothing."""
    return f"{under} {two_digits(DEPTH * target)}" if 0 < regret < DEPTH * target else two_digits(regret)
