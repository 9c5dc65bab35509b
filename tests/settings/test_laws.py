import numpy as np
import pytest
from scipy import stats

from decision_studies import bandits, risk
from decision_studies.settings.agents import Agent, Cara
from decision_studies.settings.kinds import kinds_of
from decision_studies.settings.laws import to_law

CHANCES = np.array([1e-9, 0.025, 0.5, 0.9])


@pytest.mark.parametrize(
    ("given", "truth"),
    [
        ({"kind": "normal", "mean": 1, "sd": 2}, stats.norm(1, 2)),
        ({"kind": "uniform", "low": -1, "high": 3}, stats.uniform(-1, 4)),
        ({"kind": "beta", "a": 2, "b": 98}, stats.beta(2, 98)),
        ({"kind": "lognormal", "mu": 1, "sigma": 0.5}, stats.lognorm(0.5, scale=np.e)),
        ({"kind": "gamma", "shape": 3, "scale": 2}, stats.gamma(3, scale=2)),
        ({"kind": "gamma", "shape": 3, "rate": 2}, stats.gamma(3, scale=0.5)),
    ],
)
def test_quantiles(given, truth):
    np.testing.assert_allclose(to_law(given).quantile(CHANCES), truth.ppf(CHANCES))
    if given["kind"] in ("lognormal", "gamma"):
        by_moments = to_law({"kind": given["kind"], "mean": truth.mean(), "sd": truth.std()})
        np.testing.assert_allclose(by_moments.quantile(CHANCES), truth.ppf(CHANCES))


def play(means):
    environment = {"kind": "bernoulli", "means": means, "arms": 10}
    return bandits.run({"environments": environment, "policies": "uniform", "horizons": 1, "repeats": 2000})


def test_arms_draw_their_means_from_a_law():
    drawn = play({"kind": "beta", "a": 2, "b": 98}).arms.true_mean.mean()
    assert drawn == pytest.approx(0.02, abs=4 * stats.beta(2, 98).std() / np.sqrt(20_000))
    assert play({"kind": "uniform", "low": 0, "high": 1}).final.equals(play("uniform").final)


@pytest.mark.parametrize(
    ("means", "message"),
    [
        ({"kind": "normal", "mean": 0.5}, "means: should stay from 0 to 1, but this law can give -7.79"),
        ({"kind": "gamma", "shape": 1}, "means: needs mean and sd, or scale and shape, or rate and shape"),
        ({"kind": "beta", "a": 1}, "means.b: this is required"),
    ],
)
def test_a_law_that_does_not_fit_is_refused(means, message):
    with pytest.raises(ValueError, match=message):
        play(means)


def test_probabilities_read_alike_in_lotteries_and_in_prizes():
    def prizes(pairs):
        return bandits.Scenario.parse({"environments": {"kind": "prizes", "arms": [pairs, [[1, 1]]]}})

    for pairs in ([[3, "1/3"], [0, "rest"]], [[3, 0.333], [0, 0.333], [0, 0.333]]):
        assert prizes(pairs).environments[0].bandits[0].means[0] == 1
        assert risk.run({"lotteries": {"a": pairs}}).summary.expected_value[0] == pytest.approx(1)
    with pytest.raises(ValueError, match=r"sum to 0\.999,"):
        prizes([[3, 0.5], [0, 0.499]])


def test_a_users_subclass_replaces_no_kind():
    class Timid(Cara):
        pass

    assert kinds_of(Agent)["cara"] is Cara
    with pytest.raises(ValueError, match="Timid needs a `kind` of its own"):
        risk.run({"lotteries": {"a": 1}, "agents": Timid()})
