"""Copies, products and sorts. Each works on valid shapes, and locks the mutexes of its tiles."""

from collections.abc import Sequence
from typing import Any

from .. import _abi
from .._abi import integer, lib
from . import _library
from ._block import call
from ._scalars import Scalar
from ._tensor import Tensor
from ._tiles import Tile
from ._types import AccToVecMode, AtomicType, also_named, instance, integers, left_out


def _structs(**tiles: Tile) -> list[_abi.Tile]:
    return [instance(name, tile, Tile)._struct for name, tile in tiles.items()]


def _block(
    operation: str, tensor: Tensor, offsets: Sequence[int], order: Sequence[int] | None
) -> _abi.TensorBlock:
    rank = len(instance("the tensor", tensor, Tensor).shape)
    if order is not None and integers("order", order, 2) != [rank - 2, rank - 1]:
        left_out(operation, order=order)
    return tensor._block(offsets, is_output=operation.startswith("store"))


def _in_elements(tile: Tile, tile_offsets: Sequence[int]) -> list[int]:
    offsets = integers("tile_offsets", tile_offsets)
    steps = [1] * len(offsets) + instance("the tile", tile, Tile).shape
    return [offset * step for offset, step in zip(offsets, steps[2:], strict=True)]


def _store(
    name: str,
    tensor: Tensor,
    tile: Tile,
    offsets: Sequence[int],
    order: Sequence[int] | None,
    atomic: AtomicType | None,
    **settings: object,
) -> None:
    left_out(name, atomic=None if atomic == AtomicType.AtomicNone else atomic, **settings)
    call(
        lib.ascref_tile_store, name, _block(name, tensor, offsets, order), *_structs(src_tile=tile)
    )


def _container(container: Tile | Tensor) -> Tile | Tensor:
    if not isinstance(container, (Tile, Tensor)):
        raise TypeError(f"container must be a Tile or a Tensor, not {type(container).__name__}")
    return container


@also_named(tile="dst_tile", tensor="src_tensor")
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


@also_named(tensor="dst_tensor", tile="src_tile")
def store(
    dst_tensor: Tensor,
    src_tile: Tile,
    offsets: Sequence[int],
    *,
    relu_pre_mode: object = None,
    scale: object = None,
    order: Sequence[int] | None = None,
    atomic: AtomicType | None = AtomicType.AtomicNone,
    phase: object = None,
) -> None:
    """The reverse, from a Vec or Acc tile."""
    _store(
        "store",
        dst_tensor,
        src_tile,
        offsets,
        order,
        atomic,
        relu_pre_mode=relu_pre_mode,
        scale=scale,
        phase=phase,
    )


def load_tile(
    dst_tile: Tile,
    src_tensor: Tensor,
    tile_offsets: Sequence[int],
    *,
    order: Sequence[int] | None = None,
) -> None:
    """`load`, with the last two offsets counted in whole tiles."""
    block = _block("load_tile", src_tensor, _in_elements(dst_tile, tile_offsets), order)
    call(lib.ascref_tile_load, "load_tile", *_structs(dst_tile=dst_tile), block)


def store_tile(
    dst_tensor: Tensor,
    src_tile: Tile,
    tile_offsets: Sequence[int],
    *,
    relu_pre_mode: object = None,
    scale: object = None,
    order: Sequence[int] | None = None,
    atomic: AtomicType | None = AtomicType.AtomicNone,
    phase: object = None,
) -> None:
    """`store`, in the same way."""
    offsets = _in_elements(src_tile, tile_offsets)
    _store(
        "store_tile",
        dst_tensor,
        src_tile,
        offsets,
        order,
        atomic,
        relu_pre_mode=relu_pre_mode,
        scale=scale,
        phase=phase,
    )


def getval(container: Tile | Tensor, offset: int) -> Any:
    """The element that is `offset` elements from the first."""
    return _container(container)._get("getval", integer("offset", offset))


def setval(container: Tile | Tensor, offset: int, value: Scalar) -> None:
    _container(container)._set("setval", integer("offset", offset), value)


@also_named(dst="dst_tile", src="src_tile")
def move(
    dst_tile: Tile,
    src_tile: Tile,
    offset: Sequence[int] | None = None,
    *,
    acc_to_vec_mode: AccToVecMode | None = None,
    relu_pre_mode: object = None,
    scale: object = None,
) -> None:
    """From Mat to Left or Right, or from Vec or Acc to Vec."""
    left_out("move", offset=offset, relu_pre_mode=relu_pre_mode, scale=scale)
    tiles = _structs(dst_tile=dst_tile, src_tile=src_tile)
    if acc_to_vec_mode is None:
        call(lib.ascref_tile_move, "move", *tiles)
    else:
        split = instance("acc_to_vec_mode", acc_to_vec_mode, AccToVecMode)
        call(_library.tile_send, "move", *tiles, split.value)


@also_named(acc="dst_tile", left="lhs_tile", right="rhs_tile")
def matmul(
    dst_tile: Tile,
    lhs_tile: Tile,
    rhs_tile: Tile,
    bias_tile: Tile | None = None,
    *,
    phase: object = None,
) -> None:
    """Overwrites `dst_tile` with the product."""
    left_out("matmul", bias_tile=bias_tile, phase=phase)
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
    pointers = (_abi.TilePointer * len(sources))(*map(_abi.TilePointer, sources))
    stops = instance("exhausted", exhausted, bool)
    outputs = _structs(dst=dst, tmp=tmp)
    call(lib.ascref_tile_mrgsort2, "mrgsort2", *outputs, pointers, len(sources), stops)
