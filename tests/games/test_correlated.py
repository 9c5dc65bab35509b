import numpy as np
import pytest

from decision_studies import games
from decision_studies.games.model import geometry
from decision_studies.games.model.floating import FloatProgramme
from decision_studies.games.model.simplex import Programme
from decision_studies.games.model.solution import Solution
from tests.games import plain


def paid(result, goal, play):
    return result.summary.set_index(["goal", "play"]).loc[(goal, play)]


def law(result, goal):
    return result.correlated.probability[result.correlated.goal == goal].to_numpy()


def test_a_public_coin_pays_luke_and_tor_nine_each():
    result = games.run(plain.DINNER)
    assert law(result, "fair").tolist() == [0.5, 0, 0, 0.5]
    assert [paid(result, "fair", play).smaller for play in ("nash", "coin", "correlated")] == [8, 9, 9]


def test_private_advice_beats_a_coin_in_chicken():
    result = games.run(plain.CHICKEN)
    assert law(result, "fair").tolist() == law(result, "welfare").tolist() == [0.5, 0.25, 0.25, 0]
    assert law(result, "worst").tolist() == [0, 0.4, 0.4, 0.2]
    assert paid(result, "fair", "correlated").smaller == 5.25
    assert paid(result, "fair", "coin").smaller == 14 / 3


def test_rock_paper_scissors_pays_exactly_nothing():
    wins = np.array([[0, -1, 1], [1, 0, -1], [-1, 1, 0]])
    result = plain.run(wins, -wins)
    assert (result.correlated.probability == 1 / 9).all()
    assert not result.summary.select_dtypes("number").to_numpy().any()


def test_a_tie_in_fairness_goes_to_the_higher_total():
    assert law(plain.run([[1, 0], [0, 1]], [[2, 0], [0, 5]]), "fair").tolist() == [0, 0, 0, 1]


@pytest.mark.parametrize("seed", range(24))
def test_goals_match_a_plain_programme(seed):
    rng = np.random.default_rng(seed)
    first, second = rng.integers(0, [2, 4, 1000][seed % 3], (2, *rng.integers(2, 9, 2)))
    result = plain.run(first, second)
    for goal, weights in ("welfare", [1, 1, 0]), ("fair", [0, 0, 1]), ("worst", [-1, -1, 0]):
        chances = law(result, goal)
        assert chances.min() >= 0 and chances.sum() == pytest.approx(1, abs=1e-12)
        assert (plain.deviations(first, second) @ chances).max() < 1e-9
        payoffs = [chances @ first.ravel(), chances @ second.ravel()]
        scores = result.summary.query("goal == @goal")[["row_payoff", "column_payoff", "smaller"]] @ weights
        expected = plain.best_correlated(first, second, weights)
        assert np.dot(weights, [*payoffs, min(payoffs)]) == pytest.approx(expected, abs=1e-6)
        assert scores.iloc[2] == pytest.approx(expected, abs=1e-6)
        assert scores.diff().min() > -1e-9  # a coin can copy Nash play, and advice can copy a coin


@pytest.mark.parametrize("copies", [1, 3])
@pytest.mark.parametrize("crash", [-10, -(10**9), -(10**20)])
def test_a_huge_payoff_does_not_hide_the_small_ones(crash, copies):
    first = np.kron(np.array([[6, 2], [7, crash]], object), np.ones((copies, copies), int))
    result = plain.run(first, first.T)
    # The worst advice has a crash just often enough to keep swerving worthwhile.
    assert paid(result, "worst", "correlated").total == pytest.approx(
        (18 + 2 * crash / (2 - crash)) / (2 + 1 / (2 - crash))
    )
    assert paid(result, "welfare", "correlated").total == pytest.approx(
        (12 * (2 - crash) + 18) / (4 - crash), rel=1e-9
    )


@pytest.mark.parametrize("size", [3, 8])
@pytest.mark.parametrize(("scale", "shift"), [(10**12, 0), (plain.exact("1e-12"), 0), (1, 10**12)])
def test_units_do_not_matter(size, scale, shift):
    first, second = plain.exact(np.random.default_rng(5).integers(0, 1000, (2, size, size)))
    usual, changed = plain.run(first, second), plain.run(first * scale + shift, second * scale + shift)
    assert changed.correlated.probability.to_numpy() == pytest.approx(usual.correlated.probability, abs=1e-9)


def test_the_outline_reaches_as_far_as_any_correlated_equilibrium():
    first, second = np.random.default_rng(3).integers(0, 100, (2, 7, 7))
    outline = Solution(plain.exact(np.dstack([first, second]))).correlated_outline()
    for angle in np.linspace(0, 2 * np.pi, 17):
        way = np.array([np.cos(angle), np.sin(angle)])
        gap = plain.best_correlated(first, second, [*way, 0]) - (outline @ way).max()
        assert -1e-7 < gap < 0.003 * np.ptp(outline, axis=0).max()


def test_long_decimals_agree_with_floating_point():
    payoffs = plain.exact(np.random.default_rng(2).integers(0, 5, (6, 6, 2)))
    constraints = plain.deviations(payoffs[..., 0], payoffs[..., 1]).astype(int).astype(object)
    objectives = [payoffs[..., player].ravel().astype(int).astype(object) for player in (0, 1)]
    solvers = Programme(constraints, 36), Programme(constraints, 36, 96), FloatProgramme(constraints, 36)
    exact, *others = (
        (solver.maximise(*objectives) @ np.transpose(objectives)).astype(float) for solver in solvers
    )
    assert np.array(others) == pytest.approx(np.array([exact, exact]), abs=1e-10)


def test_a_continuum_pays_boxes_and_not_their_hull():
    strategies = np.array([[0, 0], [0, 1], [1, 1], [2, 2]])
    boxes = geometry.continuum_boxes(strategies, np.array([[0.0, 0], [4, 0], [4, 3], [9, 9]]))
    assert sorted(boxes.tolist()) == [[0, 4, 0, 0], [4, 4, 0, 3]]
