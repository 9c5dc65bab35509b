from fractions import Fraction

import numpy as np
import pytest

from decision_studies import games
from decision_studies.games.model import nash, polytope
from tests.games import plain


def pairs(*texts):
    return [tuple(tuple(map(Fraction, side.split())) for side in text.split("|")) for text in texts]


def test_luke_and_tor_have_two_pure_equilibria_and_one_mixed():
    result = games.run(plain.DINNER)
    assert plain.listed(result) == pairs("1 0 | 1 0", "0 1 | 0 1", "5/9 4/9 | 4/9 5/9")
    assert result.equilibria.payoff[::2].tolist() == ["10", "8", "8", "10", "40/9", "40/9"]
    assert result.equilibria.component.nunique() == 3


@pytest.mark.parametrize(
    ("first", "second", "expected", "components"),
    [
        ([[-3, 3], [-3, 5]], [[2, 7], [4, 2]], ["0 1 | 1 0", "2/7 5/7 | 1 0"], 1),
        (
            [[0, 6], [2, 5], [3, 3]],
            [[3, 1], [2, 6], [3, 3]],
            ["0 0 1 | 1 0", "0 0 1 | 2/3 1/3", "2/3 1/3 0 | 1/3 2/3"],
            2,
        ),
        ([[0, 0], [0, 0]], [[0, 0], [0, 0]], ["1 0 | 1 0", "1 0 | 0 1", "0 1 | 1 0", "0 1 | 0 1"], 1),
        ([[3]], [[4]], ["1 | 1"], 1),
        ([[1, 2, 3]], [[5, 0, 5]], ["1 | 1 0 0", "1 | 0 0 1"], 1),
    ],
)
def test_degenerate_games_list_each_extreme_equilibrium_once(first, second, expected, components):
    result = plain.run(first, second)
    assert sorted(plain.listed(result)) == sorted(pairs(*expected))
    assert result.equilibria.component.nunique() == components


def test_decimals_and_fractions_are_exact():
    result = games.run({"payoffs": [[[0.1, "1/3"], [0, 0]], [[0, 0], ["0.2", "2/3"]]]})
    assert plain.listed(result)[2] == pairs("2/3 1/3 | 2/3 1/3")[0]
    assert result.equilibria.payoff.iloc[[-3, -1]].tolist() == ["1/15", "2/9"]


@pytest.mark.parametrize("seed", range(45))
def test_games_with_many_ties_match_brute_force(seed):
    rng = np.random.default_rng(seed)
    shape = (5, 5) if seed < 2 else (4, 4) if seed < 22 else rng.integers(1, 6, 2)
    first, second = rng.integers(0, rng.integers(2, 5), (2, *shape))
    assert sorted(plain.listed(plain.run(first, second))) == sorted(plain.extreme_equilibria(first, second))


@pytest.mark.parametrize("shape", [(2, 62), (3, 3), (6, 9), (20, 4), (10, 10), (11, 11)])
def test_a_generic_game_has_an_odd_number_which_verify_exactly(shape):
    first, second = np.random.default_rng(sum(shape)).normal(size=(2, *shape))
    result = plain.run(first, second)
    first, second, found = plain.exact(first), plain.exact(second), plain.listed(result)
    assert len(found) % 2 == 1 and len(set(found)) == len(found) == result.equilibria.component.max()
    assert all(plain.is_equilibrium(first, second, x, y) for x, y in found)
    paid = result.equilibria.drop_duplicates(["equilibrium", "player"]).payoff.map(Fraction).tolist()
    assert paid == [np.array(x) @ own @ np.array(y) for x, y in found for own in (first, second)]


@pytest.mark.parametrize("seed", range(4))
def test_relabelling_and_rescaling_change_no_equilibrium(seed):
    first, second = plain.exact(np.random.default_rng(seed).integers(0, 2 + seed % 2, (2, 9, 8)))
    found = {each.strategies for each in nash.extreme_equilibria(np.dstack([first, second]))}
    assert all(plain.is_equilibrium(first, second, x, y) for x, y in found)
    swapped = np.dstack([second.T * 10**20 - 3, first.T / 7 + 10**15])[::-1, ::-1]
    assert found == {(x[::-1], y[::-1]) for (y, x), *_ in nash.extreme_equilibria(swapped)}


def test_large_games_with_known_counts():
    assert len(plain.listed(plain.run(np.eye(9), np.eye(9)))) == 2**9 - 1
    assert len(plain.listed(plain.run(np.zeros((15, 15)), np.zeros((15, 15))))) == 225


def test_the_bound_on_vertices_is_that_of_the_cyclic_polytopes():
    assert [polytope.most_vertices(*size) for size in [(2, 5), (3, 3), (4, 4), (1, 9)]] == [7, 8, 20, 2]
