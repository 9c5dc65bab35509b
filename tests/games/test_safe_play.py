import numpy as np
import pytest

from decision_studies import games
from tests.games import plain


def test_luke_and_tor_each_guard_their_own_payoffs():
    table = games.run(plain.DINNER).maximin.set_index(["strategy", "player"]).sort_index(kind="stable")
    assert table.loc["pure"].value.tolist() == [0] * 4
    assert table.loc["mixed"].value.tolist() == [40 / 9] * 4
    assert table.loc["mixed"].exact_probability.tolist() == ["4/9", "5/9", "5/9", "4/9"]


@pytest.mark.parametrize("seed", range(20))
def test_maximin_matches_a_floating_point_programme(seed):
    rng = np.random.default_rng(seed)
    first, second = rng.integers(-2 - 9 * (seed % 2), 3, (2, *rng.integers(1, 6, 2)))
    table = plain.run(first, second).maximin
    for player, own in ("Row", first), ("Column", second.T):
        for kind, value in ("pure", own.min(axis=1).max()), ("mixed", plain.game_value(own)):
            rows = table[(table.player == player) & (table.strategy == kind)]
            strategy = plain.exact(rows.exact_probability.to_numpy())
            assert strategy.sum() == 1 and str((strategy @ own).min()) == rows.exact_value.iloc[0]
            assert rows.value.iloc[0] == pytest.approx(value, abs=1e-9)


def test_dominance_by_a_mixture_opens_later_rounds():
    table = plain.run([[3, 0], [0, 3], [1, 1]], [[1, 0], [1, 0], [0, 9]]).dominated
    assert table.to_numpy().tolist() == [
        ["Row", "R3", "strict", 1, "R1", "1/2"],
        ["Row", "R3", "strict", 1, "R2", "1/2"],
        ["Column", "C2", "strict", 2, "C1", "1"],
        ["Row", "R2", "strict", 3, "R1", "1"],
    ]


def test_weak_dominance_by_a_mixture_is_found_and_a_copy_is_not_dominated():
    table = plain.run([[2, 0, 1], [0, 2, 1], [1, 1, 0], [2, 0, 1]], np.zeros((4, 3))).dominated
    assert set(zip(table.action, table.dominance, strict=True)) == {("R3", "weak")}


@pytest.mark.parametrize("seed", range(20))
def test_strict_dominance_matches_a_floating_point_programme(seed):
    first = np.random.default_rng(seed).integers(0, 6, (6, 3))
    table = plain.run(first, np.zeros_like(first)).dominated
    strict = {f"R{i + 1}" for i in range(6) if plain.game_value(first - first[i]) > 1e-9}
    assert set(table.action[table.dominance == "strict"]) == strict
    for (action, kind), rows in table.groupby(["action", "dominance"]):
        mixture = plain.exact(rows.probability.to_numpy()) @ first[[int(by[1]) - 1 for by in rows.by]]
        gains = mixture - first[int(action[1]) - 1]
        assert gains.max() > 0 and (gains.min() > 0 if kind == "strict" else gains.min() == 0)
