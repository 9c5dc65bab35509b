"""Strategies set against each other, repeat by repeat."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from decision_studies.core.comparisons import both_ways, paired_comparisons
from decision_studies.core.statistics import standard_error
from decision_studies.optimisation.columns import MEASURES

CUMULATIVE_MARGIN = 1.25  # sums vary far less than minima, so they get the usual margin of bioequivalence
# Equal differences, as when all runs reach the target, give an interval of no width. A few prove nothing.
FEWEST_IDENTICAL = 10


class FinalRegrets(NamedTuple):
    """All strategies on one objective."""

    finals: Mapping[str, Mapping[str, np.ndarray]]
    """By strategy, then by measure: each repeat's regret."""
    target: float

    def regrets(self, measure: str) -> pd.DataFrame:
        """A column for each strategy, with nothing below the target."""
        return pd.DataFrame(
            {name: np.maximum(own[measure], self.target) for name, own in self.finals.items()}
        )


def differences(objective: FinalRegrets, family: int) -> pd.DataFrame:
    """In mean simple regret, in the objective's units."""
    regrets = {name: final["simple_regret"] for name, final in objective.finals.items()}
    unit = max(regret.max() for regret in regrets.values()) or 1.0  # keeps the squares finite
    table = paired_comparisons(
        {name: regret / unit for name, regret in regrets.items()}, "strategy", 0, family
    )
    table[["difference", "low", "high"]] *= unit
    return table.drop(columns=["margin", "verdict", "repeats_needed"])


def log_ratios(objectives: list[FinalRegrets], margin: float, family: int) -> pd.DataFrame:
    """Of geometric means over the repeats and the objectives, since regrets span many powers of ten.

    Any regret below the target counts as the target, so that digits which nobody needs decide nothing.
    """
    tables = []
    for measure in MEASURES:
        factor = CUMULATIVE_MARGIN if measure == "cumulative_regret" else margin
        logs = np.mean([np.log(objective.regrets(measure)) for objective in objectives], axis=0)
        by_strategy = dict(zip(objectives[0].finals, logs.T, strict=True))
        table = paired_comparisons(by_strategy, "strategy", np.log(factor), family)
        if len(logs) < FEWEST_IDENTICAL:
            table.loc[table.low == table.high, "verdict"] = "unresolved"
        table.insert(0, "measure", measure)
        tables.append(table.assign(margin=float(factor)))
    return pd.concat(tables, ignore_index=True)


def ratios(logs: pd.DataFrame) -> pd.DataFrame:
    with np.errstate(over="ignore"):
        raised = {name: np.exp(logs[name].astype(float)) for name in ("difference", "low", "high")}
    return logs.assign(**raised).rename(columns={"difference": "ratio"})


def against(baseline: str, logs: pd.DataFrame) -> pd.DataFrame:
    """Each strategy's ratio to the baseline."""
    rows = both_ways(logs, "strategy")
    rows = ratios(rows[rows.versus == baseline])
    verdicts = rows.verdict.replace({"lower": "better", "higher": "worse", "negligible": "similar"})
    return rows.assign(verdict=verdicts)


def ranks(objectives: list[FinalRegrets]) -> pd.DataFrame:
    """The mean rank over objectives and repeats, 1 being best. Regrets below an objective's target tie.

    Objectives share a repeat's luck, so the standard error is over repeats.
    """
    tables = []
    for measure in MEASURES:
        by_repeat = np.mean([objective.regrets(measure).rank(axis=1) for objective in objectives], axis=0)
        table = {"mean_rank": by_repeat.mean(0), "se": standard_error(by_repeat)}
        tables.append(pd.DataFrame({"measure": measure, "strategy": list(objectives[0].finals), **table}))
    return pd.concat(tables, ignore_index=True)
