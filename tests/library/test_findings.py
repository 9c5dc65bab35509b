"""Each study's findings in full, and every number in them found in a table."""

import re

import numpy as np
import pytest

from decision_studies.show import prose
from tests.library.scenarios import SCENARIOS, computed

FINDINGS = {
    "ratings/lancaster": (
        "Blue Moon has the highest expected rating, 5, ahead of QSF with 4.75. Its probability of being "
        "best is only 39%. The best changes with the prior mean, at m = 4: QSF is best below that, and Blue"
        " Moon above. By the chance of a rating above 6, the best is Sultan."
    ),
    "ratings/categorical": (
        "Blue Moon has the highest expected rating, 5, ahead of QSF with 4.93. Its probability of being "
        "best is only 29%."
    ),
    "ratings/careful": (
        "The CARA agent with a = 0.5 chooses b, with a certainty equivalent of 2.73. a and b tie for the "
        "highest expected rating, 3."
    ),
    "ratings/shop": (
        "P20 has the highest expected rating, 4.67, ahead of P13 with 4.59. The best of the 40 is 91% "
        "likely to be on a short list of 14, led by P21, P13 and P20."
    ),
    "ratings/tie": ("a and b tie for the highest expected rating, 3.68."),
    "ratings/one option": ("The only option, solo, has an expected rating of 3.57."),
    "ratings/clear": (
        "a has the highest expected rating, 4.99, ahead of b with 1.01. Its probability of being best is "
        "over 99%."
    ),
    "risk/flip": (
        "The logarithmic and prospect-theory agents choose “keep”; the risk-neutral agent is indifferent. "
        "The certainty equivalent, the sure amount that is just as good, is 50 for “keep” and 43.3 to 50 "
        "for “flip”."
    ),
    "risk/swept": (
        "With p = 0.2 and c = 50: the risk-neutral agent chooses “sure”. The certainty equivalent, the sure"
        " amount that is just as good, is 50 for “sure” and 20 for “bet”."
    ),
    "risk/allais": (
        "No utility function explains both stated preferences: they violate independence. The "
        "prospect-theory agent holds them even so."
    ),
    "risk/consistent": (
        "An increasing utility function explains the stated preference. A sure 3,000 is as good as 4,000 "
        "with probability p, or else 0, for a p from 0.8 to 1."
    ),
    "risk/named": (
        "A utility function explains all 3 stated preferences. A sure “pizza” is as good as “steak” with "
        "probability p, or else “nothing”, for a p from 0.4 to 1."
    ),
    "risk/price list": ("The CRRA agent holds all 10 stated preferences for r from 0.4115 to 0.6762."),
    "risk/portfolio": (
        "The logarithmic agent puts 100.0% in “shares”. That gains 0.015 over equal weights, on the periods"
        " that it was fitted to. The CRRA agent puts 55.4% in “bonds” and 44.6% in “shares”."
    ),
    "risk/backtest": (
        "The logarithmic agent puts 50.0% in “asset 5” and 50.0% in “asset 7”. Out of sample, fitting is "
        "not shown to beat equal weights: it gains 0.007 (−0.006 to 0.019) a period. The CRRA agent puts "
        "45.3% in “asset 5”, 28.8% in “asset 4” and the rest in others."
    ),
    "risk/tie": (
        "Every agent is indifferent. The certainty equivalent, the sure amount that is just as good, is 5 "
        "for “a” and 5 for “b”."
    ),
    "risk/one option": ("The lottery pays 50 on average, and is as good as a sure 25 to 50."),
    "one_shot/oil": (
        "After “open” or “closed”, choose “drill”; after “none”, choose “leave”. The observation is worth "
        "12.5, and perfect information 35."
    ),
    "one_shot/roof": (
        "With p = 0.8: after “roof”, choose “pizza”. As p rises from 0 to 1, “pizza” overtakes “chicken” at"
        " 3/13 ≈ 0.2308."
    ),
    "one_shot/prior": (
        "With p = 0.5: on the prior alone, “leave” is best, with an expected reward of 0. Knowing the state"
        " is worth 25 more. The gain from knowing the state peaks at 29.17, at p = 0.583."
    ),
    "one_shot/newsvendor": (
        "On the prior alone, “3” is best, with an expected reward of 6. Knowing the state is worth 1.8 more."
    ),
    "one_shot/careful": (
        "After “open” or “closed”, choose “drill”; after “none”, choose “leave”. Observe: it costs 10 and "
        "is worth 15.9, for a certainty equivalent of 5.9 against 0 without."
    ),
    "one_shot/draws": (
        "With c = 0.5: choose “go”, with an expected reward of 0.55 ± 0.05; its probability of being best "
        "is 58.2 ± 1.1%. Learning everything is worth 0.732 ± 0.027, and x alone 0.549 ± 0.029. “stay” is "
        "best from c = 1.05."
    ),
    "one_shot/strict": (
        "Given “wet” or “soaking”, choose “drill”; given “dry”, choose “leave”. If the state is hidden, "
        "maximin picks “leave”; minimax regret, maximax, Hurwicz and Laplace pick “drill”."
    ),
    "one_shot/many": (
        "In 49 states, choose “b”; given “7”, choose “a”. If the state is hidden, maximin and Laplace pick "
        "“b”; minimax regret and Hurwicz pick “a” or “b”; maximax picks “a”."
    ),
    "one_shot/tie": (
        "The best actions are tied throughout. If the state is hidden, all five criteria pick “a” or “b”."
    ),
    "one_shot/one option": (
        "On the prior alone, “a” is best, with an expected reward of 1. No information about the state "
        "could improve on the prior."
    ),
    "games/dinner": (
        "There are 3 Nash equilibria, 2 of them pure. No Nash equilibrium pays the worse-off player more "
        "than 8, but a public coin reaches 9."
    ),
    "games/chicken": (
        "There are 3 Nash equilibria, 2 of them pure. No Nash equilibrium pays a total above 9.333, but "
        "private advice reaches 10.5."
    ),
    "games/swept": (
        "With c = 0 and d = 7: there are 3 Nash equilibria, 2 of them pure. No Nash equilibrium pays a "
        "total above 9.333, but private advice reaches 10.5."
    ),
    "games/pennies": (
        "The only Nash equilibrium is mixed, and pays 0.2 to Row and 1/3 to Column. No shared coin or "
        "private advice that all would willingly follow raises the total, or the lowest payoff."
    ),
    "games/three": (
        "9 Nash equilibria were found, 4 of them pure. Mixed ones are found numerically, so the list may be"
        " incomplete. They pay A 2.25 to 9, B 2.5 to 8 and C 1.5 to 12. No shared coin or private advice "
        "that all would willingly follow raises the total, or the lowest payoff."
    ),
    "games/large": (
        "The game is worth 0.2257 to Row, who can be sure of that on average by using 32 of 70 actions. "
        "Column can allow no more by using 32 of 60. Every Nash equilibrium pays the same, and one is "
        "given."
    ),
    "games/tie": (
        "There are infinitely many Nash equilibria: 4 are extreme, all pure. They pay Row 0 and Column 0. "
        "No shared coin or private advice that all would willingly follow raises the total, or the lowest "
        "payoff."
    ),
    "games/one option": (
        "The only Nash equilibrium is pure, and pays 1 to Row and 2 to Column. No shared coin or private "
        "advice that all would willingly follow raises the total, or the lowest payoff."
    ),
    "bandits/two": ("Mean regret is lowest under Thompson sampling: 5.457, against 9.985 for UCB1."),
    "bandits/three": (
        "Mean regret is lowest under Thompson sampling: 7.9 ± 0.4, against 17.6 ± 0.3 for UCB1. It is "
        "highest under uniform play, at 46.6 ± 0.3, or 5.9 times as much."
    ),
    "bandits/horizons": (
        "Mean regret is lowest under Thompson sampling in both settings. It is 2.20 ± 0.10, against 8.41 ± "
        "0.15 for UCB1 (T = 200)."
    ),
    "bandits/trial": (
        "With 200 patients, uniform play has a power of 82.8 ± 1.9%, and expects 100.09 ± 0.07 successes. "
        "Greedy play expects 106.8 ± 0.9 successes, but its power is 3.0 ± 0.9%. With all arms like the "
        "worst, the family-wise error is at most 5.0 ± 1.0%."
    ),
    "bandits/sizes": (
        "For a power of 80%, uniform play needs 183 patients, and gives 50.20 ± 0.19% of them the best arm;"
        " Thompson sampling needs 393 patients, and gives 91.1 ± 0.4% of them the best arm. Uncalibrated, "
        "the family-wise error is 9.8 ± 1.5% under Thompson sampling, not 5%."
    ),
    "bandits/power by horizon": (
        "As the number of patients rises from 50 to 200, the power goes from 35 ± 5% to 82 ± 4% under "
        "uniform play, and from 17 ± 4% to 48 ± 5% under Thompson sampling. But the latter then expects "
        "114.0 ± 0.5 successes, against 100.02 ± 0.16. With all arms like the worst, the family-wise error "
        "is at most 5.0 ± 2.2%."
    ),
    "bandits/looks": (
        "With up to 200 patients, uniform play has a power of 76 ± 5%, and ends after 151 ± 3 patients on "
        "average. Thompson sampling ends after 174.9 ± 2.4 patients on average, and helps 11.84 ± 0.29 more"
        " of them than an even split, but its power is 41.8 ± 2.6%. With all arms like the worst, the "
        "family-wise error is at most 6.0 ± 1.2%."
    ),
    "bandits/advice": (
        "Keep testing: there is too little evidence to choose. “new” is the best with a probability of 77%,"
        " and its lift over “old” is 16% (−22% to 74%). Its expected loss is 0.0086, against a bearable "
        "0.00071."
    ),
    "bandits/switching": ("Mean regret is lowest under UCB1: 12, against 60.3 ± 2.0 for Thompson sampling."),
    "bandits/adversary": (
        "Mean regret is lowest under UCB1: 14.5 ± 0.3, against 31.7 ± 0.5 for uniform play. It is highest "
        "under greedy play, at 49 ± 3, or 3.4 times as much."
    ),
    "bandits/past tests": (
        "Over 600 trials, Thompson sampling can expect 44.3 ± 1.1 more successes than an even split, a gain"
        " of 24.1%."
    ),
    "bandits/optimum": (
        "In 30 rounds on means drawn at random, the expected successes lost against Bayes-optimal play run "
        "from 1.53 ± 0.15 for UCB1 to 4.4 ± 0.5 for uniform play."
    ),
    "bandits/swept": (
        "Mean regret is lowest under Thompson sampling in all 3 settings. It peaks at 5.5 ± 0.5 (p = 0.7), "
        "and for UCB1 at 10.41 ± 0.28 (p = 0.9)."
    ),
    "bandits/map": (
        "The mean regret of Thompson sampling ranges from 5.6 ± 0.7 (a = 1, b = 3) to 8.4 ± 0.4 (a = 9, b ="
        " 1). It stays within 5% of its lowest at 1 of the 6 settings."
    ),
    "bandits/tie": ("For the lowest mean regret, UCB1 and “again” tie, at 9.86 ± 0.29."),
    "bandits/equal arms": ("All arms are equally good, so no policy has any regret."),
    "bandits/suite": (
        "Over 4 environments, Thompson sampling has the best mean rank, 1. As a multiple of that of UCB1, "
        "mean regret is 0.355 (0.337 to 0.373) for Thompson sampling."
    ),
    "bandits/tuned": (
        "UCB does best at c = 0.5. On repeats that had no part in that choice, its mean regret is 4.7 ± "
        "0.7, and it leads UCB1 by 5.2 (4.4 to 6.1)."
    ),
    "bandits/one option": (
        "The mean regret of Thompson sampling is 6.0 ± 0.5, which is 30% of uniform play's."
    ),
    "bandits/one repeat": (
        "Mean regret is lowest under Thompson sampling, at 1, but 1 run is too few to rank it against UCB1."
    ),
    "optimisation/search": (
        "On Forrester, random search needs more evaluations than expected improvement. The ratio of "
        "evaluations is 2.6 (2.1 to 3.1) for random search. That of final regret is 2 × 10⁹ (2 × 10⁸ to "
        "10¹⁰) for random search."
    ),
    "optimisation/two objectives": (
        "Over 2 objectives, random search and pure exploitation cannot yet be ranked against expected "
        "improvement. The ratio of evaluations is 0.99 (0.68 to 1.44) for pure exploitation and 1.14 (0.74 "
        "to 1.76) for random search. That of final regret is 0.75 (0.065 to 8.68) for pure exploitation and "
        "1.25 (0.26 to 5.98) for random search."
    ),
    "optimisation/swept": (
        "On Forrester, GP-UCB cannot yet be ranked against expected improvement throughout. Its ratio of "
        "evaluations is lowest at b = 0: 0.81 (0.57 to 1.14)."
    ),
    "optimisation/map": (
        "On Forrester, the median simple regret of GP-UCB runs from 0.83 at b = 1, n = 6 to 3.6 at b = 9, n"
        " = 5."
    ),
    "optimisation/tie": (
        "On Forrester, random search needs just as many evaluations as expected improvement. The ratio of "
        "evaluations is 1 for random search. That of final regret is 1 for random search."
    ),
    "optimisation/one option": ("The median simple regret of random search ends at 0.7 on Forrester."),
    "optimisation/one repeat": (
        "One repeat cannot rank the strategies. The lowest simple regret was 3.7 on Forrester."
    ),
    "optimisation/theory": ("The median simple regret of Thompson sampling ends at 0.47 on GP samples."),
    "optimisation/tuning": (
        "In 8 evaluations, the lowest value found is 0.116459, with a = 0.1717, b = 1. By the model, a and "
        "b matter most."
    ),
    "optimisation/first day": (
        "There are too few results to learn from, so the suggestions spread out over the whole space."
    ),
    "optimisation/advice": (
        "Try heat = 66.38, salt = y next: the predicted y is 82 (66 to 98). The best recipe so far, by the "
        "model, is heat = 70, salt = y, at 82 (75 to 88)."
    ),
}

NUMBER = re.compile(r"(?<![\w.“])(−?\d[\d,]*(?:\.\d+)?)(%?)(?![\w”/])")
# Counts and settings, which say what was asked and are no results.
NOT_RESULTS = re.compile(
    r"\d+ (settings|objectives|environments|inputs|states|stated preferences|Nash equilibria)\b"
    r"|\d+ (of them|are extreme|run)\b"
    r"|\w+ = [\d.]+|from 0 to 1|\d+/\d+|5% test|over 99%|In \d+ rounds"
    r"|(With|up to) \d+ patients|For a power of 80%|not 5%"
)


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_whole_finding(name):
    assert computed(name).finding == FINDINGS[name]


@pytest.mark.parametrize("name", SCENARIOS)
def test_each_number_in_a_finding_stands_in_a_table_that_the_reader_sees(name):
    tables = [part for part in computed(name).section.records() if part["role"] == "table"]
    shown = " ; ".join(cell for table in tables for row in table["rows"] for cell in row)
    cells = np.array([value(*found) for found in NUMBER.findall(shown)])
    for digits, percent in NUMBER.findall(NOT_RESULTS.sub("", computed(name).finding)):
        last_digit = 10.0 ** -len(digits.partition(".")[2]) / (100 if percent else 1)
        assert abs(cells - value(digits, percent)).min() <= 0.5001 * last_digit, digits


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_section_names_methods_as_the_literature_does(name):
    parts = computed(name).section.records()
    words = " ".join(
        str(part.get(key, "")) for part in parts for key in ("text", "caption", "columns", "rows")
    )
    assert not re.findall(
        r"\b(?:ucb1|thompson|ei|gp_ucb|bayes_optimal|branin|forrester|crra|p_best)\b", words
    )


def value(digits, percent):
    return abs(float(digits.replace(",", "").replace("−", "-"))) / (100 if percent else 1)


def test_a_greek_letter_keeps_its_case_at_the_start_of_a_sentence():
    assert prose.capitalised("ε-greedy is better") == "ε-greedy is better"
    assert prose.capitalised("échalote wins") == "Échalote wins"
