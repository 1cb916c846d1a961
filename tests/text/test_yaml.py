"""Whatever the text, the YAML reader gives a tree, or a fault at a line."""

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from tutor.errors import Place, TutorError
from tutor.text.yaml_tree import read_yaml

PIECES = [
    *("a: ", "- ", "? ", "\n", "\n  ", "---\n", "...\n", "%YAML 1.", "%TAG ! ", "!%ff", "&a", "*a"),
    *("\\U99999999", "\\U00110000", "\\ud800", "9" * 5000, "|+9", "：", "，", "\u2028", "\ufeff"),
    *"[]{},'\"#|>\t\r\x00 b中",
]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_is_read_or_refused_at_a_line(text):
    try:
        place = read_yaml(text, Place("p.yaml", 1)).place
    except TutorError as error:
        place = error.place
    assert 1 <= place.line <= len(text.splitlines()) + 1


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ('a: 1\nb: "\\U99999999"', "single quotes"),
        ('a: 1\nb: "\\U00110000"', "backslash"),
        (f"\n%YAML 1.{'9' * 5000}\n---\na: 1", "not valid YAML"),
    ],
    ids=["overflow", "past Unicode", "version"],
)
def test_a_huge_number_in_the_syntax_is_a_fault_at_its_line(text, says):
    with pytest.raises(TutorError, match=says) as raised:
        read_yaml(text, Place("p.yaml", 1))
    assert raised.value.place.line == 2


@pytest.mark.parametrize(
    ("second_line", "says"),
    [
        ("\tb: 2", "tab"),
        ("b: \x01", "control character"),
        ('b: "\\xi"', "backslash"),
        ('b: "\\ud800"', "backslash"),
    ],
)
def test_a_fault_after_chinese_text_is_named_at_its_line(second_line, says):
    with pytest.raises(TutorError, match=says) as raised:
        read_yaml(
            f"a: 这一行的每个字都占三个字节\n{second_line}\nc: 3\nd: 4\ne: 5\n", Place("p", 1)
        )
    assert raised.value.place.line == 2


def test_a_tab_may_line_values_up():
    assert read_yaml("a:\t[1,\t2]\t\nb: {c: why?}", Place("p", 1)).plain() == {
        "a": ["1", "2"],
        "b": {"c": "why?"},
    }


@pytest.mark.parametrize(
    "text",
    [
        "a: {mean:[0, 1], covariance:[[2, 1], [1, 2]]}",
        "classes: {a:{prior: 0.5}, 鲈鱼:{prior: 0.5}}",
        "- {mean:[0, 1],\n   sd:[1, 2]}",
        "a:\n  {mean:[0, 1]}",
        "rules: {min_risk:, min_error:}",
        "a: {prompt: 'Is f:[0, 1] Bayes''s g:[0, 1]?', in:[x]}",
        "prompt: Is f:[0, 1] a density?\nhint: |\n  {f:[0, 1]}",
    ],
)
def test_a_colon_needs_no_space_before_a_bracket(text):
    assert read_yaml(text, Place("p", 1)).plain() == yaml.load(text, yaml.BaseLoader)
