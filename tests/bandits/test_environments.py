import numpy as np
import pytest

from tests.bandits import reference
from tests.bandits.helpers import BUILT_IN, JACKPOT, assert_same_law, coins, own, regrets, run

SWAP = {"kind": "switching", "means": [[0.2, 0.8], [0.8, 0.2]], "at": [50]}
ADVERSARY = {"kind": "adversary", "means": [0.9, 0.5], "strength": 0.7, "memory": 5}


@pytest.fixture
def always_first(tmp_path):
    (file := tmp_path / "first.py").write_text(
        "class First:\n    def scores(self, t): return [1, 0]\n    def learn(self, arm, reward): pass\n"
    )
    return {"kind": "custom", "source": f"{file}:First"}


def test_the_second_set_holds_after_the_stated_round(always_first):
    result = run(SWAP, always_first, 100, 1)
    curve = result.curves.set_index("round")
    assert curve.loc[[50, 51], "best_arm_rate"].tolist() == [0, 1]
    np.testing.assert_allclose(curve.loc[[49, 50, 100], "mean_regret"], [29.4, 30, 30])
    row = result.summary.iloc[0]
    np.testing.assert_allclose(
        row[["fixed_regret", "uniform_regret", "total_reward"]].tolist(), [0, 30, 50], atol=1e-9
    )


def test_sets_share_the_horizon_by_default(always_first):
    thirds = {"kind": "switching", "means": [[1, 0], [0, 1], [1, 0]]}
    assert run(thirds, always_first, [1, 30, 90], 1).summary["mean_regret"].tolist() == [0, 10, 30]


def test_regret_is_never_negative_and_the_oracle_has_none_when_means_swap():
    result = run(SWAP, BUILT_IN)
    assert (result.final["regret"] >= 0).all()
    assert (result.curves.groupby("policy")["mean_regret"].diff().dropna() >= 0).all()
    oracle = result.summary.set_index("policy").loc["oracle"]
    assert (oracle["mean_regret"], oracle["fixed_regret"]) == (0, pytest.approx(-30))


def test_drift_is_linear_between_its_rounds_and_flat_outside(always_first):
    drifting = {"kind": "drifting", "means": [[0.9, 0.5], [0.1, 0.5]], "at": [11, 51]}
    first = np.interp(np.arange(1, 81), [11, 51], [0.9, 0.1])
    curve = run(drifting, always_first, 80, 1).curves["mean_regret"]
    np.testing.assert_allclose(curve, np.maximum(0.5 - first, 0).cumsum(), atol=1e-12)


def test_the_adversary_follows_its_formula():
    def means(t, pulled):
        shares = [sum(0.2 * 0.8**age for age, own in enumerate(pulled[::-1]) if own == arm) for arm in (0, 1)]
        return [0.9 * (1 - 0.7 * shares[0]), 0.5 * (1 - 0.7 * shares[1])]

    result = run(ADVERSARY, "ucb1", 30, 8000)
    assert_same_law(*regrets(result), reference.plain_regrets(reference.Ucb1, means, 30, 800))
    assert result.summary["uniform_regret"].isna().all()


@pytest.mark.parametrize(
    ("policy", "plain"),
    [({"kind": "thompson", "prior": [0.5, 2]}, reference.Thompson), ("exp3", reference.Exp3)],
)
def test_batches_and_a_run_in_have_the_law_of_the_plain_loop(policy, plain):
    [ours] = regrets(run(coins(0.2, 0.8, batch=12, run_in=2), policy, 45, 8000))
    assert_same_law(
        ours, reference.plain_regrets(plain, lambda t, _: [0.2, 0.8], 45, 1000, batch=12, run_in=2)
    )


def test_feedback_arrives_only_at_the_end_of_a_batch():
    rates = run(coins(0, 1, batch=10), "greedy", 25, 2000).curves["best_arm_rate"].to_numpy()
    np.testing.assert_allclose(rates[2:10], 0.5, atol=0.05)
    assert (rates[10:] == 1).all()


def test_a_run_in_shares_the_pulls_equally():
    arms = run(coins(0, 0.5, 1, run_in=7), ["thompson", "oracle"], 21).arms
    assert (arms["mean_pulls"] == 7).all()


@pytest.mark.parametrize(
    ("environment", "means", "variances"),
    [
        (coins(0.01, 0.5, 1), [0.01, 0.5, 1], [0.0099, 0.25, 0]),
        ({"kind": "gaussian", "means": [-5, 0, 1e6], "sd": [1, 10, 3]}, [-5, 0, 1e6], [1, 100, 9]),
        (JACKPOT, [2, 1.9, 3.2], [0, 22.89, 7.56]),
    ],
)
def test_rewards_have_their_means_and_variances(environment, means, variances):
    arms = run(environment | {"run_in": 50}, "uniform", 150, 4000).arms
    errors = np.sqrt(np.array(variances) / 50 / 4000)
    assert (abs(arms["mean_reward"] - means) <= 4 * errors + 1e-9).all()
    np.testing.assert_allclose(arms["bias_se"], errors, rtol=0.06, atol=1e-12)


@pytest.mark.parametrize("environment", [JACKPOT, {"kind": "gaussian", "means": [0, 0.5, 1], "sd": 2}])
def test_policies_do_not_care_about_the_units_of_reward(environment):
    if environment["kind"] == "prizes":
        moved = environment | {
            "arms": [[[1024 * x + 4096, p] for x, p in arm] for arm in environment["arms"]]
        }
    else:
        moved = environment | {"means": [4096, 4608, 5120], "sd": 2048}
    policies = ["ucb1", "thompson", "kl_ucb", "imed", "moss", "epsilon_greedy", "sliding_window_ucb"]
    np.testing.assert_allclose(
        run(moved, policies).final["regret"], 1024 * run(environment, policies).final["regret"]
    )


def test_two_prizes_are_wins_and_losses():
    bets = {"kind": "prizes", "arms": [[[0, 0.7], [49, 0.3]], [[0, 0.5], [49, 0.5]]]}
    result = run(bets, "bayes_optimal", 60, 5000).summary.iloc[0]
    assert abs(result["total_reward"] - 49 * 27.667781619675154) < 4 * result["se"]


def test_drawn_means_differ_between_repeats_and_not_between_policies():
    final = run(
        {"kind": "bernoulli", "means": "uniform", "arms": 5}, ["ucb1", "exp3", own("Ucb1")], 20, 2
    ).final
    best = (final["regret"] + final["total_reward"]).to_numpy().reshape(3, 2)
    assert abs(best[0, 0] - best[0, 1]) > 1e-3
    np.testing.assert_allclose(best, best[[0, 0, 0]])


@pytest.mark.parametrize(
    ("kind", "law", "best"), [("bernoulli", "uniform", 10 / 11), ("gaussian", "normal", 1.53875)]
)
def test_the_best_of_ten_drawn_means_is_as_theory_says(kind, law, best):
    rewards = run({"kind": kind, "means": law, "arms": 10}, "oracle", 1, 5000).final["total_reward"]
    assert abs(rewards.mean() - best) < 4 * rewards.sem()
