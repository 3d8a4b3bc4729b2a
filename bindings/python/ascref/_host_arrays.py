"""The host arrays that a core's calls were given, and which of them have since been freed."""

import weakref
from collections import deque
from collections.abc import Iterator

import numpy as np

from . import _arrays
from ._arrays import Array

Span = tuple[int, int]  # an address and a size


class HostArrays:
    """A core remembers accesses by address, and Python reuses the address of a freed array.

    So that this does not look like a race, the core must be told of each array that is freed.
    """

    def __init__(self, ub: range) -> None:
        self._ub = ub
        self._watched: dict[Span, weakref.ref[Array]] = {}
        self._freed: deque[Span] = deque()
        # An array over another object's memory is often made for one call, and that memory lives
        # on. The latest of them are held, so that a race between them is still seen.
        self._borrowed: deque[Array] = deque(maxlen=16)

    def watch(self, array: Array) -> None:
        if _arrays.address(array) in self._ub or array.size == 0:
            return
        if isinstance(array.base, np.ndarray) and array.base.flags.owndata:
            array = array.base
        if not array.flags.owndata:
            self._borrowed.append(array)
        span, freed = (_arrays.address(array), array.nbytes), self._freed
        self._watched[span] = weakref.ref(array, lambda _: freed.append(span))

    def take_freed(self) -> Iterator[Span]:
        while self._freed:
            span = self._freed.popleft()
            self._watched.pop(span, None)
            yield span

    def clear(self) -> None:
        """After a full barrier, the core remembers no access."""
        self._watched.clear()
        self._borrowed.clear()
        self._freed.clear()
