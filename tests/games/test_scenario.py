import numpy as np
import pytest

from decision_studies import games
from tests.games import plain

TWO_BY_TWO = plain.DINNER["payoffs"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"payoffs": [[[1, 1], [0, 0]], [[2, 2]]]}, r"payoffs\[1\]: should have 2 cells.*\[\[2, 2\]\]"),
        ({"payoffs": [[[1, 1]], [[2, 2], [0, 0]]]}, r"payoffs\[1\]: should have 1 cell"),
        ({"payoffs": [[[1, 1], [0, 0, 7]]]}, r"payoffs\[0\]\[1\]: should be a pair.*\[0, 0, 7\]"),
        ({"payoffs": [[[1, 2], 5]]}, r"payoffs\[0\]\[1\]: should be a pair.*got 5"),
        ({"payoffs": [[[1, "ten"]]]}, r"payoffs\[0\]\[0\]\[1\]: should be a number; got 'ten'"),
        ({"payoffs": [[[1, float("nan")]]]}, "should be a number; got nan"),
        ({"payoffs": [[[1, "1/0"]]]}, "but divides by zero; got '1/0'"),
        ({"payoffs": [[[1, "1e-200"]]]}, r"payoffs\[0\]\[0\]\[1\]: takes the payoffs past 100 digits"),
        ({"payoffs": np.full((13, 13, 2), 1e40)}, "past 30 digits"),
        ({"payoffs": []}, "payoffs: should be a list of rows"),
        ({"payoffs": [[]]}, "payoffs: should be a list of rows"),
        ({"payoffs": "pizza"}, "payoffs: should be a list of rows.*'pizza'"),
        ({"payoffs": np.dstack([np.eye(16)] * 2)}, "payoffs: a 16×16 game is too large.*limit is 15×15"),
        ({"payoffs": np.broadcast_to(0, (20_000, 20_000, 2))}, "400,000,000 cells; the limit"),
        ({"payoffs": np.dstack([np.eye(2, 63), np.zeros((2, 63))])}, "2×63 game is too large.*2×62"),
        ({"payoffs": TWO_BY_TWO, "players": {"a": ["x", "y"]}}, r"players: .* two players; got \['a'\]"),
        ({"payoffs": TWO_BY_TWO, "players": {}}, "players: .* two players"),
        ({"payoffs": TWO_BY_TWO, "players": {"a": ["x", "y"], "b": "z"}}, "one column for each.*'b'.*got 2"),
        ({"payoffs": TWO_BY_TWO, "players": {"a": ["x", "x"], "b": [1, 2]}}, "players.a: the action 'x' is"),
        ({"payofs": TWO_BY_TWO}, "did you mean 'payoffs'"),
    ],
)
def test_bad_games_are_refused_with_the_place_and_the_cause(settings, message):
    with pytest.raises(ValueError, match=message):
        games.run(settings)


def test_parameters_stand_for_payoffs():
    named = {**plain.DINNER, "parameters": {"w": 10}, "payoffs": [[["w", 8], [0, 0]], [[0, 0], [8, "w"]]]}
    assert games.run(named).equilibria.equals(games.run(plain.DINNER).equilibria)


def test_tables_start_with_the_documented_columns():
    result = games.run(games.Scenario(**plain.DINNER))
    assert list(result.equilibria)[:5] == ["equilibrium", "player", "action", "probability", "payoff"]
    assert list(result.maximin)[:5] == ["player", "strategy", "action", "probability", "value"]
    assert list(result.correlated) == ["goal", "row", "column", "probability"]
