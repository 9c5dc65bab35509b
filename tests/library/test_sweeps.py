"""Sweeps that are not linear, sweeps of games, and `cross`, against closed forms and separate runs."""

import math
from fractions import Fraction

import numpy as np
import pytest

from decision_studies import games, one_shot, ratings, risk
from tests.library.scenarios import LANCASTER
from tests.one_shot.models import OIL

CHICKEN = {"payoffs": [[[6, 6], [2, "dare"]], [["dare", 2], ["crash", "crash"]]]}
CHICKEN |= {"players": {"N": ["s", "d"], "S": ["s", "d"]}, "parameters": {"crash": 0, "dare": 7}}
ROOF = {"states": ["s", "t"], "actions": ["a", "b"], "beliefs": {"o": {"s": "p**2", "t": "rest"}}}
ROOF["rewards"] = [{"state": "s", "action": "a", "value": 1}, {"state": "t", "action": "b", "value": 1}]


def test_a_curved_sweep_of_a_decision_finds_its_root():
    result = one_shot.run(ROOF | {"sweep": {"p": [0, 0.5, 1]}})
    assert list(result.switches.value) == pytest.approx([math.sqrt(0.5)], rel=1e-12)
    assert list(result.sweep.expected_reward) == [1, 0.75, 1]
    drawn = result.section.plots["sweep"].data.query("action == 'a'")
    np.testing.assert_allclose(drawn.expected_reward, drawn.value**2)


def test_a_curved_sweep_agrees_with_the_same_sweep_made_linear():
    prior = {"dry": "rest", "wet": "p"}
    straight = one_shot.run(OIL | {"prior": prior, "sweep": {"p": [0, 0.3, 1]}})
    curved = one_shot.run(OIL | {"prior": prior | {"wet": "abs(p)"}, "sweep": {"p": [0, 0.3, 1]}})
    for name in ("switches", "prior_switches", "sweep", "information_sweep"):
        for column, values in straight.tables[name].items():
            assert list(curved.tables[name][column]) == pytest.approx(list(values))


def test_a_curved_sweep_of_lotteries_finds_switches_between_its_values():
    lotteries = {"sure": 0.24, "hump": "x * (1 - x)"}
    result = risk.run({"lotteries": lotteries, "agents": "linear", "sweep": {"x": [0, 1]}})
    assert list(result.switches.value) == pytest.approx([0.4, 0.6])
    assert list(result.switches.after) == ["hump", "sure"]


def test_a_sweep_steps_over_values_that_the_user_left_out():
    result = risk.run(
        {"lotteries": {"a": 1, "b": "sqrt(x*x - 1)"}, "agents": "linear", "sweep": {"x": [-2, 2]}}
    )
    assert list(result.switches.value) == pytest.approx([-math.sqrt(2), math.sqrt(2)])
    with pytest.raises(ValueError, match=r"no real value.*when x = 0"):
        risk.run({"lotteries": {"b": "sqrt(x*x - 1)"}, "sweep": {"x": [-2, 0, 2]}})


def test_a_games_sweep_is_exact():
    result = games.run(CHICKEN | {"sweep": {"crash": {"from": 0, "to": 1, "steps": 4}}})
    mixed = result.sweep.query("equilibrium == 3 and player == 'N' and action == 'd'")
    assert list(mixed.probability) == [str(1 / (3 - Fraction(k, 3))) for k in range(4)]
    assert result.switches.empty


@pytest.mark.parametrize("values", [[-5, 5], [0, 2, 3], {"from": 5, "to": -1, "steps": 8}])
def test_chicken_becomes_a_dilemma_at_two(values):
    switches = games.run(CHICKEN | {"sweep": {"crash": values}}).switches
    assert switches.to_numpy().tolist() == [["crash", 2, "s–d; d–s; s/d–s/d", "d–d"]]


def test_a_games_switch_may_be_irrational_and_a_tie_at_an_end_is_none():
    squared = CHICKEN | {"parameters": {"crash": "x**2", "dare": 7}, "sweep": {"x": [0, 3]}}
    assert list(games.run(squared).switches.value) == pytest.approx([math.sqrt(2)], rel=1e-11)
    for values in ([0, 2], [2, 3]):
        assert games.run(CHICKEN | {"sweep": {"crash": values}}).switches.empty


def test_a_crossed_game_equals_separate_runs():
    sweep = {"crash": [0, 3], "dare": [5, 7]}
    crossed = games.run(CHICKEN | {"sweep": sweep, "cross": ["crash", "dare"]}).crossed
    assert list(crossed.drop_duplicates(["crash", "dare"]).supports) == [
        "s–s",
        "s–d; d–s; s/d–s/d",
        "s–s; d–d; s/d–s/d",
        "d–d",
    ]
    for (crash, dare), rows in crossed.groupby(["crash", "dare"]):
        alone = games.run(CHICKEN | {"parameters": {"crash": crash, "dare": dare}}).equilibria
        assert rows[alone.columns].reset_index(drop=True).equals(alone)


def test_lancasters_map_has_the_closed_form():
    sweep = {"m": {"from": 0, "to": 10, "steps": 11}, "kappa": [0.1, 1, 10]}
    crossed = ratings.run(LANCASTER | {"sweep": sweep, "cross": ["m", "kappa"]}).crossed
    assert len(crossed) == 33
    for row in crossed.itertuples():
        means = {
            name: (row.m + row.kappa * sum(x)) / (1 + row.kappa * len(x))
            for name, x in LANCASTER["data"].items()
        }
        best = [name for name in means if math.isclose(means[name], max(means.values()))]
        assert (row.best, row.tied) == (best[0], len(best) > 1)
    alone = ratings.run(LANCASTER | {"prior": {"m": 6, "kappa": 10}}).summary.set_index("option")
    there = crossed.query("m == 6 and kappa == 10").iloc[0]
    assert [there.best_p_above, there.best_quantile] == [alone.p_above.idxmax(), alone["quantile"].idxmax()]


def test_crossed_lotteries_have_the_closed_form():
    settings = {"lotteries": {"sure": 10, "bet": [["prize", "p"], [0, "rest"]]}, "agents": ["linear", "crra"]}
    crossed = risk.run(
        settings | {"sweep": {"p": [0.2, 0.7], "prize": [16, 90]}, "cross": ["p", "prize"]}
    ).crossed
    worth = crossed.prize * crossed.p ** np.where(crossed.agent == "linear", 1, 2)
    assert list(crossed.best) == list(np.where(worth > 10, "bet", "sure"))
    np.testing.assert_allclose(crossed.certainty_equivalent, np.maximum(worth, 10))


def test_a_crossed_prior_covers_its_triangle_and_says_so():
    settings = {key: OIL[key] for key in ("states", "actions", "rewards")} | {"cross": ["p", "q"]}
    settings |= {
        "prior": {"dry": "p", "wet": "q", "soaking": "rest"},
        "sweep": {"p": [0, 0.7, 1], "q": [0, 0.3]},
    }
    result = one_shot.run(settings | {"parameters": {"p": 0, "q": 0}})
    assert list(result.crossed.best) == ["drill", "drill", "drill", "leave", "leave"]
    assert list(result.crossed.expected_reward) == pytest.approx([200, 155, 11, 0, 0])
    assert result.notes[0].startswith("Of 6 crossed pairs, 1 are left blank. The first: prior:")
    assert "crossed" in result.figures


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"cross": ["m", "kapa"]}, "cross: unknown swept parameter 'kapa'; did you mean 'kappa'"),
        ({"cross": ["m", "m"]}, "cross: should name two parameters; got 'm' twice"),
        ({"cross": ["m", "kappa"]}, "cross: comes to 40,000 pairs; the limit is 10,201"),
    ],
)
def test_a_bad_cross_is_refused(settings, message):
    steps = {"from": 1, "to": 2, "steps": 200}
    with pytest.raises(ValueError, match=message):
        ratings.run(LANCASTER | {"sweep": {"m": steps, "kappa": steps}} | settings)
