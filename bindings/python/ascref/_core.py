"""One simulated vector core, driven call by call as a C kernel drives it."""

from __future__ import annotations

import ctypes
import math
import threading
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _abi, _arrays, _watch
from ._abi import Pipe, integer, lib
from ._arrays import Array, operand
from ._calls import Handle, call, core_info, option
from ._diagnostics import Suppression, list_suppressions
from ._host_arrays import HostArrays


class CoreInfo(NamedTuple):
    chip: str
    isa: str
    ub_bytes: int
    calls: int
    errors: int
    warnings: int
    dropped_accesses: int


def describe_merge(dst: Array, queues: Sequence[Array], suspend: bool) -> _abi.Merge:
    """One merge of the whole of each queue."""
    if not 2 <= len(queues) <= 4:
        raise ValueError(f"queues must hold 2 to 4 queues, not {len(queues)}")
    merge = _abi.Merge(_arrays.score_type("dst", dst), operand("dst", dst))
    for k, queue in enumerate(queues):
        merge.queues[k] = operand(f"queues[{k}]", queue)
        merge.lengths[k] = queue.nbytes // 8
    merge.valid_bit, merge.repeat, merge.suspend = (1 << len(queues)) - 1, 1, bool(suspend)
    return merge


class Core:
    """A core with the options of docs/options.md, as a string, as keywords, or both.

    Operands are NumPy arrays, each bounded by its own size. A call that breaks a rule raises
    `RuleError` and changes nothing. With `sync=True`, a barrier over all pipes follows a call.
    Threads may share a core; their calls take turns.
    """

    def __init__(self, options: str = "", **settings: object) -> None:
        options += "".join(f",{option(key, value)}" for key, value in settings.items())
        self._handle: Handle | None = Handle(_watch.options() + options)
        info = core_info(self._handle.address)
        self._ub = range(info.ub, info.ub + info.ub_bytes)
        self._lock = threading.RLock()
        self._ids: dict[int, int] = {}  # of the buffers, by address
        self._host_arrays = HostArrays(self._ub)

    def __enter__(self) -> Core:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        try:
            if kind is None and self._handle is not None:
                self.end_kernel()
        finally:
            self.close()

    def close(self) -> None:
        """Refuses further calls. The memory is freed with its last view."""
        with self._lock:
            self._handle = None
            self._host_arrays.clear()

    def _open(self) -> Handle:
        if self._handle is None:
            raise ValueError("the core is closed")
        return self._handle

    def _call(
        self,
        function: Any,
        name: str,
        *arguments: Any,
        on: Sequence[Array] = (),
        sync: bool = False,
    ) -> None:
        with self._lock:
            handle = self._open()
            for span in self._host_arrays.take_freed():
                call(handle.address, lib.ascref_range_forget, name, *span)
            for array in on:
                self._host_arrays.watch(array)
            call(handle.address, function, name, *arguments, flags=_abi.CALL_SYNC if sync else 0)
            if sync:
                self._host_arrays.clear()

    @property
    def info(self) -> CoreInfo:
        """The chip, the instruction set that sorts, and totals since the core was made."""
        with self._lock:
            info = core_info(self._open().address)
        totals = (info.calls, info.errors, info.warnings, info.dropped_accesses)
        return CoreInfo(info.chip_name.decode(), info.isa.decode(), info.ub_bytes, *totals)

    @property
    def suppressed(self) -> int:
        """How many findings the file of the option `suppressions` has accepted."""
        with self._lock:
            return int(core_info(self._open().address).suppressed)

    @property
    def suppressions(self) -> list[Suppression]:
        """The entries of that file, each with its count."""
        with self._lock:
            return list_suppressions(self._open().address)

    @property
    def ub(self) -> Array:
        """All of UB, as bytes."""
        return np.asarray(_arrays.Borrowed(self._open(), self._ub.start, "u1", (len(self._ub),)))

    def buffer(self, name: str, shape: int | Sequence[int], dtype: DTypeLike = np.float32) -> Array:
        """A new named buffer in UB, holding the fill pattern. The view keeps the core alive."""
        sizes = [integer("shape", n) for n in (shape if isinstance(shape, Sequence) else [shape])]
        element = np.dtype(dtype)
        if element.hasobject or not element.isnative:
            raise TypeError(f"dtype must be little-endian numbers, not {element}")
        if any(size < 0 for size in sizes):
            raise ValueError("shape has a negative size")
        size = integer("the size of shape", math.prod(sizes) * element.itemsize)
        made = _abi.Buffer()
        self._call(lib.ascref_buffer_alloc, "buffer", _abi.c_string("name", name), size, made)
        self._ids[made.address] = made.id
        return np.ndarray(sizes, element, self.ub, made.offset)

    def free(self, buffer: Array) -> None:
        """Releases what `buffer()` gave. Using it afterwards is `use-after-free`."""
        self._call(
            lib.ascref_buffer_free, "free", self._ids.get(_arrays.address(np.asarray(buffer)), 0)
        )

    def reset(self) -> None:
        """Refills UB, and forgets buffers and pipe state."""
        with self._lock:
            lib.ascref_core_reset(self._open().address)
            self._ids.clear()
            self._host_arrays.clear()

    def end_kernel(self) -> None:
        """Reports flags and locks that are left, and forgets all accesses. `with` ends in this."""
        self._call(lib.ascref_kernel_end, "end_kernel", sync=True)

    def bitsort(
        self,
        dst: Array,
        scores: ArrayLike,
        indices: ArrayLike,
        repeat: int | None = None,
        *,
        sync: bool = False,
    ) -> None:
        """asc_bitsort: sorts `repeat` groups of 32, by default as many as the scores reach into."""
        code = _arrays.score_type("dst", _arrays.output("dst", dst))
        keys = _arrays.like("scores", scores, _arrays.SCORES[code])
        groups = -(-keys.size // 32) if repeat is None else integer("repeat", repeat)
        arrays = (dst, keys, _arrays.indices_of("indices", indices))
        operands = map(operand, ("dst", "scores", "indices"), arrays)
        self._call(
            lib.ascref_pairs_bitsort, "bitsort", code, *operands, groups, on=arrays, sync=sync
        )

    def mrgsort4(
        self,
        dst: Array,
        queues: Sequence[ArrayLike],
        *,
        repeat: int = 1,
        suspend: bool = False,
        sync: bool = False,
    ) -> None:
        """asc_mrgsort4, on 2 to 4 queues with the dtype of `dst`. Slice one to shorten it.

        With `repeat`, the queues are the first four of all the adjacent ones in their buffer.
        """
        dtype = _arrays.output("dst", dst).dtype
        arrays = [_arrays.like(f"queues[{k}]", queue, dtype) for k, queue in enumerate(queues)]
        if any(array.nbytes % 8 != 0 for array in arrays):
            raise ValueError("queues must hold whole records of 8 bytes")
        merge = describe_merge(dst, arrays, suspend)
        merge.repeat = integer("repeat", repeat)
        if merge.repeat > 1:
            merge.queues[0].flags = 0
        self._call(lib.ascref_pairs_mrgsort4, "mrgsort4", merge, on=[dst, *arrays], sync=sync)

    def merge_counts(self) -> tuple[int, ...]:
        """asc_get_vms4_sr: the records that the latest merge took from each of four queues."""
        counts = (ctypes.c_uint16 * 4)()
        self._call(lib.ascref_merge_read_counts, "merge_counts", counts)
        return tuple(counts)

    def _padded(self, dst: Array, source: Array) -> _abi.Operand:
        """A copy into UB pads to 32 bytes, which may pass the end of a view, up to its buffer's."""
        given = operand("dst", dst)
        if source.nbytes <= dst.nbytes and given.address in self._ub:
            given.flags = 0
        return given

    def _copy(self, name: str, direction: int, dst: Array, src: ArrayLike, sync: bool) -> None:
        source = _arrays.like("src", src, _arrays.output("dst", dst).dtype)
        arguments = (direction, self._padded(dst, source), operand("src", source), source.nbytes)
        self._call(lib.ascref_copy_bytes, name, *arguments, on=[dst, source], sync=sync)

    def copy_gm2ub(self, dst: Array, src: ArrayLike, *, sync: bool = False) -> None:
        """Copies all of a host array into UB, on pipe MTE2."""
        self._copy("copy_gm2ub", _abi.GM_TO_UB, dst, src, sync)

    def copy_ub2gm(self, dst: Array, src: ArrayLike, *, sync: bool = False) -> None:
        """Copies all of `src` to a host array, on pipe MTE3."""
        self._copy("copy_ub2gm", _abi.UB_TO_GM, dst, src, sync)

    def copy_ub2ub(self, dst: Array, src: ArrayLike, *, sync: bool = False) -> None:
        """Copies all of `src` within UB, on pipe V."""
        self._copy("copy_ub2ub", _abi.UB_TO_UB, dst, src, sync)

    def barrier(self, pipe: Pipe = Pipe.ALL) -> None:
        """Later work on the pipe waits for earlier work on it."""
        number = integer("pipe", pipe, 32)
        self._call(lib.ascref_pipe_barrier, "barrier", number, sync=number == Pipe.ALL)

    def notify(self, source: Pipe, target: Pipe, event: int = 0) -> None:
        """Raises a flag once earlier work on `source` is done."""
        self._call(lib.ascref_pipe_notify, "notify", *_flag(source, target, event))

    def wait(self, source: Pipe, target: Pipe, event: int = 0) -> None:
        """Holds `target` until that flag is raised, then lowers it."""
        self._call(lib.ascref_pipe_wait, "wait", *_flag(source, target, event))

    def lock(self, pipe: Pipe, mutex: int, *, blocking: bool = True) -> None:
        """Holds the pipe until other pipes' earlier unlocks of the mutex have run."""
        self._call(lib.ascref_mutex_lock, "lock", *_mutex(pipe, mutex, blocking))

    def unlock(self, pipe: Pipe, mutex: int, *, blocking: bool = True) -> None:
        """Releases the mutex once earlier work on the pipe is done."""
        self._call(lib.ascref_mutex_unlock, "unlock", *_mutex(pipe, mutex, blocking))


def _flag(source: Pipe, target: Pipe, event: int) -> tuple[int, int, int]:
    return integer("source", source, 32), integer("target", target, 32), integer("event", event)


def _mutex(pipe: Pipe, mutex: int, blocking: bool) -> tuple[int, int, int]:
    return integer("pipe", pipe, 32), integer("mutex", mutex), int(not blocking)
