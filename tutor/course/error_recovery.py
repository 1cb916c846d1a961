"""What can still be checked of the blocks that hang on a broken problem: their spelling."""

import re
from collections.abc import Collection

from tutor.course.problem_spec import expression
from tutor.errors import TutorError, nearest
from tutor.quantities import QUANTITIES
from tutor.text.arithmetic import Expression
from tutor.text.yaml_tree import Node, each

_QUANTITY_NAMES = tuple(dict.fromkeys(entry.name for entry in QUANTITIES))


def words_of(text: str) -> set[str]:
    """The words of a problem that cannot be read. Any of them may be a name that it defines."""
    return set(re.findall(r"\w+", text))


def builds_on(text: str) -> set[str]:
    """The words of a problem that may name an earlier one."""
    return {a or b for a, b in re.findall(r"\bfrom: *['\"]?([\w-]+)|\b(\w+)\.", text)}


def check_spelling(written: Expression, words: Collection[str]) -> None:
    """Refuse a name that is neither a quantity nor one of the `words` of the problems so far."""
    for name in written.names:
        word, on_run = name.path[-1], name.path[0] == "run"
        if word not in _QUANTITY_NAMES and word not in words and word != "x":
            fitting = (q.name for q in QUANTITIES if q.owner.startswith("run") == on_run)
            near = nearest(word, [*sorted(words), *fitting])
            remedy = f"Did you mean '{near}'?" if near else "Define it under let."
            raise TutorError(f"'{word}' is not a known name. {remedy}")


def check_ask(tree: Node, keys: Collection[str], words: Collection[str]) -> None:
    """Check the keys of an `ask` block, and the spelling of its answers."""

    def check(item: Node) -> None:
        is_long = isinstance(item.value, dict)
        if answer := item.mapping("A question", keys).get("answer") if is_long else item:
            try:
                check_spelling(expression(answer, "The answer"), words)
            except TutorError as error:
                raise answer.error(error.message) from None

    each(check, tree.one_or_more())
