"""The real app under Textual's pilot, for tests that are not coroutines.

The pilot's own `press` sleeps for 40 ms after each key. The app can tell when it has dealt with
its input, so this waits for that.
"""

import asyncio
from contextlib import AsyncExitStack

from rich.cells import cell_len
from textual import events
from textual.keys import _character_to_key, key_to_character

from tutor.course.catalogue import open_course
from tutor.learning.overview import Overview
from tutor.text.look import Look
from tutor.tui.app import TutorApp
from tutor.tui.screens.contents import Contents
from tutor.tui.widgets.lines import LineView

_POINTERS = (" ▸ ", " > ")
_WORK_THAT_SHOWS = ("count", "prepare")  # groups of workers


def shown(app):
    """The rows of the screen, as Textual composites them."""
    with app._context():
        update = app.screen._compositor.render_full_update()
    return ["".join(strip.text for strip in row) for row in update.strips]


def key_event(key):
    if len(key) == 1:
        return events.Key(key if key.isalnum() else _character_to_key(key), key)
    return events.Key(key, {"enter": "\r", "tab": "\t"}.get(key) or key_to_character(key))


class Desk:
    """A learner at a course or a lesson, or at the given `screens`. Close it, or use `with`."""

    def __init__(self, path=None, store=None, size=(80, 24), ascii=False, screens=None):
        if screens is None:
            contents = Contents(Overview(course := open_course(path), store))
            screens = [contents, contents.lesson_screen(0)] if course.is_one_lesson else [contents]
        self._runner, self._stack = asyncio.Runner(), AsyncExitStack()
        self.app = TutorApp(screens, Look(ascii))
        self._is_open = True
        self._run(self._start(size))

    async def _start(self, size):
        self.pilot = await self._stack.enter_async_context(self.app.run_test(size=size))

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def close(self):
        if self._is_open:
            self._is_open = False
            self._runner.run(self._stack.aclose())
            self._runner.close()

    def _run(self, step):
        async def run():
            await step
            settled = asyncio.create_task(self._settle())
            await asyncio.wait([settled, self.app._task], return_when=asyncio.FIRST_COMPLETED)
            if not settled.cancel():
                settled.result()

        self._runner.run(run())
        if self.app.failure:
            raise self.app.failure

    async def _settle(self):
        app = self.app
        for _ in range(2):  # a layout can bring a scrollbar, and so another layout
            if self.ended:
                return
            await app.inputs.join()
            if self.ended:
                return
            app.screen._on_timer_update()
            await app.inputs.join()
            while app.screen._callbacks:  # those that wait for a paint, such as a scroll
                await asyncio.sleep(0.001)
                await app.inputs.join()
            await app.animator.wait_until_complete()
            if behind := [worker for worker in app.workers if worker.group in _WORK_THAT_SHOWS]:
                await app.workers.wait_for_complete(behind)
        if not self.ended:
            self.lines = shown(app)

    @property
    def ended(self):
        return self.app._exit

    @property
    def screen(self):
        return self.app.screen_stack[-1]

    @property
    def size(self):
        return tuple(self.app.size)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.lines)

    @property
    def words(self):
        """The text, with no regard to where its lines break."""
        return " ".join(self.text.replace("│", " ").split())

    @property
    def fits(self):
        """Whether nothing that was drawn has been cut off at the window's edge."""
        width, height = self.size
        drawn = [view for view in self.screen.query(LineView) if view.id != "text"]
        return all(
            len(view.lines) <= height - 2
            and all(view.region.x + line.cell_len <= width for line in view.lines)
            for view in drawn
        )

    @property
    def cursor(self):
        """The column and row where an input method composes, if the cursor is drawn there."""
        x, y = self.app.cursor_position
        with self.app._context():
            return (x, y) if self.screen.get_style_at(x, y).reverse else None

    def send(self, *messages):
        """All at once, as when they are typed ahead."""

        async def post():
            for message in messages:
                self.app.post_message(message)

        self._run(post())

    def press(self, *keys):
        for key in keys:
            self.send(key_event(key))

    def type(self, text):
        self.send(*map(key_event, text))

    def answer(self, text):
        self.send(*map(key_event, [*text, "enter"]))

    def show(self, screen):
        async def push():
            await self.app.push_screen(screen)

        self._run(push())

    def resize(self, width, height):
        async def resize():
            await self.pilot.resize_terminal(width, height)
            await asyncio.sleep(0.02)  # Textual gathers resizes on a timer

        self._run(resize())

    def wait_until(self, is_so, what="It"):
        for _ in range(1000):
            if is_so():
                return
            self._run(asyncio.sleep(0.02))
        raise AssertionError(f"{what} never came:\n{self.text}")

    def wait_for(self, words):
        self.wait_until(lambda: words in self.words, repr(words))
        return self.words

    def find(self, text):
        """The column and row where `text` last starts."""
        rows = [y for y, line in enumerate(self.lines) if text in line]
        assert rows, f"{text!r} is not in:\n{self.text}"
        return cell_len(self.lines[rows[-1]].rpartition(text)[0]), rows[-1]

    def mouse(self, kind, x, y, button=1):
        self.send(kind(None, x, y, 0, 0, button, False, False, False))

    def drag(self, start, end):
        self.mouse(events.MouseDown, *start)
        if end != start:
            self.mouse(events.MouseMove, *end)
        self.mouse(events.MouseUp, *end)

    def click(self, text):
        self.drag(self.find(text), self.find(text))

    def choose(self, label):
        """Move the pointer to the row of a list that has this text, and press Enter."""
        for _ in range(40):
            if any(label in line.partition(mark)[2] for line in self.lines for mark in _POINTERS):
                return self.press("enter")
            self.press("down")
        raise AssertionError(f"{label!r} cannot be chosen in:\n{self.text}")
