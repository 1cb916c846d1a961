"""A `problem` block as written: its tree, its `let` numbers, and what it builds on."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from tutor.document import Node
from tutor.errors import located, suggest
from tutor.expression import RESERVED, Expression, narrow, parse
from tutor.quantities import RULE_TITLES

KEYS = (
    *("id", "from", "let", "require", "classes", "x", "x_label"),
    *("data", "model", "label", "estimator", "rules", "loss"),
)
TAKEN = frozenset({"x", "run", "classes", "actions", *RULE_TITLES, *RESERVED})


class Range(NamedTuple):
    low: Decimal
    step: Decimal
    size: int
    owner: str  # the problem that states it: those that start from it share its draw

    def at(self, k: int) -> float:
        return float(self.low + k * self.step)


class Let(NamedTuple):
    node: Node
    own: str  # the lesson's own value, as written
    range: Range | None


@dataclass(frozen=True, eq=False)
class Source:
    key: str  # its id, or else its content and which occurrence of that it is
    fingerprint: str  # changes when the lesson's own numbers do
    node: Node  # with all that it inherits
    lets: Mapping[str, Let]
    parent: "Source | None"
    earlier: "Mapping[str, Source]"  # the problems that it may name, by id
    folder: Path

    @property
    def keys(self) -> dict[str, Node]:
        return self.node.mapping("A problem")

    @property
    def root(self) -> "Source":
        return self.parent.root if self.parent else self


def digest(content: Any) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:12]


def expression(node: Node, what: str) -> Expression:
    with located(node.place):
        return parse(node.text(what))


def check_name(name: str, node: Node, what: str) -> None:
    if not re.fullmatch(r"[^\W\d]\w*", name):
        raise node.error(f"'{name}' cannot name {what}. Use letters, digits and _, a letter first.")
    if name in TAKEN or (name != "E" and name.lower() in RESERVED):
        raise node.error(f"'{name}' already has a meaning. Choose another name for {what}.")


_END = r"([-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d{1,2})?) ?(%?)"
_RANGE = re.compile(rf"{_END} *\.\. *{_END}(?: +step +{_END})?")


def _range(text: str, node: Node, owner: str) -> Range:
    if not (found := _RANGE.fullmatch(narrow(text))) or len(text) > 60:
        raise node.error(f"'{text}' is not a range. Write two plain numbers, as in 6 in 2..20.")
    groups = found.groups()
    low, high, *steps = (
        Decimal(value).scaleb(-2 * bool(percent))
        for value, percent in zip(groups[::2], groups[1::2], strict=True)
        if value
    )
    finest = min(int(end.as_tuple().exponent) for end in (low, high))
    step = steps[0] if steps else Decimal(1).scaleb(finest)
    if low > high or step <= 0:
        raise node.error("A range runs from its low end to its high end, in steps above 0.")
    return Range(low, step, int((high - low) / step) + 1, owner)


def _let(name: str, node: Node, owner: str) -> Let:
    check_name(name, node, "a number")
    own, _, span = node.text(f"'{name}'").partition(" in ")
    if ".." in own:
        raise node.error("Put the lesson's own value before the range, as in 6 in 2..20.")
    return Let(node, own.strip(), _range(span, node, owner) if span else None)


# Where a problem gives the first of these, what it inherits of the others no longer holds.
_REPLACES = {
    "sd": ("variance", "samples"),
    "variance": ("sd", "samples"),
    "samples": ("mean", "sd", "variance", "covariance"),
    "data": ("classes",),
    "classes": ("data", "model", "label"),
}


def _merge(old: Node, new: Node) -> Node:
    if not isinstance(old.value, dict) or not isinstance(new.value, dict):
        return new
    stale = {key for given in new.value for key in _REPLACES.get(given, ())}
    if "density" in new.value.keys() & old.value.keys():
        changed = new.value["density"].value != old.value["density"].value
        stale |= old.value.keys() - {"prior"} if changed else set()
    merged = {key: node for key, node in old.value.items() if key not in stale}
    for key, node in new.value.items():
        merged[key] = _merge(merged[key], node) if key in merged else node
    return Node(merged, new.place)


def _parent(node: Node, earlier: Mapping[str, Source]) -> Source:
    name = node.text("from")
    if name not in earlier:
        remedy = suggest(name, earlier) or "Give an earlier problem that id."
        raise node.error(f"No earlier problem has the id '{name}'. {remedy}")
    return earlier[name]


def named_in(text: str, earlier: Mapping[str, Source]) -> list[Source]:
    """The earlier problems whose results `text` uses, as in `first.posterior(ill)`."""
    return [earlier[name] for name in re.findall(r"([^\W\d]\w*)\.[^\W\d]", text) if name in earlier]


def _fingerprint(keys: dict[str, Node], earlier: Mapping[str, Source]) -> str:
    content = {key: keys[key].plain() for key in sorted(keys.keys() - _NOT_CONTENT)}
    lets = keys["let"].mapping("let") if "let" in keys else {}
    content["let"] = sorted((name, _let(name, node, "").own) for name, node in lets.items())
    return digest([content, [other.fingerprint for other in named_in(str(content), earlier)]])


_NOT_CONTENT = {"id", "from", "require", "x_label"}


def read_source(node: Node, folder: Path, before: list[Source]) -> Source:
    """`before` holds the lesson's problems so far."""
    own = node.mapping("A problem", KEYS)
    earlier = {source.key: source for source in before if "id" in source.keys}
    parent = _parent(own["from"], earlier) if "from" in own else None
    if parent:
        inherited = {k: v for k, v in parent.keys.items() if k not in ("id", "require")}
        node = _merge(Node(inherited, node.place), node)
    fingerprint = _fingerprint(node.mapping("A problem"), earlier)
    if "id" in own:
        key = own["id"].text("id")
        if key in earlier:
            raise own["id"].error(f"Another problem has the id '{key}'. Rename one.")
        if key in TAKEN - RESERVED:
            raise own["id"].error(f"'{key}' already has a meaning. Choose another id.")
    else:
        key = f"{fingerprint}#{sum(s.key.startswith(f'{fingerprint}#') for s in before) + 1}"
    lets = dict(parent.lets) if parent else {}
    for name, value in (own["let"].mapping("let") if "let" in own else {}).items():
        lets[name] = _let(name, value, key)
    return Source(key, fingerprint, node, lets, parent, earlier, folder)
