"""Encodings, workbooks, tables with spaces, and formats that are not read."""

import gzip
import io
import zipfile

import pytest

from tutor.errors import TutorError
from tutor.text.tables import read_table, workbooks

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def workbook(**sheets):
    """An .xlsx file. Each sheet maps references such as A1 to values."""

    def row(reference, value):
        if isinstance(value, str):
            cell = f'<c r="{reference}" t="inlineStr"><is><t>{value}</t></is></c>'
        else:
            cell = f'<c r="{reference}"><v>{value}</v></c>'
        return f"<row>{cell}</row>"

    listed = "".join(f'<sheet name="{name}" sheetId="1" r:id="{name}"/>' for name in sheets)
    link = '<Relationship Id="{0}" Type="' + OFFICE + '/{1}" Target="{2}"/>'
    links = "".join(link.format(name, "worksheet", f"worksheets/{name}.xml") for name in sheets)
    root = link.format("book", "officeDocument", "xl/workbook.xml")
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        book = f'<workbook xmlns:r="{OFFICE}"><sheets>{listed}</sheets></workbook>'
        archive.writestr("xl/workbook.xml", book)
        archive.writestr("_rels/.rels", f"<Relationships>{root}</Relationships>")
        archive.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        for name, cells in sheets.items():
            rows = "".join(row(*cell) for cell in cells.items())
            sheet = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
            archive.writestr(f"xl/worksheets/{name}.xml", sheet)
    return data.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(data, name="t.csv", **options):
        (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        return read_table(tmp_path / name, **options)

    return read


@pytest.mark.parametrize(
    ("name", "encoding"), [("正常细胞", "gb18030"), ("Müller", "cp1252"), ("王芳", "utf-16")]
)
def test_what_excel_saves_is_read_and_its_encoding_named(read, name, encoding):
    table = read(f"size,kind\r\n1,{name}\r\n".encode(encoding))
    assert (table.texts(1), table.encoding) == ([name], encoding)
    assert encoding in table.notes[0]


def test_an_accent_far_down_the_file_counts(read):
    assert read(("1,a\n" * 60_000 + "2,Müller\n").encode("cp1252")).rows[-1][1] == "Müller"


@pytest.mark.parametrize("text", ["a,b\n1,2\n", "é,b\n1,2\n", "\ufeffa,b\n1,2\n"])
def test_utf8_goes_without_saying(read, text):
    assert read(text).notes == ()


def test_another_encoding_can_be_given(read):
    data = "1,Иван\n".encode("cp1251")
    assert read(data, encoding="cp1251").texts(1) == ["Иван"]
    with pytest.raises(TutorError, match=r"t\.csv: The file is not utf-8 text"):
        read(data, encoding="utf-8")
    with pytest.raises(TutorError, match="no encoding 'klingon'"):
        read(data, encoding="klingon")


def test_a_workbook_keeps_ids_exact_and_its_row_numbers(read):
    cells = {"B3": "id", "C3": "size", "B4": 202401010101, "C4": 1.25, "B6": "007", "C6": 3}
    table = read(workbook(Empty={}, Trees=cells), "t.xlsx")
    assert (table.header, list(table.lines)) == (("id", "size"), [4, 6])
    assert (table.texts(0), table.numbers(1)) == (["202401010101", "007"], [1.25, 3])
    assert "'Trees'" in table.notes[0]


@pytest.mark.parametrize("far", ["XFD1048576", "H700000"])
def test_a_small_workbook_with_a_huge_sheet_is_refused(read, far):
    with pytest.raises(TutorError, match=r"t\.xlsx: .*over the limit"):
        read(workbook(Sheet={"A1": 1, far: 2}), "t.xlsx")


def test_the_reason_that_a_workbook_cannot_be_read_is_given(read):
    with pytest.raises(TutorError, match=r"as a workbook \(\w.*\)"):
        read(b"PK\x03\x04", "t.xlsx")


def test_a_workbook_that_takes_too_long_is_refused_for_its_time(read, monkeypatch):
    monkeypatch.setattr(workbooks, "_MAX_SECONDS", 0)
    with pytest.raises(TutorError, match=r"t\.xlsx: .*over 0 seconds"):
        read(workbook(Sheet={"A1": 1}), "t.xlsx")


@pytest.mark.parametrize(
    ("data", "name", "message"),
    [
        ("% trees\n@RELATION trees\n@data\n1,oak\n", "t.txt", "ARFF"),
        (b"\x93NUMPY\x01\x00", "t.npy", "NumPy"),
        ('[{"a": 1}]', "t.txt", "JSON"),
        ("<html><table>", "t.xls", "HTML"),
        ("+1 1:0.5 3:2\n", "t", "LIBSVM"),
        (gzip.compress(b"1,a\n", mtime=0), "t.csv.gz", "gzip"),
        (workbook(Sheet={"A1": 1})[:200], "t.xlsx", "cannot be read as a workbook"),
        (workbook(Sheet={}), "t.xlsx", "no rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_read_is_named(read, data, name, message):
    with pytest.raises(TutorError, match=message):
        read(data, name)


@pytest.mark.parametrize(
    "text",
    [
        "length width tree\n  6.5   300 oak\n 5.25  120 elm \n",
        "Trees in May\nlength width tree\n6,5 300 oak\n5,25 120 elm\n",
        "# seed 3 of 10\n# length width tree\n6.5e+00 3e+02 oak\n5.25e+00 1.2e+02 elm\n",
        "# length,width,tree\n6.5,300,oak\n5.25,120,elm\n",
        "length\twidth\ttree\n6.5\t\t300\toak\n5.25\t120\telm\n",
        "length\twidth\ttree\tfound by\n6.5\t300\t\toak\tme\n5.25\t120\telm\tyou\n",
        "length width\ttree\n6.5 300\toak\n5.25 120\telm\n",
        '"length" "width" "tree"\n"1" 6.5 300 "oak"\n"2" 5.25 120 "elm"\n',
        '"length","width","tree"\n"big one",6.5,300,"oak"\n"other",5.25,120,"elm"\n',
        "Trees 2024\nlength, width, tree\n6.5, 300, oak\n5.25, 120, elm\n",
    ],
)
def test_numbers_as_programs_write_them(read, text):
    table = read(text, numeric=True)
    length, width, tree = map(table.column, ("length", "width", "tree"))
    assert (table.numbers(length), table.numbers(width)) == ([6.5, 5.25], [300, 120])
    assert table.texts(tree) == ["oak", "elm"]


def test_spaces_do_not_split_names_and_an_empty_cell_between_tabs_stays(read):
    assert read("Ada Lovelace\nAlan Turing\n").width == 1
    assert read("1\t\t3\n4\t5\t6\n", numeric=True).rows[0] == ("1", "", "3")
    assert read("a\tb\tc\td\n1\t2\t3\n4\t5\t6\n7\t8\t9\n1\t\t3\t4\n").rows[-1] == (
        "1",
        "",
        "3",
        "4",
    )
