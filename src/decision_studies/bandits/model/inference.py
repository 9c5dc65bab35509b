"""The usual tests of two proportions, applied as if the allocation had not adapted."""

import numpy as np
from scipy import special

from decision_studies.core.statistics import LEVEL, share_interval

TESTS = ("pooled", "wald")
USUAL_CRITICAL_VALUE = float(special.ndtri(1 - LEVEL / 2))


def z_statistics(pulls: np.ndarray, rates: np.ndarray) -> dict[str, np.ndarray]:
    """|z| of each test in each repeat. It is 0 where an arm went untried or the rates are equal."""
    with np.errstate(divide="ignore", invalid="ignore"):
        pooled = (pulls * rates).sum(axis=0) / pulls.sum(axis=0)
        variances = pooled * (1 - pooled) * (1 / pulls).sum(axis=0), (rates * (1 - rates) / pulls).sum(axis=0)
        sizes = (np.abs(rates[0] - rates[1]) / np.sqrt(variance) for variance in variances)
        return {test: np.where(np.isnan(size), 0, size) for test, size in zip(TESTS, sizes, strict=True)}


def operating_characteristics(sizes: np.ndarray, null_sizes: np.ndarray | None) -> dict[str, float]:
    """How often a two-sided test rejects, with the usual critical value and with one that holds its level."""
    found = {"power": float(np.mean(sizes > USUAL_CRITICAL_VALUE))}
    if null_sizes is None:
        unknown = ["type_i_error", "critical_value", "calibrated_power", "calibrated_low", "calibrated_high"]
        return found | dict.fromkeys(unknown, np.nan)
    critical = float(np.quantile(null_sizes, 1 - LEVEL, method="inverted_cdf"))
    power = float(np.mean(sizes > critical))
    return found | {
        "type_i_error": float(np.mean(null_sizes > USUAL_CRITICAL_VALUE)),
        "critical_value": critical,
        "calibrated_power": power,
        **share_interval("calibrated", power, len(sizes)),
    }
