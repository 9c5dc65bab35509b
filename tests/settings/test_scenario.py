from fractions import Fraction
from typing import Literal

import numpy as np
import pytest

from decision_studies.settings.kinds import Kind, Labelled
from decision_studies.settings.swept import SweptScenario
from decision_studies.settings.values import Count, Exact, Many, Probability


class Thing(Kind):
    pass


class Coin(Thing):
    kind: Literal["coin"] = "coin"
    bias: Probability = 0.5


class Die(Thing):
    kind: Literal["die"] = "die"


class Scenario(SweptScenario):
    things: Labelled[Thing]
    throws: Many[Count] = [1]
    stake: Exact = Fraction(1)


def parse(**settings):
    return Scenario.parse({"things": "die"} | settings)


@pytest.mark.parametrize("given", ["1e4", 1e4, ["10_000"], np.array([10_000]), "n"])
def test_a_count_as_people_give_it(given):
    assert parse(throws=given, parameters={"n": "1e4"}).throws == [10_000]


@pytest.mark.parametrize(("given", "exact"), [(0.1, "1/10"), ("0.1", "1/10"), ("1/3", "1/3"), ("−2", "-2")])
def test_exact_numbers(given, exact):
    assert parse(stake=given).stake == Fraction(exact)


@pytest.mark.parametrize("bias", [0.25, "0.250"])
def test_labels_say_what_tells_siblings_apart(bias):
    things = ["die", {"kind": "coin", "bias": bias}, {"kind": "coin", "bias": 1, "label": "007"}]
    assert [thing.label for thing in parse(things=things).things] == ["die", "coin bias=0.25", "007"]


def test_a_sweep_is_crossed_and_keeps_labels():
    sweep = {"p": {"from": 0.5, "to": 0.7, "steps": 3}, "n": {"from": 10, "to": 1e4, "steps": 4, "log": True}}
    cases = parse(things=["coin", {"kind": "coin", "bias": "p"}], throws="n", sweep=sweep).cases
    assert [(case.things[1].bias, *case.throws) for _, case in cases] == [
        (p, n) for p in (0.5, 0.6, 0.7) for n in (10, 100, 1000, 10_000)
    ]
    assert {case.things[1].label for _, case in cases} == {"coin bias=p"}


def test_a_scenarios_own_seed_wins():
    assert Scenario.parse({"things": "die", "seed": 7}, seed=3).entropy == 7
    assert Scenario.parse({"things": "die"}, seed=3).entropy == 3
    assert Scenario.parse(Scenario(things=[Coin(bias=0.1)]), seed=3).entropy == 3
    assert Scenario.parse(parse(), seed=3).entropy == 3


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"throw": 1}, "unknown key 'throw'; did you mean 'throws'?"),
        ({"things": "dice"}, "things[0]: unknown kind 'dice'; did you mean 'die'?"),
        ({"things": ["die", "die"]}, "things: 2 items are called 'die'; give each its own label"),
        ({"throws": 1.5}, "throws[0]: should be a whole number; got 1.5"),
        ({"throws": True}, "throws[0]: should be a number; got True"),
        ({"stake": "1e999999999"}, "stake: should be a number; got '1e999999999'"),
        ({"stake": float("nan")}, "stake: should be a number; got nan"),
        ({"sweep": {"p": [1, 2]}}, "sweep: 'p' is swept, but stands for no number in the scenario"),
        (
            {"things": {"kind": "coin", "bias": "p"}, "sweep": {"p": [1, 2]}},
            "things[0].bias: should be less than or equal to 1; got 2.0 (when p = 2.0)",
        ),
    ],
)
def test_one_message_names_the_place_and_the_cause(settings, message):
    with pytest.raises(ValueError) as refusal:
        parse(**settings)
    assert str(refusal.value) == message
