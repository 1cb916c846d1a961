"""An assignment's questions before and after an edit, and the work that passes between them."""

from collections.abc import Callable, Iterator, Mapping

from tutor.progress.attempts import Attempt, Event, asks_the_same

Questions = Mapping[str, str]  # the fingerprints of the marked questions, by id, in order
_Question = tuple[str, str]

# What an old question and its successor have in common, the surest first.
_LIKENESSES: tuple[Callable[[str, str], object], ...] = (
    lambda name, fingerprint: (name, fingerprint),
    lambda name, fingerprint: fingerprint or name,
    lambda name, fingerprint: name,
    lambda name, fingerprint: name.partition("/")[2] or name,  # the quantity that is asked
    lambda name, fingerprint: name.startswith("choice/"),
)


def successors(old: Questions, new: Questions) -> dict[_Question, _Question]:
    """The question that each old one has become. One that was only removed has none."""
    pairs: dict[_Question, _Question] = {}
    for likeness in _LIKENESSES:
        taken = set(pairs.values())
        free: dict[object, list[_Question]] = {}
        for question in new.items():
            if question not in taken:
                free.setdefault(likeness(*question), []).append(question)
        for question in old.items():
            if question not in pairs and (alike := free.get(likeness(*question))):
                pairs[question] = alike.pop(0)
    return pairs


def _is_unchanged(old: _Question, new: _Question) -> bool:
    if old[0] == new[0]:
        return asks_the_same(old[1], new[1])
    return bool(old[1]) and old[1] == new[1]


def editions(rows: list[Attempt]) -> list[tuple[int, Questions]]:
    """Each set of questions that the learner was given, with its position among the rows."""
    return [(k, row.value["questions"]) for k, row in enumerate(rows) if row.event == Event.ISSUE]


def followed(rows: list[Attempt], questions: Questions) -> Iterator[tuple[Attempt, bool]]:
    """Each row on a question, under its name of today, and whether it was corrected since."""
    pairs: dict[_Question, _Question] = {}
    for _position, edition in editions(rows):
        if edition != questions:
            pairs |= successors(edition, questions)
    for row in rows:
        old = row.question, row.fingerprint
        if new := pairs.get(old):
            yield row._replace(question=new[0], fingerprint=new[1]), not _is_unchanged(old, new)
        elif row.question:
            yield row, False


def is_touched(rows: list[Attempt], questions: Questions) -> bool:
    """Whether the learner has answered a question that has since been corrected or removed."""
    marked = {name for _position, edition in editions(rows) for name in edition}
    return any(
        is_corrected or (row.question in marked and row.question not in questions)
        for row, is_corrected in followed(rows, questions)
        if row.typed
    )
