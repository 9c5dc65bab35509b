"""How choices move with swept parameters, wealth and the reference point."""

import pytest

from decision_studies import risk

HOLT_LAURY = {"safe": [[2, "p"], [1.6, "rest"]], "risky": [[3.85, "p"], [0.1, "rest"]]}


@pytest.mark.parametrize(("p", "r"), [(0.5, 0.146363), (0.6, 0.411456)])
def test_holt_and_laurys_indifference_points(p, r):
    result = risk.run(
        {
            "lotteries": HOLT_LAURY,
            "agents": {"kind": "crra", "r": "r"},
            "parameters": {"p": p, "r": r},
            "sweep": {"r": {"from": -1, "to": 2, "steps": 7}, "p": [0, 1]},
        }
    )
    assert result.switches.to_numpy().tolist() == [
        ["r", "crra", pytest.approx(r, abs=5e-7), "risky", "safe"],
        ["p", "crra", pytest.approx(p, abs=5e-7), "safe", "risky"],
    ]


def test_a_sweep_equals_separate_runs():
    settings = {
        "lotteries": {"a": [["x", "q"], [10, "rest"]], "b": [[30, 0.5], [-5, 0.5]]},
        "agents": [
            {"kind": "prospect", "reference": "x"},
            {"kind": "log", "wealth": 50},
            {"kind": "elicited", "worst": -50, "best": 50, "answers": [["x", 0.8]]},
        ],
        "parameters": {"x": 1, "q": 0.3},
    }
    sweep = risk.run(settings | {"sweep": {"x": [-20, 3, 40, 10], "q": [0, 0.4, 1]}}).sweep
    for (name, value), rows in sweep.groupby(["parameter", "value"]):
        alone = risk.run(settings | {"parameters": settings["parameters"] | {name: value}}).summary
        assert list(rows.certainty_equivalent) == pytest.approx(list(alone.certainty_equivalent), rel=1e-12)


def test_the_wealth_at_which_a_bet_becomes_acceptable():
    # (W − 100)(W + 110) = W² at W = 1,100.
    lotteries = {"decline": 0, "bet": [[-100, 0.5], [110, 0.5]]}
    result = risk.run({"lotteries": lotteries, "agents": {"kind": "log", "wealth": 200}})
    assert result.situation_switches.to_numpy().tolist() == [
        ["wealth", "log", pytest.approx(1100), "decline", "bet"]
    ]


def test_the_choice_ties_at_the_reference_point_where_it_changes():
    lotteries = {"keep": 50, "flip": [[75, 0.5], [25, 0.5]]}
    [reference] = risk.run({"lotteries": lotteries, "agents": "prospect"}).situation_switches.value
    there = risk.run({"lotteries": lotteries, "agents": {"kind": "prospect", "reference": reference}})
    assert there.summary.chosen.all()


def test_a_lasting_tie_is_no_change():
    lotteries = {"nothing": 0, "fair": [[70, 0.1], [-10, 0.7], [0, 0.2]]}
    result = risk.run({"lotteries": lotteries, "agents": {"kind": "crra", "r": 0, "wealth": 10}})
    assert result.situations.chosen.all()
    assert result.situation_switches.empty
