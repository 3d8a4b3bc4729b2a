"""Vector functions, their registers, and the enums that steer the calls of `Vf`."""

import ctypes
import enum
import functools
import threading
from typing import Any, cast

from .. import _abi, _calls
from .._abi import Pipe, lib
from . import _library
from ._block import call, current
from ._tiles import Tile, TileAddress
from ._types import DataType, MemorySpace, Operation


class MaskPattern(enum.Enum):
    ALL, VL1, VL2, VL3, VL4, VL8, VL16, VL32, VL64, VL128, M3, M4, H, Q = range(14)
    ALLF = 15


class MergeMode(enum.Enum):
    ZEROING, MERGING = range(2)


class DuplicatePos(enum.Enum):
    LOWEST, HIGHEST = range(2)


class DataCopyMode(enum.Enum):
    NORM, DATA_BLOCK_COPY = range(2)


class LoadDist(enum.Enum):
    NORM, BRC, BRC_B8, BRC_B16, BRC_B32, US, US_B8, US_B16, DS, DS_B8, DS_B16 = range(11)
    UNPK, UNPK_B8, UNPK_B16, UNPK_B32, UNPK4, BLK, E2B, E2B_B16, E2B_B32 = range(11, 20)
    DINTLV_B8, DINTLV_B16, DINTLV_B32 = range(20, 23)


class StoreDist(enum.Enum):
    NORM, NORM_B16, FIRST_ELEMENT, PACK, PACK4, INTLV, INTLV_B32 = range(7)


class MemBarMode(enum.Enum):
    """The accesses that are waited for, and those that wait, as bits of the C ABI."""

    VST_VLD, VLD_VST, VST_VST = (1, 2), (2, 1), (1, 1)
    VST_LD, VST_ST, VLD_ST = (1, 8), (1, 4), (2, 4)
    ST_VLD, ST_VST, LD_VST = (4, 2), (4, 1), (8, 1)
    VV_ALL, VS_ALL, SV_ALL = (3, 3), (3, 12), (12, 3)


class _Function(threading.local):
    # The library knows a register by its address, so none is freed before the function ends.
    registers: "list[Register] | None" = None


_function = _Function()


class Register:
    """256 bytes of `dtype`, or a mask for lanes of that type."""

    def __init__(self, dtype: DataType, *, is_mask: bool = False) -> None:
        if _function.registers is None:
            raise RuntimeError("this works only in a function under @pl.vector_function")
        _function.registers.append(self)
        self.dtype = dtype
        self.is_mask = is_mask
        self._pointer = ctypes.pointer(_library.Reg())


def operand_of(tile: Tile) -> _abi.Operand:
    """The bytes from the first element of a Vec tile to its end."""
    struct = tile._struct
    if struct.space != MemorySpace.Vec.value:
        raise TypeError(f"a vector function takes Vec tiles, not {tile}")
    skipped = getattr(struct, "origin", 0) * tile.dtype.size
    start = _calls.core_info(current().core).ub + struct.address + skipped
    size = struct.rows * struct.columns * tile.dtype.size - skipped
    return _abi.Operand(start, size, _abi.lasting("tile"), 0, _abi.OPERAND_SIZED)


def _mutex_ids(arguments: tuple[object, ...]) -> list[int]:
    mask = 0
    for argument in arguments:
        tile = argument.tile if isinstance(argument, TileAddress) else argument
        mask |= tile._struct.mutexes if isinstance(tile, Tile) else 0
    return [mutex for mutex in range(mask.bit_length()) if mask >> mutex & 1]


def vector_function(fn: Operation) -> Operation:
    """Lets a function use `Vf`. It runs on pipe V, with the mutexes of its tiles locked."""
    name = fn.__name__

    @functools.wraps(fn)
    def run(*arguments: Any, **keywords: Any) -> Any:
        if _function.registers is not None:
            return fn(*arguments, **keywords)
        mutexes = _mutex_ids((*arguments, *keywords.values()))
        for mutex in mutexes:
            call(lib.ascref_mutex_lock, name, Pipe.V, mutex, 0)
        call(_library.reg_function_begin, name)
        _function.registers = []
        try:
            return fn(*arguments, **keywords)
        finally:
            _function.registers = None
            call(_library.reg_function_end, name)
            for mutex in mutexes:
                call(lib.ascref_mutex_unlock, name, Pipe.V, mutex, 0)

    return cast(Operation, run)
