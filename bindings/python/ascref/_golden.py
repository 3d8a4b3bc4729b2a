"""Golden results in one call, on plain arrays. No size is limited by UB."""

import ctypes
import threading
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _abi, _arrays
from ._abi import integer, lib
from ._arrays import Array, operand
from ._calls import Handle, call
from ._core import describe_merge

_GROUP = 32
_MOST_AT_ONCE = 255 * _GROUP
_this_thread = threading.local()


class Sorted(NamedTuple):
    scores: Array
    indices: Array


class Merged(NamedTuple):
    records: Array
    counts: tuple[int, ...]
    """The records taken from each queue."""


def _call(function: Any, name: str, *arguments: Any) -> None:
    if not hasattr(_this_thread, "core"):
        _this_thread.core = Handle("counts-unavailable=off")
    call(_this_thread.core.address, function, name, *arguments, flags=_abi.CALL_SYNC)


def _inputs(scores: ArrayLike, indices: ArrayLike | None) -> tuple[Array, Array | None]:
    keys = _arrays.scores_of("scores", scores)
    if keys.ndim == 0:
        raise ValueError("scores must have an axis")
    if indices is None:
        return keys, None
    payload = _arrays.indices_of("indices", indices)
    if payload.shape not in (keys.shape, keys.shape[-1:]):
        raise ValueError(f"indices has shape {payload.shape}, but scores has {keys.shape}")
    return keys, payload if payload.ndim == keys.ndim else np.tile(payload, (*keys.shape[:-1], 1))


def bitsort(scores: ArrayLike, indices: ArrayLike | None = None) -> Array:
    """The records of asc_bitsort: each 32 scores along the last axis, best first.

    `indices` has the shape of `scores` or of one row; by default it counts along that axis.
    """
    keys, payload = _inputs(scores, indices)
    if keys.shape[-1] % _GROUP != 0:
        raise ValueError(f"scores has {keys.shape[-1]} in a row, not a multiple of {_GROUP}")
    if payload is None:
        payload = np.tile(np.arange(keys.shape[-1], dtype=np.uint32), (*keys.shape[:-1], 1))
    code = _arrays.score_type("scores", keys)
    records = np.empty(keys.shape, _arrays.RECORDS[code])
    for first in range(0, keys.size, _MOST_AT_ONCE):
        parts = [a.reshape(-1)[first : first + _MOST_AT_ONCE] for a in (records, keys, payload)]
        operands = map(operand, ("the result", "scores", "indices"), parts)
        _call(lib.ascref_pairs_bitsort, "bitsort", code, *operands, parts[0].size // _GROUP)
    return records


def mrgsort4(queues: Sequence[ArrayLike], *, suspend: bool = False) -> Merged:
    """asc_mrgsort4 on 2 to 4 sorted queues of records, or lists of (score, index) pairs.

    With `suspend`, the result ends with the last record of the queue that runs out first.
    """
    given = [q if _arrays.is_list(q) else _arrays.dense("queues", q) for q in queues]
    halves = any(isinstance(q, np.ndarray) and q.dtype == _arrays.RECORD_F16 for q in given)
    dtype = _arrays.RECORD_F16 if halves else _arrays.RECORD_F32
    arrays = [_arrays.like(f"queues[{k}]", queue, dtype) for k, queue in enumerate(given)]
    records = np.empty(sum(array.size for array in arrays), dtype)
    counts = (ctypes.c_uint16 * 4)()
    _call(lib.ascref_pairs_mrgsort4, "mrgsort4", describe_merge(records, arrays, suspend))
    _call(lib.ascref_merge_read_counts, "mrgsort4", counts)
    return Merged(records[: sum(counts)], tuple(counts[: len(arrays)]))


def _best(name: str, keys: Array, payload: Array | None, k: int) -> Sorted:
    *rows, count = keys.shape
    if not 0 <= k <= count:
        raise ValueError(f"k is {k}, but a row has {count} scores")
    best = Sorted(np.empty((*rows, k), keys.dtype), np.empty((*rows, k), np.uint32))
    code = _arrays.score_type("scores", keys)
    for row in np.ndindex(*rows):
        results = [operand("the result", array[row]) for array in best]
        given = _abi.Operand() if payload is None else operand("indices", payload[row])
        _call(
            lib.ascref_golden_sort,
            name,
            code,
            *results,
            operand("scores", keys[row]),
            given,
            count,
            k,
        )
    return best


def sort(scores: ArrayLike, indices: ArrayLike | None = None) -> Sorted:
    """The stable descending sort of each row, in the key order of the device."""
    keys, payload = _inputs(scores, indices)
    return _best("sort", keys, payload, keys.shape[-1])


def topk(scores: ArrayLike, k: int, indices: ArrayLike | None = None) -> Sorted:
    """The first `k` of each row of `sort`."""
    return _best("topk", *_inputs(scores, indices), integer("k", k))
