"""Agents, and the worth of one more rating."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, stats

from decision_studies import ratings, risk
from tests.pages import show
from tests.ratings.test_normal import LANCASTER

CAREFUL = {"data": {"a": [1, 5], "b": [3, 3]}, "scale": [1, 5]}
ELICITED = {"kind": "elicited", "worst": 1, "best": 5, "answers": {3: 0.8}}


@pytest.mark.parametrize("agent", ["linear", "log", "crra", {"kind": "cara", "a": -2}, "prospect", ELICITED])
def test_an_agent_judges_the_next_rating_as_it_would_that_lottery(agent):
    summary = ratings.run(CAREFUL | {"model": "categorical", "agent": agent}).summary
    chances = {"a": np.array([2, 1, 1, 1, 2]) / 7, "b": np.array([1, 1, 3, 1, 1]) / 7}
    lotteries = {name: dict(enumerate(own, start=1)) for name, own in chances.items()}
    expected = risk.run({"lotteries": lotteries, "agents": [agent]}).summary.certainty_equivalent
    assert_allclose(summary.certainty_equivalent, expected)


@pytest.mark.parametrize(("a", "choice"), [(0.5, "b"), (-0.5, "a")])
def test_caution_picks_the_steady_option_and_daring_the_split_one(a, choice):
    text, figures = show("ratings", CAREFUL | {"agent": {"kind": "cara", "a": a}})
    assert f"The CARA agent with a = {a} chooses {choice}," in text and "attitudes" in figures
    assert "the choice is a at first, then b from a = 0." in text


def sure_rating(law, a):
    inside = law.expect(lambda x: np.exp(-a * x), lb=0, ub=10)
    return -np.log(inside + law.cdf(0) + law.sf(10) * np.exp(-10 * a)) / a


def test_under_the_normal_model_ratings_stop_at_the_ends_of_the_scale():
    result = ratings.run(LANCASTER | {"agent": {"kind": "cara", "a": 0.5}})
    blue_moon = stats.t(3, 5, 1)
    sultan = stats.t(4, 13 / 3, np.sqrt((5 + 1 / 3) * (4 / 3) / 2))
    rows = result.summary.set_index("option").certainty_equivalent
    assert_allclose(
        rows[["Blue Moon", "Sultan"]], [sure_rating(blue_moon, 0.5), sure_rating(sultan, 0.5)], atol=2e-4
    )
    [switch] = result.attitude_switches.query("before == 'Sultan'").itertuples()
    tie = optimize.brentq(lambda a: sure_rating(blue_moon, a) - sure_rating(sultan, a), -1, -0.1)
    assert (switch.after, switch.a) == ("Blue Moon", pytest.approx(tie, abs=1e-3))


def test_an_agent_who_cannot_judge_the_scale_is_refused():
    with pytest.raises(ValueError, match=r"agent.wealth: log utility is undefined .* outcome 0"):
        ratings.run(LANCASTER | {"agent": "log"})


def test_the_worth_of_a_rating_is_the_expected_rise_in_the_best_mean():
    data = {"a": [5, 3], "b": [4], "c": [1] * 9}
    settings = {"scale": [1, 5], "model": "categorical"}
    result = ratings.run(settings | {"data": data})
    for (name, own), worth in zip(data.items(), result.new_rating.worth, strict=True):
        chances = (1 + np.bincount(own, minlength=6)[1:]) / (5 + len(own))
        scenarios = (
            ratings.Scenario.parse(settings | {"data": data | {name: [*own, x]}}) for x in range(1, 6)
        )
        best = [scenario.categorical().mean().max() for scenario in scenarios]
        assert worth == pytest.approx(chances @ best - result.summary["mean"].max(), abs=1e-9)
    assert result.new_rating.worth.argmax() == 0
    assert "The option most worth one is a:" in show("ratings", settings | {"data": data})[0]


def test_and_so_it_is_under_the_normal_model():
    worth = ratings.run(LANCASTER).new_rating.set_index("option").worth
    rise = stats.t(3, 5, 1).expect(lambda x: 4.75 - (10 + x) / 3, ub=4.25)
    assert worth["Blue Moon"] == pytest.approx(rise)
