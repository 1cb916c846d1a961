"""A `problem` block as written: its tree, its `let` numbers, and what it builds on."""

import hashlib
import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from tutor.course.lets import TAKEN, Let, own_text, read_let, working_order
from tutor.engine import DENSITIES, Normal
from tutor.errors import located
from tutor.text.arithmetic import Expression, parse
from tutor.text.messages import _
from tutor.text.wording import suggest
from tutor.text.yaml_tree import Node, each

KEYS = (
    *("id", "from", "let", "require", "classes", "x", "observations", "points", "x_label"),
    *("data", "model", "label", "features", "encoding", "estimator", "rules", "loss", "givens"),
    "positive",
    "smoothing",
    "transform",
)
MAX_CHAIN = 20  # problems in a row that each use a result of the one before
FileDigest = Callable[[Path], str]
_CHUNK = 1 << 20
_NOT_CONTENT = {"id", "from", "require", "x_label", "givens"}

# Where a problem or a class gives one of these, what it inherits of the others no longer holds.
_PROBLEM_REPLACES = {
    "data": ("classes", "estimator", "smoothing", "encoding"),
    "classes": ("data", "label", "features", "encoding"),
    "x": ("observations", "points"),
    "observations": ("x", "points"),
    "points": ("x", "observations"),
}
_CLASS_REPLACES = {
    "sd": ("variance", "covariance"),
    "variance": ("sd", "covariance"),
    "covariance": ("sd", "variance"),
    "p": ("rows", "ones", "counts", "samples", "smoothing"),
    "ones": ("p", "samples"),
    "counts": ("p", "samples"),
    "samples": ("p", "rows", "ones", "counts"),
}


@dataclass(frozen=True, eq=False)
class ProblemSpec:
    """A problem as its author stated it, before any number is drawn or worked out."""

    key: str  # its id, or else its content and which occurrence of that it is
    fingerprint: str  # changes when the lesson's own numbers do
    node: Node  # with all that it inherits
    lets: Mapping[str, Let]
    order: Mapping[str, tuple[str, ...]]  # the names to work out on the way to each
    parent: "ProblemSpec | None"
    earlier: "Mapping[str, ProblemSpec]"  # the problems that it may name, by id
    chain: int
    folder: Path
    original: "ProblemSpec | None" = None  # of a translation

    @cached_property
    def keys(self) -> dict[str, Node]:
        return self.node.mapping(_("A problem"))

    @cached_property
    def root(self) -> "ProblemSpec":
        """The first problem of its chain of `from`."""
        spec = self
        while spec.parent:
            spec = spec.parent
        return spec

    @property
    def is_bare(self) -> bool:
        """Whether it only names numbers to calculate with: no classes, and so no givens."""
        return bool(self.lets) and self.keys.keys() <= {"id", "from", "let", "require", "givens"}

    @property
    def shows_givens(self) -> bool:
        """Whether the givens are shown. In a word problem the learner finds them in the story."""
        return not self.is_bare and option(self.keys, "givens") != "hidden"

    @property
    def conditions(self) -> list[Node]:
        return self.keys["require"].one_or_more() if "require" in self.keys else []


def digest(content: Any) -> str:
    """A short name for some JSON content. Stored progress rests on it: never change it."""
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:12]


def expression(node: Node, what: str) -> Expression:
    """The arithmetic that a node holds."""
    with located(node.place):
        return parse(node.text(what))


def option(keys: dict[str, Node], key: str) -> str | None:
    """The text of a key that may be left out."""
    return keys[key].text(key) if key in keys else None


def beside(folder: Path, node: Node) -> Path:
    """A file that a lesson names. A lesson from a stranger may read nothing outside its folder."""
    path = folder / node.text(_("A file's name"))
    try:
        is_inside = path.resolve().is_relative_to(folder.resolve())
        exists = is_inside and path.is_file()
    except (OSError, RuntimeError):  # too long a name, or a loop of links
        is_inside, exists = True, False
    if not is_inside:
        raise node.error(_("A lesson reads only files in its own folder. Copy the file there."))
    if not exists:
        raise node.error(
            _("There is no file '{value}' beside the lesson. Copy it there.").format(
                value=node.value
            )
        )
    return path


def data_of(keys: dict[str, Node], folder: Path) -> str | Path:
    """What `data:` names: the bundled digits, or a file."""
    return "digits" if keys["data"].value == "digits" else beside(folder, keys["data"])


def _is_another_kind_of_rule(old: dict[str, Node], new: dict[str, Node]) -> bool:
    if "type" in old.keys() & new:
        return old["type"].value != new["type"].value
    return not old.keys() & new and bool(new)


def _stale_for_fit(old: dict[str, Node], new: dict[str, Node]) -> set[str]:
    """Samples take the place of all that they can fit; and all of that, the place of samples."""
    kind = DENSITIES.get(str(old["density"].value).lower()) if "density" in old else None
    groups = [{name} for name in kind.estimates] if kind else []
    if kind is Normal:
        groups = [{"mean"}, {"sd", "variance", "covariance"}]
    if "samples" in new:
        return set() if "samples" in old else set().union(*groups)
    return {"samples"} if groups and all(group & {*old, *new} for group in groups) else set()


def _stale(old: dict[str, Node], new: dict[str, Node], path: tuple[str, ...]) -> set[str]:
    """The inherited keys that the new ones take the place of."""
    is_feature = len(path) == 4 and path[2] == "features"
    is_class = (len(path) == 2 or is_feature) and path[0] == "classes"
    if is_class and "density" in old.keys() & new and old["density"].value != new["density"].value:
        return old.keys() - {"prior", "symbol"}
    if len(path) == 2 and path[0] == "rules" and _is_another_kind_of_rule(old, new):
        return set(old)
    replaces = _CLASS_REPLACES if is_class else {} if path else _PROBLEM_REPLACES
    stale = {key for given in new for key in replaces.get(given, ())}
    return stale | _stale_for_fit(old, new) if is_class else stale


def _merge(old: Node, new: Node, path: tuple[str, ...] = ()) -> Node:
    if not isinstance(old.value, dict) or not isinstance(new.value, dict):
        return new
    stale = _stale(old.value, new.value, path)
    merged = {key: node for key, node in old.value.items() if key not in stale}
    for key, node in new.value.items():
        merged[key] = _merge(merged[key], node, (*path, key)) if key in merged else node
    return Node(merged, new.place)


def _inherited(parent: ProblemSpec, own: dict[str, Node]) -> dict[str, Node]:
    """What a problem takes over. Likelihoods stated at one x do not hold for several."""
    keys = {k: v for k, v in parent.keys.items() if k not in ("id", "require", "givens")}
    if "classes" in keys and own.keys() & {"observations", "points"}:
        classes = {}
        for name, node in keys["classes"].mapping("classes").items():
            kept = {k: v for k, v in node.mapping(_("A class")).items() if k != "likelihood"}
            classes[name] = node._replace(value=kept)
        keys["classes"] = keys["classes"]._replace(value=classes)
    if _lists_likelihoods(own):
        keys.pop("x", None)
    return keys


def _lists_likelihoods(keys: dict[str, Node]) -> bool:
    classes = keys["classes"].plain() if "classes" in keys else None
    return isinstance(classes, dict) and any(
        isinstance(each, dict) and isinstance(each.get("likelihood"), list)
        for each in classes.values()
    )


def _parent(node: Node, earlier: Mapping[str, ProblemSpec]) -> ProblemSpec:
    name = node.text("from")
    if name not in earlier:
        remedy = suggest(name, earlier) or _("Give an earlier problem that id.")
        raise node.error(
            _("No earlier problem has the id '{name}'. {remedy}").format(name=name, remedy=remedy)
        )
    return earlier[name]


def named_in(text: str, earlier: Mapping[str, ProblemSpec]) -> list[ProblemSpec]:
    """The earlier problems whose results `text` uses, as in `first.posterior(ill)`."""
    if not re.search(r"\.[^\W\d]", text):  # much quicker, since it starts with a fixed sign
        return []
    return [earlier[name] for name in re.findall(r"\b(\w+)\.[^\W\d]", text) if name in earlier]


def digest_of_bytes(path: Path) -> str:
    """The digest of a file just as it is, by which version 0.1.0 knew a data file."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digest_of_lines(path: Path) -> str:
    """The digest of a file with LF for each CRLF, so that every checkout of it is the same."""
    sha = hashlib.sha256()
    with path.open("rb") as file:
        while chunk := file.read(_CHUNK):
            sha.update((chunk + file.readline(_CHUNK)).replace(b"\r\n", b"\n"))
    return sha.hexdigest()


def _content(keys: dict[str, Node], folder: Path, digest_of: FileDigest) -> dict[str, Any]:
    """All that the lesson's own answers depend on, apart from earlier problems."""
    content = {key: keys[key].plain() for key in sorted(keys.keys() - _NOT_CONTENT)}
    lets = keys["let"].mapping("let") if "let" in keys else {}
    content["let"] = sorted((name, own_text(node)) for name, node in lets.items())
    if "data" in keys and isinstance(path := data_of(keys, folder), Path):
        try:
            content["data"] = digest_of(path)
        except OSError as error:
            raise keys["data"].error(
                _("{strerror}. Check the file.").format(strerror=error.strerror)
            ) from None
    return content


def _id(node: Node, earlier: Mapping[str, ProblemSpec]) -> str:
    if (key := node.text("id")) in earlier:
        raise node.error(_("Another problem has the id '{key}'. Rename one.").format(key=key))
    if key in TAKEN:
        raise node.error(_("'{key}' already has a meaning. Choose another id.").format(key=key))
    return key


def read_spec(
    node: Node,
    folder: Path,
    before: list[ProblemSpec],
    digest_of: FileDigest = digest_of_lines,
    original: ProblemSpec | None = None,
) -> ProblemSpec:
    """Read a problem's YAML. `before` holds the lesson's problems so far.

    A translation goes by its `original`'s key and fingerprint.
    """
    own = node.mapping(_("A problem"), KEYS)
    if "givens" in own:
        own["givens"].one_of(_("setting for givens"), ("shown", "hidden"))
    earlier = dict(before[-1].earlier) if before else {}
    earlier |= {spec.key: spec for spec in before[-1:] if "id" in spec.keys}
    parent = _parent(own["from"], earlier) if "from" in own else None
    if parent:
        node = _merge(Node(_inherited(parent, own), node.place), node)
    content = _content(node.mapping(_("A problem")), folder, digest_of)
    used = named_in(str(content), earlier)
    if (chain := 1 + max((other.chain for other in used), default=0)) > MAX_CHAIN:
        raise node.error(
            _("Over {most_chain} problems in a row use each other. Give a number here.").format(
                most_chain=MAX_CHAIN
            )
        )
    fingerprint = digest([content, [other.fingerprint for other in used]])
    if original:
        fingerprint = original.fingerprint
    if "id" in own:
        key = _id(own["id"], earlier)
    elif original:
        key = original.key
    else:
        twins = sum(spec.key.startswith(f"{fingerprint}#") for spec in before)
        key = f"{fingerprint}#{twins + 1}"
    written = own["let"].mapping("let") if "let" in own else {}
    lets = dict(parent.lets) if parent else {}
    lets |= zip(written, each(lambda n: read_let(n, written[n], key), written), strict=True)
    return ProblemSpec(
        key, fingerprint, node, lets, working_order(lets), parent, earlier, chain, folder, original
    )
