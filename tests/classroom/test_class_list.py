import pytest

from tutor.classroom.class_list import read_class_list
from tutor.errors import TutorError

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
    assert read(tmp_path, "序号,学号,姓名\n1,007,王伟\n") == [("王伟", "007")]
    assert read(tmp_path, "名,姓\n太郎,山田\n") == [("山田 太郎", "")]
    assert read(tmp_path, 'Name\n"Lovelace, Ada"\n') == [("Lovelace, Ada", "")]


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
