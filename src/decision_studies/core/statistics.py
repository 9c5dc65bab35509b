"""Monte Carlo error, and the 95% intervals that every table and band uses."""

from typing import Any

import numpy as np
from scipy import special

LEVEL = 0.05
Z = 1.96


def standard_error(samples: np.ndarray, axis: int = 0) -> np.ndarray:
    """Of the mean. One sample gives NaN, since it says nothing of its own error."""
    count = samples.shape[axis]
    if count < 2:
        return np.full_like(samples.sum(axis), np.nan, dtype=float)
    return samples.std(axis, ddof=1) / np.sqrt(count)


def mean_interval(name: str, mean: Any, error: Any, count: Any, floor: float = -np.inf) -> dict[str, Any]:
    """Student's, as the columns `name_low` and `name_high`. `floor` is the least that the mean can be."""
    half_width = special.stdtrit(count - 1, 1 - LEVEL / 2) * error
    return {f"{name}_low": np.maximum(mean - half_width, floor), f"{name}_high": mean + half_width}


def share_interval(name: str, share: Any, count: int) -> dict[str, Any]:
    """Wilson's, which keeps a width at 0 and 1, as the columns `name_low` and `name_high`."""
    weight = Z**2 / count
    centre = (share + weight / 2) / (1 + weight)
    half_width = np.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return {
        f"{name}_low": np.clip(centre - half_width, 0, share),
        f"{name}_high": np.clip(centre + half_width, share, 1),
    }


def estimate_columns(name: str) -> list[str]:
    """Those that `mean_columns` and `share_columns` give."""
    return [name, f"{name}_se", f"{name}_low", f"{name}_high"]


def mean_columns(name: str, mean: Any, samples: np.ndarray) -> dict[str, Any]:
    """An estimate that varies as the mean of these samples does, with its standard error and interval."""
    error = standard_error(samples)[()]
    return {name: mean, f"{name}_se": error} | mean_interval(name, mean, error, len(samples))


def share_error(share: Any, count: int) -> Any:
    return np.sqrt(share * (1 - share) / count)


def share_columns(name: str, happened: np.ndarray) -> dict[str, Any]:
    """How often it happened, with its standard error and interval."""
    share = happened.mean()
    error = share_error(share, len(happened))
    return {name: share, f"{name}_se": error} | share_interval(name, share, len(happened))


def median_interval(samples: np.ndarray) -> tuple[float, float]:
    """At least 95%, between two order statistics, whatever the law. Five samples or fewer give none."""
    count = len(samples)
    ordered = np.sort(samples)
    outside = int((special.bdtr(np.arange(count), count, 0.5) <= LEVEL / 2).sum())
    return (ordered[outside - 1], ordered[-outside]) if outside else (np.nan, np.nan)


def quantile_error(samples: np.ndarray, level: float) -> float:
    """A standard error from the order statistics around the quantile, once two samples lie beyond it."""
    if len(samples) * (1 - level) < 2:
        return np.nan
    spread = np.sqrt(level * (1 - level) / len(samples))
    low, high = np.quantile(samples, [level - spread, level + spread])
    return max((high - low) / 2, high / 80)  # on a lattice, the order statistics can coincide
