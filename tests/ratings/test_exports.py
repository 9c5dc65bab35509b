"""Counts, words, and what survey tools export."""

import io

import pandas as pd
import pytest

from decision_studies import ratings
from decision_studies.inputs.table_file import TableFile

WORDS = {"scale": ["Poor", "Fair", "Good"], "missing": ["Don't know"]}
LONG = {"columns": {"option": "dish", "rating": "stars"}}
COUNTED = {"columns": LONG["columns"] | {"count": "count"}}
SHELVES = {"columns": {"option": "dish", "counts": "stars_*"}}
TALLY = "dish,stars,count\nsoup,1,2\nsoup,5,98\npie,4,3\npie,5,1\n"
QUALTRICS = (
    "StartDate,Status,Progress,Finished,ResponseId,Q1_1,Q1_2\n"
    "Start Date,Response Type,Progress,Finished,Response ID,How was - Tea,How was - Pie\n"
    + ",".join(f'"{{""ImportId"":""{name}""}}"' for name in "abcdefg")
    + "\n2027-01-01 10:00,0,100,1,R_1,3,1\n2027-01-01 11:00,0,100,1,R_2,2,\n"
)
MONKEY = (
    "Respondent ID,Start Date,End Date,How was it?,,Age\n,,,Tea,Pie,Response\n"
    "11,01/01/2027,01/01/2027,Good,Poor,18-29\n12,01/01/2027,01/01/2027,Fair,Don’t know,30-44\n"
)
FORMS = (
    "ID,Start time,Completion time,Email,Name,Tea,Pie\n"
    "1,1/1/27 9:00,1/1/27 9:01,anonymous,,Good,Poor\n2,1/1/27 9:00,1/1/27 9:01,anonymous,,Fair,\n"
)
BLOCKS = "Taste,,Price,\nTea,Pie,Tea,Pie\n3,1,1,3\n2,,1,1\n"


@pytest.fixture
def run(tmp_path):
    def run(text, **settings):
        (path := tmp_path / "r.csv").write_text(text, encoding="utf-8")
        return ratings.run({"data": path, "scale": [1, 5], "model": "normal"} | settings)

    return run


def totals(result):
    return {row.option: (row.n, round(row.n * row.average, 9)) for row in result.summary.itertuples()}


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("Timestamp,Tea,Pie,Comments\n1/1/27,3,1,\n1/1/27,2,,\n", {}),
        ("Tea,Pie\nGood,poor \nFair,Don't know\n", WORDS),
        ("Tea,Pie\n3 - Good,1 - Poor\n2 (Fair),N/A\n", WORDS),
        ("Tea,Pie\n3 stars,1/5\n2 out of 5,99 - Skipped\n", {"missing": [99]}),
        ("Tea,Pie\nSevere,None\nMild,\n", {"scale": ["None", "Mild", "Severe"]}),
        ("Tea,Pie\nDATA,DATA\n3,1\n2,\n", {}),
        (QUALTRICS, {"columns": "How was - *"}),
        (
            "\n".join(line for line in QUALTRICS.split("\n") if "Import" not in line),
            {"columns": "How was - *"},
        ),
        (
            "Our survey\n\n" + QUALTRICS.replace("\n", "\n\n").replace("- Tea", "– Tea"),
            {"columns": "How was - *"},
        ),
        ("Tea,Pie\nGood.,Ｐoor\n２．０,\n", WORDS),
        (MONKEY, WORDS | {"columns": "How was it?"}),
        (MONKEY, WORDS | {"columns": "How was *"}),
        (MONKEY, WORDS | {"columns": ["Tea", "Pie"]}),
        (FORMS, WORDS),
        (BLOCKS, {"columns": "Taste"}),
        ("A title\n" + BLOCKS, {"columns": "Taste"}),
        ("Taste,\nTea,Pie\n3,1\n2,\n", {"columns": "Taste"}),
        ("Rate our menu\nAge,Rate Tea,Rate Pie\n4,3,1\n5,2,\n", {"columns": "Rate *"}),
        (BLOCKS, {"columns": "Taste - *"}),
        (
            "7::Tea::3\n7::Pie::1\n8::Tea::2\n",
            {"delimiter": "::", "header": False, "columns": {"option": 2, "rating": 3}},
        ),
        ("dish,stars,count\nTea,3,1\nPie,1,1\nTea,2,1\nPie,5,0\n", COUNTED),
        ("dish,stars_1,stars_2,stars_3,stars_total\nTea,0,1,1,2\nPie,1,,0,1\n", SHELVES),
        (
            "dish,Good,Fair,Poor\nTea,1,1,0\nPie,0,0,1\n",
            WORDS | {"columns": {"option": "dish", "counts": "*"}},
        ),
        ("dish,stars\nTea,3\nPie,1\ntea.,2\n", LONG | {"lookalikes": "merge"}),
    ],
)
def test_each_form_gives_the_same_ratings(run, text, settings):
    assert totals(run(text, **settings)) == {"Tea": (2, 5), "Pie": (1, 1)}


def test_qualtrics_by_default_from_a_file_or_a_dataframe(run):
    framed = ratings.run({"data": pd.read_csv(io.StringIO(QUALTRICS)), "scale": [1, 5]})
    assert totals(run(QUALTRICS)) == totals(framed) == {"Q1_1": (2, 5), "Q1_2": (1, 1)}


def test_an_exports_rows_are_passed_over_in_every_study(tmp_path):
    (path := tmp_path / "t.csv").write_text("NAME,heat,yield\nTYPE,DATA,DATA\n0,20,1.5\n1,30,2\n")
    assert list(TableFile(data=path).read("heat", "yield").numbers("heat")) == [20, 30]


def test_a_first_row_of_answers_is_not_taken_for_a_header(run):
    text = "Tea,Pie,\nGood,Poor,lovely\nFair,,too hot\n,Poor,\n"
    for columns in (["Tea", "Pie"], "*"):
        assert totals(run(text, columns=columns, **WORDS)) == {"Tea": (2, 5), "Pie": (2, 2)}


def test_counts_are_the_ratings_that_they_stand_for(run):
    spelt_out = {"data": {"soup": [1] * 2 + [5] * 98, "pie": [4] * 3 + [5]}, "scale": [1, 5]}
    for name, table in run(TALLY, **COUNTED, model=None).tables.items():
        assert table.equals(ratings.run(spelt_out).tables[name])
    assert run(TALLY, **COUNTED, model=None).finding.startswith("soup has")


@pytest.mark.parametrize("thousands", ['"1,000"', "1.000", "1 000"])
def test_a_count_may_be_in_thousands_or_billions(run, thousands):
    result = run(f"dish,stars,count\na,2,{thousands}\nb,3,4000000000\nb,4,1\n", **COUNTED, model=None)
    assert list(result.summary.n) == [1000, 4_000_000_001] and list(result.summary.p_best) == [0, 1]


def test_half_stars_are_levels(run):
    result = run("a,b\n4.5,2\n", model="categorical")
    assert result.summary["mean"][0] == pytest.approx((9 * 3 + 4.5) / 10)


def test_words_serve_inline_and_as_the_threshold():
    result = ratings.run({"data": {"a": ["Good", "don't know", 2]}, "threshold": "Fair"} | WORDS)
    assert (totals(result), result.scenario.bar) == ({"a": (2, 5)}, 2)


def test_a_column_that_is_not_used_is_named(run):
    assert "Columns not used: “count”." in run(TALLY, columns=LONG["columns"] | {"count": False}).notes[0]
    assert "“votes”" in run("dish,stars,votes\na,4,0\na,4,7\n", **LONG).notes[0]


@pytest.mark.parametrize(
    ("text", "settings", "message"),
    [
        (TALLY, LONG, "the column 'count' seems to say how many.*`count: count`"),
        (TALLY.replace("count", "Number of votes"), LONG, "`count: Number of votes`"),
        ("Tea,Pie,Count\n1,2,3\n", {}, "'Count' looks like a count"),
        (TALLY.replace("98", "9.5"), COUNTED, "row 3, column 'count': should be a count"),
        (TALLY.replace("98", ""), COUNTED, "row 3, column 'count': a rating has no count"),
        ("dish,stars_0,stars_1,stars_2\na,1,1,1\n", SHELVES, "'stars_0': 0 is off the scale"),
        (
            "dish,stars_1,stars_1 (%),stars_2 x\na,1,1,1\n",
            {"columns": {"option": "dish", "counts": "dish*"}},
            "one column for each level",
        ),
        ("Tea\nGood\nGreat\n", WORDS, "row 3, column 'Tea': .*one of .*Poor.*got 'Great'.*`missing`"),
        ("Tea\nAgree\n", {}, "got 'Agree'. List a level's word in `scale`"),
        ("Tea\n1 - Good\n", WORDS, "'1 - Good' disagrees with `scale`"),
        *((f"Tea\n{cell}\n", {}, "should be a number") for cell in ("3-4", "4/10", "4½", "3 or 4", "4%")),
        (BLOCKS, {}, r"several questions, \['Taste', 'Price'\]"),
        (BLOCKS, {"columns": ["Tea"]}, "name one of .*Taste - Tea"),
        ("1::7::4\n2::7::5\n", {}, "set `header: false`, and `delimiter`"),
        ("4,5\n1,2\n3,3\n", {"columns": [1, 2]}, "row 1: should name the columns"),
        ("u1,tea,4\nu2,pie,5\n", {"columns": {"option": "tea", "rating": 4}}, "`header: false`"),
        ("Good,Poor\nFair,Fair\n", WORDS, "`header: false`"),
        *(
            (f"dish,stars\nSt Ives,1\n{other},2\n", LONG, f"'St Ives' and '{other}' look like one name")
            for other in ("st ives", "St. Ives", "Ｓt Ives")
        ),
        ("Tea,tea\n1,2\n", {}, "'Tea' and 'tea' look like one name"),
    ],
)
def test_what_is_in_doubt_is_refused_with_its_cause(run, text, settings, message):
    with pytest.raises(ValueError, match=message):
        run(text, **settings)


def test_inline_look_alikes_are_refused_merged_or_kept_and_numbers_are_none():
    settings = {"data": {"Tea": [1], "tea": [2, 3], "1.5": [1], "15": [1]}, "scale": [1, 5]}
    with pytest.raises(ValueError, match="data: 'Tea' and 'tea' look like one name"):
        ratings.run(settings)
    assert totals(ratings.run(settings | {"lookalikes": "merge"})) == {
        "tea": (3, 6),
        "1.5": (1, 1),
        "15": (1, 1),
    }
    assert len(ratings.run(settings | {"lookalikes": "keep"}).summary) == 4
