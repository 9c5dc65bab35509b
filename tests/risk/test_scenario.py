"""What is accepted, and how the rest is refused."""

import re

import pytest

from decision_studies import risk

ELICITED = {"kind": "elicited", "worst": 0, "best": 100}


@pytest.mark.parametrize(
    ("lottery", "mean"),
    [
        ([[0, 0.3333], [3, 0.3333], [6, 0.3333]], 3),
        ([[0, "0.333"], [3, "0.333"], [6, "0.333"]], 3),
        ([[0, "2/3"], ["3e0", "1/3"]], 1),
        ([[x, 0.167] for x in range(6)], 2.5),
        ([[10, 0.1], [0, "rest"]], 1),
        ({"10": "0.1", "0": "rest"}, 1),
        ("-7", -7),
    ],
)
def test_ways_to_write_a_lottery(lottery, mean):
    assert risk.run({"lotteries": {"a": lottery}}).summary.expected_value[0] == pytest.approx(mean, rel=1e-14)


@pytest.mark.parametrize(
    ("lottery", "message"),
    [
        ([[0, 0.3], [1, 0.3], [2, 0.3]], "lotteries.a: the probabilities sum to 0.9,"),
        ([[0, 0.5], [1, 0.499]], "sum to 0.999,"),
        ([[0, 0.7], [1, 0.7], [2, "rest"]], "sum to 1.4,"),
        ([], "sum to 0,"),
        ([[0, "rest"], [1, "rest"]], "only one probability"),
        ([[0, -0.5], [1, 1.5]], "lotteries.a[0]: a probability lies between 0 and 1; got -0.5"),
        ([[0, 0.5], [float("nan"), 0.5]], "lotteries.a[1]: should be a number; got nan"),
        ([[0, 0.5], [1, "half"]], "lotteries.a[1]: should be a number; got 'half'"),
        ([50, 1], "lotteries.a[0]: should be a pair [outcome, probability]; got 50"),
        ([[1e200, 1]], "got 1e+200"),
    ],
)
def test_bad_lotteries(lottery, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        risk.run({"lotteries": {"a": lottery}})


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (
            {"agents": "log"},
            "agents[0].wealth: for the lottery 'a', log utility is undefined at a final wealth of 0",
        ),
        ({"agents": {"kind": "crra", "r": 2}}, "needs a wealth above 0"),
        ({"agents": {"kind": "crra", "wealth": -1}}, "needs a wealth of at least 0"),
        ({"agents": {"kind": "log", "wealth": "w"}, "sweep": {"w": [5, 1, 0]}}, "(when w = 0"),
        (
            {"agents": {"kind": "prospect", "gamma": 0.2}},
            "agents[0].gamma: should be greater than or equal to 0.28",
        ),
        ({"agents": ELICITED | {"answers": [[20, 0.6], [40, 0.5]]}}, "20 has 0.6 and 40 has 0.5"),
        ({"agents": ELICITED | {"answers": [[200, 0.6]]}}, "answers[0]: should lie between worst and best"),
        ({"agents": ELICITED | {"best": 5, "answers": []}}, "cover 0 to 5, but there is an outcome of 10"),
        ({"preferences": {"prefer": "a", "over": "aa"}}, "preferences[0]: unknown lottery 'aa'"),
        ({"preferences": {"prefer": "a"}}, "needs prefer and over"),
        ({"preferences": [{"prefer": "a", "over": "a"}] * 501}, "the limit is 500"),
        ({"lotteries": dict.fromkeys(range(201), 1)}, "lotteries: comes to 201 lotteries; the limit is 200"),
        (
            {"lotteries": dict.fromkeys(range(200), "x"), "sweep": {"x": range(10_000)}},
            "sweep: comes to 4,024,400 for agents × points",
        ),
    ],
)
def test_bad_scenarios(settings, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        risk.run({"lotteries": {"a": [[0, 0.5], [10, 0.5]]}} | settings)
