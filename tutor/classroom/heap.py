"""Readies a process's memory to be shared with the copies that are forked from it.

A copy pays for each page that it writes to. Loading leaves gaps in thousands of pages, and the
allocators fill gaps first, so a copy's own few objects would be spread over all of those pages.
It leaves the entries of caches spread as widely, and to use or to drop one is to write to it.
"""

import gc
import sys
from collections import Counter
from collections.abc import Callable
from functools import _lru_cache_wrapper, partial
from itertools import repeat

from tutor.classroom.immortal import make_all_immortal

# CPython keeps small objects in pools of one size each, and begins a pool only when all are full.
_POOL_BYTES, _HEADER_BYTES = 1 << 14, 48
_SMALL_SIZES = range(16, 513, 16)
_MOST_BATCHES = 200  # of one size, in case the allocator is another
# Caches of lessons and fits, which are worth sharing, hold fewer. Those with more hold scraps.
_MOST_CACHED = 256

_plugs: list[object] = []
_caches: list["_lru_cache_wrapper[object]"] = []


def _maker(size: int) -> Callable[[], object]:
    """What makes a new object of this many bytes."""
    if size == 16:
        return object
    if size == 32:
        return partial(complex, 0, 1)
    return partial(bytes, size - sys.getsizeof(b""))


def _plug_pools(size: int) -> None:
    """Make objects of a size until they have filled a whole pool, which was therefore new."""
    make, capacity = _maker(size), (_POOL_BYTES - _HEADER_BYTES) // size
    for _ in range(_MOST_BATCHES):
        batch = [make() for _ in repeat(None, 2 * capacity)]  # `range` would make objects too
        _plugs.append(batch)
        if max(Counter(id(plug) // _POOL_BYTES for plug in batch).values()) >= capacity:
            return


def _empty_crowded_caches() -> None:
    # Frozen objects are not listed, so each cache is found once.
    _caches.extend(each for each in gc.get_objects() if type(each) is _lru_cache_wrapper)
    for cache in _caches:
        if cache.cache_info().currsize > _MOST_CACHED:
            cache.cache_clear()
    if sys.version_info < (3, 12):  # since then, references to names are not counted
        sys._clear_type_cache()  # Python's own, of the attributes that it has looked up


def settle(*, for_good: bool = False) -> None:
    """Call it after loading, and before forking. What is settled `for_good` may never be freed."""
    _plugs.clear()
    _empty_crowded_caches()
    gc.collect()  # which also empties the lists of spare tuples and dicts
    if for_good:
        make_all_immortal()
    gc.freeze()  # or each copy's collector would write to every shared page
    for size in _SMALL_SIZES:
        _plug_pools(size)
