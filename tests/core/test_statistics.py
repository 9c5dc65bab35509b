import numpy as np
import pytest
from scipy import stats

from decision_studies.core.comparisons import paired_comparisons


def test_intervals_are_paired_t_intervals_corrected_for_their_number():
    samples = dict(zip("abc", np.random.default_rng(0).normal(size=(3, 20)), strict=True))
    for row in paired_comparisons(samples, "policy", margin=0).itertuples():
        interval = stats.ttest_rel(samples[row.policy], samples[row.versus]).confidence_interval(1 - 0.05 / 3)
        assert (row.low, row.high) == pytest.approx(tuple(interval))


@pytest.mark.parametrize(
    ("shift", "margin", "verdict"),
    [(-1, 0.1, "lower"), (1, 0.1, "higher"), (1, 2, "negligible"), (0.01, 0.1, "unresolved")],
)
def test_verdicts(shift, margin, verdict):
    samples = {"a": np.tile([-1.0, 1.0], 50) + shift, "b": np.zeros(100)}
    assert paired_comparisons(samples, "policy", margin).verdict[0] == verdict


def test_the_repeats_said_to_be_needed_give_80_percent_power():
    row = paired_comparisons({"a": np.tile([-0.9, 1.1], 10), "b": np.zeros(20)}, "policy", 0).iloc[0]
    trials = np.random.default_rng(0).normal(row.effect_size, 1, (2000, int(row.repeats_needed)))
    power = (stats.ttest_1samp(trials, 0, axis=1).pvalue < 0.05).mean()
    assert power == pytest.approx(0.8, abs=4 * np.sqrt(0.8 * 0.2 / 2000))
