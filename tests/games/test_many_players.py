"""Three players or more, against published games and a slow search of another kind."""

from fractions import Fraction
from itertools import permutations, product

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize

from decision_studies import games
from tests.pages import show

NOTHING = (0, 0, 0)
MCKELVEY = np.reshape(
    [(9, 8, 12), NOTHING, NOTHING, (3, 4, 6), NOTHING, (3, 4, 6), (9, 8, 2), NOTHING], (2, 2, 2, 3)
)
NAU = np.reshape(
    [(3, 0, 2), (1, 0, 0), (0, 2, 0), (0, 1, 0), (0, 1, 0), (0, 3, 0), (1, 0, 0), (2, 0, 3)], (2, 2, 2, 3)
)


def points(result):
    return result.equilibria.probability_number.to_numpy().reshape(result.census.equilibria.item(), -1)


def values(payoffs, strategies, player):
    table = payoffs[..., player]
    for other in reversed(range(len(strategies))):
        table = table if other == player else np.tensordot(table, strategies[other], (other, 0))
    return table


def split(point, payoffs):
    return np.split(point, np.cumsum(payoffs.shape[:-2]))


def regret(payoffs, point):
    strategies = split(point, payoffs)
    each = (values(payoffs, strategies, player) for player in range(len(strategies)))
    return max(own.max() - own @ strategy for own, strategy in zip(each, strategies, strict=True))


def test_mckelvey_and_mclennan():
    result = games.run({"payoffs": MCKELVEY})
    assert result.census[["equilibria", "pure"]].values.tolist() == [[9, 4]]
    firsts = result.equilibria.probability.to_numpy().reshape(9, 6)[-2:, ::2].tolist()
    assert firsts == [["1/2", "2/5", "1/4"], ["2/5", "1/2", "1/3"]]
    assert "may be incomplete" in result.finding


def test_nau_canovas_and_hansens_irrational_equilibrium():
    [point] = points(games.run({"payoffs": NAU}))
    assert_allclose(point[::2], [0.619233, 0.479804, 0.378825], atol=5e-7)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("shape", [(2, 2, 2), (3, 2, 3), (3, 3, 3), (2, 2, 2, 2)])
def test_random_games_have_an_odd_number_and_none_that_a_complementarity_solver_adds(shape, seed):
    rng = np.random.default_rng(seed)
    payoffs = rng.normal(size=(*shape, len(shape)))
    found = points(games.run({"payoffs": payoffs}))
    assert len(found) % 2 == 1 and max(regret(payoffs, point) for point in found) < 1e-9

    def fischer_burmeister(unknowns):
        point, paid = np.split(unknowns, [sum(shape)])
        strategies = split(point, payoffs)
        gaps = np.concatenate([paid[k] - values(payoffs, strategies, k) for k in range(len(shape))])
        return np.r_[np.hypot(point, gaps) - point - gaps, [own.sum() - 1 for own in strategies]]

    for _ in range(20):
        start = np.r_[*(rng.dirichlet(np.ones(size)) for size in shape), rng.normal(size=len(shape))]
        root = optimize.root(fischer_burmeister, start, tol=1e-12)
        assert abs(root.fun).max() > 1e-10 or abs(found - root.x[: sum(shape)]).max(axis=1).min() < 1e-6


def test_correlated_equilibria_and_maximin_against_scipy():
    payoffs = np.random.default_rng(5).integers(0, 9, (2, 3, 2, 3))
    result = games.run({"payoffs": payoffs})
    cells = list(product(*map(range, (2, 3, 2))))
    gains = [
        [
            (cell[k] == told) * (payoffs[(*cell[:k], other, *cell[k + 1 :], k)] - payoffs[(*cell, k)])
            for cell in cells
        ]
        for k in range(3)
        for told, other in permutations(range(payoffs.shape[k]), 2)
    ]
    flat = payoffs.reshape(12, 3)
    bounds = [*[(0, None)] * 12, (None, None)]
    limits = np.block([[np.array(gains), np.zeros((len(gains), 1))], [-flat.T, np.ones((3, 1))]])
    rows = result.summary.query("play == 'correlated'").set_index("goal")
    for goal, aim, ours in [
        ("welfare", [*-flat.sum(axis=1), 0], -rows.total["welfare"]),
        ("worst", [*flat.sum(axis=1), 0], rows.total["worst"]),
        ("fair", [0] * 12 + [-1], -rows.smaller["fair"]),
    ]:
        best = optimize.linprog(aim, limits, np.zeros(len(limits)), [[1] * 12 + [0]], [1], bounds)
        assert ours == pytest.approx(best.fun), goal
    own = np.moveaxis(payoffs[..., 1], 1, 0).reshape(3, 4)
    safest = optimize.linprog(
        [0, 0, 0, -1], np.c_[-own.T, np.ones(4)], np.zeros(4), [[1, 1, 1, 0]], [1], bounds[-4:]
    )
    assert result.maximin.query("player == 'B' and strategy == 'mixed'").value.iloc[0] == pytest.approx(
        -safest.fun
    )


def test_a_game_that_dominance_solves_is_said_to_have_only_one():
    giving = np.array([[2 * sum(cell) - 3 * own for own in cell] for cell in product(range(4), repeat=3)])
    result = games.run({"payoffs": giving.reshape(4, 4, 4, 3)})
    assert result.finding.startswith("The only Nash equilibrium is pure, and pays 0 each. All would get more")


def test_the_volunteers_dilemma_and_a_sweep():
    payoffs = [
        [
            [["1 - c" if own else int(any(cell)) for own in cell] for cell in [(a, b, 1), (a, b, 0)]]
            for b in (1, 0)
        ]
        for a in (1, 0)
    ]
    result = games.run({"payoffs": payoffs, "sweep": {"c": ["1/4", "1/9"]}})
    assert result.census[["equilibria", "pure"]].values.tolist() == [[7, 3]]
    all_mix = result.sweep.query("equilibrium == 7 and action == 'A2'")
    assert list(map(Fraction, all_mix.probability)) == [Fraction(1, 2), Fraction(1, 3)]  # √c


@pytest.mark.parametrize(
    ("payoffs", "said"),
    [
        (np.zeros((2, 2, 2, 3)), "seem to lie on a continuum"),
        (np.ones((1, 1, 1, 3)), "The only"),
        (NAU * 1e12, "One Nash"),
    ],
)
def test_awkward_games(payoffs, said):
    text, figures = show("games", {"payoffs": payoffs})
    assert said in text and figures == ["plays"]
