import numpy as np
import openpyxl
import pytest

from decision_studies.inputs.table_file import TableFile

CLEAN = "name,score\nSeñor,4.5\nCrème Brûlée,2\nNA,1200.25\n"
NAMES, SCORES = ["Señor", "Crème Brûlée", "NA"], [4.5, 2, 1200.25]
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def read(tmp_path):
    def read(content, *columns, **options):
        (path := tmp_path / "t.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        return TableFile(data=path, **options).read(*columns)

    return read


@pytest.mark.parametrize("named", [("name", "score"), ()])
@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        *(CLEAN.encode(encoding) for encoding in ["utf-8-sig", "utf-16", "cp1252"]),
        *(CLEAN.replace("\n", end) for end in ["\r\n", "\r", "\n\n", ",\n", "\n,\n"]),
        *(CLEAN.replace(",", mark) for mark in [";", "\t", " , "]),
        EUROPEAN,
        EUROPEAN.replace("1200", "1.200"),
        EUROPEAN.replace("1200", "1\u202f200"),
        "sep=;\n" + EUROPEAN,
        "Scores, by name\n\n" + EUROPEAN,
        CLEAN.replace("1200.25", '"1,200.25"'),
        CLEAN.replace("name,score", " NAME ,Score"),
        CLEAN.replace("ñ", "n\u0303").replace("e B", "e\xa0B"),
        "Our scores\n\n" + CLEAN,
        "Our scores,\n,\n" + CLEAN,
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(read, content, named):
    table = read(content, *named)
    assert list(table.texts("name")) == NAMES
    assert list(table.numbers("score")) == SCORES


def test_it_says_how_it_read_the_file(read):
    assert read(("Title\n" + EUROPEAN).encode("cp1252")).description(["name", "score"]) == (
        "t.csv was read as CP1252 text separated by semicolons, with decimal commas: "
        "3 rows under the header on row 2."
    )


@pytest.mark.parametrize(
    ("content", "message", "options", "value"),
    [
        ("a;x\nb;1,234\n", "'1,234' may be 1234 or 1.234; set `decimal`", {"decimal": ","}, 1.234),
        ("a;x\nb;1.234\n", "'1.234' may be 1.234 or 1234; set `decimal`", {"decimal": ","}, 1234),
        ('a,x\nb,"1,234"\n', "set `decimal`", {"decimal": "."}, 1234),
        ("x\n4,5\n", "set `delimiter`", {"delimiter": ";"}, 4.5),
        ("a,x\nb,7\n".encode("utf-16-le"), "`encoding`", {"encoding": "utf-16-le"}, 7),
    ],
)
def test_a_doubt_is_refused_with_the_key_that_settles_it(read, content, message, options, value):
    with pytest.raises(ValueError, match=message):
        read(content, "x").numbers("x")
    assert read(content, "x", **options).numbers("x")[0] == value


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("a,x\n", "no rows under its header"),
        ("a,y\nb,1\n", "unknown column 'x'"),
        ("a,x\nb,1\n\nc,about 2\n", "row 4, column 'x': should be a number; got 'about 2'"),
        ("a,x\nb,1\nc,inf\n", "row 3, column 'x': should be a number"),
        ("a,x\nb,1\nc,\n", "row 3, column 'x': should be a number"),
        ("a,x\n,kg\nb,1\n", "row 2, column 'x': should be a number; got 'kg'"),
        ("a;x\nb;1,5\nc;2.5\n", "row 3, column 'x': should be a number with a decimal comma"),
        ("a,x\nb,1\nc,2\nTotal,3\n", "row 4: 'Total' looks like totals"),
        ("a,x\nb,1\nSource: our survey,\n", "row 3: 'Source: our survey' looks like totals or a footnote"),
        ('a,x\n"b,1\nc,2\n', "row 2: a quotation mark"),
        ("a,x\nb,c,1\n", "row 2 has 3 cells"),
    ],
)
def test_what_cannot_be_read_is_refused_by_place(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content, "x").numbers("x")


def test_blanks_are_missing_and_one_slip_makes_no_categories(read):
    table = read("x,y,z\n1,1,a\nN/A,2,b\n,2o,3\n")
    assert np.array_equal(table.numbers("x", blanks=True), [1, np.nan, np.nan], equal_nan=True)
    assert [table.is_numeric(column) for column in "xyz"] == [True, True, False]


def test_look_alikes_are_refused_until_they_are_merged_or_kept(read):
    content = "name,x\nC1CC1,1\nc1cc1,2\nc1cc1,3\n"
    with pytest.raises(ValueError, match="column 'name': 'C1CC1' and 'c1cc1' look like one name"):
        read(content).texts("name")
    assert list(read(content, lookalikes="keep").texts("name")) == ["C1CC1", "c1cc1", "c1cc1"]
    assert list(read(content, lookalikes="merge").texts("name")) == ["c1cc1"] * 3


def test_a_quotation_mark_between_tabs_is_part_of_the_name(read):
    assert list(read('name\tx\n"Best" pizza\t4\n12" sub\t3\n').texts("name")) == ['"Best" pizza', '12" sub']


@pytest.mark.parametrize("title", ["", "Our prices\n"])
def test_semicolons_win_over_commas_that_are_as_regular(read, title):
    table = read(title + "Price, EUR;Score, mean\n3,5;4,5\n")
    assert [table.numbers(column)[0] for column in ("Price, EUR", "Score, mean")] == [3.5, 4.5]
    assert list(read(title + "tags,x\na;b,1\nc;d,2\n").texts("tags")) == ["a;b", "c;d"]


def test_a_formula_that_was_never_worked_out_is_refused_where_it_is_used(tmp_path):
    book = openpyxl.Workbook()
    for row in [["x", "y", "z"], [1, 2, "=A2"], [3, "=A3+1"], [4, 5]]:
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    table = TableFile(data=tmp_path / "t.xlsx").read("x")
    assert list(table.numbers("x")) == [1, 3, 4]
    with pytest.raises(ValueError, match="cell B3: its formula has no stored value"):
        table.numbers("y", blanks=True)


def test_an_edited_file_is_read_again(read):
    assert [read(f"x\n{value}\n").numbers("x")[0] for value in (1, 2)] == [1, 2]


def test_workbooks(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "t.XLSX"
    book.active.append(["Notes on the data"])
    sheet = book.create_sheet("data")
    for row in [["A title"], [], [None, "name", "score"], [None, 7, 1.234], [None, "007", "2"]]:
        sheet.append(row)
    book.save(path)
    for table in (TableFile(data=path).read(), TableFile(data=path, decimal=",").read("score")):
        assert (list(table.texts("name")), list(table.numbers("score"))) == (["7", "007"], [1.234, 2])

    book.copy_worksheet(sheet).title = "again"
    book.save(path)
    with pytest.raises(ValueError, match=r"several sheets, \['data', 'again'\]; name one with `sheet`"):
        TableFile(data=path).read("score")
    assert len(TableFile(data=path, sheet="again").read("score")) == 2

    path.write_text("x\n1\n")
    with pytest.raises(ValueError, match="not a workbook"):
        TableFile(data=path).read()
