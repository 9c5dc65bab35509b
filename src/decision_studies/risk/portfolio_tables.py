"""The tables of a portfolio."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from decision_studies.core.statistics import estimate_columns, mean_columns
from decision_studies.core.study import Columns, Result
from decision_studies.core.utility import Lottery
from decision_studies.risk.model.portfolio import Smooth, best_weights, out_of_sample
from decision_studies.risk.returns import Portfolio, curve_of
from decision_studies.risk.scenario import Scenario
from decision_studies.settings.agents import Agent, PowerUtility

AVERSIONS = (0.5, 0.7, 1, 1.5, 2, 3, 5, 7, 10, 15, 20)
_WEIGHTS = ["agent", "asset", "weight", "certainty_equivalent"]


def table_columns(scenario: Scenario) -> Columns:
    assert scenario.portfolio
    tables = {
        "weights": _WEIGHTS,
        "gains": ["agent", "best", "equal", "fitted_gain"],
        "risk_aversion": ["r", "asset", "weight"],
    }
    if scenario.portfolio.backtest:
        tables["gains"] += estimate_columns("tested_gain")
        tables["backtest"] = ["agent", "portfolio", *estimate_columns("certainty_equivalent")]
    return tables | ({"sweep": ["parameter", "value", *_WEIGHTS]} if scenario.sweep else {})


def tabulate(scenario: Scenario) -> Result:
    portfolio = scenario.portfolio
    assert portfolio
    weights = _weights(scenario)
    gains = pd.DataFrame(
        {
            "agent": weights.agent.unique(),
            "best": weights.certainty_equivalent[:: len(portfolio.assets)].to_numpy(),
            "equal": [_worth(agent, 1 + portfolio.returns.mean(axis=1)) for agent in scenario.agents],
        }
    )
    gains["fitted_gain"] = (gains.best - gains.equal).clip(lower=0)
    tables = {
        "weights": weights,
        "gains": gains,
        "risk_aversion": pd.concat(_by_aversion(portfolio), ignore_index=True),
    }
    if portfolio.backtest:
        rows, tested = zip(*(_backtest(portfolio, agent) for agent in scenario.agents), strict=True)
        tables |= {"backtest": pd.concat(rows, ignore_index=True), "gains": gains.join(pd.DataFrame(tested))}
    if scenario.sweep:
        parts = (
            _weights(scenario.at({name: value})).assign(parameter=name, value=value)
            for name, values in scenario.sweep.items()
            for value in values
        )
        tables["sweep"] = pd.concat(parts, ignore_index=True)[["parameter", "value", *_WEIGHTS]]
    return Result(tables, portfolio.notes)


def _is_ruined(agent: Agent, values: np.ndarray) -> bool:
    return isinstance(agent, PowerUtility) and agent.aversion >= 1 and agent.wealth + values.min() <= 0


def _worth(agent: Agent, values: np.ndarray) -> float:
    """The certainty equivalent of equally likely values."""
    if _is_ruined(agent, values):
        return float(values.min())
    return agent.certainty_equivalent(
        Lottery.of(np.column_stack([values, np.full(len(values), 1 / len(values))]))
    )


def _weights(scenario: Scenario) -> pd.DataFrame:
    portfolio = scenario.portfolio
    assert portfolio
    parts = []
    for agent in scenario.agents:
        weights = best_weights(portfolio.returns, curve_of(agent), portfolio.max_weight)
        worth = _worth(agent, 1 + portfolio.returns @ weights)
        parts.append(
            pd.DataFrame(dict(zip(_WEIGHTS, (agent.label, portfolio.assets, weights, worth), strict=True)))
        )
    return pd.concat(parts, ignore_index=True)


def _by_aversion(portfolio: Portfolio) -> Iterator[pd.DataFrame]:
    returns = portfolio.returns
    if (returns > -1).any():
        returns = returns[(returns > -1).any(axis=1)]  # no weights could help where every asset is lost
    weights = None
    for aversion in AVERSIONS:
        weights = best_weights(returns, Smooth(relative=aversion), portfolio.max_weight, weights)
        yield pd.DataFrame({"r": float(aversion), "asset": portfolio.assets, "weight": weights})


def _influences(agent: Agent, values: np.ndarray) -> np.ndarray:
    """Each period's utility, in units of the certainty equivalent, for the delta method."""
    if _is_ruined(agent, values):
        return np.full(len(values), np.nan)
    near = _worth(agent, values) * np.array([1 - 1e-6, 1 + 1e-6])
    utilities = agent.utility(np.append(values, near))
    return utilities[:-2] * np.ptp(near) / (np.ptp(utilities[-2:]) or 1)


def _backtest(portfolio: Portfolio, agent: Agent) -> tuple[pd.DataFrame, dict[str, Any]]:
    assert portfolio.backtest
    window = portfolio.backtest.window
    best = out_of_sample(portfolio.returns, curve_of(agent), portfolio.max_weight, window)
    equal = 1 + portfolio.returns[window:].mean(axis=1)
    worths = np.array([_worth(agent, values) for values in (best, equal)])
    influences = np.column_stack([_influences(agent, values) for values in (best, equal)])

    rows = {"agent": agent.label, "portfolio": ["best", "equal"]}
    rows |= mean_columns("certainty_equivalent", worths, influences)
    gain = mean_columns("tested_gain", worths[0] - worths[1], influences[:, 0] - influences[:, 1])
    return pd.DataFrame(rows), gain
