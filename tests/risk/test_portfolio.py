"""Portfolios, against known optima, a general solver and a known truth."""

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize

from decision_studies import risk
from decision_studies.risk.model.portfolio import Kinked, Smooth, best_weights
from tests.pages import show

PERIODS = {"shares": [0.3, -0.2, 0.1, 0.04], "bonds": [0.02, 0.06, -0.04, 0.05], "cash": [0.01] * 4}


def market(periods, assets, seed=0):
    rng = np.random.default_rng(seed)
    common = rng.normal(0.005, 0.04, (periods, 1)) * rng.uniform(0.5, 1.5, assets)
    return pd.DataFrame(common + rng.normal(0.002, 0.05, (periods, assets))).add_prefix("asset ")


@pytest.mark.parametrize(
    ("agent", "cap", "weights", "worth"),
    [
        ("log", 1, [1, 0, 0], 1.044395),
        ({"kind": "crra", "r": 3}, 1, [0.44552, 0.55448, 0], 1.031921),
        ({"kind": "crra", "r": 3}, 0.5, [0.5, 0.5, 0], 1.031738),
        ({"kind": "crra", "r": 10}, 1, [0.23839, 0.76161, 0], 1.024728),
        ("linear", 0.4, [0.4, 0.4, 0.2], 1.035),
    ],
)
def test_four_periods_of_three_assets(agent, cap, weights, worth):
    rows = risk.run({"portfolio": {"data": PERIODS, "max_weight": cap}, "agents": agent}).weights
    assert list(rows.weight) == pytest.approx(weights, abs=1e-5)
    assert list(rows.certainty_equivalent) == pytest.approx([worth] * 3, abs=1e-6)


def test_a_bet_that_can_lose_everything_gets_kellys_share():
    result = risk.run({"portfolio": {"data": {"bet": [1, 1, 1, -1, -1], "cash": [0] * 5}}, "agents": "log"})
    assert list(result.weights.weight) == pytest.approx([0.2, 0.8])
    odds = 1.5 ** (1 / result.risk_aversion.r[::2])
    assert list(result.risk_aversion.weight[::2]) == pytest.approx(list((odds - 1) / (odds + 1)))


@pytest.mark.parametrize("seed", range(24))
def test_no_general_solver_finds_better_weights(seed):
    rng = np.random.default_rng(seed)
    returns = market(rng.choice([3, 12, 80]), 9, seed).to_numpy()
    returns = np.column_stack([returns, returns[:, 0], returns[:, :2].mean(axis=1), np.zeros(len(returns))])
    cap = rng.choice([1, 0.25, 0.1, 1 / 12])
    knots = np.array([0, 0.97, 1.02, 2]), np.array([0, 0.8, 0.83, 1])
    curve, utility = [
        (Smooth(relative=1), np.log),
        (Smooth(relative=20, wealth=1), lambda x: -(((1 + x) / 2) ** -19)),
        (Smooth(absolute=30), lambda x: -np.exp(-30 * (x - 1))),
        (Kinked(*knots), lambda x: np.interp(x, *knots)),
    ][seed % 4]

    def loss(weights):
        return -utility(1 + returns @ weights).mean()

    whole = {"type": "eq", "fun": lambda weights: weights.sum() - 1}
    other = minimize(loss, np.full(12, 1 / 12), bounds=[(0, cap)] * 12, constraints=whole, tol=1e-13)
    weights = best_weights(returns, curve, cap)
    assert weights.sum() == pytest.approx(1, abs=1e-9)
    assert 0 <= weights.min() <= weights.max() <= cap
    assert loss(weights) <= loss(other.x / other.x.sum()) + 1e-9


def test_the_backtest_uses_only_the_past():
    returns = market(30, 4)
    result = risk.run({"portfolio": {"data": returns, "backtest": {"window": 15}}, "agents": "linear"})
    picks = returns.rolling(15).mean().shift()[15:].to_numpy().argmax(axis=1)
    best, equal = returns.to_numpy()[np.arange(15, 30), picks], returns[15:].mean(axis=1)
    assert list(result.backtest.portfolio) == ["best", "equal"]
    assert list(result.backtest.certainty_equivalent) == pytest.approx([1 + best.mean(), 1 + equal.mean()])
    assert result.gains.tested_gain_se[0] == pytest.approx((best - equal).sem())


def test_the_interval_of_the_gain_covers_a_known_truth():
    """Two assets are alike, so to an agent who is all but neutral, fitting gains nothing."""
    rng = np.random.default_rng(1)
    agent = {"kind": "crra", "r": 1e-6}
    covered = []
    for returns in rng.normal(0.01, 0.05, (200, 50, 2)):
        portfolio = {"data": dict(zip("ab", returns.T, strict=True)), "backtest": {"window": 10}}
        [row] = risk.run({"portfolio": portfolio, "agents": agent}).gains.itertuples()
        assert row.fitted_gain > 0
        covered.append(row.tested_gain_low <= 0 <= row.tested_gain_high)
    assert np.mean(covered) == pytest.approx(0.95, abs=3 * np.sqrt(0.95 * 0.05 / 200))


@pytest.mark.parametrize("form", ["%Y-%m-%d", "%d/%m/%Y", "%b %Y"])
def test_a_file_in_percent_with_the_newest_first_gives_the_same(tmp_path, form):
    returns = market(24, 3).round(4)
    written = returns.map("{:.2%}".format).set_index(
        pd.date_range("2020-01-31", periods=24, freq="ME").strftime(form)
    )
    written[::-1].to_csv(tmp_path / "returns.csv", index_label="Date")
    first, second = (
        risk.run({"portfolio": {"data": data, "backtest": {"window": 12}}})
        for data in (returns, tmp_path / "returns.csv")
    )
    pd.testing.assert_frame_equal(first.backtest, second.backtest)


def test_ruin_out_of_sample_is_said():
    portfolio = {"data": {"bet": [0.1] * 14 + [-1], "cash": [0] * 15}, "backtest": {"window": 5}}
    text, _ = show("risk", {"portfolio": portfolio})
    assert "lost everything" in text


def test_a_sweep_moves_the_weights():
    settings = {"portfolio": {"data": PERIODS}, "agents": {"kind": "crra", "r": "r"}, "sweep": {"r": [3, 10]}}
    assert list(risk.run(settings).sweep.weight[::3]) == pytest.approx([0.44552, 0.23839], abs=1e-5)
    assert show("risk", settings)[1] == ["weights"]


@pytest.mark.parametrize(
    ("portfolio", "agent", "message"),
    [
        ({}, "prospect", r"agents\[0\]: .*not concave"),
        ({}, {"kind": "crra", "r": -1}, "not concave"),
        ({}, {"kind": "elicited", "worst": 0, "best": 2, "answers": {1: 0.3}}, "not concave"),
        ({"max_weight": 0.3}, "log", "portfolio.max_weight: should be at least 1/3"),
        ({"backtest": {"window": 3}}, "log", "backtest.window: should leave at least 10 of the 4"),
        ({"data": {"a": [2.5, -3.1]}}, "log", "'a' has -3.1. Write a return of 5%"),
        ({"data": {"a": [101, 103]}}, "log", "seems to hold prices"),
        ({"data": {"a": [0.1], "b": [0, 0]}}, "log", "a return in each period"),
    ],
)
def test_refusals(portfolio, agent, message):
    with pytest.raises(ValueError, match=message):
        risk.run({"portfolio": {"data": PERIODS} | portfolio, "agents": agent})


def test_dates_may_stand_in_any_column_and_remarks_are_left_out(tmp_path):
    (tmp_path / "returns.csv").write_text(
        "Index,date,b,remarks\n0.1,2020-01-31,0.02,checked\n-0.1,2020-02-29,0,\n"
    )
    result = risk.run({"portfolio": {"data": tmp_path / "returns.csv"}, "agents": "linear"})
    assert dict(zip(result.weights.asset, result.weights.weight, strict=True)) == {"Index": 0, "b": 1}
    assert "“remarks”" in result.notes[0]
