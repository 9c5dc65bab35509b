"""Stochastic dominance against exact arithmetic, and against the agents that it speaks for."""

from fractions import Fraction

import numpy as np
import pytest

from decision_studies import risk


def verdicts(lotteries):
    table = risk.run({"lotteries": lotteries, "agents": "linear"}).dominance
    return {(row.lottery, row.versus): (row.first_order, row.second_order) for row in table.itertuples()}


def exactly_dominates(a, b, measure):
    gaps = [sum(p * measure(x, t) for x, p in b) - sum(p * measure(x, t) for x, p in a) for t in range(-4, 5)]
    return min(gaps) >= 0 and max(gaps) > 0


@pytest.mark.parametrize("seed", range(5))
def test_dominance_matches_exact_arithmetic_and_the_agents(seed):
    rng = np.random.default_rng(seed)
    exact = {str(i): [(int(x), Fraction(1, 3)) for x in rng.integers(-3, 4, 3)] for i in range(20)}
    lotteries = {name: [[x / 10, p] for x, p in pairs] for name, pairs in exact.items()}
    agents = ["prospect", {"kind": "cara", "a": 2}]
    worth = risk.run({"lotteries": lotteries, "agents": agents}).summary.set_index(["agent", "lottery"])
    worth = worth.certainty_equivalent.to_dict()
    for (a, b), (first, second) in verdicts(lotteries).items():
        assert first == exactly_dominates(exact[a], exact[b], lambda x, t: x <= t)
        assert second == exactly_dominates(exact[a], exact[b], lambda x, t: max(t - x, 0))
        assert not first or worth["prospect", a] > worth["prospect", b]
        assert not second or worth["cara", a] > worth["cara", b]


def test_a_remote_prize_is_not_rounded_away():
    found = verdicts({"a": {1e6: 2e-18, 0: "rest"}, "b": {1e6: 1e-18, 0: "rest"}})
    assert found == {("a", "b"): (True, True), ("b", "a"): (False, False)}


def test_the_small_prize_dominates_the_long_shot_to_second_order():
    found = verdicts({"small": {10: 0.1, 0: "rest"}, "long": {1e6: 1e-6, 0: "rest"}})
    assert found == {("small", "long"): (False, True), ("long", "small"): (False, False)}
