"""The notebook's sentences and figures, on awkward scenarios."""

import pytest

from decision_studies import one_shot
from decision_studies.one_shot import figure_tables
from tests.one_shot.models import OIL, OIL_TABLE, ROOF, random_model
from tests.pages import show

MANY = {"states": list(range(50)), "actions": list("ab"), "rewards": {"action": "b", "value": 1}}
USELESS = {state: {"_x": 1, "never": 0} for state in OIL["states"]}


@pytest.mark.parametrize(
    ("settings", "said", "figures"),
    [
        (ROOF | {"sweep": {"p": [0, 1]}}, ["“pizza” overtakes “chicken” at 3/13 ≈ 0.2308"], "tree sweep"),
        (OIL, ["after “none”, choose “leave”", "worth 12.5, and perfect information 35"], "tree beliefs"),
        (OIL | {"observations": USELESS}, ["worth nothing", "cannot be observed: “never”"], "tree beliefs"),
        (OIL_TABLE, ["maximin picks “leave”"], "tree"),
        (
            OIL_TABLE | {"prior": {"wet": "p", "dry": "rest"}, "sweep": {"p": [0.5, 1]}},
            ["With p = 0.5: on the prior alone, “leave” is best", "worth 25 more", "at 7/12"],
            "tree sweep information",
        ),
        (MANY, ["In every state, choose “b”."], "policy"),
        (
            MANY | {"rewards": {"value": "r"}, "sweep": {"r": 1}},
            ["tied throughout."],
            "policy",
        ),
    ],
)
def test_the_page_follows_the_results(settings, said, figures):
    text, drawn = show("one_shot", settings)
    assert [phrase for phrase in said if phrase not in text] == []
    assert drawn == figures.split()


@pytest.mark.parametrize("seed", range(3))
def test_the_trees_leaves_add_up_to_the_policys_values(seed):
    scenario = one_shot.Scenario.parse(random_model(seed))
    result = one_shot.run(scenario)
    leaves = figure_tables.leaves(scenario, result)
    values = (leaves.probability * leaves.reward).groupby([leaves.given, leaves.action], sort=False).sum()
    assert list(values) == pytest.approx(list(result.policy.value))
