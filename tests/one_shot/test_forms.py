"""Other ways to write a decision, criteria without probabilities, and agents."""

import math

import pandas as pd
import pytest
from numpy.testing import assert_allclose

from decision_studies import one_shot
from tests.one_shot.models import OIL
from tests.pages import show

TABLE = {"states": ["dry", "wet", "soaking"], "rewards": {"drill": [-70, 50, 200], "leave": 0}}
NEWSVENDOR = {
    "states": list(range(10, 60, 5)),
    "actions": list(range(10, 60, 5)),
    "parameters": {"price": 4},
    "rewards": "price * min(state, action) - action",
    "prior": [0.1] * 10,
}


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("action,dry,wet,soaking\ndrill,-70,50,200\nleave,0,0,0\n", {}),
        ("state;drill;leave\ndry;-70,0;0\nwet;50;0\nsoaking;200;0\n", {}),
        (
            ",leave,drill\nwet,0,50\ndry,0,-70\nsoaking,0,200\n",
            {"states": TABLE["states"], "actions": ["drill", "leave"]},
        ),
    ],
)
def test_a_file_a_table_and_rules_agree(tmp_path, text, settings):
    (tmp_path / "r.csv").write_text(text)
    filed = one_shot.run({"rewards": {"data": tmp_path / "r.csv"}} | settings)
    assert filed.payoffs.equals(one_shot.run(TABLE).payoffs) and filed.payoffs.equals(
        one_shot.run(OIL).payoffs
    )
    assert list(filed.payoffs.regret) == [70, 0, 0, 50, 0, 200]


def test_a_newsvendor_orders_the_critical_fractile_and_sees_reward_by_order():
    result = one_shot.run(NEWSVENDOR | {"sweep": {"price": [1.5, 2.2]}})
    assert list(result.prior_policy.query("optimal").action) == ["45"]
    assert_allclose(result.prior_policy.p_best, 0.1)
    assert_allclose(result.prior_switches.value, [10 / 6, 10 / 5])
    assert result.figures[0] == "values"


def test_milnors_example_in_which_four_criteria_pick_four_actions():
    rewards = {"a": [2, 2, 0, 1], "b": [1, 1, 1, 1], "c": [0, 4, 0, 0], "d": [1, 3, 0, 0]}
    table = one_shot.run({"states": [1, 2, 3, 4], "rewards": rewards}).strict
    picks = [
        table.action[table[rule]].item()
        for rule in ("laplace", "maximin", "hurwicz", "minimax_regret", "maximax")
    ]
    assert picks == list("abcdc")


def test_outcomes_without_probabilities_are_judged_by_their_worst():
    settings = {
        "states": ["out", "in", "lost"],
        "actions": ["go", "stay"],
        "transitions": {"out": {"go": ["in", "lost"]}},
        "rewards": [{"next": "in", "value": 10}, {"next": "lost", "value": "loss"}],
        "sweep": {"loss": [-3, 20]},
    }
    result = one_shot.run(settings)
    assert result.policy.query("given == 'out'").value.tolist() == [-3, 0]
    rows = result.possible.query("state == 'out'")
    assert rows[["worst_regret", "average_value", "maximax"]].values.tolist() == [
        [3, 3.5, True],
        [10, 0, False],
    ]
    assert result.switches.value.tolist() == pytest.approx([0], abs=1e-12)
    assert "judged by its worst" in show("one_shot", settings)[0]


@pytest.mark.parametrize(
    ("agent", "drilling", "testing", "most"),
    [
        (None, 20, 22.5, 12.5),
        ({"kind": "cara", "a": 0.005}, -3.322233, 5.899577, 15.899577),
        ({"kind": "log", "wealth": 150}, -8.528942, 2.453207, 12.164030),
    ],
)
def test_an_agent_who_pays_for_the_test(agent, drilling, testing, most):
    settings = OIL | {"agent": agent, "observation_cost": 10}
    result = one_shot.run(settings)
    found = result.prior_policy.value[0], *result.information.loc[0, ["observed_value", "most_to_pay"]]
    assert_allclose(found, [drilling, testing, most], atol=5e-7)
    assert "Observe: it costs 10" in show("one_shot", settings)[0]
    assert "But do not observe" in one_shot.run(settings | {"observation_cost": 16}).finding


def test_a_sweep_of_the_agent_finds_where_drilling_stops():
    result = one_shot.run(OIL | {"agent": {"kind": "cara", "a": "a"}, "sweep": {"a": [0, 0.01]}})
    [a] = result.prior_switches.value
    assert sum(p * math.exp(-a * x) for p, x in [(0.5, -70), (0.3, 50), (0.2, 200)]) == pytest.approx(1)


def test_the_value_of_information_peaks_between_the_swept_values():
    result = one_shot.run(
        OIL | {"prior": {"dry": "p", "wet": 0.3, "soaking": "rest"}, "sweep": {"p": [0.3, 0.7]}}
    )
    assert "peaks at 17.09, at p = 0.574" in result.finding
    assert result.section.plots["information"].data.query(
        "information == 'The observation'"
    ).gain.max() == pytest.approx(17.09, abs=0.005)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (
            {
                "rewards": [
                    {"action": "drill", "state": "wet", "value": 800},
                    {"action": "drill", "value": -100},
                ],
                "actions": "drill",
            },
            r"rewards\[0\]: .*800.* never applies, since the later rewards\[1\], .*-100",
        ),
        (
            {"rewards": {"drill": [1, 2], "leave": 0}},
            "rewards.drill: should have a reward for each of the 3 states; got 2",
        ),
        ({"rewards": {"drill": "2 * state"}}, "each state's name should be a number; got 'dry'"),
        ({"actions": ["drill", "leave", "sell"]}, "has none for 'sell'"),
        (NEWSVENDOR | {"rewards": "log(state - action)"}, "got -inf in the state '10', for '10'"),
        ({"agent": "prospect"}, "agent: should maximise expected utility"),
        ({"agent": "log"}, "agent.wealth: log utility is undefined"),
        ({"observation_cost": 1}, "observation_cost: needs `observations`"),
        ({"rewards": {"data": pd.DataFrame({"a": ["x", "x"], "dry": 1})}}, "has 2 rows for 'x'"),
    ],
)
def test_slips_are_refused_by_place(settings, message):
    with pytest.raises(ValueError, match=message):
        one_shot.run(TABLE | settings)
