"""What is accepted, and how the rest is refused."""

import re

import pytest

from decision_studies import one_shot
from decision_studies.settings import yaml_text
from tests.one_shot.models import OIL, OIL_TABLE


def test_a_third_may_be_rounded():
    result = one_shot.run(OIL | {"prior": dict.fromkeys(OIL["states"], 0.3333)})
    assert result.information.prior_value[0] == pytest.approx(60, rel=1e-14)


def test_names_stay_text():
    text = "{states: [007, no], actions: NA, transitions: {007: {NA: no}}, rewards: {next: no, value: 1e1}}"
    policy = one_shot.run(yaml_text.load(text)).policy
    assert policy.to_numpy().tolist() == [["007", "NA", 10, True], ["no", "NA", 10, True]]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"prior": {"dry": 0.5, "wet": 0.4}}, "prior: the probabilities sum to 0.9,"),
        (
            {"transitions": {"dry": {"drill": {"wet": 0.9}}}},
            "transitions.dry.drill: the probabilities sum to 0.9,",
        ),
        (
            OIL | {"observations": OIL["observations"] | {"wet": {"x": 0.9}}},
            "observations.wet: the probabilities",
        ),
        ({"beliefs": {"o": {"dry": 1.5}}}, "beliefs.o.dry: a probability lies between 0 and 1; got 1.5"),
        ({"prior": [0.5, 0.5]}, "prior: should have a probability for each of the 3 states; got 2"),
        ({"prior": {"dyr": 1}}, "prior: unknown state 'dyr'; did you mean 'dry'?"),
        ({"transitions": {"damp": {}}}, "transitions: unknown state 'damp'"),
        ({"transitions": {"dry": {"dig": "wet"}}}, "transitions.dry: unknown action 'dig'"),
        ({"transitions": {"dry": {"drill": "wett"}}}, "transitions.dry.drill: unknown state 'wett'"),
        ({"rewards": [{"next": "wett", "value": 1}]}, "rewards[0].next: unknown state 'wett'"),
        ({"rewards": [{"value": 1e200}]}, "rewards[0].value: should be at most"),
        ({"states": ["dry", "dry"]}, "states: lists 'dry' 2 times"),
        ({"observations": OIL["observations"]}, "needs a prior"),
        (OIL | {"observations": {"dry": "x"}}, "has none for 'wet'"),
        (OIL | {"beliefs": {"o": "dry"}}, "beliefs: stands in place of prior"),
        ({"prior": {"dry": "p", "wet": "rest"}, "sweep": {"p": [0, 1, 1.5]}}, "got 1.5 (when p = 1.5)"),
        ({"prior": {"dry": "p", "wet": 0.5}, "sweep": {"p": [0.5, 0.6]}}, "sum to 1.1,"),
        ({"sweep": {"p": [0, 1]}}, "'p' is swept, but stands for no number"),
        (
            {"states": range(2000), "actions": range(2000), "rewards": []},
            "comes to 4,000,000 for states × actions",
        ),
        (
            {"states": range(999), "rewards": {"value": "r"}, "sweep": {"r": range(9999)}},
            "sweep: comes to 9,989,001 for points × states",
        ),
    ],
)
def test_bad_models(settings, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        one_shot.run(OIL_TABLE | settings)
