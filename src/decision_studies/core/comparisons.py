"""Competitors set against each other on shared repeats."""

from collections.abc import Mapping
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np
from scipy import special

from decision_studies.core.statistics import LEVEL, standard_error

if TYPE_CHECKING:
    import pandas as pd

POWER = 0.8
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
        mean = differences.mean()
        error = float(standard_error(differences))
        half_width = special.stdtrit(repeats - 1, upper_tail) * error
        low = mean - half_width
        high = mean + half_width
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


def both_ways(comparisons: "pd.DataFrame", competitor: str) -> "pd.DataFrame":
    """Each row, followed by the same comparison as the other competitor sees it."""
    import pandas as pd

    turned = comparisons.assign(
        **{competitor: comparisons.versus},
        versus=comparisons[competitor],
        **-comparisons.filter(like="difference"),
        low=-comparisons.high,
        high=-comparisons.low,
        effect_size=-comparisons.effect_size,
        verdict=comparisons.verdict.replace({"lower": "higher", "higher": "lower"}),
    )

    return pd.concat([comparisons, turned]).sort_index(kind="stable").reset_index(drop=True)
