"""Stated preferences: a utility that explains them all, or a minimal conflict."""

from itertools import pairwise

import numpy as np
import pytest

from decision_studies import risk
from decision_studies.risk.model.axioms import Conflict, examine

ALLAIS = {"A": 3000, "B": {4000: 0.8, 0: 0.2}, "C": {4000: 0.2, 0: 0.8}, "D": {3000: 0.25, 0: 0.75}}


def stated(text):
    """`A>B C~D E≥F`, as settings."""
    return [
        {"indifferent": [a, b]} if sign == "~" else {"prefer": a, "over": b, "strictly": sign == ">"}
        for a, sign, b in text.split()
    ]


def run(text, lotteries=ALLAIS):
    return risk.run({"lotteries": lotteries, "preferences": stated(text)})


@pytest.mark.parametrize(
    ("text", "violates", "members"),
    [
        ("A>B C>D", "independence", [0, 1]),
        ("A>D A>B B>C C>D", "independence", [1, 3]),
        ("A~B C>D", "independence", [0, 1]),
        ("A>B B>C A>D C>A", "transitivity", [0, 1, 3]),
        ("A~B B≥C C>A", "transitivity", [0, 1, 2]),
        ("A>B A>A", "transitivity", [1]),
        ("A>B D>C", "nothing", []),
        ("A≥B C≥D", "nothing", []),
        ("A~B B~C C~A", "nothing", []),
    ],
)
def test_conflicts_are_found_and_named(text, violates, members):
    result = run(text)
    assert result.axioms.violates[0] == violates
    assert list(np.flatnonzero(result.preferences.in_conflict)) == members


def test_allais_choices_fit_prospect_theory_but_not_a_linear_agent():
    assert list(run("A>B C>D").agreement.agrees) == [False, True, True, True]


def test_indifference_is_a_standard_gamble():
    result = run("A~B")
    assert list(result.utility.utility) == pytest.approx([0, 0.8, 1])
    assert result.axioms.increasing[0]


def test_preferring_less_breaks_no_axiom():
    assert run("D>A").axioms.to_numpy().tolist() == [[True, False, "nothing"]]


def test_two_names_for_one_lottery_are_one_lottery():
    assert not run("A>B", {"A": [[1, 0.1], [1, 0.2], [0, 0.7]], "B": {1: 0.3, 0: 0.7}}).axioms.consistent[0]
    assert run("A~B", {"A": 5, "B": 5}).axioms.consistent[0]


@pytest.mark.parametrize("common", [0, 5000])
def test_a_conflict_among_remote_chances(common):
    remote = {"C": {4000: 0.8e-12, 0.5: 0.2e-12, common: "rest"}, "D": {3000: 1e-12, common: "rest"}}
    lotteries = {"A": 3000, "B": {4000: 0.8, 0.5: 0.2}, **remote}
    assert not run("A>B C>D", lotteries).axioms.consistent[0]
    assert run("A>B D>C", lotteries).axioms.increasing[0]


@pytest.mark.parametrize("seed", range(10))
def test_an_explanation_explains_and_a_conflict_is_minimal(seed):
    rng = np.random.default_rng(seed)
    outcomes, chances = np.sort(rng.uniform(0, 100, 4)), rng.dirichlet(np.ones(4), 10)
    lotteries = {str(i): np.column_stack([outcomes, row]) for i, row in enumerate(chances)}
    order = np.argsort(chances @ np.sort(rng.random(4)))[::-1]
    truthful = " ".join(f"{a}>{b}" for a, b in pairwise(order))
    result = run(truthful, lotteries)
    assert (np.diff(result.utility.utility) > 0).all()
    assert (np.diff(chances[order] @ result.utility.utility.to_numpy()) < 0).all()

    arbitrary = " ".join(f"{a}>{a + 1}" for a in range(9))
    scenario = risk.Scenario.parse({"lotteries": lotteries, "preferences": stated(arbitrary)})
    conflict = examine(scenario.laws, scenario.preferences)
    assert isinstance(conflict, Conflict)
    # Minimal and conflicting: the differences have one linear relation, and its weights share a sign.
    gaps = np.array([chances[member] - chances[member + 1] for member in conflict.members])
    assert np.linalg.matrix_rank(gaps, 1e-12) == len(gaps) - 1
    weights = np.linalg.svd(gaps.T)[2][-1]
    assert (weights * weights[0] > 0).all()
