import gc
from weakref import WeakSet

import pytest

from tests.course.reading import PROBLEM, block, shown
from tests.support import write
from tutor.course.catalogue import read_entry
from tutor.course.loader import load_lesson
from tutor.course.variant import Parameters
from tutor.terminal.prose import prose_lines
from tutor.text.look import Look

NUMBERS = block("problem", "let: {a: 2, b: 3, m: -1.5, p: 0.125}")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("One *two* **three** ~~four~~ `a*b`\nfive", "One two three four a*b five"),
        ("It costs $6 or $15.", "It costs $6 or $15."),
        ("E[X], [/] and [@click=app.quit]go[/]", "E[X], [/] and [@click=app.quit]go[/]"),
        ("Red\x1b[31m \x07bell &#27;", "Red[31m bell \ufffd"),
        ("[Duda](https://a.example/b)", "Duda (https://a.example/b)"),
        ("<https://a.example/é>", "https://a.example/é"),
        ("![Two *curves* at {{ a }}](x.png) ![](y.png)", "[Image: Two curves at 2] [Image]"),
        ("A<!-- note -->B<br>C\n\n<!-- note -->\n\n- D\n\n  <!-- note -->", "AB\nC\n• D"),
        ("9. a\n   - b\n10. c", "9. a\n   • b\n10. c"),
        ("> [!TIP]\n> Draw it.", "▎ Tip: Draw it."),
        ("> a\n>\n> b", "▎ a\n▎\n▎ b"),
        ("```python\nif a:\n\tb = {{ a }}\n```", "  if a:\n      b = {{ a }}"),
        ("{{ a*b*a }} `{{ q }}` {{ percent(p) }} {{ round(p, 2) }}", "12 {{ q }} 12.5% 0.13"),
        ("$\\lambda_{12} = {{ a }}$", "λ₁₂ = 2"),
        ("$x - {{ m }}$, ${{ m }}^2$, $x = {{ m }}$", "x − (−1.5), (−1.5)², x = −1.5"),
        ("${{ percent(p) }}$", "12.5%"),
        ("$$a$$ (1)", "    a\n (1)"),
    ],
)
def test_markdown(text, expected):
    assert shown(NUMBERS + text) == expected


def test_a_table_is_padded_by_cells():
    rows = shown(PROBLEM + "| 类别 | $P(a\\|x)$ |\n|---|--:|\n| ok | {{ evidence }} |").splitlines()
    assert (rows[0].split(), rows[2].split()) == (["类别", "P(a|x)"], ["ok", "0.31"])
    assert len(rows[0]) + 2 == len(rows[2])


def test_nothing_vanishes_at_a_wrap():
    text = "贝叶斯决策理论" * 9
    assert shown(text, width=21).replace("\n", "") == text


def test_ascii():
    text = (
        "- $\\omega_1 \\le 2$, ω₂ − 1\n\n> a\n\n---\n\n| a |\n|---|\n| b |\n\n$$\\frac{1}{\\pi}$$"
    )
    assert shown(text, ascii=True).isascii()


def test_the_text_of_past_exercises_does_not_keep_their_numbers(tmp_path):
    lesson = load_lesson(read_entry(write(tmp_path / "lesson.md", "# Title\n\nA story.\n")))
    (prose,), used = lesson.pages[0].blocks, WeakSet()
    for _ in range(100):
        used.add(parameters := Parameters())
        lines = prose_lines(prose, parameters, Look(), 80)
        assert prose_lines(prose, parameters, Look(), 80) is lines
    gc.collect()
    assert len(used) < 20
