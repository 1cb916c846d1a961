"""Every bundled lesson, played to its end through both front ends."""

import pytest

from tests.tui.driving import Desk
from tutor.catalogue import open_course
from tutor.course.choices import Choice
from tutor.course.drawing import family_of
from tutor.course.loader import load_lesson
from tutor.look import Look
from tutor.marking import labels
from tutor.plain.lesson import PlainLesson
from tutor.plain.terminal import Terminal
from tutor.progress.store import Store
from tutor.study.study import Study

ENTRIES = open_course().entries
each_lesson = pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.id)


def solution(study):
    slot = study.focus
    if isinstance(slot.item, Choice):
        return " ".join(labels(study.book.options(slot.item))[k] for k in slot.item.right)
    return study.book.worked(slot).show()


def assert_all_right(study):
    records = [study.book.journal.records.of(q.id, q.fingerprint) for q in study.lesson.questions]
    assert [record.verdict for record in records] == ["right"] * len(records)


def test_the_course_is_whole():
    lessons = [load_lesson(entry) for entry in ENTRIES]
    assert len(lessons) == 14
    assert sum(len(lesson.questions) for lesson in lessons) >= 140
    for lesson in lessons:
        assert len(lesson.questions) >= 6
        assert sum(bool(family_of(lesson, e.source).ranges) for e in lesson.exercises) >= 2


@each_lesson
@pytest.mark.parametrize(("size", "ascii"), [((80, 24), True), ((140, 40), False)])
def test_in_the_app_with_every_hint_and_step(entry, size, ascii):
    desk = Desk(entry.path, Store(), size, ascii)
    screen, study = desk.screen, desk.screen.study
    for _ in range(1000):
        assert max(line.cell_len for line in desk.lines) <= size[0]
        assert desk.text.isascii() == ascii
        if desk.screen is not screen:
            break
        if not study.is_open:
            desk.press("enter")
        elif study.book.steps_left(study.focus):
            desk.press("ctrl+t")
        else:
            desk.press(*["question_mark"] * 3 * ("? hint" in desk.text))
            assert screen.cursor
            desk.answer(solution(study))
    assert "end of the lesson" in desk.text
    assert_all_right(study)


@each_lesson
def test_in_plain_mode(entry, capsys):
    study, terminal = Study(load_lesson(entry), Store()), Terminal(Look())
    asked = []

    def ask(prompt):
        assert study.focus not in asked
        asked.append(study.focus)
        return solution(study)

    terminal.ask = ask
    PlainLesson(study, terminal).run()
    assert f"{len(asked)} of {len(asked)} right" in capsys.readouterr().out
    assert_all_right(study)
