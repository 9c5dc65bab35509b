import numpy as np
import pytest
from scipy import integrate, stats

from decision_studies import ratings
from decision_studies.ratings.model.gibbs import rank_rhat, run_chains
from decision_studies.ratings.show import commentary
from tests.ratings.test_normal import LANCASTER


@pytest.mark.parametrize("prior", [{}, {"m": 2, "kappa": 4, "alpha": 2, "beta": 3}])
def test_gibbs_at_full_size_finds_the_exact_means(prior):
    summary = ratings.run(LANCASTER | {"prior": prior, "gibbs": {}}, seed=3).summary
    assert ((summary.gibbs_mean - summary["mean"]).abs() < 4 * summary.gibbs_se).all()
    assert summary.gibbs_se.between(0.015, 0.06).all()
    assert summary[["rhat_mu", "rhat_variance"]].max(axis=None) < 1.01


def test_gibbs_draws_follow_the_posterior_of_the_variance():
    scenario = ratings.Scenario.parse(LANCASTER | {"prior": {"m": 2, "kappa": 4, "alpha": 2, "beta": 3}})
    paths = run_chains(scenario.sample, 1, scenario.beliefs, (5, 5), 1000, 1, np.random.default_rng(0)).paths
    sultan = stats.invgamma(2 + 1, scale=3 + 4 + 4 / 9)
    assert stats.kstest(paths[1, :, 20::10].ravel(), sultan.cdf).pvalue > 0.001


def test_rhat_notices_a_shift_a_spread_and_a_drift_even_without_moments():
    mixed = np.random.default_rng(0).standard_cauchy((4, 2000))
    assert rank_rhat(mixed) < 1.01
    for unmixed in (
        mixed + np.c_[[0, 0, 0, 2]],
        mixed * np.c_[[1, 1, 1, 5]],
        mixed + np.linspace(0, 4, 2000),
    ):
        assert rank_rhat(unmixed) > 1.03


def test_the_categorical_model_by_hand():
    data = {"a": [0, 2, 2], "b": [1], "c": []}
    summary = ratings.run({"data": data, "scale": [0, 2], "model": "categorical", "threshold": 1}).summary
    assert list(summary["mean"]) == pytest.approx([7 / 6, 1, 1])
    assert list(summary.p_above) == pytest.approx([3 / 6, 1 / 4, 1 / 3])
    assert list(summary["quantile"]) == [2, 1, 2]


def test_categorical_p_best_on_two_levels_is_a_race_of_betas():
    data = {"a": [1, 1, 1, 0], "b": [1, 0, 0]}
    row = ratings.run({"data": data, "scale": [0, 1], "model": "categorical"}).summary.iloc[0]
    truth = integrate.quad(lambda x: stats.beta.pdf(x, 4, 2) * stats.beta.cdf(x, 2, 3), 0, 1)[0]
    assert abs(row.p_best - truth) < 4 * row.p_best_se


def test_the_categorical_prior_has_the_mean_asked_for():
    values = [1, 1.2, 3, 4.5, 5]
    settings = {"data": {"a": []}, "scale": [1, 5], "model": "categorical", "sweep": {"m": values}}
    assert list(ratings.run(settings).sweep["mean"]) == pytest.approx(values)


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (
            {"few": [5, 5], "many": [4] * 40},
            "by expected rating, the normal model picks few and the categorical picks many",
        ),
        ({"good": [5] * 9, "bad": [1] * 9}, "agree on a winner"),
    ],
)
def test_the_report_says_whether_the_models_agree(data, said):
    scenario = ratings.Scenario.parse({"data": data, "scale": [1, 5], "model": "normal"})
    assert said in commentary.models(scenario, ratings.run(scenario))
