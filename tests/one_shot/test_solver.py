"""Policies, beliefs and the value of information, against known values and plain loops."""

import numpy as np
import pytest

from decision_studies import one_shot
from tests.one_shot.models import (
    OIL,
    OIL_TABLE,
    ROOF,
    TAKEAWAY,
    general_first,
    plain_value,
    random_model,
    table,
)


@pytest.mark.parametrize("p", [1, 0.8])
def test_chance_changes_the_takeaways_values_but_not_its_policy(p):
    policy = one_shot.run(TAKEAWAY | {"parameters": {"p": p}}).policy
    assert list(policy) == ["given", "action", "value", "optimal"]
    assert list(policy.value) == pytest.approx([10 * p, 0, 10, 10, 0, 8 * p, 8, 8])
    assert list(policy.optimal) == [True, False, True, True, False, True, True, True]


def test_beliefs_given_directly():
    result = one_shot.run(ROOF | {"parameters": {"p": "3/13"}})
    assert list(result.policy.value) == pytest.approx([80 / 13, 80 / 13])
    assert result.policy.optimal.all()
    assert "information" not in result.tables


def test_the_oil_wildcatter():
    result = one_shot.run(OIL)
    expected = {"prior_value": 20, "observed_value": 32.5, "perfect_value": 55, "evsi": 12.5, "evpi": 35}
    assert result.information.to_dict("records") == [
        pytest.approx(expected | {"efficiency": 12.5 / 35, "most_to_pay": 12.5})
    ]
    assert list(result.policy.action[result.policy.optimal]) == ["leave", "drill", "drill"]
    assert list(result.observations.probability) == pytest.approx([0.41, 0.35, 0.24])
    assert list(result.beliefs.probability[:3]) == pytest.approx([30 / 41, 9 / 41, 2 / 41])


def test_a_prior_alone_observes_nothing():
    result = one_shot.run(OIL_TABLE | {"prior": OIL["prior"]})
    assert list(result.information.iloc[0]) == pytest.approx([20, 20, 55, 0, 35, 0, 0])
    assert result.prior_policy.to_numpy().tolist() == [
        ["drill", pytest.approx(20), True, 0.5],
        ["leave", 0, False, 0.5],
    ]


def test_strict_uncertainty():
    assert one_shot.run(OIL_TABLE).strict.iloc[:, :5].to_numpy().tolist() == [
        ["drill", -70, 70, False, True],
        ["leave", 0, 200, True, False],
    ]


def test_an_impossible_observation_has_no_belief_and_changes_nothing():
    rows = {state: row | {"never": 0} for state, row in OIL["observations"].items()}
    result, without = one_shot.run(OIL | {"observations": rows}), one_shot.run(OIL)
    for name in ("policy", "beliefs", "information"):
        assert result.tables[name].equals(without.tables[name])


def test_ties_survive_rounding_and_a_huge_penalty_makes_none():
    fair = table({"bet": {"s": 70, "t": -10, "u": 0}, "pass": {"s": 0}})
    assert one_shot.run(fair | {"beliefs": {"o": {"s": 0.1, "t": 0.7, "u": 0.2}}}).policy.optimal.all()
    penalised = table({"a": {"s": 1}, "b": {"s": 1.000001}, "forbidden": {"s": -1e30}})
    assert list(one_shot.run(penalised).policy.optimal) == [False, True, False]


def test_a_useless_observation_is_worth_exactly_nothing():
    rows = {state: {"x": 0.3, "y": 0.7} for state in OIL["states"]}
    assert one_shot.run(OIL | {"observations": rows}).information.evsi[0] == 0


@pytest.mark.parametrize("seed", range(20))
def test_random_models_match_plain_loops_and_bound_their_information(seed):
    model = random_model(seed)
    result = one_shot.run(model)
    values = np.array([[plain_value(model, s, a) for a in "abc"] for s in "stuv"])
    prior = np.array([model["prior"][s] for s in "stuv"])
    joint = np.array([[model["observations"][s][o] for s in "stuv"] for o in "xyz"]) * prior
    assert list(result.policy.value) == pytest.approx(((joint @ values).T / joint.sum(axis=1)).T.ravel())
    row = result.information.iloc[0]
    expected = [(prior @ values).max(), (joint @ values).max(axis=1).sum(), prior @ values.max(axis=1)]
    assert list(row[:3]) == pytest.approx(expected)
    assert 0 <= row.evsi <= row.evpi

    seen = one_shot.run({key: model[key] for key in ("states", "actions", "transitions", "rewards")})
    assert list(seen.policy.value) == pytest.approx(values.ravel())
    revealed = one_shot.run(model | {"observations": {s: s for s in "stuv"}})
    assert revealed.information.evsi[0] == pytest.approx(row.evpi)


@pytest.mark.parametrize(
    ("seed", "slope", "shift"), [(0, 1e-20, 0), (1, 1e20, -3e20), (2, 7, 1e6), (3, 0.1, -5)]
)
def test_choices_survive_a_positive_affine_change_of_reward(seed, slope, shift):
    model = random_model(seed)
    rules = [
        rule | {"value": slope * rule["value"] + shift}
        for rule in general_first([{"value": 0}, *model["rewards"]])
    ]
    before, after = one_shot.run(model), one_shot.run(model | {"rewards": rules})
    assert after.policy.optimal.equals(before.policy.optimal)
    assert after.strict[["maximin", "minimax_regret"]].equals(before.strict[["maximin", "minimax_regret"]])
    assert after.information.evpi[0] / slope == pytest.approx(before.information.evpi[0])
