"""The columns that figures and findings read, against SciPy on the runs themselves."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from decision_studies import bandits
from tests.bandits.helpers import coins
from tests.library.scenarios import computed


def student(samples):
    return stats.ttest_1samp(samples, 0).confidence_interval()


def wilson(share, count):
    return stats.binomtest(round(share * count), count).proportion_ci(method="wilson")


@pytest.mark.parametrize("name", ["bandits/three", "bandits/trial"])
def test_a_bandits_intervals_and_ratios(name):
    result = computed(name)
    lowest = result.summary.loc[result.summary.mean_regret.idxmin()]
    leaders = result.final[result.final.policy == lowest.policy].total_reward.to_numpy()
    for row in result.summary.merge(result.rewards).itertuples():
        runs = result.final[result.final.policy == row.policy]
        gains = runs.uniform_regret - runs.regret
        last = result.curves[result.curves.policy == row.policy].iloc[-1]
        assert_allclose([row.regret_low, row.regret_high], student(runs.regret))
        assert_allclose([last.regret_low, last.regret_high], student(runs.regret))
        assert_allclose([200 * last.per_round_low, 200 * last.per_round_high], student(runs.regret))
        assert_allclose(
            [last.best_arm_low, last.best_arm_high], wilson(last.best_arm_rate, len(runs)), rtol=1e-4
        )
        assert_allclose([row.total_reward_low, row.total_reward_high], student(runs.total_reward))
        assert_allclose([row.uniform_gain_low, row.uniform_gain_high], student(gains))
        assert_allclose(row.relative_gain, gains.mean() / (runs.total_reward - gains).mean())
        assert_allclose(row.uniform_share, runs.regret.mean() / runs.uniform_regret.mean())
        assert_allclose(row.regret_ratio, runs.regret.mean() / lowest.mean_regret)
        assert_allclose(row.extra_share, runs.total_reward.mean() / leaders.mean() - 1, atol=1e-12)
    assert_allclose(
        result.arms.bias_high - result.arms.bias, stats.t.ppf(0.975, len(runs) - 1) * result.arms.bias_se
    )


def test_calibrated_power_has_wilsons_interval():
    for row in computed("bandits/trial").inference.itertuples():
        assert_allclose(
            [row.calibrated_low, row.calibrated_high], wilson(row.calibrated_power, 400), rtol=1e-4
        )


def test_the_bands_cover_the_exact_mean_95_times_in_100():
    settings = {"environments": coins(0.4, 0.6), "policies": "ucb1", "horizons": 50, "repeats": 32}
    truth = bandits.run(settings | {"exact": True}).exact_summary.mean_regret.item()
    rows = [bandits.run(settings, seed).summary.iloc[0] for seed in range(400)]
    covered = np.mean([row.regret_low <= truth <= row.regret_high for row in rows])
    assert covered == pytest.approx(0.95, abs=3 * np.sqrt(0.95 * 0.05 / 400))


def test_a_searchs_intervals_and_ratios():
    result = computed("optimisation/search")
    for row in result.summary.itertuples():
        runs = result.final[result.final.strategy == row.strategy]
        last = result.curves[result.curves.strategy == row.strategy].iloc[-1]
        assert_allclose([row.cumulative_low, row.cumulative_high], student(runs.cumulative_regret))
        assert_allclose([last.cumulative_low, last.cumulative_high], student(runs.cumulative_regret))
        assert_allclose([last.reached_low, last.reached_high], wilson(row.reached, 6), atol=1e-4)
    regrets = result.final.pivot(index="repeat", columns="strategy", values="cumulative_regret")
    row = result.against_baseline.query("measure == 'cumulative_regret'").iloc[0]
    ratio = stats.gmean(regrets.random / regrets.ei)
    assert_allclose(row.ratio, ratio)
    assert_allclose([row.low, row.high], np.exp(student(np.log(regrets.random / regrets.ei))))


def test_a_credible_interval_is_students():
    # Blue Moon's one 5 leaves μ a t on 3 degrees, about 5, with a squared scale of 1/3.
    row = computed("ratings/lancaster").summary.set_index("option").loc["Blue Moon"]
    assert_allclose([row.mu_low, row.mu_high], stats.t(3, 5, np.sqrt(1 / 3)).interval(0.95))
