"""Each study's findings in full, and every number in them found in a table."""

import re

import numpy as np
import pytest

from tests.library.scenarios import SCENARIOS, computed

FINDINGS = {
    "ratings/lancaster": (
        "Blue Moon has the highest expected rating, 5, ahead of QSF with 4.75. The probability that "
        "it is truly the best is only 39%."
    ),
    "ratings/categorical": (
        "Blue Moon has the highest expected rating, 5, ahead of QSF with 4.93. The probability that "
        "it is truly the best is only 29%."
    ),
    "ratings/tie": "a and b tie for the highest expected rating, 3.67.",
    "ratings/one option": "The only option, solo, has an expected rating of 3.5.",
    "ratings/clear": (
        "a has the highest expected rating, 4.8, ahead of b with 1.2. The probability that it is "
        "truly the best is over 99%."
    ),
    "risk/flip": "The log and prospect agents choose “keep”; the linear agent is indifferent.",
    "risk/swept": "With p = 0.2 and c = 50: the linear agent chooses “sure”.",
    "risk/allais": (
        "No utility function explains both stated preferences: they violate independence. The "
        "prospect agent holds them even so."
    ),
    "risk/consistent": "An increasing utility function explains the stated preference.",
    "risk/tie": "Every agent is indifferent.",
    "risk/one option": "The lottery pays 50 on average, and is as good as a sure 25 to 50.",
    "one_shot/oil": (
        "After “open” or “closed”, choose “drill”; after “none”, choose “leave”. The observation is "
        "worth 12.5, and perfect information 35."
    ),
    "one_shot/roof": (
        "With p = 0.8: after “roof”, choose “pizza”. As p rises from 0 to 1, “pizza” overtakes "
        "“chicken” at 3/13 ≈ 0.2308."
    ),
    "one_shot/prior": (
        "With p = 0.5: on the prior alone, “leave” is best, with an expected reward of 0. Knowing the"
        " state is worth 25 more."
    ),
    "one_shot/strict": (
        "Given “wet” or “soaking”, choose “drill”; given “dry”, choose “leave”. If the state is "
        "hidden, maximin picks “leave”, and minimax regret picks “drill”."
    ),
    "one_shot/many": (
        "In 49 states, choose “b”; given “7”, choose “a”. If the state is hidden, maximin picks “b”, "
        "and minimax regret picks “a” or “b”."
    ),
    "one_shot/tie": (
        "The best actions are tied throughout. If the state is hidden, maximin and minimax regret "
        "both pick “a” or “b”."
    ),
    "one_shot/one option": (
        "On the prior alone, “a” is best, with an expected reward of 1. No information about the "
        "state could improve on the prior."
    ),
    "games/dinner": (
        "There are 3 Nash equilibria, 2 of them pure. No Nash equilibrium pays both players more than"
        " 8, but a public coin reaches 9."
    ),
    "games/chicken": (
        "There are 3 Nash equilibria, 2 of them pure. No Nash equilibrium pays more than 9.333 in "
        "total, but private advice reaches 10.5."
    ),
    "games/swept": (
        "With c = 0 and d = 7: there are 3 Nash equilibria, 2 of them pure. No Nash equilibrium pays "
        "more than 9.333 in total, but private advice reaches 10.5."
    ),
    "games/pennies": (
        "The only Nash equilibrium is mixed, and pays 0.2 to Row and 1/3 to Column. Coordination "
        "would change neither player's payoff."
    ),
    "games/tie": (
        "There are infinitely many Nash equilibria: 4 are extreme, all pure. Coordination would "
        "change neither player's payoff."
    ),
    "games/one option": (
        "The only Nash equilibrium is pure, and pays 1 to Row and 2 to Column. Coordination would "
        "change neither player's payoff."
    ),
    "bandits/two": "Mean regret is lowest under thompson: 6.0 ± 0.5, against 9.86 ± 0.29 for ucb1.",
    "bandits/three": (
        "Mean regret is lowest under thompson: 7.9 ± 0.4, against 17.6 ± 0.3 for ucb1. It is highest "
        "under uniform, at 46.6 ± 0.3, or 5.9 times as much."
    ),
    "bandits/horizons": (
        "Mean regret is lowest under thompson in both settings. It is 2.20 ± 0.10, against 8.41 ± "
        "0.15 for ucb1 (T = 200)."
    ),
    "bandits/trial": (
        "In 200 rounds greedy has 6.7 more successes than uniform, but the power of a 5% test falls "
        "from 84% to 6%."
    ),
    "bandits/switching": "Mean regret is lowest under ucb1: 12, against 60.3 ± 2.0 for thompson.",
    "bandits/adversary": (
        "Mean regret is lowest under ucb1: 14.5 ± 0.3, against 31.7 ± 0.5 for uniform. It is highest "
        "under greedy, at 49 ± 3, or 3.4 times as much."
    ),
    "bandits/past tests": (
        "Over 600 trials, thompson can expect 44.3 ± 1.1 more successes than an even split, a gain of 24.1%."
    ),
    "bandits/optimum": (
        "In 30 rounds on means drawn at random, the expected successes lost against bayes_optimal run"
        " from 1.53 ± 0.15 for ucb1 to 4.4 ± 0.5 for uniform."
    ),
    "bandits/swept": (
        "Mean regret is lowest under thompson in all 3 settings. It peaks at 5.5 ± 0.5 (p = 0.7), and"
        " for ucb1 at 10.41 ± 0.28 (p = 0.9)."
    ),
    "bandits/map": (
        "The mean regret of thompson ranges from 5.6 ± 0.7 (a = 1, b = 3) to 8.4 ± 0.4 (a = 9, b = 1)."
    ),
    "bandits/tie": (
        "Mean regret is lowest under ucb1, at 9.86 ± 0.29, but its lead over “again” is too small to matter."
    ),
    "bandits/equal arms": "All arms are equally good, so no policy has any regret.",
    "bandits/one option": "The mean regret of thompson is 6.0 ± 0.5, which is 30% of uniform play's.",
    "bandits/one repeat": "Mean regret is lowest under thompson, at 1, but 1 run cannot show a real "
    "lead over ucb1.",
    "optimisation/search": "On forrester, random ends 25 times further from the optimum than ei.",
    "optimisation/two objectives": "Over 2 objectives, random and exploit cannot be told from ei.",
    "optimisation/swept": "On forrester, gp_ucb cannot be told from ei throughout.",
    "optimisation/map": (
        "On forrester, the median simple regret of gp_ucb runs from 0.83 at b = 1, n = 6 to 3.6 at b "
        "= 9, n = 5."
    ),
    "optimisation/tie": "On forrester, random ends as near the optimum as ei (within 2×).",
    "optimisation/one option": "The median simple regret of random ends at 0.7 on forrester.",
    "optimisation/one repeat": "One repeat cannot rank the strategies. The lowest simple regret was "
    "3.7 on forrester.",
    "optimisation/advice": (
        "Try heat = 66.5, salt = y next: the predicted y is 82.2 (77.2 to 87.3), against the best so "
        "far of 81.64."
    ),
}

NUMBER = re.compile(r"(?<![\w.“])(−?\d[\d,]*(?:\.\d+)?)(%?)(?![\w”/])")
# Counts and settings, which say what was asked and are no results.
NOT_RESULTS = re.compile(
    r"\d+ (settings|objectives|states|Nash equilibria|of them|are extreme|run)\b"
    r"|\w+ = [\d.]+|from 0 to 1|\d+/\d+|5% test|over 99%"
)
# These are so long that they would hold any number.
EVERY_RUN = (
    "final",
    "curves",
    "trace",
    "exact",
    "slices",
    "walkthrough",
)


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_whole_finding(name):
    assert computed(name).finding == FINDINGS[name]


@pytest.mark.parametrize("name", SCENARIOS)
def test_each_number_in_a_finding_stands_in_a_table(name):
    tables = [table for title, table in computed(name).tables.items() if title not in EVERY_RUN]
    cells = np.abs(
        np.concatenate([table.select_dtypes("number").to_numpy(float).ravel() for table in tables])
    )
    for digits, percent in NUMBER.findall(NOT_RESULTS.sub("", computed(name).finding)):
        said = abs(float(digits.replace(",", "").replace("−", "-")))
        gaps = abs(cells * (100 if percent else 1) - said)
        assert np.nanmin(gaps) <= 0.5 * 10.0 ** -len(digits.partition(".")[2]), digits
