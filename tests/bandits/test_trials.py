"""Trials, against values computed independently, closed forms, and a plain loop."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import integrate, stats

from decision_studies import bandits
from decision_studies.bandits.model.race import Betas, race
from decision_studies.bandits.model.trial import Superiority
from tests.bandits import reference
from tests.bandits.helpers import assert_same_law, coins, regrets, run
from tests.pages import show

FOUR = coins(0.3, 0.3, 0.3, 0.5, names=["control", "a", "b", "c"])
ONE_SIDED = {"control": "control", "sides": 1}


def assert_share(row, column, expected, runs):
    assert row[column] == pytest.approx(
        expected, abs=4 * np.hypot(row[f"{column}_se"], np.sqrt(expected * (1 - expected) / runs))
    )


@pytest.mark.parametrize(
    ("policy", "delay", "power", "error", "successes"),
    [
        ("uniform", 0, 0.801, 0.043, 148.1),
        ("ucb1", 0, 0.864, 0.038, 171.8),
        ("thompson", 0, 0.604, 0.038, 192.3),
        ("thompson", 50, 0.718, 0.037, 186.2),
    ],
)
def test_the_four_arm_design(policy, delay, power, error, successes):
    result = run(FOUR | {"delay": delay}, policy, 423, 10_000, trial=ONE_SIDED)
    row = result.trial.iloc[0]
    assert_share(row, "power", power, 10_000)
    assert_share(row, "family_wise_error", error, 10_000)
    assert_share(row, "calibrated_error", 0.05, 10_000)
    assert row.successes == pytest.approx(successes, abs=0.6)
    assert row.helped == pytest.approx(row.successes - 423 * 0.35)
    assert list(result.trial_arms.arm) == list(result.arms["name"]) == FOUR["names"]
    assert_allclose(423 * result.trial_arms.share, result.arms.mean_pulls)
    assert_allclose(result.trial_arms.bias, result.arms.bias, atol=1e-12)


def test_stopping_at_looks():
    trial = {"looks": [200, 400, 600, 800, 1000], "superiority": 0.99}
    result = bandits.run({"environments": coins(0.25, 0.25, 0.35), "policies": "uniform", "trial": trial})
    row = result.trial.iloc[0]
    assert_share(row, "power", 0.564, 20_000)
    assert_share(row, "family_wise_error", 0.0075, 20_000)
    assert row.mean_size == pytest.approx(822, abs=4 * np.hypot(2, row.mean_size_se))


def test_a_threshold_that_is_found_holds_the_error_and_is_pococks_for_normal_outcomes():
    environment = {"kind": "gaussian", "means": [0, 0.2], "run_in": 250}
    row = run(environment, "uniform", 500, 20_000, trial={"looks": [100, 200, 300, 400]}).trial.iloc[0]
    assert stats.norm.ppf(row.threshold) == pytest.approx(2.413, abs=0.05)  # five looks, two sides, 5%
    assert_share(row, "family_wise_error", 0.05, 20_000)


@pytest.mark.parametrize("sides", [1, 2])
def test_normal_outcomes_have_the_textbook_power_and_size(sides):
    environment = {"kind": "gaussian", "means": [10, 11], "sd": [2, 3], "run_in": 10**6}
    result = run(environment, "uniform", 120, 10_000, trial={"sides": sides, "power": 0.9})
    z = stats.norm.isf(0.05 / sides)
    assert_share(result.trial.iloc[0], "power", stats.norm.sf(z - (60 / 13) ** 0.5), np.inf)
    [size] = result.sample_size.itertuples()
    assert size.horizon == pytest.approx(26 * (z + stats.norm.ppf(0.9)) ** 2, rel=0.05)
    assert size.horizon_low <= size.horizon <= size.horizon_high and size.power >= 0.9
    assert (result.power_curve.query("horizon < @size.horizon").power < 0.9).all()


def test_a_policy_that_never_reaches_the_power_is_said_not_to():
    settings = {"environments": coins(0.3, 0.7), "policies": ["uniform", "greedy"], "repeats": 500}
    text, figures = show("bandits", settings | {"trial": {"power": 0.8}, "horizons": 50})
    assert "No size that was tried is enough under greedy play" in text and figures[0] == "power_curve"


def test_a_drift_fools_an_adaptive_design_and_not_an_even_one():
    trial = {"drift": 0.5, "common_means": [0.2]}
    rows = run(coins(0.5, 0.6), ["uniform", "thompson"], 300, 8000, trial=trial).trial_errors
    assert list(rows.common_mean) == [0.2, 0.5, 0.5] * 2
    even, adaptive = rows.query("drift > 0").family_wise_error
    assert even < 0.065 and adaptive > 0.2


def test_saved_runs_give_the_same_power_to_a_test_of_ones_own():
    result = run(coins(0.3, 0.6), "thompson", 80, 400, trial={"save_runs": True})
    rows = result.trial_runs.query("hypothesis == 'given'")
    pulls, wins = (rows[column].to_numpy().reshape(-1, 2) for column in ("pulls", "total"))
    found = [
        own[1] / n[1] > own[0] / n[0]
        and stats.chi2_contingency([own, n - own], correction=False).pvalue < 0.05
        for own, n in zip(wins, pulls, strict=True)
        if n.all()
    ]
    assert sum(found) / 400 == result.trial.power.item()


def test_those_who_join_while_outcomes_are_awaited_count_in_the_size():
    trial = {"looks": [40], "superiority": 0.99}
    row = run(coins(0, 1, delay=15), "uniform", 100, 64, trial=trial).trial.iloc[0]
    assert (row.mean_size, row.power) == (55, 1)


@pytest.mark.parametrize("arms", [2, 5])
def test_bracketing_decides_as_quadrature_at_every_look_would(arms):
    rng = np.random.default_rng(arms)
    pulls = np.exp(rng.uniform(0, 7, (3000, 2, arms))).astype(int) - 1
    wins = rng.binomial(
        pulls, rng.choice([0.01, 0.05, 0.3, 0.9], (3000, 1, 1)) * rng.uniform(0.8, 1.1, pulls.shape)
    )
    chances = race(Betas(1.0 + wins.reshape(-1, arms), 1.0 + (pulls - wins).reshape(-1, arms)), 5).p_best
    highest = chances.reshape(3000, -1).max(axis=1)
    for threshold in (0.6, 0.9, 0.99, 0.9999):
        assert list(Superiority(pulls, wins, np.array([])).verdicts(threshold).rejects) == list(
            highest > threshold
        )
    found = Superiority(pulls, wins, np.array([])).threshold(0.3)
    assert found == pytest.approx(np.quantile(highest, 0.7, method="inverted_cdf"))


@pytest.mark.parametrize(
    ("a", "b"), [([1, 900, 3], [1, 1100, 9]), ([1, 2], [5000, 3]), ([0.5, 40], [0.5, 0.5])]
)
def test_quadrature_agrees_with_scipys(a, b):
    laws = [stats.beta(*pair) for pair in zip(a, b, strict=True)]
    wins = integrate.quad(lambda u: np.prod([law.cdf(laws[0].ppf(u)) for law in laws[1:]]), 0, 1, limit=500)[
        0
    ]
    assert race(Betas(np.array([a], float), np.array([b], float)), 20).p_best[0, 0] == pytest.approx(
        wins, abs=1e-6
    )


@pytest.mark.parametrize(
    "timing", [{"delay": 7}, {"delay": 3, "batch": 5, "run_in": 2}, {"delay": 500}, {"floor": 0.1}]
)
@pytest.mark.parametrize(
    ("kind", "plain"),
    [({"kind": "thompson", "prior": [0.5, 2]}, reference.Thompson), ({"kind": "ucb1"}, reference.Ucb1)],
)
def test_delay_and_floor_against_a_plain_loop(kind, plain, timing):
    means = [0.2, 0.5, 0.7]
    environment = coins(*means, **{key: value for key, value in timing.items() if key != "floor"})
    [ours] = regrets(run(environment, kind | {"floor": timing.get("floor", 0)}, 60, 2000))
    assert_same_law(ours, reference.plain_regrets(plain, lambda t, pulled: means, 60, 400, **timing))


def test_a_reward_is_learned_after_exactly_the_delay():
    known = []

    class Counting:
        rewards = 0

        def scores(self, t):
            known.append(self.rewards)
            return [0, 1]

        def learn(self, arm, reward):
            self.rewards += 1

    run(coins(0.5, 0.5, delay=2), [Counting], 6, 1)
    assert known == [0, 0, 0, 1, 2, 3]


def test_exp3_weighs_a_late_reward_by_the_chance_that_its_pull_had():
    rng = np.random.default_rng(0)
    losses = np.zeros((4000, 2))
    waiting = []
    plain = np.zeros(4000)
    for _ in range(80):
        chances = 0.1 + 0.8 / (1 + np.exp(0.3 * (losses[:, 1] - losses[:, 0])))
        second = rng.random(4000) < chances
        plain += 0.6 * ~second
        lost = rng.random(4000) > np.where(second, 0.8, 0.2)
        waiting.append(np.column_stack([lost * ~second / (1 - chances), lost * second / chances]))
        losses += waiting.pop(0) if len(waiting) > 20 else 0
    [ours] = regrets(run(coins(0.2, 0.8, delay=20), {"kind": "exp3", "rate": 0.3, "floor": 0.1}, 80, 4000))
    assert_same_law(ours, plain)


def test_several_horizons_with_null_repeats_get_a_headline_about_power():
    settings = {"environments": coins(0.3, 0.5), "policies": ["uniform", "thompson"], "horizons": [100, 300]}
    result = bandits.run(settings | {"null_repeats": 500})
    assert "power goes from" in result.finding and "regret" not in result.finding
    assert result.figures[0] == "power_curve"


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"environments": coins(0.5, 0.5)}, "No arm is better than the control"),
        ({"environments": coins(0.5, 0.5), "trial": {"looks": 20, "power": 0.8}}, "The arms are all alike"),
        ({"environments": coins(0, 1), "repeats": 1}, "power of 100%"),
        ({"environments": coins(0.5, "p"), "sweep": {"p": [0.5, 0.7, 0.9]}}, "As p rises from 0.7 to 0.9"),
        ({"horizons": "T", "sweep": {"T": [30, 60]}}, "As T rises from 30 to 60"),
        ({"environments": [coins(0.2, 0.7), {"kind": "gaussian", "means": [0, 1]}]}, "(bernoulli)"),
    ],
)
def test_awkward_trials(settings, said):
    usual = {"environments": coins(0.2, 0.7), "horizons": 40, "repeats": 64, "trial": {}}
    text, _ = show("bandits", usual | settings)
    assert said in text and "nan" not in text.split()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"trial": {"control": "contrl"}}, "trial.control: unknown arm 'contrl'; did you mean 'control'"),
        ({"trial": {"looks": [50, 20]}}, "trial.looks: should rise"),
        ({"trial": {"looks": [500]}}, "trial.looks: should end by the horizon, 100"),
        ({"trial": {"superiority": 0.9}}, "trial.superiority: needs `looks`"),
        ({"environments": coins(0.3, 0.5, names=["a"])}, r"environments\[0\].names: should name each of 2"),
        ({"environments": coins(0.3, 0.5, names=["a", "a"])}, "2 arms are called 'a'"),
        ({"environments": {"kind": "bernoulli", "means": "uniform", "arms": 2}, "trial": {}}, "fixed means"),
        ({"environments": coins(0.5, 0.50001), "trial": {"power": 0.8}}, "trial.power: would need about"),
        ({"policies": {"kind": "thompson", "floor": 0.3}}, r"policies\[0\].floor: should be at most 1/4"),
        ({"environments": coins(0.3, 0.5, delay=1), "policies": "bayes_optimal"}, "has a delay of 1"),
    ],
)
def test_bad_trials_are_refused_by_place(settings, message):
    with pytest.raises(ValueError, match=message):
        bandits.run({"environments": FOUR, "horizons": 100} | settings)
