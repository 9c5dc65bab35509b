"""Arithmetic wherever a number goes."""

import math
import random
from fractions import Fraction

import pytest

from decision_studies import bandits, games
from decision_studies.settings import yaml_text
from decision_studies.settings.scenario import BaseScenario
from decision_studies.settings.values import Exact


class Scenario(BaseScenario):
    x: Exact


def value(text, **parameters):
    return Scenario.parse({"x": text, "parameters": {"p": "0.1", "lambda": 3, "κ": 2} | parameters}).x


@pytest.mark.parametrize(
    ("text", "exact"),
    [
        ("1 - p", "9/10"),
        ("0.5*lambda - 6000", "-11997/2"),
        ("−κ**2", "-4"),
        ("2**3**2", "512"),
        ("κ**-2", "1/4"),
        ("(1 + p) / 010", "11/100"),
        ("min(p, 1/3, 2) + max(abs(-1), 0)", "11/10"),
        ("sqrt(9/49) + 27**(2/3)", "66/7"),
        ("exp(0) + log(1)", "1"),
        ("1e3 * 1_000", "1000000"),
        ("sqrt(10**60 + 2 * 10**30 + 1) - 10**30", "1"),
    ],
)
def test_a_rational_value_is_exact(text, exact):
    assert value(text) == Fraction(exact)


def test_other_values_are_as_precise_as_a_float():
    assert float(value("sqrt(2) * exp(p) - log(lambda)")) == pytest.approx(
        math.sqrt(2) * math.exp(0.1) - math.log(3), rel=1e-14
    )
    assert float(value("(1 + 1e-9) ** 1e9")) == pytest.approx(math.e, rel=1e-6)


def random_expression(rng, depth):
    """As text, and its value."""
    if depth == 0:
        return rng.choice([("p", Fraction(1, 10)), ("7", Fraction(7)), ("0.25", Fraction(1, 4))])
    (left, a), (right, b) = random_expression(rng, depth - 1), random_expression(rng, rng.randrange(depth))
    choices = [("({}+{})", a + b), ("({} - {})", a - b), ("({}*{})", a * b), ("max({}, -{})", max(a, -b))]
    form, result = rng.choice(choices + ([("({}/{})", a / b)] if b else []))
    return form.format(left, right), result


@pytest.mark.parametrize("seed", range(20))
def test_random_expressions(seed):
    text, expected = random_expression(random.Random(seed), 4)
    assert value(text) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9**9**9**9", "is too large"),
        ("10**10**10", "is too large"),
        ("exp(1e9)", "is too large"),
        ("*".join(["1e999"] * 100), "is too large"),
        ("1/(p - 0.1)", "divides by zero"),
        ("sqrt(-1)", "has no real value"),
        ("log(0)", "has no real value"),
        ("p^2", "write a power with **"),
        ("1 - pp", "unknown parameter 'pp'; did you mean 'p'?"),
        ("sqr(2)", "unknown function 'sqr'; did you mean 'sqrt'?"),
        ("(" * 400 + "1" + ")" * 400, "should be a number"),
        ("-" * 990 + "1", "nested too deeply"),
        ("1+" * 600 + "1", "at most 1,000 characters"),
        *[
            (text, "should be a number")
            for text in ["2p", "7 // 2", "1, 2", "abs(1, 2)", "p.real", "[1]", "p if p else 1", "min(*p)", ""]
        ],
    ],
    ids=lambda given: given[:20],
)
def test_all_else_is_refused_with_its_place(text, cause):
    with pytest.raises(ValueError, match=r"^x: ") as refusal:
        value(text)
    assert cause in str(refusal.value)


def test_nothing_is_executed(tmp_path):
    with pytest.raises(ValueError, match="should be a number"):
        value(f"open('{tmp_path}/made', 'w')")
    assert list(tmp_path.iterdir()) == []


def test_parameters_may_rest_on_each_other_but_not_on_themselves():
    assert value("r", r="q * q", q="1 - p") == Fraction(81, 100)
    with pytest.raises(ValueError, match="depends on itself"):
        value("q", q="r", r="q + 1")


def test_a_call_keeps_its_commas_inside_brackets():
    text = "a: [min(p, 1, max(2, 3)), 4]\nb: {c: 2 * max(p, 0), d: 5}\ne: [Tea (hot, large)]"
    assert yaml_text.load(text) == {
        "a": ["min(p, 1, max(2, 3))", "4"],
        "b": {"c": "2 * max(p, 0)", "d": "5"},
        "e": ["Tea (hot", "large)"],
    }
    with pytest.raises(ValueError, match="line 1: a bracket is left open"):
        yaml_text.load("a: [min(p, 1]")


def test_a_derived_parameter_follows_a_sweep_and_labels_keep_their_arithmetic():
    scenario = bandits.Scenario.parse(
        """
        parameters: {q: 1 - p}
        environments: {kind: bernoulli, means: [p, q]}
        policies: [{kind: epsilon_greedy, epsilon: p/2}, {kind: epsilon_greedy, epsilon: q/2}]
        sweep: {p: [0.1, 0.3]}
        """
    )
    assert [case.environments[0].means for _, case in scenario.cases] == [[0.1, 0.9], [0.3, 0.7]]
    assert [policy.label[-3:] for policy in scenario.policies] == ["p/2", "q/2"]


def test_a_game_stays_exact():
    result = games.run("parameters: {c: 1/3}\npayoffs: [[[c**2, 0], [0, 1]], [[0, 1 - c], [sqrt(1/4), 0]]]")
    assert list(result.equilibria.probability) == ["2/5", "3/5", "9/11", "2/11"]
