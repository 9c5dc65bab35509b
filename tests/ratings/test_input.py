import pytest

from decision_studies import ratings

LONG = {"columns": {"option": "place", "rating": "stars"}}


@pytest.fixture
def summary_of(tmp_path):
    def run(text, encoding_of_file="utf-8", **settings):
        (path := tmp_path / "r.csv").write_bytes(text.encode(encoding_of_file))
        return ratings.run({"data": path, "scale": [0, 10]} | settings).summary.set_index("option")

    return run


def test_long_wide_and_inline_agree(summary_of):
    inline = ratings.run({"data": {"a": [4, 5.5], "b": [2]}, "scale": [0, 10]}).summary.set_index("option")
    assert summary_of("who,place,stars\nx,a,4\ny,b,2\nz,a,5.5\nz,b,\n", **LONG).equals(inline)
    assert summary_of("a,b\n4,N/A\n5.5,2\n,\n").equals(inline)
    assert summary_of("ID,a,b\n1,4,\n2,5.5,2\n", columns=["a", "b"]).equals(inline)


def test_awkward_names_stay_text(summary_of):
    names = ["NA", "None", "007", "<b>x</b>", "$5 and $10", "_x", "Señor", "Crème Brûlée"]
    rows = "".join(f"{name},5\n" for name in names)
    assert list(summary_of("place,stars\n" + rows, "cp1252", **LONG).index) == names
    assert list(summary_of(",".join(names) + "\n" + ",".join("5" * 8), "cp1252").index) == names


@pytest.mark.parametrize(
    ("columns", "options"), [("Rate [*]", ["Tea", "Pie"]), (None, ["Rate [Tea]", "Rate [Pie]"])]
)
def test_a_form_export_leaves_its_addresses_out(summary_of, columns, options):
    form = "Timestamp,Email Address,Rate [Tea],Rate [Pie]\n2024/01/05 10:00,a@example.org,4,5\n"
    assert list(summary_of(form, columns=columns).index) == options


def test_a_garbled_space_hides_no_column_from_a_pattern(summary_of):
    assert list(summary_of("food of Peru,food of\xa0Chad\r1,2\r", "mac_roman", columns="food of *").n) == [
        1,
        1,
    ]


@pytest.mark.parametrize(
    ("text", "settings", "message"),
    [
        ("place,stars\na,4\na,55\n", LONG, "row 3, column 'stars': 55 is off the scale of 0 to 10.*`scale`"),
        ("place,stars\na,4\n,5\n", LONG, "row 3, column 'place': a rating has no option"),
        ("RespondentID,a\n7,4\n2,5\n", {}, "'RespondentID' looks like an ID.*`columns`"),
        ("who,a\n1,4\n2,5\n3,4\n4,4\n5,1\n", {}, "'who' looks like an ID.*`columns`"),
        ("who,a\nU17,4\n", {}, "column 'who': should be a number; got 'U17'.*`columns`"),
        (",a\n0,4\n1,5\n", {}, "column 1 has no heading"),
        ("a,a\n1,2\n", {}, "2 columns are headed 'a'"),
        ("a,b\n1,2\n", {"columns": "Rate *"}, r"no column matches 'Rate \*'"),
        ("a\n4,5\n5,0\n3,5\n", {}, "row 2 has 2 cells.*`delimiter`"),
        ("4,5\n5,0\n3,5\n", {}, "holds only numbers"),
        ("a\n4.57\n", {"model": "categorical"}, "model: categorical needs ratings in whole numbers, halves"),
    ],
)
def test_bad_files_are_refused_by_place(summary_of, text, settings, message):
    with pytest.raises(ValueError, match=message):
        summary_of(text, **settings)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"data": {"a": [4, 55]}}, r"data.a\[1\]: 55 is off the scale"),
        ({"data": {"a": ["x"]}}, r"data.a\[0\]: should be a number; got 'x'"),
        ({"data": "absent.csv"}, "data: there is no file 'absent.csv'"),
        ({"data": {}}, "data: should hold 1 to"),
        ({"scale": [10, 0]}, "scale: should run from low to high"),
        ({"prior": {"kapa": 2}}, "prior: unknown key 'kapa'; did you mean 'kappa'"),
        ({"prior": {"kappa": -1}}, "prior.kappa: .* got -1"),
        ({"sweep": {"kappa": [0, 1]}}, "sweep.kappa: should stay above 0; got 0"),
        ({"sweep": {"mu": [1]}}, "did you mean 'm'"),
        ({"gibbs": {"chains": 1e6, "steps": 1e5}}, "gibbs: .*the limit"),
    ],
)
def test_bad_settings_are_refused_by_place(settings, message):
    with pytest.raises(ValueError, match=message):
        ratings.run({"data": {"a": [4]}, "scale": [0, 10]} | settings)
