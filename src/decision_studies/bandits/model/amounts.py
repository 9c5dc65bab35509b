"""What is known of the mean of amounts, such as revenue, most of which may be 0."""

import numpy as np

from decision_studies.bandits.model.race import Students


def steadied_variances(trials: np.ndarray, squares: np.ndarray, kurtosis: float) -> np.ndarray:
    """An arm with no sale yet has not shown that it varies little.

    So each arm borrows as many trials of the pooled variance as it takes to see one large amount.
    """
    pooled = squares.sum() / (trials - 1).sum()
    return (squares + kurtosis * pooled) / (trials - 1 + kurtosis)


def mean_posteriors(trials: np.ndarray, totals: np.ndarray, squares: np.ndarray, kurtosis: float) -> Students:
    """The degrees of freedom are those of a variance estimated from amounts with this kurtosis."""
    freedom = np.minimum(2 * (trials - 1 + kurtosis) / max(kurtosis - 1, 2), (trials - 1).sum()).clip(2)
    return Students(totals / trials, np.sqrt(steadied_variances(trials, squares, kurtosis) / trials), freedom)
