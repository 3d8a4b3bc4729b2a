"""The operations on tiles. Each works on valid shapes, and locks the mutexes of its tiles."""

import ctypes
import functools
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

from .. import _abi
from .._abi import integer, lib
from ._block import call
from ._tensor import Tensor
from ._tiles import Tile
from ._types import instance, integers

Operation = TypeVar("Operation", bound=Callable[..., None])


def _structs(**tiles: Tile) -> list[_abi.Tile]:
    return [instance(name, tile, Tile)._struct for name, tile in tiles.items()]


def _also_named(**newer: str) -> Callable[[Operation], Operation]:
    """Lets an operation take a second keyword for some of its parameters."""

    def decorate(operation: Operation) -> Operation:
        @functools.wraps(operation)
        def renamed(*arguments: Any, **keywords: Any) -> None:
            for old in newer.keys() & keywords.keys():
                if newer[old] in keywords:
                    raise TypeError(f"{old} and {newer[old]} are one argument; give it once")
                keywords[newer[old]] = keywords.pop(old)
            operation(*arguments, **keywords)

        return cast(Operation, renamed)

    return decorate


def _left_out(operation: str, **settings: object) -> None:
    """Refuses the vendor's settings that have no effect here, unless they are at their default."""
    for name, value in settings.items():
        if value is not None:
            raise NotImplementedError(f"ascref does not implement {name} of {operation}")


def _block(
    operation: str, tensor: Tensor, offsets: Sequence[int], order: Sequence[int] | None
) -> _abi.TensorBlock:
    rank = len(instance("the tensor", tensor, Tensor).shape)
    if order is not None and integers("order", order, 2) != [rank - 2, rank - 1]:
        _left_out(operation, order=order)
    return tensor._block(offsets, is_output=operation == "store")


@_also_named(tile="dst_tile", tensor="src_tensor")
def load(
    dst_tile: Tile,
    src_tensor: Tensor,
    offsets: Sequence[int],
    *,
    order: Sequence[int] | None = None,
) -> None:
    """Copies a block from the tensor's last two axes into a Vec or Mat tile."""
    block = _block("load", src_tensor, offsets, order)
    call(lib.ascref_tile_load, "load", *_structs(dst_tile=dst_tile), block)


@_also_named(tensor="dst_tensor", tile="src_tile")
def store(
    dst_tensor: Tensor,
    src_tile: Tile,
    offsets: Sequence[int],
    *,
    relu_pre_mode: object = None,
    scale: object = None,
    order: Sequence[int] | None = None,
    atomic: object = None,
    phase: object = None,
) -> None:
    """The reverse, from a Vec or Acc tile."""
    _left_out("store", relu_pre_mode=relu_pre_mode, scale=scale, atomic=atomic, phase=phase)
    block = _block("store", dst_tensor, offsets, order)
    call(lib.ascref_tile_store, "store", block, *_structs(src_tile=src_tile))


@_also_named(dst="dst_tile", src="src_tile")
def move(
    dst_tile: Tile,
    src_tile: Tile,
    offset: Sequence[int] | None = None,
    *,
    acc_to_vec_mode: object = None,
    relu_pre_mode: object = None,
    scale: object = None,
) -> None:
    """From Mat to Left or Right, or from Vec to Vec."""
    _left_out("move", offset=offset, acc_to_vec_mode=acc_to_vec_mode)
    _left_out("move", relu_pre_mode=relu_pre_mode, scale=scale)
    call(lib.ascref_tile_move, "move", *_structs(dst_tile=dst_tile, src_tile=src_tile))


@_also_named(acc="dst_tile", left="lhs_tile", right="rhs_tile")
def matmul(
    dst_tile: Tile,
    lhs_tile: Tile,
    rhs_tile: Tile,
    bias_tile: Tile | None = None,
    *,
    phase: object = None,
) -> None:
    """Overwrites `dst_tile` with the product."""
    _left_out("matmul", bias_tile=bias_tile, phase=phase)
    tiles = _structs(dst_tile=dst_tile, lhs_tile=lhs_tile, rhs_tile=rhs_tile)
    call(lib.ascref_tile_matmul, "matmul", *tiles)


def sort32(dst: Tile, src: Tile, idx: Tile, tmp: Tile | None = None) -> None:
    """Sorts each 32 columns, for each valid row of `dst`. A partial group needs `tmp`."""
    spare = None if tmp is None else _structs(tmp=tmp)[0]
    call(lib.ascref_tile_sort32, "sort32", *_structs(dst=dst, src=src, idx=idx), spare)


def mrgsort(dst: Tile, src: Tile, *, block_len: int) -> None:
    """Merges each four sorted runs of `block_len` columns."""
    run = integer("block_len", block_len)
    call(lib.ascref_tile_mrgsort, "mrgsort", *_structs(dst=dst, src=src), run)


def mrgsort2(
    src0: Tile, src1: Tile, dst: Tile, tmp: Tile, *more: Tile, exhausted: bool = False
) -> None:
    """Merges 2 to 4 sources into `tmp`, and copies the front of it to `dst`."""
    sources = _structs(**{f"src{k}": tile for k, tile in enumerate((src0, src1, *more))})
    pointers = (_abi.TilePointer * len(sources))(*map(ctypes.pointer, sources))
    stops = instance("exhausted", exhausted, bool)
    outputs = _structs(dst=dst, tmp=tmp)
    call(lib.ascref_tile_mrgsort2, "mrgsort2", *outputs, pointers, len(sources), stops)
