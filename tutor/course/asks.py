"""An item of an `ask` block, handed to the parser of its kind."""

from collections.abc import Sequence
from dataclasses import replace

from tutor.course.blanks import QUESTION_KEYS, read_item
from tutor.course.explains import EXPLAIN_KEYS, read_explain
from tutor.course.items import Item, read_help
from tutor.course.setup import read_setup
from tutor.course.tree import read_tree
from tutor.course.variant import Variant
from tutor.quantities.setup import SETUP
from tutor.quantities.tree import TREE
from tutor.text.yaml_tree import Node, together

ASK_KEYS = tuple(dict.fromkeys((*QUESTION_KEYS, *EXPLAIN_KEYS, TREE)))
FIGURES = frozenset((SETUP, TREE))


def _is_explain(item: Node) -> bool:
    return isinstance(item.value, dict) and "explain" in item.value


def _figure(item: Node, variant: Variant) -> str:
    """`setup` or `tree`, if the item is one. An author's own name for a number wins."""
    if isinstance(item.value, dict):
        return TREE if TREE in item.value else ""
    name = item.value if isinstance(item.value, str) else ""
    return name if name in FIGURES and name not in variant.spec.lets else ""


def needs_problem(ask: Node) -> bool:
    return not all(map(_is_explain, ask.one_or_more()))


def read_items(item: Node, variant: Variant | None) -> Sequence[Item]:
    """The questions that one item opens. `variant` is None only where none `needs_problem`."""
    if _is_explain(item):
        return [read_explain(item, variant.spec if variant else None)]
    assert variant
    if figure := _figure(item, variant):
        if variant.spec.is_bare:
            raise item.error(f"'{figure}' needs a problem with classes. Add classes: to it.")
        return read_setup(item, variant.spec) if figure == SETUP else read_tree(item, variant)
    keys = item.mapping("A question", ASK_KEYS) if isinstance(item.value, dict) else {}
    blanks, own_help = together(
        lambda: read_item(item, variant), lambda: read_help(keys, variant.spec)
    )
    return [replace(blank, own_help=own_help) if own_help.proses else blank for blank in blanks]
