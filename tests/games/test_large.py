"""Games past 15×15, harsh payoffs, and games from files."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from decision_studies import games
from decision_studies.games.model.correlated import GOALS, CorrelatedEquilibria
from tests.games import plain
from tests.games.test_many_players import NAU
from tests.pages import show

PAYOFF_FORM = 'NFG 1 R "A \\"title\\" {" { "Luke" "Tor" } { 3 2 } "comment"\n\n1 1 0 2 0 2 1/3 1 0 3 2.5 0'
OUTCOME_FORM = """NFG 1 R "t" { "Luke" "Tor" }
{ { "1" "2" "3" } { "" "" } } ""
{ { "" 1, 1 } { "a" 0, 2 } { "" 1/3, 1 } { "" 0 3 } { "" 2.5, 0 } }
1 2 2 3 4 5"""
SAME = [[[1, 1], ["1/3", 1]], [[0, 2], [0, 3]], [[0, 2], [2.5, 0]]]


@pytest.fixture
def run(tmp_path):
    def run(name, text, **settings):
        (tmp_path / name).write_text(text)
        return games.run({"data": tmp_path / name} | settings)

    return run


@pytest.mark.parametrize("text", [PAYOFF_FORM, OUTCOME_FORM])
def test_both_forms_of_gambits_files(run, text):
    typed = games.run({"payoffs": SAME, "players": {"Luke": [1, 2, 3], "Tor": [1, 2]}})
    for name, table in run("g.nfg", text).tables.items():
        assert table.equals(typed.tables[name]), name


def test_a_file_of_three_players_with_a_null_outcome(run):
    outcomes = " ".join(
        '{{ "" {}, {}, {} }}'.format(*cell) for cell in NAU.transpose(2, 1, 0, 3).reshape(8, 3)
    )
    text = 'NFG 1 R "" { "" "" "" } {' + ' { "a" "b" }' * 3 + f" }} {{ {outcomes} }} 1 2 3 4 5 6 7 0"
    expected = NAU.copy()
    expected[1, 1, 1] = 0
    assert (run("g.nfg", text).scenario.matrix == expected).all()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("EFG 2 R", "g.nfg: should start as NFG 1 R"),
        (PAYOFF_FORM + " 7", "should have 12 payoffs, for 3×2 strategies; got 13"),
        (PAYOFF_FORM.replace("2.5", "x"), "should be a number; got 'x'"),
        (OUTCOME_FORM[:-1] + "9", "names outcome 9, but lists only 5"),
        (OUTCOME_FORM + "}", "the } on line 4 has no partner"),
        ('NFG 1 R "" { "a" "b" } { 99999999 99999999 } 1', "should have 19,999,999,600,000,002 payoffs"),
    ],
)
def test_a_bad_file_is_refused(run, text, message):
    with pytest.raises(ValueError, match=message):
        run("g.nfg", text)


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        (",heads,tails\nheads,2,-1\ntails,-1/3,1\n", {}),
        ("2,-1\n-1/3,1\n", {"header": False}),
        ("me;a;b\nx;2,0;-1\ny;-1/3;1\n", {}),
    ],
)
def test_a_table_or_single_numbers_make_a_zero_sum_game(run, text, settings):
    typed = games.run({"payoffs": [[2, -1], ["-1/3", 1]]}).equilibria
    assert (
        list(run("g.csv", text, **settings).equilibria.probability)
        == list(typed.probability)
        == ["4/13", "9/13", "6/13", "7/13"]
    )


@pytest.mark.parametrize("form", [lambda own: own, lambda own: np.dstack([own, 10 - own])])
def test_a_large_zero_sum_game_gets_strategies_that_prove_its_value(form):
    own = np.random.default_rng(0).integers(-9, 10, (210, 200))
    result = games.run({"payoffs": form(own)})
    rows, columns = np.split(result.equilibria.probability_number.to_numpy(), [210])
    value = result.equilibria.payoff_number[0]
    assert_allclose(
        [(rows @ own).min(), (own @ columns).max(), rows.sum(), columns.sum()],
        [value, value, 1, 1],
        atol=1e-9,
    )
    assert result.equilibria.payoff_number.iloc[-1] == pytest.approx(
        form(own)[0, 0].sum() * (form(own).ndim - 2) - value
    )


def test_it_is_exact_where_few_actions_are_used():
    own = np.pad([[0, -1, 2], [1, 0, -1], [-2, 1, 0]], (0, 40), constant_values=0)
    own[3:], own[:3, 3:] = -5, 5
    text, figures = show("games", {"payoffs": own})
    assert list(games.run({"payoffs": own}).equilibria.probability[:4]) == ["1/4", "1/2", "1/4", "0"]
    assert "using 3 of 43 actions" in text and figures == ["strategies"]


@pytest.mark.parametrize("claims", [20, 40])
def test_the_travellers_dilemma_is_solved_by_dominance(claims):
    ours, theirs = np.indices((claims, claims)) + 2
    paid = np.minimum(ours, theirs) + 2 * np.sign(theirs - ours)
    text, _ = show("games", {"payoffs": np.dstack([paid, paid.T])})
    assert "The only Nash equilibrium is pure, and pays 2 each" in text and "leaves one outcome" in text


@pytest.mark.parametrize("seed", range(3))
def test_pairs_of_floats_agree_with_long_decimals_on_harsh_payoffs(seed):
    rng = np.random.default_rng(seed)
    payoffs = np.where(rng.random((7, 7, 2)) < 0.1, -(10**6), rng.integers(0, 20, (7, 7, 2)))
    game = CorrelatedEquilibria(plain.exact(payoffs))
    for goal in GOALS.values():
        laws = (
            each.maximise(*goal(game._total, game._smaller))[:-1] for each in (game._doubled, game._precise)
        )
        assert_allclose(*(law.astype(float) @ payoffs.reshape(-1, 2) for law in laws), rtol=1e-6)
