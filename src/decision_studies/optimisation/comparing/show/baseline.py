"""Shared by sentences and figures: ratios to the baseline strategy, and regrets as text."""

import pandas as pd

from decision_studies.core.study import Result
from decision_studies.show.prose import two_digits

MEASURE_NAMES = {
    "simple_regret": "Simple regret",
    "cumulative_regret": "Cumulative regret",
    "recommended_regret": "Recommended-point regret",
}
DEPTH = 1e-3  # regrets are shown down to this share of the target
VERDICTS = ["better", "similar", "worse", "unresolved"]


def against_baseline(result: Result, overall: bool = False) -> pd.DataFrame:
    """By objective, or else over all of them."""
    return result.against_baseline[result.against_baseline.is_overall == overall]


def predicate(verdict: str, subjects: int, versus: str = "") -> str:
    """A verdict as the rest of a sentence. Without `versus`, the baseline was named earlier in it."""
    if verdict == "unresolved":
        return f"cannot be told from {versus or 'it'}"
    link = f" {'to' if verdict == 'similar' else 'than'} {versus}" if versus else ""
    return f"{'is' if subjects == 1 else 'are'} {verdict}{link}"


def ending(verdict: str, subjects: int, versus: str, rows: pd.DataFrame) -> str:
    """A verdict on simple regret in everyday words. `rows` are its ratios, and `versus` is as above."""
    if verdict == "unresolved":
        return predicate(verdict, subjects, rows.versus.iloc[0])
    verb = "ends" if subjects == 1 else "end"
    if verdict == "similar":
        near = f"as near the optimum as {versus}" if versus else "as near"
        return f"{verb} {near} (within {rows.margin.iloc[0]:g}×)"
    if verdict == "better":
        way = f"nearer the optimum than {versus}" if versus else "nearer"
    else:
        way = f"further from the optimum than {versus}" if versus else "further off"
    return f"{verb} {span(rows.ratio_factor)} times {way}"


def span(values: pd.Series) -> str:
    return " to ".join(dict.fromkeys(two_digits(value) for value in (values.min(), values.max())))


def measures(result: Result) -> dict[str, str]:
    """Recommended-point regret is shown only where noise sets it apart from simple regret."""
    is_apart = (result.final.recommended_regret != result.final.simple_regret).any()
    return dict(list(MEASURE_NAMES.items())[: 3 if is_apart else 2])


def ratio_text(ratio: float, low: float, high: float) -> str:
    return two_digits(ratio) + (f" ({two_digits(low)} to {two_digits(high)})" if low < high else "")


def regret_text(regret: float, target: float, under: str = "<") -> str:
    """Digits far below the target mean nothing."""
    return f"{under} {two_digits(DEPTH * target)}" if 0 < regret < DEPTH * target else two_digits(regret)
