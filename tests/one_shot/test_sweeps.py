"""The exact points where a policy changes."""

import numpy as np
import pytest

from decision_studies import one_shot
from tests.one_shot.models import OIL, ROOF, TAKEAWAY, random_model, table


def switches(model, **sweep):
    return one_shot.run(model | {"sweep": sweep}).switches[["value", "before", "after"]].to_numpy().tolist()


@pytest.mark.parametrize("grid", [{"from": 0, "to": 1, "steps": 101}, [1, 0], [0, 3 / 13, 1], [0.2, 0.3]])
def test_pizza_is_best_from_three_thirteenths_whatever_the_grid(grid):
    assert switches(ROOF, p=grid) == [[pytest.approx(3 / 13, rel=1e-14), "chicken", "pizza"]]


def test_a_tie_at_an_end_is_no_change():
    assert (
        switches(TAKEAWAY, p=[0, 1]) == switches(ROOF, p=[0, 3 / 13]) == switches(ROOF, p=[3 / 13, 1]) == []
    )
    assert switches(ROOF, p=0.5) == []


def test_an_action_that_is_best_only_between_two_points_is_found():
    # Worth p(1 − p) against 0.24: better from 0.4 to 0.6. Against 0.25 it only touches.
    model = table({"try": {"s": 0, "t": 0, "won": 0}, "stop": {"s": "c", "t": "c"}})
    model["rewards"].append({"next": "won", "value": 1})
    model |= {
        "beliefs": {"o": {"s": "p", "t": "rest"}},
        "transitions": {"s": {"try": {"s": "p", "won": "rest"}}},
    }
    found = switches(model | {"parameters": {"c": 0.24}}, p=[0, 1])
    assert found == [[pytest.approx(0.4), "stop", "try"], [pytest.approx(0.6), "try", "stop"]]
    assert switches(model | {"parameters": {"c": 0.25}}, p=[0, 1]) == []


def test_three_actions_that_meet_at_one_point_make_one_change():
    model = table(
        {"a": {"s": 0, "t": 0.3}, "b": {"s": 0.1, "t": 0.25}, "c": {"s": 0.6, "t": 0}, "d": {"s": 0.6}}
    )
    found = switches(model | {"beliefs": {"o": {"s": "p", "t": "rest"}}}, p=[0, 1])
    assert found == [[pytest.approx(1 / 3), "a", "c"]]


@pytest.mark.parametrize("grid", [[-1e15, 1e12], [-1, -1e-6], [-1e15, 0]])
def test_a_reward_swept_over_a_wide_or_negative_range(grid):
    model = table({"a": {"s": "r"}, "b": {"s": -0.001}})
    assert switches(model, r=grid) == [[pytest.approx(-0.001, rel=1e-12), "b", "a"]]


def test_sweeping_the_prior():
    result = one_shot.run(OIL | {"prior": {"wet": "p", "dry": "rest"}, "sweep": {"p": [0, 7 / 12, 1]}})
    assert list(result.prior_switches.value) == pytest.approx([7 / 12])
    assert list(result.switches.value) == pytest.approx([42 / 57, 21 / 41, 7 / 22])
    assert list(result.information_sweep.evpi) == pytest.approx([0, 50 * 7 / 12, 0])


@pytest.mark.parametrize("seed", range(10))
def test_a_sweep_equals_separate_runs(seed):
    model = random_model(seed, symbolic=True)
    swept = one_shot.run(model | {"sweep": {"p": {"from": 0, "to": 1, "steps": 201}}})
    for p in (0, 0.315, 1):
        alone = one_shot.run(model | {"parameters": {"p": p}})
        best, there = (
            alone.policy[alone.policy.optimal].drop_duplicates("given"),
            swept.sweep.query("value == @p"),
        )
        assert list(there.action) == list(best.action)
        assert list(there.expected_reward) == pytest.approx(list(best.value))
        information = swept.information_sweep.query("value == @p").iloc[0, 2:]
        assert list(information) == pytest.approx(list(alone.information.iloc[0]))

    for row in swept.switches.itertuples():
        policy = one_shot.run(model | {"parameters": {"p": row.value}}).policy.set_index(["given", "action"])
        assert policy.value[row.given, row.before] == pytest.approx(policy.value[row.given].max(), abs=1e-11)
        assert policy.value[row.given, row.after] == pytest.approx(policy.value[row.given].max(), abs=1e-11)
    for given, rows in swept.sweep.query("0 < value < 1").groupby("given"):
        changes = swept.switches[swept.switches.given == given]
        leaders = np.array([*changes.before[:1], *changes.after] or [rows.action.iloc[0]])
        clear = ~rows.value.round(9).isin(changes.value.astype(float).round(9))
        assert list(leaders[np.searchsorted(changes.value, rows.value[clear])]) == list(rows.action[clear])
