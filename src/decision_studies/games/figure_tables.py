"""The tables that only figures need."""

from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd

from decision_studies.core.study import Result
from decision_studies.games.model import geometry
from decision_studies.games.scenario import Scenario

GOAL_NAMES = {"welfare": "best total", "fair": "fairest", "worst": "worst total"}
JOINT = "any joint play"
CORRELATED = "correlated equilibria"
COIN = "public coin over Nash equilibria"
NASH = "Nash equilibrium"
CONTINUA = "continuum of Nash equilibria"
MAXIMIN = "mixed maximin value"


def payoff_sets(scenario: Scenario, result: Result) -> pd.DataFrame:
    """Pairs of payoffs. A region is its corners in order, and a continuum is four corners a box."""
    extreme = result.equilibria.drop_duplicates(["equilibrium", "player"]).payoff.map(Fraction)
    nash = extreme.to_numpy().reshape(-1, 2)
    boxes = geometry.continuum_boxes(_strategy_numbers(scenario, result), nash.astype(float))
    sets: dict[str, Any] = {
        JOINT: geometry.convex_hull(map(tuple, scenario.matrix.reshape(-1, 2))),
        CORRELATED: scenario.solution.correlated_outline(),
        COIN: geometry.convex_hull(map(tuple, nash)),
        CONTINUA: boxes[:, [0, 2, 1, 2, 1, 3, 0, 3]].reshape(-1, 2),
        NASH: np.unique(nash.astype(float), axis=0),
        MAXIMIN: [result.maximin.query("strategy == 'mixed'").drop_duplicates("player").value],
    }
    for paid in result.summary.query("play == 'correlated'").itertuples():
        sets[f"correlated: {GOAL_NAMES[paid.goal]}"] = [(paid.row_payoff, paid.column_payoff)]
    rows = [(label, *map(float, point)) for label, corners in sets.items() for point in corners]
    return pd.DataFrame(rows, columns=["set", "row_payoff", "column_payoff"])


def _strategy_numbers(scenario: Scenario, result: Result) -> np.ndarray:
    rows, columns, _ = scenario.matrix.shape
    chances = result.equilibria.probability.to_numpy().reshape(-1, rows + columns)
    sides = np.hsplit(chances, [rows])
    return np.column_stack([pd.factorize(pd.Series(map(" ".join, side)))[0] for side in sides])
