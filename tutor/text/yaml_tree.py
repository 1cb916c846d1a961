"""YAML as a tree of text in which every node knows its line."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

import yaml

from tutor.errors import Place, TutorError, nearest
from tutor.text.cjk import runs_on
from tutor.text.messages import N_, _
from tutor.text.wording import suggest
from tutor.text.yaml_signs import SIGNS, with_ascii_signs

MAX_DEPTH = 12
_MAX_AT_ONCE = 50
_NUMBER_SIGN = re.compile(r" #\d")
T = TypeVar("T")
U = TypeVar("U")


class Faults(TutorError):
    """Several faults at once. To those who show only one, it reads as the first."""

    def __init__(self, faults: list[TutorError]) -> None:
        super().__init__(faults[0].message, faults[0].place)
        self.faults = faults


def faults_in(error: TutorError) -> list[TutorError]:
    """Each fault that an error stands for, with its place."""
    faults = error.faults if isinstance(error, Faults) else [error]
    return [TutorError(fault.message, fault.place or error.place) for fault in faults]


def each(work: Callable[[T], U], items: Iterable[T]) -> list[U]:
    """Like `map`, but it goes on after a fault, and then raises them all."""
    results, faults = [], []
    for item in items:
        try:
            results.append(work(item))
        except TutorError as error:
            faults += faults_in(error)
            if len(faults) >= _MAX_AT_ONCE:
                break
    if faults:
        raise Faults(list({str(fault): fault for fault in faults}.values()))
    return results


def together(*steps: Callable[[], Any]) -> list[Any]:
    """The result of each step, or else the faults of all."""
    return each(lambda step: step(), steps)


class Node(NamedTuple):
    """A text, a list or a mapping, and its line. In its methods, `what` names it in a fault."""

    value: "str | list[Node] | dict[str, Node]"
    place: Place

    def error(self, message: str) -> TutorError:
        return TutorError(message, self.place)

    def _full_width_advice(self) -> str:
        advice = _full_width_advice(self.value) if isinstance(self.value, str) else None
        return f" {advice}" if advice else ""

    def text(self, what: str) -> str:
        if not isinstance(self.value, str):
            raise self.error(
                _("{what} must be one value. If it is text, put it in single quotes.").format(
                    what=what
                )
            )
        if not self.value:
            raise self.error(
                _("{what} is empty. Give it a value, or leave it out.").format(what=what)
            )
        return self.value

    def items(self, what: str) -> "list[Node]":
        if not isinstance(self.value, list):
            raise self.error(
                _("{what} must be a list, as in [1, 2].{advice}").format(
                    what=what, advice=self._full_width_advice()
                )
            )
        return self.value

    def one_or_more(self) -> "list[Node]":
        return self.value if isinstance(self.value, list) else [self]

    def mapping(self, what: str, keys: Collection[str] | None = None) -> "dict[str, Node]":
        """The keys and values; with `keys`, no others are allowed."""
        if self.value == "":
            return {}
        if not isinstance(self.value, dict):
            message = _(
                "{what} must be lines of 'key: value', with a space after the colon."
            ).format(what=what)
            raise self.error(message + self._full_width_advice())
        if keys is not None and (unknown := [k for k in self.value if k not in keys]):
            pairs = [(key, self.value[key]) for key in unknown[:_MAX_AT_ONCE]]
            raise Faults(
                [
                    n.error(
                        _("{what} has no key '{k}'. {remedy}").format(
                            what=what, k=k, remedy=_remedy(k, n, keys)
                        )
                    )
                    for k, n in pairs
                ]
            )
        return self.value

    def respelt(self, keys: Collection[str]) -> "Node":
        """Take each unknown key for the nearest known one, so that more faults can be found."""
        if not isinstance(self.value, dict):
            return self
        known = {key: node for key, node in self.value.items() if key in keys}
        unknown = [key for key in self.value if key not in keys][:_MAX_AT_ONCE]
        guessed = {near: self.value[k] for k in unknown if (near := nearest(k, keys, cutoff=0.75))}
        return self._replace(value=guessed | known)

    def one_of(self, what: str, known: Collection[str]) -> str:
        if (word := self.text(_("The {what}").format(what=what))) not in known:
            raise self.error(
                _("There is no {what} '{word}'. {suggestion}").format(
                    what=what, word=word, suggestion=suggest(word, known)
                )
            )
        return word

    def plain(self) -> Any:
        """The content alone, without places."""
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        return self.value if isinstance(self.value, str) else [n.plain() for n in self.value]

    def scalars(self) -> "Iterator[Node]":
        if isinstance(self.value, str):
            yield self
        else:
            for node in self.value.values() if isinstance(self.value, dict) else self.value:
                yield from node.scalars()


def blamed(error: TutorError, named: Mapping[str, Node], otherwise: Node) -> Node:
    """The node of the class, rule or parameter that an error is about, if it is about one."""
    return named.get(error.subject or "", otherwise)


def _full_width_advice(text: str) -> str | None:
    sign = next((char for char in text if char in SIGNS), None)
    return (
        _("'{sign}' is a full-width sign: type the ASCII one.").format(sign=sign) if sign else None
    )


def _remedy(key: str, node: Node, keys: Collection[str]) -> str:
    if advice := _full_width_advice(key):
        return advice
    if node.value == "" and key.rstrip("%").isdecimal():
        return _("Write decimals with a point, not a comma.")
    if node.value == "" and ":" in key:
        return _("Put a space after the colon.")
    if node.value == "" and (" " in key or key.endswith(")")):
        return _("Put a value that has a comma in single quotes.")
    longer = [known for known in keys if known.startswith(key)]  # as cov for covariance
    return suggest(longer[0] if len(longer) == 1 else key, keys)


def _unfolded(value: str, raw: str) -> str:
    """A text of several lines, less the spaces that YAML puts for line ends inside CJK text."""
    for before, after in re.findall(r"(\S)[ \t]*\n\s*(?=(\S))", raw):
        if runs_on(before, after):
            value = value.replace(f"{before} {after}", before + after)
    return value


def read_yaml(text: str, first: Place) -> Node:
    """Read one YAML document. `first` is the place of the text's first line."""

    places: dict[int, Place] = {}  # The nodes of a line share one.

    def place(line: int) -> Place:
        if line not in places:
            places[line] = Place(first.file, (first.line or 1) + line)
        return places[line]

    if not text.isascii():  # these spaces are pasted from a web page, or typed in CJK
        text = re.sub("[\u00a0\u202f\u3000]", " ", text)
    text = with_ascii_signs(text)
    events = iter(yaml.CBaseLoader(text).get_event, None)

    def build(event: Any, depth: int) -> Node:
        start, end = event.start_mark, event.end_mark
        at = place(start.line)
        if isinstance(event, yaml.AliasEvent) or event.anchor or event.tag:
            raise TutorError(
                _(
                    "YAML aliases and tags (&, *, !) are not supported. Use let or from to "
                    "repeat something, or put the text in single quotes."
                ),
                at,
            )
        if isinstance(event, yaml.ScalarEvent):
            raw = text[start.index : end.index]
            if event.style == '"' and re.search(r'\\[^"]', raw.replace("\\\\", "")):
                raise TutorError(_(_BACKSLASH), at)
            if not event.style and _NUMBER_SIGN.match(text, end.index):
                raise TutorError(
                    _("YAML takes # for a comment. Put this text in single quotes."), at
                )
            return Node((_unfolded(event.value, raw) if "\n" in raw else event.value).strip(), at)
        if depth > MAX_DEPTH:
            raise TutorError(_too_deep(), at)
        children = []
        while not isinstance(child := next(events), yaml.CollectionEndEvent):
            children.append(build(child, depth + 1))
        return Node(children if isinstance(event, yaml.SequenceStartEvent) else _pair(children), at)

    try:
        roots = [build(event, 0) for event in events if isinstance(event, yaml.NodeEvent)]
    except yaml.MarkedYAMLError as error:
        line, message = _explain(error, text)
        raise TutorError(message, place(line)) from None
    except yaml.reader.ReaderError as error:
        at = place(text.encode().count(b"\n", 0, error.position))
        raise TutorError(_("This line has a control character. Delete it."), at) from None
    if len(roots) > 1:
        raise roots[1].error(_("A second YAML document starts here. Remove the --- before it."))
    return roots[0] if roots else Node("", place(0))


def _pair(children: list[Node]) -> dict[str, Node]:
    pairs: dict[str, Node] = {}
    for key, node in zip(children[::2], children[1::2], strict=True):
        if not isinstance(key.value, str):
            raise key.error(_("A value that starts with {{ must be in single quotes."))
        if key.value in pairs:
            raise key.error(
                _("'{value}' is given twice. Keep one, or rename the other.").format(
                    value=key.value
                )
            )
        pairs[key.value] = Node(node.value, key.place)
    return pairs


_BACKSLASH = N_("In double quotes, YAML takes a backslash for an escape. Use single quotes.")


def _too_deep() -> str:
    return _("This nests more than {most_depth} deep. Flatten it.").format(most_depth=MAX_DEPTH)


def _explain(error: yaml.MarkedYAMLError, text: str) -> tuple[int, str]:
    """The line and the remedy for a fault that LibYAML found. It gives no codes, only words."""
    problem, context = error.problem or "", error.context or ""
    mark = error.problem_mark
    line, index = (mark.line, mark.index) if mark else (0, 0)
    if "nesting depth" in problem:  # its own limit, met as it looks ahead
        return line, _too_deep()
    if "escape" in problem or "hexdecimal" in problem:
        return line, _(_BACKSLASH)
    if "tab character" in problem or text[index : index + 1] == "\t":
        return line, _("YAML does not allow a tab here. Use spaces.")
    if text.lstrip().startswith("```"):
        return line, _("A problem file holds only YAML. Remove the lines of ``` around it.")
    if error.context_mark and re.search("flow|quoted|simple key", context):
        line = error.context_mark.line
    if "flow" in context:
        remedy = _("Check this line's brackets and commas.")
    elif advice := _full_width_advice("".join(text.split("\n")[max(line - 1, 0) : line + 1])):
        remedy = _("Check the indentation. {advice}").format(advice=advice)
    else:
        remedy = _("Check the indentation, and put text with :, # or braces in single quotes.")
    return line, _("This is not valid YAML ({problem}). {remedy}").format(
        problem=problem, remedy=remedy
    )
