import numpy as np
import pytest
from scipy import integrate, stats

from decision_studies import ratings
from decision_studies.ratings.model.best import probability_best
from decision_studies.ratings.model.normal import StudentT
from decision_studies.ratings.tables import next_rating

DATA = {"McDonalds": [4, 5], "Sultan": [2, 6], "Blue Moon": [5], "QSF": [3, 5, 6]}
LANCASTER = {"data": DATA, "scale": [0, 10], "model": "normal"}


@pytest.mark.parametrize(
    ("prior", "column", "expected"),
    [
        ({}, "mean", [4.666667, 4.333333, 5, 4.75]),
        ({}, "p_above", [0.115100, 0.213343, 0.195501, 0.190059]),
        ({}, "quantile", [5.365003, 5.730005, 5.764892, 5.693994]),
        ({}, "p_best", [0.176425, 0.190062, 0.394763, 0.238750]),
        ({"kappa": 4}, "mean", [4.555556, 4.111111, 5, 4.692308]),
    ],
)
def test_lancaster_values(prior, column, expected):
    assert list(ratings.run(LANCASTER | {"prior": prior}).summary[column]) == pytest.approx(
        expected, abs=1e-6
    )


def test_the_predictive_law_is_the_model_integrated_on_a_grid():
    m, kappa, alpha, beta, x = 3, 2.5, 3, 0.4, np.array([3, 5, 6])
    mu, variance = np.meshgrid(np.linspace(-10, 20, 1201), np.geomspace(0.01, 300, 601))
    weight = variance * stats.invgamma.pdf(variance, alpha, scale=beta)  # the grid is even in log σ²
    weight *= stats.norm.pdf(mu, m, np.sqrt(kappa * variance))
    for rating in x:
        weight *= stats.norm.pdf(rating, mu, np.sqrt(variance))
    prior = {"m": m, "kappa": kappa, "alpha": alpha, "beta": beta}
    row = ratings.run({"data": {"a": x}, "scale": [0, 10], "prior": prior}).summary.iloc[0]

    def above(level):
        return np.average(stats.norm.sf(level, mu, np.sqrt(variance)), weights=weight)

    assert row["mean"] == pytest.approx(np.average(mu, weights=weight), abs=1e-6)
    assert row["p_above"] == pytest.approx(above(6), abs=1e-6)
    assert above(row["quantile"]) == pytest.approx(0.25, abs=1e-6)


@pytest.mark.parametrize("values", [{"from": 0, "to": 10, "steps": 101}, [0, 10], [10, 4, 0]])
def test_switches_are_roots_whatever_the_grid(values):
    switches = ratings.run(LANCASTER | {"sweep": {"m": values}}).switches
    assert switches[["criterion", "before", "after"]].to_numpy().tolist() == [
        ["mean", "QSF", "Blue Moon"],
        ["p_above", "QSF", "Sultan"],
        ["p_above", "Sultan", "Blue Moon"],
        ["quantile", "QSF", "Blue Moon"],
    ]
    assert list(switches.value) == pytest.approx([4, 3.188, 5.295, 4.645], abs=5e-4)
    assert switches.value[0] == pytest.approx(4, abs=1e-12)


def test_alpha_and_beta_cannot_move_the_mean():
    sweep = ratings.run(LANCASTER | {"sweep": {"alpha": [0.5, 9], "beta": [0.1, 30]}}).sweep
    assert (sweep.groupby("option")["mean"].nunique() == 1).all()


@pytest.mark.parametrize("seed", range(4))
def test_probability_best_against_plain_quadrature(seed):
    rng = np.random.default_rng(seed)
    laws = StudentT(rng.uniform(1, 30, 3), rng.normal(0, 1, 3), 10 ** rng.uniform(-4, 1, 3))
    parameters = list(zip(laws.freedom, laws.location, laws.scale, strict=True))
    narrowest = int(laws.scale.argmin())

    def others_below(level):
        x = stats.t.ppf(level, *parameters[narrowest])
        return np.prod([stats.t.cdf(x, *law) for i, law in enumerate(parameters) if i != narrowest])

    assert probability_best(laws)[narrowest] == pytest.approx(integrate.quad(others_below, 0, 1)[0], abs=1e-7)


@pytest.mark.parametrize("freedom", [0.002, 0.5, 1e6])
def test_equal_laws_are_equally_likely_to_be_best(freedom):
    laws = StudentT(np.full(50, freedom), np.full(50, 3.0), np.full(50, 0.1))
    assert probability_best(laws) == pytest.approx(1 / 50)


def test_the_default_prior_follows_the_scale():
    short = {name: [x / 5 for x in values] for name, values in DATA.items()}
    small, usual = (
        ratings.run(LANCASTER | {"data": short, "scale": [0, 2]}).summary,
        ratings.run(LANCASTER).summary,
    )
    assert np.allclose(5 * small[["mean", "quantile"]], usual[["mean", "quantile"]])
    assert np.allclose(small[["p_above", "p_best"]], usual[["p_above", "p_best"]])


def test_equal_ratings_give_a_proper_posterior_and_none_give_the_prior():
    summary = ratings.run(LANCASTER | {"data": {"same": [7, 7, 7], "none": [], "blank": None}}).summary
    assert list(summary["mean"]) == [6.5, 5, 5]
    assert 0 < summary.p_above[0] < 1
    assert summary.p_above[1] == pytest.approx(stats.t.sf(6, 2, 5, np.sqrt(2)))


@pytest.mark.parametrize("model", ["normal", "categorical"])
@pytest.mark.parametrize("seed", range(3))
def test_fragility_against_rerunning(model, seed):
    rng = np.random.default_rng(seed)
    data = {name: rng.integers(0, 11, rng.integers(1, 5)).tolist() for name in "abc"}

    settings = {"scale": [0, 10], "model": model, "prior": {"m": 4.37, "kappa": 1.7, "concentration": 0.13}}

    def winner(**changes):
        return "abc"[next_rating(ratings.Scenario.parse(settings | {"data": data | changes})).mean().argmax()]

    result = ratings.run(settings | {"data": data})
    for row in result.leave_one_out.itertuples():
        rest = list(data[row.option])
        rest.remove(row.rating)
        assert row.winner == winner(**{row.option: rest})
    for row in result.new_rating.query("0 < rating < 10").itertuples():
        past, short = (np.ceil, np.floor) if row.direction == "above" else (np.floor, np.ceil)
        assert winner(**{row.option: [*data[row.option], past(row.rating)]}) == row.winner
        assert winner(**{row.option: [*data[row.option], short(row.rating)]}) == winner()
