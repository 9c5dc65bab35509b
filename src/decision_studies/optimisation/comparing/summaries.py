"""The rows that one strategy's runs on one objective give to each table."""

import numpy as np
import pandas as pd

from decision_studies.core.statistics import mean_interval, median_interval, share_interval, standard_error
from decision_studies.optimisation.comparing.regrets import Regrets


def summary(regrets: Regrets, target: float) -> pd.DataFrame:
    final = regrets.final
    q25, median, q75 = np.quantile(final["simple_regret"], [0.25, 0.5, 0.75])
    low, high = median_interval(final["simple_regret"])
    reached = regrets.reached(target)
    half = np.flatnonzero(reached.mean(0) >= 0.5)
    cumulative = _cumulative(final["cumulative_regret"])
    row = {
        "median_regret": median,
        "q25": q25,
        "q75": q75,
        "median_low": low,
        "median_high": high,
        "mean_cumulative": cumulative["mean_cumulative"],
        "cumulative_se": cumulative["cumulative_se"],
        "median_recommended": np.median(final["recommended_regret"]),
        "reached": reached[:, -1].mean(),
        "median_evaluations": half[0] + 1.0 if len(half) else np.nan,
        "failures": regrets.failed.sum(),
    }
    return pd.DataFrame([row | cumulative])


def _cumulative(samples: np.ndarray) -> dict[str, np.ndarray]:
    unit = samples.max() or 1.0  # keeps the squares finite
    mean = samples.mean(0)
    error = unit * standard_error(samples / unit)
    interval = mean_interval("cumulative", mean, error, len(samples), floor=0)
    return {"mean_cumulative": mean, "cumulative_se": error, **interval}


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
    cumulative = _cumulative(regrets.each.cumsum(1))
    reached = regrets.reached(target).mean(0)
    return pd.DataFrame(
        {
            "evaluation": np.arange(len(reached)) + 1,
            **dict(zip(["median_regret", "q25", "q75"], simple, strict=True)),
            "mean_cumulative": cumulative["mean_cumulative"],
            "cumulative_se": cumulative["cumulative_se"],
            "reached": reached,
            **dict(zip(["distance", "distance_q25", "distance_q75"], distances, strict=True)),
            **cumulative,
            **share_interval("reached", reached, len(regrets.runs)),
        }
    )
