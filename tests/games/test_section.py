import numpy as np
import pytest

from decision_studies import games
from decision_studies.games.show import displays, findings
from decision_studies.show.export import figure_bytes
from tests.games import plain
from tests.pages import show

PRISONERS = {"payoffs": [[[3, 3], [0, 5]], [[5, 0], [1, 1]]]}
PENNIES = {"payoffs": [[[1, -1], [-1, 1]], [[-1, 1], [1, -1]]]}
ZEROS = {"payoffs": np.zeros((2, 2, 2))}
ODD_NAMES = {**plain.CHICKEN, "players": {"_x": ["NA", "007"], "$5 and $10": ["<b>x</b>", "No."]}}


@pytest.mark.parametrize(
    ("settings", "phrases"),
    [
        (plain.DINNER, ["3 Nash equilibria, 2 of them pure", "more than 8, but a public coin reaches 9."]),
        (plain.CHICKEN, ["a total above 9.333, but private advice reaches 10.5."]),
        (PRISONERS, ["only Nash equilibrium is pure, and pays 1 each", "Both would get more from R1–C1"]),
        ({"payoffs": [[[2, 2], [0, 0]], [[0, 0], [1, 1]]]}, ["raises the total, or the lowest"]),
        ({"payoffs": [[[-1, -1], [1, 1]], [[0, 2], [0, 2]]]}, ["They pay Row 0 to 1 and Column 1 to 2."]),
        (PENNIES, ["only Nash equilibrium is mixed, and pays 0 each"]),
        (ZEROS, ["infinitely many Nash equilibria: 4 are extreme"]),
    ],
)
def test_the_finding_follows_the_game(settings, phrases):
    finding = games.run(settings).finding
    assert all(phrase in finding for phrase in phrases)


def test_commentary_follows_the_game():
    prisoners, pennies = games.Scenario.parse(PRISONERS), games.Scenario.parse(PENNIES)
    assert "1 round, and leaves one outcome" in findings.dominance(prisoners, games.run(prisoners))
    assert "always sum to 0" in findings.dominance(pennies, games.run(pennies))
    assert "joins numbers 1, 2, 3 and 4" in findings.continuum(games.run(ZEROS))
    assert "more from R1–C1 than" in findings.dilemma(prisoners, games.run(prisoners))
    assert findings.continuum(games.run(plain.DINNER)) == ""
    assert findings.dilemma(pennies, games.run(pennies)) == ""
    assert "worst total is 7.2, against 9 " in findings.coordination(games.run(plain.CHICKEN))
    assert displays.maximin(games.run(plain.DINNER)).Plays[0] == "pizza or kfc"


@pytest.mark.parametrize(
    "settings",
    [
        {**ODD_NAMES, "players": {"_x": ["go", "007"], "$5 and $10": ["<b>x</b>", "No."]}},
        ZEROS,
        {"payoffs": [[[1, 2]]]},
        {"payoffs": [[[6, 6], [2, 7]], [[7, 2], [-1e9, -1e9]]]},
        {"payoffs": np.random.default_rng(1).integers(0, 3, (6, 7, 2))},
        {"payoffs": np.random.default_rng(1).random((2, 40, 2))},
    ],
)
def test_awkward_games_can_be_shown(settings):
    text, figures = show("games", {**settings, "payoffs": np.array(settings["payoffs"]).tolist()})
    assert figures == ["payoffs", "reach"]
    assert "can be sure of" in text and "nan" not in text.split()


def test_names_stay_as_they_are_in_the_payoff_table():
    svg = figure_bytes(games.run(ODD_NAMES).plot(), ["svg"])["svg"].decode()
    assert all(f">{name}<" in svg for name in ["_x", "$5 and $10", "NA", "007", "&lt;b&gt;x&lt;/b&gt;"])
