"""Does once, before any fork, what each learner's process would otherwise do for itself."""

import asyncio
import pkgutil
import threading
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from itertools import chain
from types import ModuleType
from typing import Any

from rich.cells import cell_len
from textual.pilot import Pilot

import tutor
from tutor.course.catalogue import Course
from tutor.learning.overview import Overview
from tutor.pad.sketchpad import Sketchpad
from tutor.progress.store import Store
from tutor.text.cjk import unbroken_parts
from tutor.text.languages import offered_languages
from tutor.text.look import Look
from tutor.text.messages import catalogue_for
from tutor.tui.app import TutorApp
from tutor.tui.screens.contents import Contents

_NOT_FOR_LEARNERS = (
    "tutor.__main__",
    "tutor.authoring",
    "tutor.classroom",
    "tutor.cli",
    "tutor.coding",
    "tutor.export",
    "tutor.views.code",
)
# What the tutor's functions import when they are called, or those of its libraries do.
_LAZY_LIBRARIES = (
    "chardet",
    "difflib",
    "numpy.ma",
    "numpy.random",
    "platformdirs",
    "python_calamine",
    "resource",
    "rich.table",
    "scipy.integrate",
    "scipy.optimize",
    "scipy.special",
    "statistics",
    "textual.layouts.factory",
    "uniseg.linebreak",
)


def _learners_modules(package: ModuleType) -> Iterator[str]:
    """Unlike `pkgutil.walk_packages`, it does not import the packages that it leaves out."""
    for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        if module.name not in _NOT_FOR_LEARNERS:
            yield module.name
            if module.ispkg:
                yield from _learners_modules(import_module(module.name))


def load_everything() -> None:
    """Import all that the tutor would load only when needed, so that the copies share it."""
    for name in chain(_learners_modules(tutor), _LAZY_LIBRARIES):
        with suppress(ImportError):  # left for the screen that needs it to report
            import_module(name)
    cell_len("王")  # Rich's table of widths
    for language in offered_languages():
        catalogue_for(language)
    unbroken_parts("王。")  # the rules for breaking Chinese lines
    Sketchpad()  # the pad's two models


async def _open_a_lesson(pilot: Pilot[Any]) -> None:
    await pilot.pause()
    await pilot.press("enter", "0", "enter")
    await pilot.pause()
    pilot.app.exit()


def visit(course: Course) -> None:
    """Run the app unseen, as nobody, to fill the caches of Textual, Rich and Python."""
    app = TutorApp([Contents(Overview(course, Store()))], Look())
    # Not `app.run`, which may leave its event loop open, for the copies to share.
    asyncio.run(app.run_async(headless=True, size=(80, 24), auto_pilot=_open_a_lesson))
    for thread in threading.enumerate():  # a process with threads is not safe to fork
        if thread is not threading.current_thread():
            thread.join()
