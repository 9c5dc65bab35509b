"""The tables and notes of advice on a real experiment."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from decision_studies.core.study import Columns, Result
from decision_studies.optimisation.advising.simulation import Advice, Block
from decision_studies.optimisation.columns import ADVICE, SUGGESTIONS, input_columns, renaming_notes
from decision_studies.optimisation.scenario import Scenario


def table_columns(scenario: Scenario) -> Columns:
    inputs = input_columns(scenario.situation.file.inputs, SUGGESTIONS).values()
    return ADVICE | {"suggestions": [*SUGGESTIONS, *inputs]}


def tabulate(scenario: Scenario, outcomes: Iterable[tuple[Block, Advice]]) -> Result:
    advices = [advice for _, advice in outcomes]
    experiments = scenario.situation.experiments
    columns = input_columns(experiments.inputs, SUGGESTIONS)
    notes = [experiments.description, *renaming_notes(columns)]
    parts = []
    for strategy, advice in zip(scenario.strategies, advices, strict=True):
        count = len(advice.predictions)
        inputs = {columns[name]: cells for name, cells in advice.inputs.items()}
        rows = pd.DataFrame({"strategy": strategy.label, "rank": np.arange(count) + 1, **inputs})
        parts.append(rows.join(advice.predictions))
        if count < scenario.suggest:
            notes.append(f"Of {scenario.suggest} points asked for, only {count} are distinct and untried.")
    if scenario.bounds is not None and (blank := np.isnan(experiments.outputs).sum()):
        notes.append(f"Since bounds are given, rows with a blank output were left out: {blank:,}.")
    tables = {"suggestions": pd.concat(parts, ignore_index=True), **advices[0].checks}
    if "model" in tables:
        tables["model"] = tables["model"].assign(**_skill(tables["left_out"]))
    return Result(tables, list(dict.fromkeys(notes)))


def _skill(left_out: pd.DataFrame) -> dict[str, float]:
    """How well each result is predicted from the others."""
    unit = np.ptp(left_out.observed)  # keeps the squares finite
    errors = (left_out.observed - left_out.predicted) / unit
    deviations = (left_out.observed - left_out.observed.mean()) / unit
    return {
        "explained": 1 - (errors**2).sum() / (deviations**2).sum(),
        "covered": left_out.observed.between(left_out.low, left_out.high).mean(),
    }
