"""The contents screen as lines: Continue, the lessons, and the other things to do."""

from rich.text import Text

from tutor.learning.overview import Overview
from tutor.terminal.contents import lesson_rows
from tutor.terminal.lines import Lines, fit, grid, styled
from tutor.terminal.window import POINTER_WIDTH, FooterKey, keys_for
from tutor.text.actions import Action
from tutor.text.look import MUTED, Look
from tutor.text.messages import _
from tutor.views.contents import other_activities

FIRST_ROW = 2  # after Continue and a gap
_ROWS_IN_SIGHT = 19  # of lessons and other activities, in 24 lines
_KEYS = {"practice": ("p",), "report": ("r",)}


class ContentsLayout:
    """The rows of the contents, and what can be done there."""

    def __init__(self, overview: Overview) -> None:
        overview.read_to_next_up()
        self.overview = overview
        self.notes = {word: note for word, (name, note) in other_activities().items()}
        # Below a long course the other activities would be out of sight, so they come first.
        self._is_long = len(overview.rows) + len(self.notes) > _ROWS_IN_SIGHT
        if self._is_long:
            self.first_activity = FIRST_ROW
            self.first_lesson = FIRST_ROW + len(self.notes) + 1
        else:
            self.first_lesson = FIRST_ROW
            self.first_activity = FIRST_ROW + len(overview.rows) + 1

    def actions(self, look: Look) -> list[Action]:
        """The other activities come first. A screen says how each is carried out."""
        other_look = look.pick(_("ASCII"), _("Unicode"))
        saving = _("your last answers are not saved") if self.overview.store.failure else ""
        return [
            *(
                Action(word, name, self.notes[word], _KEYS.get(word, ()))
                for word, (name, note) in other_activities().items()
            ),
            Action("help", _("Help"), "", ("question_mark",), footer=_("help")),
            Action("ascii", other_look, "", ("ctrl+y",), footer=other_look),
            Action("quit", _("Quit"), saving, ("q",)),
        ]

    def footer_keys(self, look: Look) -> list[FooterKey]:
        moves = [FooterKey("down", _("choose")), FooterKey("enter", _("open"))]
        return moves + keys_for(self.actions(look), has_glossary=True)

    def tally(self, look: Look) -> Text:
        """How many questions are answered, once all the lessons have been read."""
        if self.overview.unread:
            return Text()
        standings = [row.standing for row in self.overview.rows if row.standing]
        tally = _("{settled} of {questions} answered").format(
            settled=sum(standing.settled for standing in standings),
            questions=sum(standing.questions for standing in standings),
        )
        return styled(look, (tally, MUTED))

    def _continue_row(self, look: Look) -> Text:
        k, page = self.overview.next_up
        title = self.overview.rows[k].title
        if page is None:
            return styled(look, (_("Start"), "bold"), "  ", title)
        place = _("{lesson}, page {number}").format(lesson=title, number=page + 1)
        return styled(look, (_("Continue"), "bold"), "  ", place)

    def lines(self, look: Look, width: int) -> Lines:
        """They leave room for a pointer and a scrollbar. An empty line is a gap."""
        room = width - POINTER_WIDTH - 1
        others = [
            [styled(look, (action.label, "bold")), styled(look, (action.description, MUTED))]
            for action in self.actions(look)[: len(self.notes)]
        ]
        lessons, activities = lesson_rows(self.overview.rows, look, room), grid(others, left=2)
        upper, lower = (activities, lessons) if self._is_long else (lessons, activities)
        lines = [self._continue_row(look), Text(), *upper, Text(), *lower]
        return [line and fit(line, min(line.cell_len, room), look) for line in lines]


def top_margin(lines: Lines, height: int) -> int:
    """A row is left empty under the title, if the lines all fit even so."""
    return 1 if len(lines) < height else 0
