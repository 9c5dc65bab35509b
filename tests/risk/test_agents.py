"""Certainty equivalents against published values, closed forms and a plain version of each definition."""

import math
from decimal import Decimal, localcontext

import numpy as np
import pytest

from decision_studies import risk

FLIP = [[75, 0.5], [25, 0.5]]
ELICITED = {"kind": "elicited", "worst": -100, "best": 100, "answers": [[-50, 0.4], [0, 0.7], [50, 0.9]]}


def summary(lotteries, agents):
    return risk.run({"lotteries": lotteries, "agents": agents}).summary


def equivalent(lottery, agent):
    return summary({"only": lottery}, agent).certainty_equivalent[0]


def random_lottery(rng, size=5):
    return np.column_stack([rng.uniform(-100, 100, size), rng.dirichlet(np.ones(size))]).tolist()


@pytest.mark.parametrize(
    ("lottery", "agent", "expected"),
    [
        (FLIP, "prospect", 45.244057),
        (FLIP, {"kind": "prospect", "reference": 50}, 44.424085),
        ([[-25, 0.5], [-75, 0.5]], "prospect", -46.905299),
        (FLIP, "linear", 50),
        (FLIP, "log", math.sqrt(75 * 25)),
        (FLIP, {"kind": "crra", "r": 1, "wealth": 10}, math.sqrt(85 * 35) - 10),
        (FLIP, {"kind": "crra", "r": 2}, 37.5),
        (FLIP, {"kind": "crra", "r": -1}, math.sqrt((75**2 + 25**2) / 2)),
        ([[0, 0.5], [100, 0.5]], {"kind": "crra", "r": 0.5}, 25),
        (FLIP, {"kind": "cara", "a": 0.02}, 50 - math.log(math.cosh(0.5)) / 0.02),
        (FLIP, {"kind": "cara", "a": -0.02}, 50 + math.log(math.cosh(0.5)) / 0.02),
        (FLIP, {"kind": "cara", "a": 0}, 50),
        ([[100, 0.7], [-100, 0.3]], ELICITED, 0),
        ([[50, 0.5], [-50, 0.5]], ELICITED, -50 / 6),
    ],
)
def test_known_certainty_equivalents(lottery, agent, expected):
    assert equivalent(lottery, agent) == pytest.approx(expected, abs=5e-7)


def test_the_summary_gives_premiums_and_every_tied_choice():
    table = summary({"keep": 50, "flip": FLIP}, ["linear", {"kind": "crra", "r": 2}])
    assert " ".join(table) == "agent lottery expected_value certainty_equivalent risk_premium chosen"
    assert list(table.chosen) == [True, True, True, False]
    assert list(table.risk_premium) == pytest.approx([0, 0, 0, 12.5])


@pytest.mark.parametrize("r", [-300, -1e-9, 0.9, 1 - 1e-12, 1 + 1e-12, 3, 300])
@pytest.mark.parametrize("wealth", [0, 1e12])
def test_crra_keeps_its_digits_at_extremes(r, wealth):
    with localcontext(prec=80):
        power = 1 - Decimal(r)
        mean = sum((Decimal(wealth) + x) ** power for x in (25, 75)) / 2
        expected = float(mean ** (1 / power) - Decimal(wealth))
    assert equivalent(FLIP, {"kind": "crra", "r": r, "wealth": wealth}) == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize(("a", "expected"), [(1e-18, 50), (1e6, 25 + math.log(2) / 1e6), (-1e9, 75)])
def test_cara_neither_overflows_nor_cancels(a, expected):
    assert equivalent(FLIP, {"kind": "cara", "a": a}) == pytest.approx(expected, rel=1e-10)


def test_remote_chances_are_told_apart():
    table = summary({"a": {1e6: 1e-6, 0: "rest"}, "b": {1e6: 2e-6, 0: "rest"}}, {"kind": "crra", "r": 0.9})
    assert list(table.certainty_equivalent) == pytest.approx([1e-54, 1024e-54], rel=1e-9, abs=0)
    assert list(table.chosen) == [False, True]


def test_a_tie_survives_rounding():
    assert summary({"nothing": 0, "fair": [[70, 0.1], [-10, 0.7], [0, 0.2]]}, "linear").chosen.all()


def plain_prospect(lottery, reference, alpha, beta, loss_aversion, gamma, delta):
    def w(p, c):
        p = min(p, 1)
        return p**c / (p**c + (1 - p) ** c) ** (1 / c)

    value = 0
    for x, p in lottery:
        beyond = sum(q for y, q in lottery if (y > x if x > reference else y < x))
        if x > reference:
            value += (w(beyond + p, gamma) - w(beyond, gamma)) * (x - reference) ** alpha
        else:
            value -= (w(beyond + p, delta) - w(beyond, delta)) * loss_aversion * (reference - x) ** beta
    return reference + (value ** (1 / alpha) if value > 0 else -((-value / loss_aversion) ** (1 / beta)))


@pytest.mark.parametrize("seed", range(12))
def test_prospect_theory_matches_its_definition(seed):
    rng = np.random.default_rng(seed)
    lottery = random_lottery(rng, 7)
    options = dict(zip(["alpha", "beta", "gamma", "delta"], rng.uniform(0.5, 1.3, 4), strict=True))
    options |= {"reference": rng.uniform(-40, 40), "loss_aversion": rng.uniform(1, 3)}
    expected = plain_prospect(lottery, **options)
    assert equivalent(lottery, {"kind": "prospect", **options}) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("seed", range(8))
def test_choices_survive_a_positive_affine_change_of_utility(seed):
    rng = np.random.default_rng(seed)
    lotteries = {name: random_lottery(rng) for name in "abcd"}
    slope, shift = rng.uniform(0.01, 100), rng.uniform(-1000, 1000)
    utilities = [
        ({"kind": "log", "wealth": 150}, lambda x: math.log(150 + x)),
        ({"kind": "crra", "r": 3, "wealth": 150}, lambda x: (150 + x) ** -2 / -2),
        ({"kind": "cara", "a": 0.03}, lambda x: -math.exp(-0.03 * x)),
        (ELICITED, lambda x: np.interp(x, [-100, -50, 0, 50, 100], [0, 0.4, 0.7, 0.9, 1])),
    ]
    for agent, utility in utilities:
        changed = {
            name: [[slope * utility(x) + shift, p] for x, p in each] for name, each in lotteries.items()
        }
        table = summary(lotteries, agent)
        assert list(table.chosen) == list(summary(changed, "linear").chosen)
        assert (table.risk_premium > 0).all()  # all four are concave


def test_order_repeats_and_impossible_outcomes_do_not_matter():
    untidy = [[25, 0.2], [75, 0.5], [-1000, 0], [25, 0.3]]
    assert summary({"tidy": FLIP, "untidy": untidy}, ["log", "prospect", "cara"]).chosen.all()
