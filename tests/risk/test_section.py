"""The notebook's sentences and figures, on awkward scenarios."""

import pytest

from tests.pages import show

ALLAIS = {"A": 3000, "B": {4000: 0.8, 0: 0.2}, "C": {4000: 0.2, 0: 0.8}, "D": {3000: 0.25, 0: 0.75}}


def prefer(*pairs):
    return [{"prefer": better, "over": worse} for better, worse in pairs]


@pytest.mark.parametrize(
    ("settings", "said", "figures"),
    [
        (
            {"lotteries": {"_x": 50, "$5 and $10": {75: 0.5, 25: 0.5}}},
            [
                "the prospect-theory agent chooses “_x”",
                "“_x” dominates “$5 and $10”",
                "to “$5 and $10” at 62.73",
            ],
            "equivalents attitudes dominance situations",
        ),
        (
            {"lotteries": {"a": 5, "b": 5}},
            ["Every agent is indifferent", "No lottery dominates"],
            "equivalents",
        ),
        (
            {
                "lotteries": {"a": {0: 0.5, 100: 0.5}},
                "agents": {"kind": "cara", "a": "a"},
                "sweep": {"a": [0, 1]},
            },
            ["With a = 0: the lottery pays 50 on average, and is as good as a sure 50."],
            "equivalents attitudes sweep",
        ),
        (
            {"lotteries": {str(x): x for x in range(9)}, "preferences": prefer("12", "23", "31", "81")},
            ["all 4 stated preferences: 3 of them form a cycle", "only the 6 lotteries"],
            "equivalents",
        ),
        (
            {"lotteries": ALLAIS, "preferences": prefer("AB", "CD")},
            ["they violate independence. The prospect-theory agent holds them even so."],
            "triangle equivalents",
        ),
        (
            {"lotteries": ALLAIS, "preferences": prefer("DA")},
            ["only one in which more is not always better"],
            "utility equivalents",
        ),
    ],
)
def test_the_page_follows_the_results(settings, said, figures):
    text, drawn = show("risk", settings)
    assert [phrase for phrase in said if phrase not in text] == []
    assert drawn == figures.split()
