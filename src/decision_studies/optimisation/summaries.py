"""The rows that one strategy's runs on one objective give to each table."""

import numpy as np
import pandas as pd
from scipy import special

from decision_studies.core.statistics import LEVEL, standard_error
from decision_studies.optimisation.regrets import Regrets


def summary(regrets: Regrets, target: float) -> pd.DataFrame:
    final = regrets.final
    q25, median, q75 = np.quantile(final["simple_regret"], [0.25, 0.5, 0.75])
    low, high = median_interval(final["simple_regret"])
    reached = regrets.reached(target)
    half = np.flatnonzero(reached.mean(0) >= 0.5)
    row = {
        "median_regret": median,
        "q25": q25,
        "q75": q75,
        "median_low": low,
        "median_high": high,
        "mean_cumulative": final["cumulative_regret"].mean(),
        "cumulative_se": float(_error(final["cumulative_regret"])),
        "median_recommended": np.median(final["recommended_regret"]),
        "reached": reached[:, -1].mean(),
        "median_evaluations": half[0] + 1.0 if len(half) else np.nan,
        "failures": regrets.failed.sum(),
    }
    return pd.DataFrame([row])


def median_interval(samples: np.ndarray) -> tuple[float, float]:
    """At least 95%, between two order statistics, whatever the law. Five samples or fewer give none."""
    count, ordered = len(samples), np.sort(samples)
    outside = int((special.bdtr(np.arange(count), count, 0.5) <= LEVEL / 2).sum())
    return (ordered[outside - 1], ordered[-outside]) if outside else (np.nan, np.nan)


def _error(samples: np.ndarray) -> np.ndarray:
    unit = samples.max() or 1.0  # keeps the squares finite
    return unit * standard_error(samples / unit)


def final(regrets: Regrets) -> pd.DataFrame:
    repeats = np.arange(len(regrets.runs)) + 1
    return pd.DataFrame({"repeat": repeats, **regrets.final, "failures": regrets.failed.sum(1)})


def trace(regrets: Regrets, sign: float, columns: dict[str, str]) -> pd.DataFrame:
    repeat, evaluation = np.indices(regrets.each.shape) + 1
    observed = np.array([run.observed for run in regrets.runs])
    inputs = {
        columns[name]: np.concatenate([run.inputs[name] for run in regrets.runs])
        for name in regrets.runs[0].inputs
    }
    return pd.DataFrame(
        {
            "repeat": repeat.ravel(),
            "evaluation": evaluation.ravel(),
            "value": sign * observed.ravel() + 0.0,
            "best": sign * np.fmin.accumulate(observed, axis=1).ravel() + 0.0,
            **inputs,
            "regret": regrets.each.ravel(),
        }
    )


def curves(regrets: Regrets, target: float) -> pd.DataFrame:
    simple, distances = (
        np.quantile(rows, [0.5, 0.25, 0.75], axis=0) for rows in (regrets.simple, regrets.distances)
    )
    cumulative = regrets.each.cumsum(1)
    return pd.DataFrame(
        {
            "evaluation": np.arange(cumulative.shape[1]) + 1,
            **dict(zip(["median_regret", "q25", "q75"], simple, strict=True)),
            "mean_cumulative": cumulative.mean(0),
            "cumulative_se": _error(cumulative),
            "reached": regrets.reached(target).mean(0),
            **dict(zip(["distance", "distance_q25", "distance_q75"], distances, strict=True)),
        }
    )
