"""Starts the app on a course's contents, which are painted first."""

from functools import partial

from rich.text import Text

from tutor.course.catalogue import Course
from tutor.learning.overview import Overview
from tutor.progress.store import Store
from tutor.terminal.contents import course_title
from tutor.terminal.contents_layout import ContentsLayout, top_margin
from tutor.terminal.window import POINTER_STYLE, POINTER_WIDTH, footer_line, pointer, title_line
from tutor.text.look import Look
from tutor.tui.first_paint import Placed, painted_first


def _placed(overview: Overview, look: Look, width: int, height: int) -> Placed:
    layout = ContentsLayout(overview)
    lines = layout.lines(look, width)
    top = 1 + top_margin(lines, height - 2)
    lines[0].stylize("bold")  # as the chosen row
    return [
        (0, 0, title_line(course_title(overview.store, look), layout.tally(look), width, look)),
        (0, top, Text(pointer(look), POINTER_STYLE)),
        *((POINTER_WIDTH, row, line) for row, line in enumerate(lines[: height - 2], top)),
        (0, height - 1, footer_line(layout.footer_keys(look), width, look)),
    ]


def run_contents(course: Course, store: Store, look: Look) -> None:
    """Run until the learner quits."""
    overview = Overview(course, store)
    with painted_first(partial(_placed, overview, look)) as is_painted:
        from tutor.tui.app import run_app
        from tutor.tui.screens.contents import Contents

        run_app([Contents(overview)], look, is_painted=is_painted)
