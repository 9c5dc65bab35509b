"""Bad settings get one message, with the place and the cause."""

import pytest

from decision_studies.optimisation import Scenario
from tests.optimisation.examples import custom


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"objectives": "brannin"}, r"objectives\[0\]: unknown kind 'brannin'; did you mean 'branin'"),
        ({"objectives": []}, "objectives: "),
        ({"strategies": {"kind": "gp_ucb", "beta": -1}}, r"strategies\[0\]\.beta: should be at least 0.*-1"),
        ({"strategies": {"kind": "gp_ucb", "beta": "theory"}}, "or srinivas; got 'theory'"),
        ({"initial": 50}, "initial: .* budget of 40.* got 50"),
        ({"objectives": {"kind": "branin", "budget": 3, "initial": 4}}, r"objectives\[0\]: .* got 4"),
        (
            {"objectives": {"kind": "rosenbrock", "dimension": 1}},
            "dimension: should be greater than or equal to 2",
        ),
        (
            {"objectives": {"kind": "ackley", "dimension": 1e9}},
            "dimension: should be less than or equal to 50",
        ),
        ({"objectives": {"kind": "gp_sample", "dimension": 6}}, "lengthscale: should be at least 0.3"),
        ({"budget": 1e7}, "budget: should be less than or equal to 1000"),
        ({"repeats": 1e15}, "repeats: should be less than or equal to 10000"),
        ({"repeats": 1e4, "budget": 1000}, "cells in its trace; the limit is"),
        (
            {"repeats": 1e4, "budget": "n", "sweep": {"n": {"from": 6, "to": 26}}},
            "840,000 runs; the limit is",
        ),
        ({"budget": "ratio", "sweep": {"ratio": [6, 7]}}, "sweep: 'ratio' is already a column"),
        ({"budget": "x1", "sweep": {"x1": [6, 7]}}, "sweep: 'x1' is already a column"),
        ({"suggest": 3}, "suggest: applies only to a scenario with `observations`"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(ValueError, match=message):
        Scenario.parse({"objectives": "branin"} | settings)


def test_a_scenario_needs_a_problem():
    with pytest.raises(ValueError, match="needs either `objectives`"):
        Scenario.parse({"strategies": "ei"})


@pytest.mark.parametrize(
    ("body", "options", "message"),
    [
        ("return 1", {"bounds": {"a": [2, 1]}}, r"bounds\.a: should be \[low, high\]"),
        ("return 1", {"bounds": {"a": [1, 2, 3]}}, r"bounds\.a: should be \[low, high\]"),
        ("return (", {}, r"user0\.py, line 3: SyntaxError"),
        ("return 1", {"seconds": 1e6}, "days of CPU time"),
    ],
)
def test_bad_custom_objectives_are_refused(tmp_path, body, options, message):
    with pytest.raises(ValueError, match=message):
        Scenario.parse({"objectives": custom(tmp_path, body, **options)})


def test_defaults_suit_the_objective():
    scenario = Scenario.parse({"objectives": ["branin", "hartmann6", {"kind": "levy", "budget": 3}]})
    assert list(map(scenario.sizes, scenario.objectives)) == [(5, 40), (7, 40), (3, 3)]
    assert [strategy.label for strategy in scenario.strategies] == ["ei", "gp_ucb", "thompson", "random"]
