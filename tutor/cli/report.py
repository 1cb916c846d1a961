"""`bayes-tutor report`."""

import argparse
import getpass
from contextlib import closing

from tutor.catalogue import open_course
from tutor.cli import output
from tutor.errors import TutorError
from tutor.progress.store import Store
from tutor.study.overview import Overview, read_outline, scope_of, standing


def report(args: argparse.Namespace) -> None:
    course = open_course(args.path)
    with closing(Store.own()) as store:
        if args.json:
            rows = []
            for entry in course.entries:
                outline = read_outline(entry)
                if isinstance(outline, TutorError):
                    raise outline
                counts = standing(outline, store.attempts(scope_of(entry)))
                rows.append(
                    {
                        "learner": getpass.getuser(),
                        "lesson": entry.id,
                        "questions": counts.questions,
                        "right": counts.right,
                        "first_try": counts.first_try,
                    }
                )
            output.print_json(rows)
            return
        from tutor.display.contents import lesson_rows
        from tutor.display.lines import text_width

        overview = Overview(course, store)
        for k in overview.unread:
            overview.refresh(k)
        output.show(lesson_rows(overview.rows, args.look, text_width()), args.look)
