import re

import pytest

from tests.course.reading import PROBLEM, block
from tests.support import PHARMA, write

VARIED = """
let:
  p: 0.75 in 0.60..0.90
  cost: 6 in 2..9
classes:
  a: {prior: p, likelihood: 0.3}
  b: {prior: 1 - p, likelihood: 0.55}
loss: [[0, cost], [1.5, 0]]
"""
NORMALS = (
    "classes:\n  a: {density: normal, mean: 0, sd: 1%s}\n  b: {density: normal, mean: 2, sd: 1%s}\n"
)


def exercise(problem=VARIED, story="Story.", ask="- posterior(b)"):
    """With VARIED, the story is on line 11 and the first question on line 14."""
    return block("problem", problem) + f"{story}\n\n" + block("ask", ask)


@pytest.fixture
def check(run, tmp_path):
    def findings(text, status=0):
        write(tmp_path / "a.md", text)
        result = run("check", "a.md")
        assert result.status == status, result
        return result.err.splitlines() + result.out.splitlines()[:-1]

    return findings


def test_a_sound_lesson_has_no_findings(check):
    story = "{{ percent(p) }} and $\\lambda_{12} = {{ cost }}$, with 0.3, 1 or 2, and 6.5."
    assert check(exercise(story=story, ask="- risk\n- min_risk.decision")) == []


def test_every_fault_of_a_folder_in_one_run(run, tmp_path):
    for k in range(6):  # enough to be shared among processes
        write(tmp_path / f"course/{k}-l{k}.md", PROBLEM + "{{ q }}\n\n" + block("ask", "- riks"))
    (tmp_path / "course/9-bytes.md").write_bytes(b"\xff")
    status, out, err = run("check", "course")
    places = [f"course/{k}-l{k}.md:{line}" for k in range(6) for line in (10, 13)]
    assert [line.partition(": ")[0] for line in err.splitlines()] == [*places, "course/9-bytes.md"]
    assert (status, out) == (1, "Checked 7 lessons: 13 errors, no warnings.\n")


def test_warnings_come_with_the_errors(check):
    found = check(exercise(story="It costs 6.") + "{{ q }}", status=1)
    assert [line[:15] for line in found] == ["a.md:17: 'q' is", "a.md:11: warnin"]


@pytest.mark.parametrize(
    ("story", "advice"),
    [
        ("It costs 6.", "{{ cost }}"),
        ("So $\\lambda_{12} = 6$.", "{{ cost }}"),
        ("Most, 75%, are fine.", "{{ percent(p) }}"),
        ("The other 0.25 are not.", "{{ 1 - p }}"),
    ],
)
def test_a_spelt_out_number_that_varies(check, story, advice):
    (warning,) = check(exercise(story=story))
    assert warning.startswith("a.md:11: warning:")
    assert advice in warning


def test_later_text_may_spell_numbers_out_but_a_heading_may_not(check):
    assert check(exercise() + "It costs 6.") == []
    assert "heading" in check("## At {{ cost }}\n" + exercise())[0]


def test_a_warning_can_be_accepted_but_an_error_cannot(check):
    assert check(exercise(story="It costs 6. <!-- check: ok -->")) == []
    assert len(check(exercise(ask="- riks  # check: ok"), status=1)) == 1


@pytest.mark.parametrize(
    ("problem", "when"),
    [
        (VARIED.replace("0.55", "0.3"), "in most variants"),
        (VARIED.replace("0.75 in", "0.5 in"), "with the lesson's own numbers"),
    ],
)
def test_a_mistake_that_would_be_marked_right(check, problem, when):
    (warning,) = check(exercise(problem))
    assert re.match(rf"a.md:14: warning: .* {when}: .*posterior\.prior", warning)


def test_an_own_mistake_that_would_be_marked_right(check):
    ask = "- answer: evidence\n  mistakes: {answer: joint(1) + joint(2), feedback: No., id: same}"
    assert "own.same" in check(exercise(ask=ask))[0]


def test_draws_that_fail_are_counted_with_an_example(check):
    problem = VARIED.replace("0.60..0.90", "0.6..1.3").replace("6 in 2..9", "6")
    (warning,) = check(exercise(problem))
    assert re.search(r"warning: 3 of 8 draws fail.* With p = 1\.[123]: ", warning)


def test_draws_that_fail_only_in_a_corner_of_the_ranges_are_found(check):
    problem = """
let: {p: 0.3 in 0.050..0.550, q: 0.2 in 0.050..0.550}
classes:
  a: {prior: p, likelihood: 0.3}
  b: {prior: q, likelihood: 0.55}
  c: {prior: 1 - p - q, likelihood: 0.2}
"""
    (warning,) = check(exercise(problem))  # p + q > 1 on a fiftieth of the square
    p, q = re.search(r" [1-9] of \d+ draws fail.* With p = (\S+), q = (\S+):", warning).groups()
    assert float(p) + float(q) > 1


@pytest.mark.parametrize(
    ("condition", "status", "says"),
    [("p > 0.88", 0, "warning: Only"), ("p > 0.95", 1, "None of")],
)
def test_a_range_that_rarely_or_never_gives_a_sound_variant(check, condition, status, says):
    (finding,) = check(exercise(f"{VARIED}require: {condition}"), status)
    assert re.match(rf"a.md:3: {says} .* fail require", finding)


def test_a_rarely_sound_range_is_pointed_to_a_sound_draw(check):
    (finding,) = check(exercise(f"{VARIED}require: p > 0.88"))
    assert re.search(r"towards p = 0\.(89|9), cost = \d\.", finding)


def test_a_decision_that_never_changes(check):
    (warning,) = check(exercise(VARIED.replace("0.60..", "0.70.."), ask="- min_error.decision"))
    assert "is 'a' in every variant" in warning


def test_likelihoods_must_agree_with_the_curves(check, run, tmp_path):
    problem = NORMALS % (", likelihood: 0.399", ", likelihood: %s") + "x: 0"
    assert check(block("problem", problem % 0.054) + "Text.") == []
    assert "Class 'b'" in check(block("problem", problem % 0.1) + "Text.", status=1)[0]
    assert run("check", write(tmp_path / "good.yaml", problem % 0.054)).status == 0
    assert "Class 'b'" in run("check", write(tmp_path / "bad.yaml", problem % 0.1)).err


def test_a_problem_file_has_all_its_faults_listed(run, tmp_path):
    write(tmp_path / "p.yaml", PHARMA.replace("0.95", "p").replace("[1, 0]", "[1]"))
    assert [line[:9] for line in run("check", "p.yaml").err.splitlines()] == [
        "p.yaml:2:",
        "p.yaml:6:",
    ]


@pytest.mark.parametrize(
    "text",
    [
        exercise(story="A line.\n\n" * 12),
        "Which?\n\n- [x] Right\n" + "".join(f"- [ ] Option {k}\n" for k in range(22)),
        PROBLEM + block("ask", "- prior(1)") + "A line.\n\n" * 12 + block("ask", "- evidence"),
    ],
)
def test_a_question_that_does_not_fit(check, text):
    assert sum("too tall for 80×24" in finding for finding in check(text)) == 1


def test_a_long_page_without_a_question_may_scroll(check):
    assert check("A line.\n\n" * 40) == []


@pytest.mark.parametrize(
    "story",
    [
        "So $ \\omega^ $ wins.",
        "So \\( x_1 wins.",
        "So \\(x^\\).",
        "So \\omega wins.",
        "$$a\n\nb",
        "So $c = {{cost}}$.",
    ],
)
def test_text_that_would_not_show_as_meant(check, story):
    (warning,) = check(exercise(story=story))
    assert warning.startswith("a.md:11: warning:")


def test_an_experiment_is_run(check):
    text = block("problem", NORMALS % ("", "")) + block("experiment", "test-share: 2")
    assert check(text, status=1)[0].startswith("a.md:8: ")


def test_a_missing_file(run):
    status, _, err = run("check", "nothing.md")
    assert (status, err.startswith("nothing.md: ")) == (1, True)


def test_new_writes_a_lesson_that_passes_and_never_overwrites(run, tmp_path):
    assert run("new", "course/03-two_rules").status == 0
    path = tmp_path / "course/03-two_rules.md"
    assert path.read_text(encoding="utf-8").startswith("# Two rules\n")
    assert run("check", path).out == "Checked 1 lesson: no errors, no warnings.\n"
    write(path, "Mine.")
    status, _, err = run("new", path)
    assert (status, "exists" in err, path.read_text()) == (1, True, "Mine.")


def test_new_in_a_folder_and_through_a_link(run, tmp_path):
    assert run("new", ".").status == 0
    assert len(list(tmp_path.glob("*.md"))) == 1
    (tmp_path / "link.md").symlink_to(tmp_path / "elsewhere")
    assert run("new", "link.md").status == 1
    assert not (tmp_path / "elsewhere").exists()


def test_require_explains_the_draws_that_would_fail(check):
    assert check(exercise(VARIED.replace("0.60..0.90", "0.60..1.10") + "require: p < 1")) == []


@pytest.mark.parametrize("activity", [block("lab", "boundary: 1"), block("pad", "image: 900")])
def test_the_lab_and_the_pad_are_opened(check, activity):
    assert check(PROBLEM + activity, status=1)[0].startswith("a.md:11: ")


def test_progress_is_shown_on_a_terminal_and_wiped_before_a_finding(run, tmp_path, monkeypatch):
    write(tmp_path / "course/1-sound.md", exercise(ask="- risk"))
    write(tmp_path / "course/2-faulty.md", PROBLEM + "{{ q }}\n")
    monkeypatch.setattr("tutor.terminal.progress_line._QUIET_SECONDS", 0)
    assert run("check", "course").err.startswith("course/2-faulty.md:10: ")
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    assert re.match(r"\rChecking .* 50%\r +\rcourse/2-faulty.md:10: ", run("check", "course").err)
