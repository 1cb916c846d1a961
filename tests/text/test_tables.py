import csv
import io
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tutor.errors import TutorError
from tutor.text.tables import cells, name_key, read_table, save_table, splitting, write_table

CLEAN = "length,weight,kind\n5.25,1200.5,sea bass\n-0.5,900,salmon\n7,2300.25,salmon\n"
SEMICOLONS = CLEAN.replace(",", ";")
COMMAS = SEMICOLONS.replace(".", ",")
BODY = CLEAN.split("\n", 1)[1]


@pytest.fixture
def read(tmp_path):
    def read(text, *headings):
        path = tmp_path / "t.csv"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_table(path, headings)

    return read


SAME = {
    "clean": CLEAN,
    "byte-order mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "Markdown fence": f"```csv\n{CLEAN}```\n",
    "bars": CLEAN.replace(",", "|"),
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": SEMICOLONS,
    "decimal commas": COMMAS,
    "separator line": "sep=;\n" + COMMAS,
    "title": "Catch, by length; 2024\n\n" + CLEAN,
    "padded title": "Catch;;\n;;\n" + COMMAS,
    "export details": "Exported,2024-01-05\nBy,harbour office\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,\n  \n\n"),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "spaces": CLEAN.replace(",", " , "),
    "no-break space": CLEAN.replace("sea bass", "sea\xa0bass"),
    "quotes": "\n".join('"' + line.replace(",", '","') + '"' for line in CLEAN.splitlines()),
    "thousands commas": CLEAN.replace("1200.5", '"1,200.5"'),
    "thousands points": COMMAS.replace("1200", "1.200"),
    "thousands spaces": COMMAS.replace("1200", "1\u202f200"),
    "minus sign": CLEAN.replace("-", "−"),
    "full-width digits": CLEAN.replace("5.25", "５．２５"),
    "percentage": CLEAN.replace("5.25", "525%"),
    "exponent": COMMAS.replace("5,25", "5,25E+00"),
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_every_way_of_saving_gives_the_same_table(read, text):
    table = read(text)
    assert table.header == ("length", "weight", "kind")
    assert table.numbers(0) == [5.25, -0.5, 7]
    assert table.numbers(1) == [1200.5, 900, 2300.25]
    assert table.texts(2) == ["sea bass", "salmon", "salmon"]


@pytest.mark.parametrize("title", ["", "Catch\n", "Catch;;\n"])
def test_without_a_header_the_first_row_is_kept(read, title):
    table = read(title + COMMAS.split("\n", 1)[1])
    assert table.header == ()
    assert table.numbers(0) == [5.25, -0.5, 7]
    assert len(table.title_lines) == bool(title)


@pytest.mark.parametrize("cell", ["", "n/a", "nan", "inf", "1e999", "1_0", "#DIV/0!", "1.2.3"])
@pytest.mark.parametrize(("header", "line"), [("", 1), ("Title\n\na,b,c\n", 4)])
def test_a_cell_that_is_no_number_is_named_by_its_line(read, cell, header, line):
    with pytest.raises(TutorError, match=rf"t\.csv:{line}: .*(empty|not a number)"):
        read(header + BODY.replace("5.25", cell)).numbers(0)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no rows"),
        (b"%PDF-1.4 ...", "pdf format"),
        (CLEAN.replace("-0.5", "-0,5"), r":3: This row has 4 cells"),
        (CLEAN.replace("-0.5", '"-0.5'), r":3: .*quotation marks"),
        (CLEAN.replace("kind\n", "kind\ncm,g,\n"), r":2: 'cm' in column 'length'"),
        (SEMICOLONS.replace("-0.5", "-0,5"), r":3: .*decimal mark"),
        ('a,b\n"1,250",x\n800,y\n', r":2: .*decimals or thousands"),
        ("a;b\n800;y\n1.250;x\n", r":3: .*decimals or thousands"),
    ],
)
def test_faults_say_where_and_why(read, text, message):
    with pytest.raises(TutorError, match=message):
        read(text).numbers(0)


def test_three_decimals_are_not_mistaken_for_thousands(read):
    assert read("a;b\n1,250;x\n10,500;y\n").numbers(0) == [1.25, 10.5]
    assert read("a,b\n1.250,x\n800,y\n").numbers(0) == [1.25, 800]
    assert read("a;b\n1.250;0,5\n800;2\n").numbers(0) == [1250, 800]


def test_a_line_break_in_a_cell_keeps_later_lines_right(read):
    table = read('a,b\n1,"sea\nbass"\n2,cod\n')
    assert (table.texts(1), table.lines) == (["sea bass", "cod"], [2, 4])


def test_a_table_of_words_has_a_header_only_by_its_headings(read):
    text = "Class list\nName\nAda\n王芳\n"
    assert read(text, "name").texts(0) == ["Ada", "王芳"]
    assert len(read(text).rows) == 4


def test_columns_are_found_in_any_case_or_by_number(read):
    table = read(CLEAN)
    assert (table.column(" KIND"), table.column("2")) == (2, 1)
    with pytest.raises(TutorError, match="Did you mean 'weight'"):
        table.column("wieght")
    with pytest.raises(TutorError, match="Two columns"):
        read("a,A\n1,2\n").column("a")


def test_spellings_of_one_name():
    assert name_key("Cafe\u0301 ") == name_key("CAFÉ")
    assert name_key("3.0") == name_key("3") != name_key("30")


@pytest.mark.parametrize("saved", ["clean", "quotes", "thousands commas"])
def test_too_many_cells_are_refused(read, monkeypatch, saved):
    monkeypatch.setattr(cells, "MAX_CELLS", 10)
    with pytest.raises(TutorError, match="over 10 cells"):
        read(SAME[saved])


@given(st.lists(st.sampled_from([*'";\n a1王', '"a"', '""', ';"1";']), max_size=20).map("".join))
def test_rows_are_those_that_the_csv_module_reads(text):
    reader = csv.reader(io.StringIO(text), delimiter=";", skipinitialspace=True, strict=True)
    try:
        expected = [[cell.strip() for cell in row] for row in reader]
    except csv.Error:
        with pytest.raises(TutorError, match="quotation marks"):
            splitting.split_rows(text, ";", "t.csv")
    else:
        _lines, rows = splitting.split_rows(text, ";", "t.csv")
        assert [[cell.strip() for cell in row] for row in rows] == list(filter(any, expected))


def test_a_long_table_with_empty_rows_keeps_its_cells_and_lines(read):
    filled = [line for line in range(1, 40_000) if line % 2777 not in (2, 3)]
    rows = dict.fromkeys(range(1, 40_000), " ,,") | {k: f"鱼{k},{k / 4},{k}" for k in filled}
    table = read("\n".join(rows.values()))
    assert list(table.lines) == table.numbers(2) == filled
    assert table.texts(0) == [f"鱼{k}" for k in filled]
    assert list(table.plain_lines) == [rows[k] for k in filled]
    assert table.rows[np.intp(1)] == ("鱼4", "1.0", "4")


@given(st.text(',;\t"\n\r 1.a-\0', max_size=40))
def test_any_text_gives_a_rectangle_or_a_message(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_text(text, encoding="utf-8")
    try:
        table = read_table(path)
        assert {len(row) for row in table.rows} == {table.width}
        assert len(table.numbers(0)) == len(table.lines)
    except TutorError as error:
        assert error.place.file == str(path)


def test_written_text_cannot_run_as_a_formula():
    stream = io.StringIO()
    write_table(stream, ["=a"], [["+1", "-x", "@y", "\tz", -1.5, 2, None, 'a,"b"\nc', "d\r=1"]])
    assert list(csv.reader(io.StringIO(stream.getvalue(), newline=""))) == [
        ["'=a"],
        ["'+1", "'-x", "'@y", "'\tz", "-1.5", "2", "", 'a,"b"\nc', "d\r=1"],
    ]


def test_a_saved_file_tells_a_spreadsheet_that_it_is_utf8(tmp_path):
    save_table(tmp_path / "out.csv", ["name"], [["王芳"]])
    assert (tmp_path / "out.csv").read_bytes() == "\ufeffname\r\n王芳\r\n".encode()
    with pytest.raises(TutorError, match="cannot be written"):
        save_table(tmp_path / "nowhere" / "out.csv", ["name"], [])


def test_tables_do_not_need_numpy():
    code = "import sys, tutor.text.tables; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_excels_separator_hint_is_no_row(tmp_path):
    (path := tmp_path / "names.csv").write_text("sep=,\nfirst,one\nsecond,two\n")
    table = read_table(path)
    assert (table.texts(0), list(table.lines)) == (["first", "second"], [2, 3])
