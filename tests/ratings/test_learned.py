"""The default model, on shops whose truth is known."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from decision_studies import ratings
from decision_studies.ratings.model.categorical import CategoricalPosterior
from decision_studies.ratings.model.learned import learn
from decision_studies.ratings.model.mean_law import MeanLaw
from tests.pages import show
from tests.ratings.shops import SHOPS, settings_of, stock

STARS = SHOPS["mostly five stars"]


def errors_and_coverage(shop, products, repeats):
    """Root mean square errors of the learned prior, the true one and the normal model's; and the coverage."""
    rng = np.random.default_rng(products)
    squares = np.zeros(3)
    covered = 0
    for _ in range(repeats):
        counts, truth = stock(shop, products, rng)
        posterior = learn(counts.astype(float), shop.levels).posterior
        normal = (shop.levels.mean() + counts @ shop.levels) / (1 + counts.sum(axis=1))
        squares += (([posterior.mean(), shop.posterior_means(counts), normal] - truth) ** 2).mean(axis=1)
        mu = MeanLaw.of(posterior)
        covered += np.mean((mu.quantile(0.025) <= truth) & (truth <= mu.quantile(0.975)))
    return *np.sqrt(squares / repeats), covered / repeats


@pytest.mark.parametrize("shop", SHOPS)
@pytest.mark.parametrize(("products", "repeats"), [(100, 40), (2000, 2)])
def test_from_100_options_it_errs_within_5_percent_of_the_true_prior(shop, products, repeats):
    learned, true, _, coverage = errors_and_coverage(SHOPS[shop], products, repeats)
    assert learned <= 1.05 * true
    assert 0.9 <= coverage <= 0.98


@pytest.mark.parametrize("shop", SHOPS)
def test_with_few_options_its_intervals_still_hold_and_it_errs_no_more_than_the_normal_model(shop):
    learned, _, normal, coverage = errors_and_coverage(SHOPS[shop], 10, 80)
    # The last shop's true prior is, in effect, the normal model's, which learning can only draw near to.
    assert learned <= normal * (1.05 if shop == "ordered, out of eleven" else 1)
    assert 0.9 <= coverage <= 0.98


def test_what_the_reader_is_told_of_a_shop_is_true():
    rng = np.random.default_rng(0)
    holds, said, covered = [], [], []
    for seed in range(40):
        counts, truth = stock(STARS, 25, rng)
        result = ratings.run(settings_of(counts), seed)
        rows = result.summary
        holds.append(rows.short_listed[truth.argmax()])
        said.append(result.short_list.probability.item())
        covered.append(((rows.mu_low <= truth) & (truth <= rows.mu_high)).mean())
        assert rows[["mean", "quantile", "mu_low", "mu_high"]].stack().between(1, 5).all()
        assert f"likely to be on a short list of {rows.short_listed.sum()}" in result.finding
    assert np.mean(holds) >= np.mean(said) - 3 * np.sqrt(0.09 / 40) and min(said) >= 0.9
    assert 0.9 <= np.mean(covered) <= 0.98


def test_a_large_shop_recovers_its_prior_and_backs_no_single_rating():
    counts, _ = stock(STARS, 3000, np.random.default_rng(1))
    text, _ = show("ratings", settings_of(counts))
    result = ratings.run(settings_of(counts))
    [prior] = result.prior.itertuples()
    assert 25 < prior.weight < 36 and prior.mean == pytest.approx(4.32, abs=0.03)
    assert result.summary.n[result.summary.p_best.idxmax()] > 10
    assert "learned from the 3,000 rated options" in text and "under 1%" not in result.finding


def test_on_two_levels_the_beta_law_is_exact():
    weights = np.array([[2, 4], [3, 2], [3, 2], [0.3, 0.4], [3e8, 7e8]])
    mu = MeanLaw.of(CategoricalPosterior(np.array([0.0, 1]), weights))
    laws = stats.beta(weights[:, 1], weights[:, 0])
    assert_allclose(mu.quantile(0.025), laws.ppf(0.025), atol=1e-8)
    wins = np.bincount(laws.rvs((400_000, 5), random_state=0).argmax(axis=1)) / 400_000
    assert_allclose(mu.probability_best(), wins, atol=4 * 0.5 / 400_000**0.5)


@pytest.mark.parametrize("shop", ["mostly five stars", "ordered, out of eleven"])
def test_on_more_levels_it_is_within_a_few_points_of_draws(shop):
    rng = np.random.default_rng(2)
    counts, _ = stock(SHOPS[shop], 500, rng)
    posterior = learn(counts.astype(float), SHOPS[shop].levels).posterior
    drawn = posterior.draw_means(5000, rng)
    assert_allclose(MeanLaw.of(posterior).probability_best(), drawn.p_best, atol=0.03)


def test_shapes_stay_apart_and_nothing_leaves_the_scale():
    data = {"steady": [4] * 80, "split": [5] * 60 + [1] * 20}
    result = ratings.run({"data": data, "scale": [1, 5], "threshold": 4})
    assert_allclose(result.summary.p_above, [0, 0.75], atol=0.02)
    assert list(result.summary["quantile"]) == [4, 5] and result.models.value.max() <= 5


@pytest.mark.parametrize(
    ("data", "scale", "levels"),
    [
        ({"a": [4.5, 5], "b": [0.5]}, [0.5, 5], 10),
        ({"a": [0.3], "b": [0.7, 1]}, [0, 1], 11),
        ({"a": [3.14159] * 500, "b": [2.71828]}, [1, 5], 101),
        ({"a": [5] * 3, "b": [5] * 900, "c": []}, [1, 5], 5),
        ({"a": [], "b": []}, [0, 1000], 101),
        ({"solo": [4]}, [1, 5], 5),
    ],
)
def test_any_ratings_get_a_law_on_the_scale(data, scale, levels):
    result = ratings.run({"data": data, "scale": scale})
    rows = result.summary
    assert result.prior.levels.item() == levels
    assert rows[["mean", "quantile", "mu_low", "mu_high"]].stack().between(scale[0], scale[1] + 1e-12).all()
    assert_allclose(rows["mean"][rows.n > 100], rows.average[rows.n > 100], atol=0.01)
    assert rows.p_best.sum() == pytest.approx(1)
    assert "nan" not in show("ratings", {"data": data, "scale": scale})[0].split()


def test_the_order_of_options_changes_nothing():
    counts, _ = stock(STARS, 30, np.random.default_rng(3))
    forth, back = (
        ratings.run(settings_of(rows)).summary.drop(columns="option") for rows in (counts, counts[::-1])
    )
    assert_allclose(forth.astype(float), back[::-1].astype(float), rtol=1e-12)


@pytest.mark.parametrize(
    "key", [{"model": "normal"}, {"prior": {}}, {"sweep": {"m": [3]}}, {"gibbs": {"steps": 4}}]
)
def test_a_scenario_that_names_its_model_or_prior_keeps_the_normal_one(key):
    result = ratings.run({"data": {"a": [5, 5], "b": [2]}, "scale": [1, 5]} | key)
    assert_allclose(result.summary["mean"], [13 / 3, 5 / 2])


def test_an_unrated_option_never_leads_unannounced():
    result = ratings.run({"data": {"a": [1], "b": []}, "scale": [1, 5], "model": "normal"})
    assert "But b has no ratings" in result.finding
