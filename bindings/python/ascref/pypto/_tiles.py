"""Tiles and tile groups."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from .. import _abi
from .._abi import int64_array, integer, lib
from .._calls import Owner
from . import _block, _library
from ._scalars import Scalar, bits_of, offset_of, value_of
from ._types import DataType, MemorySpace, TensorLayout, TileType, instance, integers


class Tile:
    """A view of on-chip memory, from `make_tile` or from a group."""

    def __init__(self, struct: _abi.Tile, owner: object = None) -> None:
        self._struct = struct
        self._owner = owner

    @property
    def dtype(self) -> DataType:
        return DataType(self._struct.type)

    @property
    def addr(self) -> int:
        return int(self._struct.address)

    @property
    def shape(self) -> list[int]:
        return [self._struct.rows, self._struct.columns]

    @property
    def valid_shape(self) -> list[int]:
        valid = (self._struct.valid_rows, self._struct.valid_columns)
        return [
            whole if part == -1 else part for part, whole in zip(valid, self.shape, strict=True)
        ]

    def __repr__(self) -> str:
        place = f"{MemorySpace(self._struct.space).name} at {self.addr:#x}"
        return f"<Tile {self.dtype.name} {self.shape}, valid {self.valid_shape}, in {place}>"

    def __getitem__(self, subscript: tuple[int, int] | tuple[slice, slice]) -> Any:
        """`tile[i, j]` is an element, and `tile[a:b, c:d]` a tile that shares those bytes."""
        parts: Sequence[Any] = subscript if isinstance(subscript, tuple) else [subscript]
        if not any(isinstance(part, slice) for part in parts):
            return self._get("Tile[]", offset_of(subscript, self.shape))
        if len(parts) != 2 or not all(isinstance(p, slice) and p.step is None for p in parts):
            raise TypeError("write a slice of a tile as tile[a:b, c:d], with no step")
        bounds = [
            integer("a bound of the slice", default if bound is None else bound)
            for part, size in zip(parts, self.shape, strict=True)
            for bound, default in ((part.start, 0), (part.stop, size))
        ]
        struct = _library.Slice()
        _block.call(_library.tile_slice, "Tile[]", self._struct, *bounds, struct)
        return Tile(struct)

    def __setitem__(self, subscript: tuple[int, int], value: Scalar) -> None:
        self._set("Tile[]", offset_of(subscript, self.shape), value)

    def __add__(self, offset: int) -> TileAddress:
        return TileAddress(self, 0) + offset

    def _get(self, name: str, offset: int) -> Any:
        bits = ctypes.c_uint64()
        _block.call(_library.tile_get_value, name, self._struct, offset, bits)
        return value_of(bits.value, self.dtype)

    def _set(self, name: str, offset: int, value: Scalar) -> None:
        bits = bits_of("the value", value, self.dtype)
        _block.call(_library.tile_set_value, name, self._struct, offset, bits)


@dataclass(frozen=True)
class TileAddress:
    """`tile + offset`, which a vector function loads from or stores to."""

    tile: Tile
    offset: int

    def __add__(self, offset: int) -> TileAddress:
        return TileAddress(self.tile, self.offset + integer("the offset", offset))


class TileGroup(Owner):
    """Tiles of one type, and a cursor that starts at the last."""

    def __init__(self) -> None:
        self._handle = ctypes.c_void_p()

    def __del__(self, destroy: Callable[[object], None] = lib.ascref_tile_group_destroy) -> None:
        destroy(self._handle)

    def _select(self, name: str, choice: int, index: int = 0) -> Tile:
        tile = _abi.TilePointer()
        _block.call(lib.ascref_tile_group_select, name, self._handle, choice, index, tile)
        return Tile(tile.contents, self)

    def next(self) -> Tile:
        """Moves the cursor on, and gives its tile."""
        return self._select("next", _abi.TILE_NEXT)

    def current(self) -> Tile:
        return self._select("current", _abi.TILE_CURRENT)

    def previous(self) -> Tile:
        return self._select("previous", _abi.TILE_PREVIOUS)

    def __getitem__(self, index: int) -> Tile:
        return self._select("TileGroup[]", _abi.TILE_AT, integer("the subscript", index))

    def __len__(self) -> int:
        return int(lib.ascref_tile_group_depth(self._handle))

    def __iter__(self) -> Iterator[Tile]:
        return (self[index] for index in range(len(self)))


def _describe(name: str, tile_type: TileType, address: int) -> _abi.Tile:
    valid_shape = instance(name, tile_type, TileType).valid_shape
    usual = TensorLayout.NZ if tile_type.target_memory == MemorySpace.Left else TensorLayout.ND
    return _abi.Tile(
        instance("dtype", tile_type.dtype, DataType).value,
        instance("target_memory", tile_type.target_memory, MemorySpace).value,
        instance("layout", tile_type.layout or usual, TensorLayout).value,
        address,
        *integers("shape", tile_type.shape, 2),
        *integers("valid_shape", (-1, -1) if valid_shape is None else valid_shape, 2),
    )


def _listed(name: str, value: int | Sequence[int]) -> list[int]:
    return integers(name, value) if hasattr(value, "__len__") else [integer(name, value)]


def make_tile(tile_type: TileType, *, addr: int, size: int | None = None) -> Tile:
    """One tile, with no mutex."""
    struct = _describe("tile_type", tile_type, integer("addr", addr))
    room = -1 if size is None else integer("size", size)
    _block.call(lib.ascref_tile_check, "make_tile", struct, room)
    return Tile(struct)


def make_tile_group(
    *,
    type: TileType,
    addrs: int | Sequence[int],
    mutex_ids: Sequence[int | Sequence[int]] | None = None,
    depth: int | None = None,
    fwd_ids: Sequence[int] | None = None,
    bwd_ids: Sequence[int] | None = None,
) -> TileGroup:
    """`addrs` is the base of adjacent tiles, or one address each. The last two have no effect."""
    if mutex_ids is not None and not hasattr(mutex_ids, "__len__"):
        raise TypeError("mutex_ids must be a list, with an id or a list of ids for each tile")
    addresses = _listed("addrs", addrs)
    lists = [] if mutex_ids is None else [_listed("mutex_ids", ids) for ids in mutex_ids]
    spec = _abi.TileGroupSpec(
        _abi.GROUP_ADDRESS_LIST * hasattr(addrs, "__len__")
        | _abi.GROUP_DEPTH * (depth is not None)
        | _abi.GROUP_MANUAL * (not _block.current().auto_mutex),
        ctypes.pointer(_describe("type", type, addresses[0] if addresses else 0)),
        0 if depth is None else integer("depth", depth),
        int64_array(addresses),
        len(addresses),
        int64_array([mutex for ids in lists for mutex in ids]),
        int64_array([len(ids) for ids in lists]),
        len(lists),
    )
    group = TileGroup()
    _block.call(lib.ascref_tile_group_create, "make_tile_group", spec, group._handle)
    return group


def set_validshape(tile: Tile | TileGroup, shape: Sequence[int]) -> None:
    """Sets the rows and columns that operations use, for a tile or for all of a group."""
    valid = integers("shape", shape, 2)
    for one in tile if isinstance(tile, TileGroup) else [instance("tile", tile, Tile)]:
        _block.call(lib.ascref_tile_set_valid_shape, "set_validshape", one._struct, *valid)
