import numpy as np
import pytest

from tutor.errors import TutorError
from tutor.experiments import Experiment, figures, load_dataset, run_experiment
from tutor.experiments.data_files import aligned

BODY = "1.5,4,salmon\n2.5,3,cod\n3.5,9,salmon\n4.5,1,cod\n5.5,2,salmon\n"
CLEAN = "length,fins,kind\n" + BODY


@pytest.fixture
def load(tmp_path):
    def load(text, label=None, **options):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.csv"
        path.write_text(text, encoding="utf-8")
        return load_dataset(path, label, **options)

    return load


def with_first_column(heading, cell):
    rows = [f"{cell.format(i)},{row}" for i, row in enumerate(BODY.splitlines())]
    return "\n".join([f"{heading},length,fins,kind", *rows])


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (CLEAN, None),
        (BODY, None),
        ("0,1,target\n" + BODY, None),
        ("Catch\n" + CLEAN, "Line 1 was read as a title"),
        (CLEAN.replace("salmon", " SALMON", 1), "'SALMON' was read as the class 'salmon'"),
        (with_first_column("", "{}"), "only numbering the rows"),
        (with_first_column("ID", "10{}"), "only numbering the rows"),
        (with_first_column("boat", "boat {}"), "words, not numbers: 'boat'"),
    ],
)
def test_the_same_rows_and_a_note_of_anything_passed_over(load, text, note):
    data = load(text)
    assert data.x.tolist() == [[1.5, 4], [2.5, 3], [3.5, 9], [4.5, 1], [5.5, 2]]
    assert (data.classes, data.labels.tolist()) == (("cod", "salmon"), [1, 0, 1, 0, 1])
    assert [note in each for each in data.notes] == ([True] if note else [])


def test_classes_that_are_numbers_come_in_numerical_order(load):
    assert load("y,x\n10,1\n9,2\n9,3\n9.0,4\n", "Y").classes == ("9", "10")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("9,salmon", "9,salmno"), ":4: This is the only row of class 'salmno'"),
        (CLEAN.replace("cod", "salmon"), "Every row is of class 'salmon'"),
        (CLEAN.replace("3.5", "3.5x"), ":4: '3.5x' in column 'length'"),
        ("1,2,\n3,4,NA\n5,6,?\n", "No row has a class"),
        ("1,,a\n,2,b\n3,,a\n,4,b\n", "Every row lacks a value"),
        (CLEAN + CLEAN, ":7: 'length' in column 'length'"),
        ("length,fins,kind\n", ":1: The file has a header but no data"),
        ("a,cod\nb,salmon\n", "no column holds numbers"),
        ("".join(f"1,{i}.5\n" for i in range(200)), "over 100 different values"),
    ],
)
def test_what_cannot_be_used_is_refused_with_its_cause(load, text, message):
    with pytest.raises(TutorError, match=message):
        run_experiment(Experiment(load(text)))


def test_test_rows_are_matched_by_name(load):
    train, test = load(CLEAN), load("Kind,Fins,Length\nSalmon,7,0.5\n", "kind")
    test = aligned(test, train)
    assert (test.x.tolist(), test.labels.tolist()) == ([[0.5, 7]], [1])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,2,cod\n3,4,salmno\n", ":2: .*Did you mean 'salmon'"),
        ("1,cod\n", "have 2 features, but these have 1"),
        ("length,weight,kind\n1,2,cod\n", "column 'fins'"),
    ],
)
def test_test_rows_that_do_not_match(load, text, message):
    with pytest.raises(TutorError, match=message):
        aligned(load(text), load(CLEAN))


@pytest.mark.parametrize(
    ("text", "lines", "kept"),
    [
        (CLEAN.replace("3,cod", "3,"), (3,), 4),
        (CLEAN.replace("cod", "N/A"), (3, 5), 3),
        (CLEAN.replace("3,cod", "3,NA").replace("5.5", "-"), (3, 6), 3),
        (CLEAN.replace("3.5", ""), (4,), 4),
        (CLEAN + "Total,19,\n", (7,), 5),
        (CLEAN + "Caught at sea\nin May\n", (7, 8), 5),
        (CLEAN.replace("3.5", "nan").replace("4.5", "#DIV/0!"), (4, 5), 3),
        ("?,?,cod\n" + BODY, (1,), 5),
        ("n/a,cod\n1,cod\n2,salmon\n", (1,), 2),
        (",cod\n1,cod\n2,salmon\n", (1,), 2),
        (",,cod\n" + BODY, (1,), 5),
    ],
)
def test_incomplete_rows_are_left_out_counted_and_located(load, text, lines, kept):
    data = load(text)
    assert (data.rows_left_out, len(data)) == (lines, kept)
    assert set(data.classes) <= {"cod", "salmon"} and np.isfinite(data.x).all()
    assert data.notes[0].startswith(f"{len(lines)} incomplete")
    assert data.notes[0].endswith(", ".join(map(str, lines)) + ".")


TREES = ["oak"] * 12 + ["elm"] * 8
LENGTHS = [round(5 + (7 * row % 20) / 9, 2) for row in range(20)]
CODES = [0] * 12 + [1] * 8


def table(header=True, **columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    return "".join(",".join(map(str, row)) + "\n" for row in (rows if header else rows[1:]))


@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        (range(1, 21), "row_numbers"),
        ([7 * row % 20 for row in range(20)], "row_numbers"),
        ([*range(1, 9), *range(11, 23)], "row_numbers"),
        ([*range(1, 13), *range(1, 9)], "row_numbers"),
        (CODES, "copy_of_label"),
        (["", *CODES[1:]], "copy_of_label"),
        ([417, *(f"T-{row}" for row in range(19))], "text"),
        ([1, 2, *["NA"] * 18], "mostly_missing"),
    ],
)
def test_a_column_that_is_no_feature_is_left_out_and_named(load, header, cells, reason):
    data = load(table(header, specimen=cells, length=LENGTHS, tree=TREES))
    assert data.x.tolist() == [[length] for length in LENGTHS]
    result = figures(run_experiment(Experiment(data)))
    first, length, tree = ("specimen", "length", "tree") if header else "123"
    assert (result["label"], result["features"], result["rows_left_out"]) == (tree, [length], [])
    assert result["columns_left_out"] == {first: reason}
    assert any("left out" in note and first in note for note in result["notes"])


@pytest.mark.parametrize(
    "cells",
    [
        [row * row for row in range(20)],
        [row % 7 for row in range(20)],
        [row / 2 for row in range(20)],
        [1, *CODES[1:]],
        ["TRUE"] * 12 + ["FALSE"] * 8,
    ],
)
def test_a_real_feature_stays(load, cells):
    assert load(table(own=cells, length=LENGTHS, tree=TREES)).features == ("own", "length")


def test_a_lone_feature_may_count_up(load):
    assert load(table(x=range(20), tree=TREES)).features == ("x",)


def test_ids_and_indicators_are_known_by_their_headings(load):
    ids, kinds = [row * row for row in range(20)], ["oak"] * 12 + ["elm", "ash"] * 4
    text = table(TreeId=ids, is_oak=[1 - code for code in CODES], length=LENGTHS, tree=kinds)
    assert load(text).features == ("length",)


def test_features_can_be_chosen(load):
    text = table(n=range(20), code=CODES, length=LENGTHS, tree=TREES)
    assert load(text, features=["Length", "1-2"]).features == ("length", "n", "code")
    with pytest.raises(TutorError, match="holds the classes"):
        load(text, features=["tree"])


@pytest.mark.parametrize(
    ("text", "label"),
    [
        (table(False, tree=CODES, length=LENGTHS), "1"),
        (table(n=range(20), tree=TREES, length=LENGTHS), "tree"),
        (table(length=LENGTHS, tree=CODES, row=range(1, 21)), "tree"),
        (table(label=CODES, length=LENGTHS, branches=[1, 2, 3, 4] * 5), "label"),
        (table(False, tree=CODES, length=LENGTHS, branches=[1, 2, 3, 4] * 5), "3"),
        (table(target=CODES, length=LENGTHS, tree=TREES), "tree"),
    ],
)
def test_the_label_is_the_last_column_unless_another_is_plainly_meant(load, text, label):
    assert load(text).label == label


@pytest.mark.parametrize(
    ("spellings", "classes"),
    [
        (["+1", "1", "-1", "-2"], ("-2", "-1", "1")),
        (["0.000000000000000000e+00", "1.000000000000000000e+01", "2e0"], ("0", "2", "10")),
        (["+", "-", "None"], ("+", "-", "None")),
    ],
)
def test_a_number_is_one_class_however_it_is_written(load, spellings, classes):
    assert load("".join(f"0.5,{name}\n" for name in spellings)).classes == classes


def test_yes_and_no_are_one_and_zero(load):
    data = load("fever,cough,ill\nTRUE,no,flu\nfalse,Yes,well\nTRUE,?,flu\n")
    assert (data.features, data.x.tolist()) == (("fever", "cough"), [[1, 0], [0, 1]])
    assert data.rows_left_out == (4,)


def test_constant_columns_have_no_say_under_the_binary_model(load):
    cough = [1] * 9 + [0] * 10 + [1]
    data = load(table(cough=cough, never=[0] * 20, always=[1] * 20, tree=TREES))
    fitted = run_experiment(Experiment(data, test=data, model="binary")).fitted
    elm, oak = 8 * (1 + 1) / (8 + 2), 12 * (9 + 1) / (12 + 2)
    for x in ([1, 0, 1], [1, 1, 0]):
        assert fitted.replace(x=x).posteriors[0] == pytest.approx(elm / (elm + oak))


@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("is_told", [True, False])
def test_test_rows_use_the_columns_that_were_trained_on(load, header, is_told):
    train = load(table(n=range(20), code=CODES, age=[3, 9, 4, 1] * 5, tree=TREES))
    # Here it is the real feature that counts up, and the row numbers that do not.
    columns = {"n": [90, 7, 41, 3, 8, 5], "code": [0] * 6, "age": [1, 2, 3, 4, 5, 6]}
    text = table(header, **columns, tree=[*["oak"] * 5, "NA"])
    run = run_experiment(Experiment(train, test=load(text, like=train if is_told else None)))
    assert run.test.x.tolist() == [[1], [2], [3], [4], [5]]
    assert figures(run)["test_file"]["rows_left_out"] == [7 if header else 6]
    assert any(note.startswith("In the test file: 1 incomplete row") for note in run.notes)


def long_file(separator, usual, rare):
    """So many rows that the one with the `rare` cell, on line 1002, is not among those sampled."""
    rows = [[rare if k == 1000 else usual, str(k % 7), "ab"[k % 2]] for k in range(1200)]
    return "\n".join(map(separator.join, [["length", "fins", "kind"], *rows]))


@pytest.mark.parametrize(
    ("separator", "usual", "rare", "value"),
    [
        (";", "2,5", "1,250", 1.25),
        (";", "2,5", "1.250", 1250),
        ("\t", "2.5", "1.250", 1.25),
        ("\t", "2.5", "1,250", 1250),
        (",", "2.5", "50%", 0.5),
        (",", "2.5", "−3", -3),
    ],
)
def test_a_rare_spelling_in_a_long_file_has_its_value(load, separator, usual, rare, value):
    data = load(long_file(separator, usual, rare))
    assert data.x[999:1002].tolist() == [[2.5, 5], [value, 6], [2.5, 0]]


@pytest.mark.parametrize("rare", ["", "NA", "nan"])
def test_a_rare_gap_in_a_long_file_loses_only_its_row(load, rare):
    assert load(long_file(";", "2,5", rare)).rows_left_out == (1002,)


@pytest.mark.parametrize(
    ("separator", "usual", "rare"),
    [
        (",", "2.5", "1_0"),
        (",", "2.5", "inf"),
        (";", "2,5", "1e999"),
        (";", "2,5", "2.5"),
        (";", "2", "1.250"),
    ],
)
def test_a_rare_fault_in_a_long_file_is_found(load, separator, usual, rare):
    with pytest.raises(TutorError, match=f":1002: .*'{rare}'"):
        load(long_file(separator, usual, rare))
