"""`bayes-tutor practice` and `bayes-tutor quiz`."""

import argparse
from contextlib import closing, suppress

from tutor.course.catalogue import Course, open_course
from tutor.learning.coverage import cover, coverage_text, lessons_named
from tutor.learning.outline import NothingToAsk
from tutor.learning.overview import Overview
from tutor.learning.practice.focus import Focus
from tutor.learning.practice.practice import Practice
from tutor.learning.quiz.quiz import Quiz, resumed_or_new
from tutor.learning.session import Session
from tutor.learning.syllabus import Syllabus
from tutor.plain.quiz import PlainQuiz
from tutor.plain.session import PlainSession
from tutor.plain.terminal import Quit, Terminal
from tutor.progress.store import Store
from tutor.terminal.progress_line import progress_line
from tutor.text.look import Look
from tutor.text.messages import _
from tutor.tui.run_session import run_session


def _show_review(quiz: Quiz, course: Course, look: Look) -> None:
    from tutor.tui.app import run_app
    from tutor.tui.screens.contents import Contents
    from tutor.tui.screens.session import review_screen

    run_app([Contents(Overview(course, quiz.store)), review_screen(quiz)], look)


def _syllabus(args: argparse.Namespace, store: Store) -> Syllabus:
    overview = Overview(open_course(args.path), store)
    lessons = () if args.lessons is None else lessons_named(args.lessons, len(overview.rows))
    with progress_line(args.look) as progress:
        syllabus = Syllabus(overview, lessons, progress)
    syllabus.require_exercises()
    if lessons:
        cover(overview, lessons)
    return syllabus


def _terminal(syllabus: Syllabus, args: argparse.Namespace) -> Terminal:
    out = Terminal(args.look)
    out.course = syllabus.overview.course
    for title, error in syllabus.faults:
        note = _("'{lesson}' is left out, because it has an error. {error}")
        out.say(note.format(lesson=title, error=error))
    if not syllabus.is_whole_course:
        note = _("Your exam covers {lessons}. To change that, add --lessons.")
        out.say(note.format(lessons=coverage_text(syllabus.overview)))
    return out


def practice(args: argparse.Namespace) -> None:
    with closing(Store.own()) as store, suppress(Quit):
        syllabus = _syllabus(args, store)
        skill = None if args.skill is None else syllabus.skill_named(args.skill)
        try:
            session = Session(Practice(syllabus, focus=Focus(skill, args.mistakes)))
        except NothingToAsk as no_mistakes:  # which is good news, and no error
            print(args.look.text(no_mistakes.message))
            return
        if args.plain:
            PlainSession(session, _terminal(syllabus, args)).run()
        else:
            run_session(session, args.look, syllabus.overview.course)


def quiz(args: argparse.Namespace) -> None:
    with closing(Store.own()) as store, suppress(Quit):
        syllabus = _syllabus(args, store)
        lessons = () if args.lessons is None else syllabus.lessons
        quiz = resumed_or_new(syllabus.overview, args.questions, args.seed, lessons, args.minutes)
        if args.plain:
            PlainQuiz(quiz, _terminal(syllabus, args)).run()
        elif quiz.is_handed_in:
            _show_review(quiz, syllabus.overview.course, args.look)
        else:
            run_session(Session(quiz), args.look, syllabus.overview.course)
