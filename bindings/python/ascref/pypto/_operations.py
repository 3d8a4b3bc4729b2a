"""The operations on tiles. Each works on valid shapes, and locks the mutexes of its tiles."""

import ctypes
from collections.abc import Sequence

from .. import _abi
from .._abi import integer, lib
from ._block import call
from ._tensor import Tensor
from ._tiles import Tile
from ._types import instance


def _structs(**tiles: Tile) -> list[_abi.Tile]:
    return [instance(name, tile, Tile)._struct for name, tile in tiles.items()]


def load(tile: Tile, tensor: Tensor, offsets: Sequence[int]) -> None:
    """Copies a block from the tensor's last two axes into a Vec or Mat tile."""
    block = instance("tensor", tensor, Tensor)._block(offsets, is_output=False)
    call(lib.ascref_tile_load, "load", *_structs(tile=tile), block)


def store(tensor: Tensor, tile: Tile, offsets: Sequence[int]) -> None:
    """The reverse, from a Vec or Acc tile."""
    block = instance("tensor", tensor, Tensor)._block(offsets, is_output=True)
    call(lib.ascref_tile_store, "store", block, *_structs(tile=tile))


def move(dst: Tile, src: Tile) -> None:
    """From Mat to Left or Right, or from Vec to Vec."""
    call(lib.ascref_tile_move, "move", *_structs(dst=dst, src=src))


def matmul(acc: Tile, left: Tile, right: Tile) -> None:
    """Overwrites `acc` with the product."""
    call(lib.ascref_tile_matmul, "matmul", *_structs(acc=acc, left=left, right=right))


def sort32(dst: Tile, src: Tile, idx: Tile, tmp: Tile | None = None) -> None:
    """Sorts each 32 columns of each row into records. A partial last group needs `tmp`."""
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
