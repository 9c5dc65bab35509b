import pytest

from tests.pages import show

SWEEP = {"sweep": {"m": [1, 3, 5]}}
MANY = {f"option {index}": [1 + index % 5, 1 + index % 4, 3] + [5] * (index == 77) for index in range(130)}


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        (
            {"data": {"solo": [4]}, "gibbs": {"chains": 2, "steps": 1, "draws": 1}} | SWEEP,
            "The only option, solo",
        ),
        ({"data": {"a": [], "b": []}, "gibbs": {"chains": 5, "steps": 20, "draws": 1}}, "a and b tie"),
        ({"data": {"a": [5] * 50, "b": [1] * 50, "c": [2.5]}} | SWEEP, "No single new rating"),
        ({"data": {"<b>x</b>": [5], "$5 and $10": [4, 4, 5], "_x": [1]}} | SWEEP, "$5 and $10"),
        ({"data": MANY, "model": "categorical", "sweep": {"concentration": [0.1, 10]}}, "130 options"),
    ],
    ids=["one option", "no ratings", "a safe lead", "awkward names", "many"],
)
def test_the_page_of_an_awkward_scenario(settings, said):
    text, figures = show("ratings", {"scale": [1, 5]} | settings)
    assert said in text and "nan" not in text.split()
    assert figures[:2] == ["overview", "predictive"]
