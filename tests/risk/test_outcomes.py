"""Named outcomes, lotteries of lotteries, and what stated preferences allow."""

import numpy as np
import pytest

from decision_studies import risk
from tests.pages import show

LUNCH = {
    "sure": {"pizza": 1},
    "gamble": {"steak": 0.4, "nothing": "rest"},
    "either": {"sure": 0.5, "gamble": 0.5},
}
DINER = {"kind": "elicited", "worst": "nothing", "best": "steak", "answers": {"pizza": 0.7}}
RANKED = [
    {"prefer": "steak", "over": "pizza"},
    {"prefer": "pizza", "over": "nothing"},
    {"prefer": "sure", "over": "gamble"},
]
PRICE_LIST = {
    "lotteries": {
        f"{name} {row}": [[high, row / 10], [low, "rest"]]
        for row in range(1, 11)
        for name, high, low in (("safe", 2, 1.6), ("risky", 3.85, 0.1))
    },
    "preferences": [
        dict(
            zip(
                ["prefer", "over"] if row <= 6 else ["over", "prefer"],
                [f"safe {row}", f"risky {row}"],
                strict=True,
            )
        )
        for row in range(1, 11)
    ],
    "agents": {"kind": "crra", "r": "r"},
    "sweep": {"r": [-1, 2]},
}
PETERSBURG = {
    "lotteries": {"play": [[2**k, 2.0**-k] for k in range(1, 41)], "sure": 10},
    "agents": ["linear", "log", "prospect"],
}


def ranges(settings):
    return {row.outcome: [row.low, row.high] for row in risk.run(settings).utility_range.itertuples()}


def test_a_lottery_of_lotteries_is_its_reduction():
    lotteries = {
        "outer": {"inner": "p", 10: "rest"},
        "inner": {100: "p", 0: "rest"},
        "flat": {100: "p**2", 0: "p*(1-p)", 10: "rest"},
    }
    result = risk.run({"lotteries": lotteries, "sweep": {"p": [0.1, 0.3, 0.9]}})
    worth = result.sweep.groupby("lottery").certainty_equivalent.agg(list)
    assert worth["outer"] == pytest.approx(worth["flat"])


def test_the_range_of_a_utility_is_the_continuity_axioms_p():
    settings = {"lotteries": LUNCH, "preferences": RANKED}
    assert ranges(settings) == {"pizza": [0.4, 1], "steak": [1, 1], "nothing": [0, 0]}
    assert "“steak” with probability p, or else “nothing”, for a p from 0.4 to 1" in show("risk", settings)[0]
    settings["preferences"] = [*RANKED[:2], {"indifferent": ["sure", "gamble"]}]
    assert ranges(settings)["pizza"] == [0.4, 0.4]


def test_no_best_or_worst_is_assumed():
    assert ranges({"lotteries": LUNCH, "preferences": RANKED[2]}) == {
        "pizza": [0.4, 1],
        "steak": [0, 1],
        "nothing": [0, 1],
    }


@pytest.mark.parametrize("seed", range(4))
def test_ranges_are_those_of_utilities_drawn_at_random(seed):
    rng = np.random.default_rng(seed)
    chances = rng.dirichlet(np.ones(4), 8)
    chances = chances[np.argsort(-chances @ rng.random(4))]
    lotteries = {f"L{k}": dict(zip("abcd", row, strict=True)) for k, row in enumerate(chances)}
    found = ranges(
        {"lotteries": lotteries, "preferences": [{"prefer": f"L{k}", "over": f"L{k + 4}"} for k in range(4)]}
    )
    drawn = rng.random((400_000, 4))
    drawn = (drawn - drawn.min(axis=1, keepdims=True)) / np.ptp(drawn, axis=1, keepdims=True)
    drawn = drawn[(drawn @ (chances[:4] - chances[4:]).T > 0).all(axis=1)]
    assert np.array(list(found.values())) == pytest.approx(
        np.column_stack([drawn.min(axis=0), drawn.max(axis=0)]), abs=0.02
    )


def test_standard_gambles_judge_named_outcomes():
    settings = {"lotteries": LUNCH, "agents": DINER}
    result = risk.run(settings)
    assert list(result.summary.expected_utility) == pytest.approx([0.7, 0.4, 0.55])
    assert list(result.summary.chosen) == [True, False, False]
    assert list(result.reduced.query("lottery == 'either'").probability) == pytest.approx([0.5, 0.2, 0.3])
    assert show("risk", settings)[1] == ["expected_utilities"]
    assert risk.run(settings | {"preferences": RANKED}).agreement.agrees.all()


def test_named_outcomes_can_violate_independence():
    preferences = [{"prefer": "sure", "over": "gamble"}, {"prefer": "either", "over": "sure"}]
    assert "violate independence" in show("risk", {"lotteries": LUNCH, "preferences": preferences})[0]


def test_six_safe_choices_on_holt_and_laurys_list():
    result = risk.run(PRICE_LIST)
    [row] = result.agreement_sweep.query("explains").itertuples()
    assert [row.low, row.high] == pytest.approx([0.411456, 0.676180], abs=1e-6)
    assert "all 10 stated preferences for r from 0.4115 to 0.6762." in result.finding


def test_an_indifference_gives_one_value():
    result = risk.run(PRICE_LIST | {"preferences": {"indifferent": ["safe 6", "risky 6"]}})
    assert "for r of 0.4115." in result.finding


def test_agents_choose_within_each_allais_pair():
    lotteries = {"A": 3000, "B": {4000: 0.8, 0: 0.2}, "C": {4000: 0.2, 0: 0.8}, "D": {3000: 0.25, 0: 0.75}}
    preferences = [{"prefer": "A", "over": "B"}, {"prefer": "C", "over": "D"}]
    rows = risk.run({"lotteries": lotteries, "preferences": preferences}).summary.query("chosen")
    assert rows.groupby("agent").lottery.sum().to_dict() == {"linear": "BC", "prospect": "AC"}


def test_the_st_petersburg_switch_lies_well_inside_the_axes():
    result = risk.run(PETERSBURG)
    [switch] = result.situation_switches.query("agent == 'log'").value
    assert switch == pytest.approx(496.6, abs=0.05)
    [axes] = [axes for axes in result.plot("situations").axes if axes.get_xlabel().startswith("Wealth")]
    assert axes.get_xscale() == "log"
    assert axes.get_xlim()[0] < switch / 100


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"lotteries": {"a": {"b": 0.5, 1: 0.5}, "b": "a"}}, "cannot be its own outcome"),
        ({"lotteries": LUNCH}, "lotteries.sure: 'pizza' is no number.*needs `preferences`"),
        ({"lotteries": LUNCH, "agents": "log"}, "only an `elicited` agent"),
        ({"lotteries": LUNCH, "agents": DINER | {"answers": {"piza": 0.5}}}, "has none for 'pizza'"),
        ({"lotteries": {"a": 1}, "agents": DINER}, "the outcomes here are amounts"),
    ],
)
def test_refusals(settings, message):
    with pytest.raises(ValueError, match=message):
        risk.run(settings)
