"""A lesson that is looked at before its answers are worked out."""

import pytest

from tests.support import PHARMA, lesson_text, write
from tutor.course.catalogue import read_entry
from tutor.course.loader import load_lesson, skim_lesson
from tutor.errors import TutorError
from tutor.text.messages import use_language

SOUND = lesson_text(PHARMA, "posterior")


def test_loading_goes_on_from_the_skim(tmp_path):
    entry = read_entry(write(tmp_path / "a.md", SOUND))
    assert skim_lesson(entry) is load_lesson(entry)


@pytest.mark.parametrize(
    "text", [lesson_text(PHARMA, "1 / (prior(1) - 0.95)"), SOUND + "\n{{ nothing }}\n"]
)
def test_a_fault_that_the_skim_passed_over_is_found_on_loading(tmp_path, text):
    entry = read_entry(write(tmp_path / "a.md", text))
    assert skim_lesson(entry)
    with pytest.raises(TutorError, match=r"a\.md:\d+"):
        load_lesson(entry)


def test_a_save_after_the_skim_is_not_missed(tmp_path):
    entry = read_entry(write(tmp_path / "a.md", SOUND))
    assert len(skim_lesson(entry).questions) == 2
    write(entry.path, lesson_text(PHARMA, "evidence"))
    assert len(load_lesson(entry).questions) == 1


@pytest.mark.parametrize(("story", "title"), [("故事。", "标题"), ("$\\frac{1$", "Title")])
def test_a_skimmed_translation_is_used_only_if_it_proves_sound(tmp_path, story, title):
    entry = read_entry(write(tmp_path / "a.md", SOUND))
    write(tmp_path / "zh" / "a.md", SOUND.replace("Title", "标题").replace("Story.", story))
    use_language("zh")
    assert skim_lesson(entry).title == "标题"
    assert load_lesson(entry).title == title
