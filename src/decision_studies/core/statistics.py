"""Monte Carlo error, and verdicts from paired repeats."""

from collections.abc import Mapping
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np
from scipy import special

if TYPE_CHECKING:
    import pandas as pd

LEVEL = 0.05
POWER = 0.8
Z = 1.96  # the reach of a drawn 95% band, in standard errors
COMPARISON_COLUMNS = [
    "versus",
    "difference",
    "low",
    "high",
    "effect_size",
    "margin",
    "verdict",
    "repeats_needed",
]


def standard_error(samples: np.ndarray, axis: int = 0) -> np.ndarray:
    """Of the mean. One sample gives NaN, since it says nothing of its own error."""
    count = samples.shape[axis]
    if count < 2:
        return np.full_like(samples.sum(axis), np.nan, dtype=float)
    return samples.std(axis, ddof=1) / np.sqrt(count)


def paired_comparisons(
    samples: Mapping[str, np.ndarray], competitor: str, margin: float, family: int | None = None
) -> "pd.DataFrame":
    """Every pair's mean difference over shared repeats, with a t interval and a verdict.

    The 95% intervals hold jointly over `family` comparisons (Bonferroni; by default, these). The verdict is
    "negligible" when the interval lies within ±margin, which is an equivalence test; otherwise "lower" or
    "higher" when it excludes 0; otherwise "unresolved", and `repeats_needed` then estimates how many
    repeats would detect a difference of the size seen, with 80% power.
    """
    import pandas as pd  # slow to import, and a job that only validates or simulates needs none

    pairs = list(combinations(samples, 2))
    upper_tail = 1 - LEVEL / (2 * (family or max(len(pairs), 1)))
    rows = []
    for first, second in pairs:
        differences = samples[first] - samples[second]
        repeats = len(differences)
        mean, error = differences.mean(), float(standard_error(differences))
        reach = special.stdtrit(repeats - 1, upper_tail) * error
        low, high = mean - reach, mean + reach
        effect = mean / (error * np.sqrt(repeats)) if error > 0 else np.nan
        needed = np.nan
        if -margin <= low and high <= margin:
            verdict = "negligible"
        elif high < 0 or low > 0:
            verdict = "lower" if high < 0 else "higher"
        else:
            verdict = "unresolved"
            if abs(effect) > 0:
                z = special.ndtri(upper_tail) + special.ndtri(POWER)
                needed = max(np.ceil((z / effect) ** 2), repeats + 1.0)
        rows.append((first, second, mean, low, high, effect, margin, verdict, needed))
    return pd.DataFrame(rows, columns=[competitor, *COMPARISON_COLUMNS])
