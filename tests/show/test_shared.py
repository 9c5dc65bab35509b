import io
from dataclasses import replace

import pandas as pd
import pytest

from decision_studies.core.study import Result
from decision_studies.settings.published import Published
from decision_studies.settings.scenario import BaseScenario
from decision_studies.show import export, prose, style
from decision_studies.show.published import compare_with_published


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (prose.estimate(12.4301, 0.47), "12.4 ± 0.5"),
        (prose.estimate(17.9641, 0.19), "17.96 ± 0.19"),
        (prose.estimate(12345.6, 470), "12,300 ± 500"),
        (prose.estimate(3.14e-7, 4e-8), "3.1 × 10⁻⁷ ± 4 × 10⁻⁸"),
        (prose.interval(-0.001, -0.9, 0.898), "0.0 (−0.9 to 0.9)"),
        (prose.number(1104.7), "1,105"),
        (prose.percent(0.9999), "over 99%"),
        (prose.listing("abcdefgh", 3), "a, b and 6 others"),
    ],
)
def test_numbers_carry_the_digits_that_their_error_supports(text, expected):
    assert text == expected


def test_looks_are_distinct_and_keep_their_places():
    looks = style.looks([f"p{i}" for i in range(20)], {"p7": 0, "p8": 0})
    assert len({(look.colour, str(look.dashes)) for look in looks.values()}) == 20
    assert looks["p7"] == style.looks(["alone"], {"alone": 0})["alone"]


def test_a_spreadsheet_runs_no_name_as_a_formula():
    names = ["=1+1", "@SUM(A1)", "-2+3+cmd|' /C calc'!A0", "-5/9", "NA", "007"]
    saved = pd.read_csv(io.BytesIO(export.csv_bytes(pd.DataFrame({"=x": names}))), dtype=str, na_filter=False)
    assert list(saved["'=x"]) == [f"'{name}" for name in names[:3]] + names[3:]


@pytest.mark.parametrize(
    ("given", "agrees"),
    [({"value": 0.56}, True), ({"value": 0.557}, False), ({"value": 0.6, "tolerance": 0.01}, False)],
)
def test_a_published_value_agrees_to_its_last_digit_or_its_tolerance(given, agrees):
    result = Result({"t": pd.DataFrame({"name": ["007", "7"], "n": [1000, 1000], "p": ["5/9", "0"]})})
    published = Published(source="s", table="t", where={"name": "007", "n": "1e3"}, column="p", **given)
    result = replace(result, scenario=BaseScenario(published=published))
    assert [row["agrees"] for row in compare_with_published(result)] == [agrees]


@pytest.mark.parametrize(
    ("claim", "holds", "ours"),
    [
        ({"column": "mean", "above": 1}, True, "2 to 4"),
        ({"column": "mean", "below": 3}, False, "2 to 4"),
        ({"column": "mean", "below": 3, "where": {"option": "a"}}, True, "2"),
        ({"column": "option", "value": "b", "where": {"mean": 4}}, True, "b"),
        ({"column": "option", "value": "b", "where": {"mean": [2, 4]}}, False, "a or b"),
    ],
)
def test_a_claim_holds_only_if_it_does_in_every_row(claim, holds, ours):
    scenario = BaseScenario.parse({"published": {"source": "s", "says": "So", "table": "t"} | claim})
    result = Result({"t": pd.DataFrame({"option": ["a", "b"], "mean": [2.0, 4.0]})}, scenario=scenario)
    [row] = compare_with_published(result)
    assert (row["claim"], row["agrees"], row["ours"]) == ("So", holds, ours)


def test_no_two_of_many_competitors_look_alike():
    looks = style.looks(map(str, range(36))).values()
    assert len({(look.colour, look.dashes) for look in looks}) == 36
