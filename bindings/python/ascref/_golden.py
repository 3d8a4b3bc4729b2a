"""Golden results in one call, on plain arrays. No size is limited by UB."""

import ctypes
import math
import threading
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _abi, _arrays, _dlpack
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


def _inputs(
    scores: ArrayLike, indices: ArrayLike | None, axis: int = -1, of_any_type: bool = False
) -> tuple[Array, Array | None]:
    """Both are packed, with that axis last."""
    keys = _arrays.scores_of("scores", _dlpack.as_array("scores", scores), of_any_type)
    if keys.ndim == 0:
        raise ValueError("scores must have an axis")
    if not -keys.ndim <= integer("axis", axis) < keys.ndim:
        raise ValueError(f"axis is {axis}, but scores has shape {keys.shape}")
    rows = _in_rows(keys, axis)
    if indices is None:
        return rows, None
    payload = _arrays.indices_of("indices", _dlpack.as_array("indices", indices))
    if payload.shape == keys.shape:
        return rows, _in_rows(payload, axis)
    if payload.shape != rows.shape[-1:]:
        raise ValueError(f"indices has shape {payload.shape}, but scores has {keys.shape}")
    return rows, np.tile(payload, (*rows.shape[:-1], 1))


def _in_rows(array: Array, axis: int) -> Array:
    """Doing it twice gives the array back."""
    return np.ascontiguousarray(array.swapaxes(axis, -1))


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


def _best(
    name: str, scores: ArrayLike, indices: ArrayLike | None, k: int | None, largest: bool, axis: int
) -> Sorted:
    keys, payload = _inputs(scores, indices, axis, of_any_type=True)
    *rows, count = keys.shape
    k = count if k is None else k
    if not 0 <= k <= count:
        raise ValueError(f"k is {k}, but a row has {count} scores")
    best = (np.empty((*rows, k), keys.dtype), np.empty((*rows, k), np.uint32))
    golden = _abi.Golden(
        0 if largest else _abi.GOLDEN_SMALLEST,
        *(operand("the result", array) for array in best),
        operand("scores", keys),
        _abi.Operand() if payload is None else operand("indices", payload),
        math.prod(rows),
        count,
        k,
        _arrays.type_code("scores", keys.dtype),
    )
    _call(lib.ascref_golden_topk, name, golden)
    return Sorted(*(_in_rows(array, axis) for array in best))


def sort(
    scores: ArrayLike, indices: ArrayLike | None = None, *, largest: bool = True, axis: int = -1
) -> Sorted:
    """The stable sort along an axis, in the key order of the device: by default, largest first.

    Scores are float32, float16, bfloat16 or integers. Equal ones keep their order either way.
    """
    return _best("sort", scores, indices, None, largest, axis)


def topk(
    scores: ArrayLike,
    k: int,
    indices: ArrayLike | None = None,
    *,
    largest: bool = True,
    axis: int = -1,
) -> Sorted:
    """The first `k` of `sort` along that axis."""
    return _best("topk", scores, indices, integer("k", k), largest, axis)
