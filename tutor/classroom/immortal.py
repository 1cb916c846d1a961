"""Makes a process's objects immortal (PEP 683), so that its copies can use them and share them.

Python writes a count of references into each object that it uses, unless that is immortal. It has
no call to make one so. Here each object is given the count of one that is: the first word of it.
"""

import ctypes
import gc
import sys
from collections.abc import Iterable
from types import CodeType

# 3.11 has no such objects. Later versions, and builds for debugging or free threads, are untried.
IS_POSSIBLE = (
    sys.implementation.name == "cpython"
    and (3, 12) <= sys.version_info < (3, 16)
    and not getattr(sys, "abiflags", "")
    and sys.maxsize > 1 << 32
)

_count_at = ctypes.c_ssize_t.from_address


def _is_immortal(each: object) -> bool:
    return sys.getrefcount(each) > 1 << 30


def _mortals(objects: Iterable[object]) -> dict[int, object]:
    """By their addresses, which hold for as long as this does."""
    return {id(each): each for each in objects if not _is_immortal(each)}


def _parts(whole: object) -> Iterable[object]:
    """All that it refers to. The garbage collector passes over what cannot be part of a cycle."""
    if type(whole) is CodeType:
        return whole.co_consts, whole.co_names, whole.co_name, whole.co_qualname
    referents = gc.get_referents(whole)
    return [*referents, *whole] if type(whole) is dict else referents


def _make_immortal(mortals: dict[int, object], count: int) -> None:
    for address in mortals:  # not by a variable, whose release 3.14 would count even so
        _count_at(address).value = count
    for each in mortals.values():
        if type(each) is str:
            hash(each)  # which is written into it, the first time


def make_all_immortal() -> None:
    """No object that exists now is ever freed. Call it with no other thread."""
    # Python makes the names in code immortal. Unlike None, one is not also marked as static.
    (model,) = compile("a_name_that_no_code_has", "", "eval").co_names
    if not (IS_POSSIBLE and _is_immortal(model)):
        return
    count = _count_at(id(model)).value
    gc.unfreeze()  # or the frozen would not be listed
    wholes = gc.get_objects()
    _make_immortal(_mortals(wholes), count)
    while parts := _mortals(part for whole in wholes for part in _parts(whole)):
        _make_immortal(parts, count)
        wholes = list(parts.values())
