from pathlib import Path

import pytest

from tests.support import write
from tests.text.test_table_files import workbook
from tutor.classroom.class_list import read_class_list
from tutor.classroom.people import Person
from tutor.errors import TutorError

LISTS = Path(__file__).with_name("lists")
BOTH = ["Ada Lovelace", "José Núñez"]


def read(tmp_path, text, column=None):
    file = tmp_path / "class.csv"
    file.write_bytes(text.encode())
    return read_class_list(file, column).people


@pytest.mark.parametrize(
    "text",
    [
        "Ada Lovelace\nJosé Núñez",
        "\ufeffNAME\r\n Ada  Lovelace\r\n\r\nJose\u0301 Núñez\r\n",
        "Statistics 2\n\nGroup,Student name\nA,Ada Lovelace\nB,José Núñez\n",
        "first_name,last_name\nAda,Lovelace\nJosé,Núñez\n",
        "Surname\tEmail\tFirst name\nLovelace\ta@example.org\tAda\nNúñez\tj@example.org\tJosé\n",
        "Name;Vorname\nLovelace;Ada\nNúñez;José\n",
        "Nombre;Apellidos\nAda;Lovelace\nJosé;Núñez\n",
        "Name,First name\nAda Lovelace,Ada\nJosé Núñez,José\n",
        "Ada,Lovelace\nJosé,Núñez\n",
        "1,Ada Lovelace,a@example.org\n2,José Núñez,j@example.org\n",
        "Statistics 101\nSpring 2027\nAda Lovelace\nJosé Núñez\n",
        "Pattern recognition\n\nAda Lovelace\nJosé Núñez\n",
        "Statistics,\nAda,Lovelace\nJosé,Núñez\n",
        "Statistics 101,\nAda Lovelace,a@example.org\nJosé Núñez,j@example.org\n",
        "Ada Lovelace,\nJosé Núñez,j@example.org\n",
        "Ada Lovelace\n\nJosé Núñez\n\n",
        "Nro,Oppilas\n1,Ada Lovelace\n2,José Núñez\n",
    ],
)
def test_the_names_are_found(tmp_path, text):
    assert [person.name for person in read(tmp_path, text)] == BOTH


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("Tutor,Pupil\nBo Li,Ada Lovelace\nBo Li,José Núñez\n", "pupil"),
        ("Bo Li,Ada Lovelace\nBo Li,José Núñez\n", "2"),
        ("Suku,Etu\nLovelace,Ada\nNúñez,José\n", "Etu,Suku"),
        ('Tutor,"Pupil, in full"\nBo,Ada Lovelace\nBo,José Núñez\n', "Pupil, in full"),
    ],
)
def test_the_column_can_be_named(tmp_path, text, column):
    assert [person.name for person in read(tmp_path, text, column)] == BOTH


@pytest.mark.parametrize("text", ["Seat 1\nSeat 2\nSeat 3\n", "Ada\n\nBo\n\nCy\n"])
def test_a_first_row_like_the_others_is_no_title(tmp_path, text):
    assert len(read(tmp_path, text)) == 3


def test_other_scripts_and_ids_are_kept_as_written(tmp_path):
    assert read(tmp_path, "序号,学号,姓名\n1,007,王伟\n") == [Person("王伟", "007", "")]
    assert read(tmp_path, "名,姓\n太郎,山田\n") == [Person("山田 太郎", "", "")]
    assert read(tmp_path, 'Name\n"Lovelace, Ada"\n') == [Person("Lovelace, Ada", "", "")]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("Bo Li,Ada Lovelace\nBo Li,José Núñez\n", "--column"),
        ("Name,Group\nAda,A\n,B\n", r"class.csv:3: A name is missing"),
        ("Name\nAda\nLovelace, Ada\nBo\n", r"class.csv:3: .*quotation marks"),
        ("Name\n", "no rows"),
    ],
)
def test_doubt_is_an_error(tmp_path, text, says):
    with pytest.raises(TutorError, match=says):
        read(tmp_path, text)


MARA = Person("Oakes, Mara", "1001", "", "PR 1", "51", "1001", "moakes")
TOBIN = Person("Reed, Tobin", "1002", "", "PR 1", "52", "1002", "treed")
IN_CLASS = [
    Person("林小雨", "2024001", "", "自动化1班"),
    Person("周 明", "2024002", "", "自动化1班"),
]
LIN, ZHOU = Person("林小雨", "2024001", ""), Person("周明", "2024002", "")


@pytest.mark.parametrize(
    ("name", "people", "named"),
    [
        ("canvas.csv", [MARA, TOBIN], ["2, 'Points Possible'", "5, 'Student, Test'"]),
        ("canvas-posting.csv", [MARA, TOBIN], ["2, 'Manual Posting'", "3, 'Points Possible'"]),
        (
            "classroom.csv",
            [
                Person("Mara Oakes", "", "mo@example.org"),
                Person("Tobin Reed", "", "tr@example.org"),
            ],
            ["2, 'Date'", "3, 'Points'"],
        ),
        ("footer.csv", IN_CLASS, ["4, '共2人'", "5, '任课教师签字：'"]),
        (
            "moodle-es.csv",
            [Person("Mara Oakes", "", "mo@example.org"), Person("Mara Reed", "", "tr@example.org")],
            [],
        ),
        (
            "moodle-zh.csv",
            [Person("林小雨", "", "a@example.org"), Person("周小雨", "", "b@example.org")],
            [],
        ),
        ("headings-zh.csv", [LIN, ZHOU], []),
        ("gbk.csv", [LIN, ZHOU], ["gb18030"]),
        (
            "utf16.txt",
            [
                Person("Mara Oakes", "1001", username="moakes"),
                Person("Tobin Reed", "1002", username="treed"),
            ],
            ["utf-16"],
        ),
        (
            "row-twice.csv",
            [Person("Mara Oakes", "1001", ""), Person("Tobin Reed", "1002", "")],
            ["repeats"],
        ),
    ],
)
def test_an_export_gives_only_its_people_and_names_the_rest(name, people, named):
    found = read_class_list(LISTS / name)
    assert found.people == people
    assert len(found.notes) == len(named)
    assert all(part in note for part, note in zip(named, found.notes, strict=True))


@pytest.mark.parametrize(
    "text",
    [
        "Name\nAda Lovelace\nJosé Núñez\nTotal: 2\n",
        "Name,Student ID\nAda Lovelace,1001\nJosé Núñez,1002\nAverage,\n",
        "序号,学号,姓名\n1,1001,Ada Lovelace\n2,1002,José Núñez\n合计,2,\n",
        "Name,Student ID\nAda Lovelace,1001\nName,Student ID\nJosé Núñez,\n",
        "Name,Student ID\nAda Lovelace,N/A\nJosé Núñez,N/A\n",
        "Name,Email\nAda Lovelace,home@example.org\nJosé Núñez,home@example.org\n",
        "Student,ID,Section\nPunti possibili,,\nAda Lovelace,51,A\nJosé Núñez,52,A\n",
        "Surname,First name,Email\nData,,\nLovelace,Ada,a@example.org\nNúñez,José,\n",
        "Nom,Cognoms\nAda,Lovelace\nJosé,Núñez\n",
        "First name,Sukunimi,Sex\nAda,Lovelace,F\nJosé,Núñez,M\n",
        "名字,姓氏\nAda,Lovelace\nJosé,Núñez\n",
        "Ada Lovelace,F\nJosé Núñez,M\n",
    ],
)
def test_lists_of_the_same_kinds(tmp_path, text):
    assert [person.name for person in read(tmp_path, text)] == BOTH


def test_a_chinese_surname_comes_first_under_any_headings(tmp_path):
    assert read(tmp_path, "First name,Last name\n小雨,林\n") == [Person("林小雨", "", "")]


def test_ids_and_emails_are_known_by_their_look_without_headings(tmp_path):
    text = "1,2024001,林小雨,女,a@example.org\n2,2024002,周明,男,\n"
    assert read(tmp_path, text) == [Person("林小雨", "2024001", "a@example.org"), ZHOU]


@pytest.mark.parametrize("heading", ["Número de identificação", "OrgDefinedId"])
def test_an_id_is_preferred_to_a_username(tmp_path, heading):
    (person,) = read(tmp_path, f"Name,Username,{heading}\nAda Lovelace,ada,7\n")
    assert person.student_id == "7"


def test_row_numbers_are_no_ids(tmp_path):
    assert read(tmp_path, "ID,Name\n1,Ada\n2,Bo\n") == [Person("Ada", "", ""), Person("Bo", "", "")]


def test_a_column_that_may_hold_names_is_never_dropped_in_silence(tmp_path):
    file = write(tmp_path / "class.csv", "Name,Sukunimi\nAda,Lovelace\nJosé,Núñez\n")
    (note,) = read_class_list(file).notes
    assert "not from 'Sukunimi'" in note


def test_another_encoding_can_be_named(tmp_path, run):
    (tmp_path / "class.csv").write_bytes("Name\nАнна Ким\n".encode("koi8-r"))
    assert "Анна Ким" in run("roster", "import", "class.csv", "--encoding", "koi8-r").out


def test_spoilt_ids_are_refused(tmp_path):
    with pytest.raises(TutorError, match=r"spoilt-ids.csv:2: A spreadsheet has spoilt the ids"):
        read_class_list(LISTS / "spoilt-ids.csv")
    with pytest.raises(TutorError, match=r"class.csv:3: Bo has the same id, 2024000, as Ada"):
        read(tmp_path, "Name,Student ID\nAda,2024000\nBo,2024000\n")


def test_a_workbook_is_read_with_its_long_ids_whole(tmp_path):
    file = tmp_path / "class.xlsx"
    file.write_bytes(
        workbook(Sheet={"A1": "学号", "B1": "姓名", "A2": 202401010101, "B2": "林小雨"})
    )
    assert read_class_list(file).people == [Person("林小雨", "202401010101", "")]


@pytest.mark.parametrize(
    "cell",
    [
        "2 024 001",
        "2.024.001",
        "2,024,001",
        "2024001.0",
        "２０２４００１",
        "2.024001E+06",
        "'2024001",
    ],
)
def test_an_id_loses_a_spreadsheets_formatting(tmp_path, cell):
    assert read(tmp_path, f"姓名;学号\n林小雨;{cell}\n") == [LIN]


def test_a_list_may_have_20_000_rows_and_no_more(tmp_path):
    text = "Name,Student ID\n" + "".join(f"Ada Lovelace,s{k}\n" for k in range(20_000))
    assert len(read(tmp_path, text)) == 20_000
    with pytest.raises(TutorError, match="over 20,000 rows"):
        read(tmp_path, f"{text}Bo Li,last\n")
