"""What the tables hold, and what must not move it."""

import os
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from decision_studies import bandits
from decision_studies.bandits.comparing import simulation
from decision_studies.bandits.model import theory
from tests.bandits.helpers import BUILT_IN, JACKPOT, coins, own, regrets, run

DRAWN = {"kind": "bernoulli", "means": "uniform", "arms": 9}
MANY_ARMED = [kind for kind in BUILT_IN if kind != "bayes_optimal"]


def test_the_fixed_columns_come_first():
    result = run(coins(0.4, 0.6), ["ucb1", "uniform"], 20, exact=True)
    for table, columns in {
        "summary": "environment policy horizon mean_regret se sd q50 q95 q99",
        "final": "environment policy horizon repeat regret",
        "curves": "environment policy horizon round mean_regret se regret_per_round best_arm_rate",
        "comparisons": "environment horizon policy versus difference low high",
        "arms": "environment policy horizon arm mean_pulls mean_reward bias",
        "exact": "environment policy horizon regret probability",
    }.items():
        assert " ".join(result.tables[table]).startswith(columns)


@pytest.mark.parametrize("repeats", [1, 33])
def test_more_repeats_leave_the_first_ones_unchanged(repeats):
    few, many = (run(DRAWN, [*MANY_ARMED, own("Thompson")], 40, count).final for count in (repeats, 70))
    pd.testing.assert_frame_equal(
        few, many[many["repeat"] <= repeats].reset_index(drop=True), check_exact=True
    )


def test_other_policies_environments_and_labels_change_nothing():
    alone = run(DRAWN | {"label": "x"}, "thompson")
    crowded = run([JACKPOT, DRAWN | {"label": "y"}], ["ucb1", {"kind": "thompson", "label": "z"}], [30, 100])
    for name in ("summary", "final", "curves", "arms"):
        own_rows = crowded.tables[name].query("environment == 'y' and policy == 'z' and horizon == 100")
        np.testing.assert_array_equal(own_rows.iloc[:, 2:], alone.tables[name].iloc[:, 2:])


def test_blocks_may_be_any_size_and_done_in_any_order(monkeypatch):
    whole = run(DRAWN, ["ucb1", "thompson"], 200, 150)
    monkeypatch.setattr(simulation, "BLOCK_SECONDS", 1e-9)
    scenario = bandits.Scenario.parse({"environments": DRAWN, "horizons": 200, "repeats": 150}, 1)
    blocks = bandits.STUDY.plan(scenario)
    assert len(blocks) == 10
    outcomes = [pickle.dumps(bandits.STUDY.simulate(scenario, block)) for block in reversed(blocks)]
    pieced = bandits.STUDY.result(scenario, map(pickle.loads, reversed(outcomes)))
    for name, table in whole.tables.items():
        pd.testing.assert_frame_equal(pieced.tables[name], table, check_exact=name == "final", rtol=1e-9)


def test_the_seed_matters():
    assert not np.array_equal(*(run(DRAWN, "ucb1", seed=seed).final["regret"] for seed in (1, 2)))


def test_a_second_process_compiles_nothing():
    run(coins(0.4, 0.6), "ucb1")
    script = (
        "from numba.core import event\n"
        "from tests.bandits.helpers import coins, run\n"
        "with event.install_recorder('numba:compile') as compiled:\n"
        "    run(coins(0.4, 0.6), 'ucb1')\n"
        "print(len(compiled.buffer))\n"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=environment)
    assert done.stdout.strip() == "0", done.stderr


def test_the_tables_agree_with_each_other():
    result = run(coins(0.2, 0.4, 0.7), "thompson", 1000, 300)
    [sample], row, curve = regrets(result), result.summary.iloc[0], result.curves.set_index("round")
    expected = [sample.mean(), stats.sem(sample), sample.std(ddof=1), *np.quantile(sample, [0.5, 0.95, 0.99])]
    np.testing.assert_allclose(row["mean_regret":"q99"].tolist(), expected)
    np.testing.assert_allclose(curve.loc[1000, ["mean_regret", "se"]].tolist(), expected[:2])
    assert result.arms["mean_pulls"] @ [0.5, 0.3, 0] == pytest.approx(row["mean_regret"])
    assert row["total_reward"] == pytest.approx(700 - row["mean_regret"])
    # Thompson does not know the horizon, so a shorter run is the start of a longer one.
    shorter = run(coins(0.2, 0.4, 0.7), "thompson", 500, 300).summary.iloc[0]
    np.testing.assert_allclose(
        curve.loc[500, ["mean_regret", "se"]].tolist(), shorter[["mean_regret", "se"]].tolist()
    )


@pytest.mark.parametrize("seed", range(12))
def test_any_run_accounts_for_every_round(seed):
    rng = np.random.default_rng(seed)
    means, horizon = rng.random(rng.integers(2, 15)).round(1), int(rng.integers(1, 300))
    environment = coins(*means, batch=int(rng.integers(1, 40)), run_in=int(rng.integers(3)))
    result = run(environment, MANY_ARMED, horizon, int(rng.integers(1, 50)), seed)
    np.testing.assert_allclose(result.arms.groupby("policy")["mean_pulls"].sum(), horizon)
    np.testing.assert_allclose(result.final["regret"] + result.final["total_reward"], horizon * means.max())
    assert result.final["regret"].between(0, horizon * np.ptp(means) + 1e-9).all()
    assert result.arms["mean_reward"].dropna().between(0, 1).all()
    assert (result.curves.groupby("policy")["mean_regret"].diff().dropna() > -1e-9).all()


def test_curves_do_not_grow_with_the_horizon():
    assert len(run(coins(0.4, 0.6), "uniform", 10**6, 1).curves) <= 150


def test_comparisons_are_paired_and_corrected_for_their_number():
    result = run(coins(0.4, 0.6), ["ucb1", "kl_ucb", "moss"], 200, 200)
    first, second, _ = regrets(result)
    interval = stats.ttest_rel(first, second).confidence_interval(1 - 0.05 / 3)
    np.testing.assert_allclose(result.comparisons.loc[0, ["low", "high"]].tolist(), interval)
    assert np.corrcoef(first, second)[0, 1] > 0.5


def test_a_sweep_is_crossed_and_each_point_is_its_own_scenario():
    policy = {"kind": "thompson", "prior": ["a", 1]}
    result = run(
        coins(0.5, "p"), [policy, "ucb1"], "T", 20, sweep={"p": [0.6, 0.9], "a": [1, 2, 3], "T": [10, 40]}
    )
    assert len(result.summary) == 24
    assert all(table[["p", "a", "T"]].dtypes.eq(float).all() for table in result.tables.values())
    point = result.final.query("policy == 'thompson' and p == 0.9 and a == 2 and horizon == 40")
    np.testing.assert_array_equal(
        point["regret"], *regrets(run(coins(0.5, 0.9), policy | {"prior": [2, 1]}, 40, 20))
    )


def test_the_exact_law_matches_the_simulation():
    policies = ["ucb1", {"kind": "thompson", "prior": [[3, 1], [0.5, 2]]}, "bayes_optimal", "uniform"]
    result = run(coins(0.6, 0.45), policies, 40, 20_000, exact=True)
    for sample, (_, law) in zip(regrets(result), result.exact.groupby("policy", sort=False), strict=True):
        assert np.isin(sample, law["regret"]).all()
        empirical = np.searchsorted(np.sort(sample), law["regret"], side="right") / len(sample)
        assert abs(empirical - law["probability"].cumsum()).max() < 2 / len(sample) ** 0.5
    assert (result.exact_summary["dropped"] <= 1e-5).all()


def test_the_exact_summary_and_what_has_no_law():
    policies = ["ucb1", {"kind": "thompson", "prior": [2, 2]}, "greedy"]
    environments = [coins(0.5, 0.55), coins(0.5, 0.5), coins(0.5, 0.55, batch=2), coins(0.1, 0.2, 0.3)]
    result = run(environments, policies, 100, 2, exact=True)
    expected = [[2.22369, 0.57125], [2.06238, 1.20729], [0, 0], [0, 0]]
    np.testing.assert_allclose(result.exact_summary[["mean_regret", "sd"]], expected, atol=1e-5)
    assert len(result.notes) == 3


def test_greedy_s_bias_and_mistakes_in_three_rounds():
    # The third pull goes to the arm that did better, or to either on a tie.
    result = run(coins(0.5, 0.8), "greedy", 3, 100_000)
    assert (abs(result.arms["bias"] - [-1 / 16, -0.04]) < 4 * result.arms["bias_se"]).all()
    assert result.summary["favours_worse"].item() == pytest.approx(0.1 + 0.5 / 2, abs=0.006)
    naming = 0.4 + 0.4 * (0.5 * 0.75 + 0.5 * 0.4) + 0.1 * (0.5 * 0.25 + 0.5 * 0.9)
    assert result.summary["names_best"].item() == pytest.approx(naming, abs=0.006)


def test_the_streptomycin_trial():
    result = run(coins(0.691, 0.327), ["uniform", "thompson"], 107, 40_000, null_repeats=40_000)
    np.testing.assert_allclose(result.summary["total_reward"], [54.4, 70.3], atol=0.12)
    pooled, wald = (result.inference[result.inference["test"] == test] for test in ("pooled", "wald"))
    np.testing.assert_allclose(pooled["power"], [0.97, 0.78], atol=0.012)
    np.testing.assert_allclose(pooled["type_i_error"], [0.05, 0.07], atol=0.008)
    assert wald["type_i_error"].iloc[1] == pytest.approx(0.17, abs=0.01)
    assert pooled["calibrated_power"].iloc[1] < pooled["power"].iloc[1]


def test_the_calibrated_test_holds_its_level():
    row = run(coins(0.7, 0.7), "thompson", 107, 20_000, null_repeats=20_000).inference.iloc[0]
    assert row["power"] > 0.1
    assert row["calibrated_power"] == pytest.approx(0.05, abs=0.009)


def test_the_bounds_of_theory():
    [cell, _] = bandits.Scenario.parse({"environments": coins(0.5, 0.55)}).cells
    assert theory.ucb1_bound(cell.problem.bandit, np.array(1000)) == pytest.approx(1105, abs=0.5)
    assert theory.lai_robbins_rate(cell.problem.bandit, np.array(1000)) == pytest.approx(68.7, abs=0.05)
