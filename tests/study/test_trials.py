import gc
import weakref

from tests.study.test_study import TRIAL
from tests.support import lesson_of
from tutor.progress.store import Store
from tutor.study.study import Study
from tutor.study.trials import share

DIGITS = "# T\n\n```experiment\nsource: digits\nmodel: binary\n{more}```\n"


def run_in(study):
    study.run()
    return study.book.trials.result(study.trial)


def runs_of_two_learners(text):
    lesson = lesson_of(text)
    studies = Study(lesson, Store()), Study(lesson, Store())
    share(studies[0].trial)
    return [*map(run_in, studies)]


def test_a_run_that_no_seed_changes_is_shared():
    one, two = runs_of_two_learners(DIGITS.format(more=""))
    assert one is two
    assert (len(one.train), len(one.test)) == (898, 899)


def test_a_random_split_stays_the_learners_own():
    one, two = runs_of_two_learners(DIGITS.format(more="test-share: 0.3\n"))
    assert one is not two


def test_a_run_is_let_go_when_another_takes_its_place():
    study = Study(lesson_of(TRIAL), Store())
    first = weakref.ref(run_in(study))
    second = run_in(study)
    gc.collect()
    assert first() is None
    assert study.book.trials.result(study.trial) is second
