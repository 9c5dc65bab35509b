import numpy as np
import pytest
from scipy import stats

from decision_studies.bandits.model.exact import beta_order, law
from tests.bandits.exact import plain

BETA_2_2 = [[2, 2], [2, 2]]
MEANS = [(0.5, 0.55), (0.3, 0.3), (0, 1), (1, 0), (0, 0), (1, 1), (1e-9, 1e-3), (0.97, 0.2)]


def regret_law(kind, means, horizon):
    found = law.ucb1_law(means, horizon) if kind == "ucb1" else law.thompson_law(means, horizon, BETA_2_2)
    assert found.dropped <= 3e-6
    return (means[1] - means[0]) * np.arange(horizon + 1), found.first_arm_pulls / (1 - found.dropped)


@pytest.mark.parametrize(
    ("kind", "means", "horizon", "mean", "sd", "q95"),
    [
        ("ucb1", (0.5, 0.55), 10, 0.23971, 0.07373, None),
        ("ucb1", (0.5, 0.55), 100, 2.22369, 0.57125, None),
        ("ucb1", (0.5, 0.55), 1000, 17.96409, 4.30569, 25.4),
        ("ucb1", (0.05, 0.95), 1000, 12.47822, 1.36484, None),
        ("thompson", (0.5, 0.55), 10, 0.23966, 0.10972, None),
        ("thompson", (0.5, 0.55), 100, 2.06238, 1.20729, None),
        ("thompson", (0.5, 0.55), 1000, 12.43015, 10.55989, 36.0),
        ("thompson", (0.05, 0.95), 1000, 2.21213, 0.90327, None),
    ],
)
def test_known_moments_of_regret(kind, means, horizon, mean, sd, q95):
    regrets, chances = regret_law(kind, means, horizon)
    assert chances @ regrets == pytest.approx(mean, abs=1e-5)
    assert np.sqrt(chances @ (regrets - mean) ** 2) == pytest.approx(sd, abs=1e-5)
    if q95:
        assert regrets[np.searchsorted(chances.cumsum(), 0.95)] == pytest.approx(q95, abs=0.051)


@pytest.mark.parametrize("means", MEANS)
@pytest.mark.parametrize("horizon", [1, 2, 27])
def test_ucb1_matches_a_plain_recursion(means, horizon):
    expected = plain.first_arm_pulls(plain.ucb1, means, horizon)
    assert law.ucb1_law(means, horizon).first_arm_pulls == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("means", MEANS)
@pytest.mark.parametrize(
    "priors", [[[1, 1], [1, 1]], [[3, 0.5], [0.001, 0.001]], [[1, 900], [700.5, 0.2]], [[1, 1e-9], [2, 1e-9]]]
)
def test_thompson_matches_a_plain_recursion(means, priors):
    (a_0, b_0), (a_1, b_1) = priors

    def chance(wins_0, losses_0, wins_1, losses_1):
        return plain.beta_is_higher(a_0 + wins_0, b_0 + losses_0, a_1 + wins_1, b_1 + losses_1)

    expected = plain.first_arm_pulls(chance, means, 14)
    assert law.thompson_law(means, 14, priors).first_arm_pulls == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("means", [(0.3, 0.5), (0, 1), (0.9, 0.9)])
@pytest.mark.parametrize("priors", [[[1, 1], [1, 1]], [[0.5, 2], [7, 3.5]]])
def test_bayes_optimal_matches_a_plain_recursion(means, priors):
    values = plain.bayes_optimal(14, priors)

    def chance(*state):
        return (1 + np.sign(round(np.subtract(*values(*state)), 12))) / 2

    expected = plain.first_arm_pulls(chance, means, 14)
    assert law.bayes_optimal_law(means, 14, priors).first_arm_pulls == pytest.approx(expected, abs=1e-12)


def test_bayes_optimal_wins_as_often_as_jacko_found():
    chances = law.bayes_optimal_law((0.3, 0.5), 60, np.ones((2, 2))).first_arm_pulls
    assert 30 - 0.2 * chances @ np.arange(61) == pytest.approx(27.667781619675154, abs=1e-10)


def test_uniform_play_is_binomial():
    expected = stats.binom.pmf(np.arange(5001), 5000, 0.5)
    assert law.uniform_law((0.1, 0.7), 5000).first_arm_pulls == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("means", [(0.4, 0.6), (0, 1), (1e-4, 0.02), (0.999, 0.99)])
@pytest.mark.parametrize(
    "priors",
    [
        [[1e-3, 1e-3], [1e-3, 1e-3]],
        [[1e-50, 1e-50], [1e-50, 1]],
        [[1e4, 1], [1, 1e4]],
        [[1e9, 1e9], [1e9, 1e9]],
        [[1e9, 0.1], [0.3, 0.3]],
    ],
)
def test_swapping_the_arms_mirrors_the_law_under_extreme_priors(means, priors):
    forward, backward = law.thompson_law(means, 200, priors), law.thompson_law(means[::-1], 200, priors[::-1])
    assert forward.first_arm_pulls.sum() == pytest.approx(1, abs=1e-9)
    assert forward.first_arm_pulls == pytest.approx(backward.first_arm_pulls[::-1], abs=1e-5)


@pytest.mark.parametrize("means", [(0, 1), (1, 1), (1e-3, 2e-3), (0.2, 0.9)])
def test_long_horizons_report_what_they_drop(means):
    for found in law.ucb1_law(means, 1000), law.thompson_law(means, 1000, [[0.5, 0.5], [9, 1]]):
        assert found.dropped <= 3e-6
        assert found.first_arm_pulls.sum() + found.dropped == pytest.approx(1, abs=1e-10)


def test_the_order_of_two_betas_over_many_scales():
    rng = np.random.default_rng(1)
    for _ in range(200):
        a_0, others = int(rng.integers(1, 200)), 10 ** rng.uniform(-4, 4, 3)
        found = beta_order.chance_first_is_higher(np.append(a_0, others).reshape(2, 2))
        assert found == pytest.approx(plain.beta_is_higher(a_0, *others), abs=1e-9)


def test_limits_are_refused():
    with pytest.raises(ValueError, match="not 1000000"):
        law.ucb1_law((0.5, 0.5), 1_000_000)
    with pytest.raises(ValueError, match="priors from"):
        law.thompson_law((0.5, 0.5), 10, [[1, 1], [1e300, 1]])
    with pytest.raises(ValueError, match="two means"):
        law.uniform_law((0.5, 0.5, 0.5), 10)
