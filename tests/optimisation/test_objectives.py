"""The test functions against their published minima, and their shifted and random forms."""

import numpy as np
import pytest
from scipy import optimize

from decision_studies.optimisation import Scenario
from decision_studies.optimisation.objectives.base import Formula
from decision_studies.settings.kinds import kinds_of

# The minimum, the domain's lower corner, and the value there from the textbook form of each function.
KNOWN = {
    "forrester": (-6.020740055767, [0], 4 * np.sin(-4)),
    "branin": (5 / (4 * np.pi), [-5, 0], 308.129096),
    "six_hump_camel": (-1.031628453490, [-3, -2], (4 - 18.9 + 27) * 9 + 6 + 48),
    "goldstein_price": (
        3,
        [-2, -2],
        (1 + 9 * (19 + 28 + 12 + 28 + 24 + 12)) * (30 + 4 * (18 + 64 + 48 - 96 - 144 + 108)),
    ),
    "hartmann3": (-3.862779787333, [0] * 3, -0.06797412),
    "hartmann6": (-3.322368011416, [0] * 6, -0.00508911),
    "ackley": (0, [-32.768] * 2, 20 + np.e - 20 * np.exp(-6.5536) - np.exp(np.cos(65.536 * np.pi))),
    "levy": (0, [-10] * 2, 0.5 + 2.75**2 * (3 + 10 * np.sin(1 - 1.75 * np.pi) ** 2)),
    "rosenbrock": (0, [-5] * 2, 90036),
}


def problem(settings, repeat=1):
    return Scenario.parse({"objectives": settings}).objectives[0].problem(1, repeat)


def test_every_formula_is_checked_here():
    assert set(kinds_of(Formula)) == set(KNOWN)


@pytest.mark.parametrize("kind", KNOWN)
def test_formulas_have_their_published_values(kind):
    (minimum, corner, value), ours = KNOWN[kind], problem(kind)
    assert ours.minimum == pytest.approx(minimum, abs=1e-11)
    assert [ours.function(point) for point in ours.minimisers] == pytest.approx(
        [minimum] * len(ours.minimisers), abs=1e-11
    )
    assert np.ravel(list(ours.inputs(np.zeros((1, len(corner)))).values())).tolist() == corner
    assert ours.function(np.zeros(len(corner))) == pytest.approx(value, rel=1e-6)


@pytest.mark.parametrize("kind", [*KNOWN, "ackley 5", "levy 1", "rosenbrock 4"])
def test_a_shift_moves_the_optimum_and_uncovers_nothing_lower(kind):
    name, _, dimension = kind.partition(" ")
    settings = {"kind": name, "shift": True} | ({"dimension": dimension} if dimension else {})
    problems, rng = [problem(settings, repeat) for repeat in range(1, 13)], np.random.default_rng(0)
    assert len({ours.minimisers[0].tobytes() for ours in problems}) == 12
    for ours in problems:
        assert ours.function(ours.minimisers[0]) == pytest.approx(ours.minimum, abs=1e-10)
        assert min(map(ours.function, ours.space.sample(150, rng))) >= ours.minimum


@pytest.mark.parametrize("kernel", ["matern", "squared_exponential"])
def test_a_drawn_function_has_the_minimum_that_scipy_finds(kernel):
    minima = []
    for repeat in (1, 2, 3):
        ours = problem({"kind": "gp_sample", "kernel": kernel}, repeat)
        starts = sorted(ours.space.sample(500, np.random.default_rng(0)), key=ours.function)[:6]
        found = min(optimize.minimize(ours.function, start, bounds=[(0, 1)] * 2).fun for start in starts)
        assert ours.minimum == pytest.approx(found, abs=1e-7)
        minima.append(ours.minimum)
    assert len(set(minima)) == 3
