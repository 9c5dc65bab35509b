"""How caution or daring changes the choice: exponential utility, from seeking risk to shunning it."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from decision_studies.core.sweeps import find_switches
from decision_studies.core.utility import Lottery, exponential_mean

COLUMNS = {
    "attitudes": ["a", "option", "certainty_equivalent"],
    "attitude_switches": ["a", "before", "after"],
}
MOST_LEADERS = 100  # by the expected rating, and as many by the agent
_REACH = 10  # of a times the scale's range


def tables(summary: pd.DataFrame, lottery: Callable[[int], Lottery], span: float) -> dict[str, pd.DataFrame]:
    leading = (summary[column].nlargest(MOST_LEADERS).index for column in ("mean", "certainty_equivalent"))
    options = summary.option[np.union1d(*leading)]
    lotteries = list(map(lottery, options.index))

    def scores(a: float) -> np.ndarray:
        return np.array([exponential_mean(each.outcomes, each.probabilities, a) for each in lotteries])

    grid = (np.arange(-25, 26) * _REACH / (25 * span)).tolist()
    curves = [(a, *pair) for a in grid for pair in zip(options, scores(a), strict=True)]
    switches = [
        (a, options.iloc[before], options.iloc[after]) for a, before, after in find_switches(scores, grid)
    ]
    return {
        name: pd.DataFrame(rows, columns=columns)
        for (name, columns), rows in zip(COLUMNS.items(), [curves, switches], strict=True)
    }
