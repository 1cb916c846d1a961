"""An exercise taken out of its lesson, with enough of the story to stand alone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tutor.course.activities import Plot
from tutor.course.blanks import Blank
from tutor.course.choices import Choice
from tutor.course.drawing import builds_on
from tutor.course.lesson import Ask, Exercise, Lesson
from tutor.course.markdown import PLACEHOLDER, parse_markdown
from tutor.course.prose import Prose, read_phrase
from tutor.course.source import Source
from tutor.course.variant import Draw
from tutor.expression import parse
from tutor.quantities import Worked

# A last sentence that leads into a formula or a list, which is not brought along.
_LEAD_IN = re.compile(r"(?<=[.?!。？！])\s+(?:(?![.?!]\s|[。？！]).)*[:：]\Z", re.DOTALL)


def _opening(lesson: Lesson, source: Source) -> Iterator[Prose]:
    """The prose that speaks of a problem, on the first page that does, up to a question."""
    page = next(p for p in lesson.pages if any(b.source is source for b in p.blocks))
    prompts = [block.prompt for block in page.blocks if isinstance(block, Choice)]
    for block in page.blocks:
        if block.source is source and isinstance(block, Ask | Choice):
            return
        if block.source is source and isinstance(block, Prose) and block not in prompts:
            yield block


def _states_numbers(prose: Prose, source: Source) -> bool:
    names = (name for text in prose.placeholders for name in parse(text).names)
    return any(name.path[0] in (*source.lets, "x") for name in names)


def _without_lead_in(prose: Prose) -> Prose:
    if prose.nodes[0].type != "paragraph":
        return prose
    cut = replace(prose, nodes=tuple(parse_markdown(_LEAD_IN.sub("", prose.text), prose.place)))
    return cut if cut.placeholders == prose.placeholders else prose


def _setting(lesson: Lesson, source: Source) -> Iterator[Prose]:
    """Its first paragraph, and whatever else states its numbers: not the teaching between."""
    if not any(block.source is source for page in lesson.pages for block in page.blocks):
        return
    for k, prose in enumerate(_opening(lesson, source)):
        if k == 0 or _states_numbers(prose, source):
            yield _without_lead_in(prose)


def _later_parts(lesson: Lesson, exercise: Exercise) -> Iterator[Prose]:
    """What leads into each later `ask`: its last paragraph on, and any that states numbers."""
    prompts = [item.prompt for item in lesson.questions if isinstance(item, Choice)]
    for page in lesson.pages[exercise.page :]:
        run: list[Prose] = []
        for block in (block for block in page.blocks if block.source is exercise.source):
            if isinstance(block, Prose) and block not in (*prompts, *exercise.story):
                run.append(block)
            elif isinstance(block, Ask):
                if any(blank in exercise.blanks for blank in block.blanks):
                    starts = [k for k, p in enumerate(run) if p.nodes[0].type == "paragraph"]
                    last = max(starts, default=0)
                    yield from (p for p in run[:last] if _states_numbers(p, exercise.source))
                    yield from run[last:]
                run = []


def story_of(lesson: Lesson, exercise: Exercise) -> list[Prose | Plot]:
    """The setting of each problem that it builds on, then its own story."""
    source, page = exercise.source, lesson.pages[exercise.page]
    is_stated_before = (source.node.place.line or 0) < (page.place.line or 0)
    earlier = [*builds_on(source), *[source] * is_stated_before]
    settings = [prose for other in earlier for prose in _setting(lesson, other)]
    own = {block.place for block in exercise.story}
    settings = [prose for prose in settings if prose.place not in own]
    return [*settings, *exercise.story, *_later_parts(lesson, exercise)]


@dataclass(frozen=True, eq=False)
class _Guarded(Prose):
    """Prose with a question mark for each value that is about to be asked."""

    withheld: frozenset[str]

    def value(self, expression: str, draw: Draw) -> str:
        return "?" if expression in self.withheld else super().value(expression, draw)

    def latex(self, written: str, draw: Draw) -> str:
        masked = PLACEHOLDER.sub(lambda m: r"\text{?}" if m[1] in self.withheld else m[0], written)
        return super().latex(masked, draw)


def _shows(written: str, source: Source, draw: Draw, worked: Worked) -> bool:
    """Whether a placeholder holds this result, or is worked from it."""
    expression, variant = parse(written), draw.of(source)
    if worked.key == "=" + "".join(map(str, expression.tokens)):
        return len(expression.tokens) > 1
    for name in expression.names:
        if not worked.given and name.path[-1] == worked.skill.rpartition(".")[2]:
            value = variant.resolve(name)
            if value == worked.value or (isinstance(value, tuple) and worked.value in value):
                return True
    return False


def tells(story: Sequence[Prose | Plot], draw: Draw, worked: Worked) -> bool:
    return any(_guarded(block, draw, [worked]) is not block for block in story)


def _guarded(block: Prose | Plot, draw: Draw, asked: Sequence[Worked]) -> Prose | Plot:
    if not isinstance(block, Prose) or not (source := block.source):
        return block

    telling = {p for p in block.placeholders if any(_shows(p, source, draw, w) for w in asked)}
    return _Guarded(block.nodes, block.place, source, frozenset(telling)) if telling else block


def standalone(
    lesson: Lesson, exercise: Exercise, draw: Draw, blanks: Sequence[Blank], note: str = ""
) -> Lesson:
    """A lesson of one page that asks `blanks`. The page's title may hold the lesson's numbers."""
    asked = [blank.question(draw).worked for blank in blanks]
    exercise = exercise._replace(blanks=tuple(blanks))
    story = [_guarded(block, draw, asked) for block in story_of(lesson, exercise)]
    notes = [read_phrase(f"*{note}*", blanks[0].place, None)] if note else []
    excerpt = lesson.excerpt(exercise._replace(story=(*story, *notes)), draw)
    return replace(excerpt, pages=(excerpt.pages[0]._replace(title=""),))
