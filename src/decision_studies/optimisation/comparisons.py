"""Strategies set against each other, repeat by repeat."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from decision_studies.core.statistics import paired_comparisons, standard_error
from decision_studies.optimisation.columns import MEASURES

CUMULATIVE_MARGIN = 1.25  # sums vary far less than minima, so they get the usual margin of bioequivalence

Finals = Mapping[str, Mapping[str, np.ndarray]]  # by strategy, then by measure: each repeat's regret


def differences(finals: Finals, family: int) -> pd.DataFrame:
    """In mean simple regret, in the objective's units."""
    regrets = {name: final["simple_regret"] for name, final in finals.items()}
    unit = max(regret.max() for regret in regrets.values()) or 1.0  # keeps the squares finite
    table = paired_comparisons(
        {name: regret / unit for name, regret in regrets.items()}, "strategy", 0, family
    )
    table[["difference", "low", "high"]] *= unit
    return table.drop(columns=["margin", "verdict", "repeats_needed"])


def ratios(finals: Finals, target: float, margin: float, family: int) -> pd.DataFrame:
    """Of geometric means, since regrets span many powers of ten. Any regret below the target counts as the
    target, so that digits which nobody needs decide nothing."""
    tables = []
    for measure in MEASURES:
        factor = CUMULATIVE_MARGIN if measure == "cumulative_regret" else margin
        logs = {name: np.log(np.maximum(final[measure], target)) for name, final in finals.items()}
        table = paired_comparisons(logs, "strategy", np.log(factor), family)
        with np.errstate(over="ignore"):
            table[["difference", "low", "high"]] = np.exp(table[["difference", "low", "high"]].astype(float))
        table.insert(0, "measure", measure)
        tables.append(table.rename(columns={"difference": "ratio"}).assign(margin=float(factor)))
    return pd.concat(tables, ignore_index=True)


def ranks(contests: list[tuple[Finals, float]]) -> pd.DataFrame:
    """The mean rank over objectives and repeats, 1 being best. Regrets below an objective's target tie.

    Objectives share a repeat's luck, so the standard error is over repeats.
    """
    tables = []
    for measure in MEASURES:
        by_repeat = np.mean(
            [
                pd.DataFrame({name: final[measure] for name, final in finals.items()})
                .clip(lower=target)
                .rank(axis=1)
                for finals, target in contests
            ],
            axis=0,
        )
        table = {"mean_rank": by_repeat.mean(0), "se": standard_error(by_repeat)}
        tables.append(pd.DataFrame({"measure": measure, "strategy": list(contests[0][0]), **table}))
    return pd.concat(tables, ignore_index=True)
