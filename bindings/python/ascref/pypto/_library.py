"""The part of the C ABI that only the tile language uses."""

import ctypes
import enum
from ctypes import POINTER, c_char_p, c_void_p
from ctypes import c_int32 as i32
from ctypes import c_int64 as i64
from ctypes import c_uint32 as u32
from ctypes import c_uint64 as u64
from typing import Any

from .. import _abi
from .._abi import Operand, Sized, TilePointer, fields

GM = 1
LAUNCH_THREADS, LAUNCH_WITH_CUBE = 2, 8
EACH, EXPAND_ROWS, EXPAND_COLUMNS, REDUCE_ROWS, REDUCE_COLUMNS = range(5)


class Opcode(enum.IntEnum):
    """A row of the vector table or, from 256 on, an operation that only registers have."""

    FILL, ARANGE = 1, 3
    ADD, SUB, MUL, DIV, MAX, MIN, AND, OR, SHIFT_LEFT, SHIFT_RIGHT = range(10, 20)
    ADD_SCALAR, SUB_SCALAR = 25, 26
    MUL_SCALAR, DIV_SCALAR, MAX_SCALAR, MIN_SCALAR, AND_SCALAR = range(28, 33)
    LEAKY_RELU = 37
    ABS, NEG, RELU, NOT, EXP, LN, RECIPROCAL, SQRT = range(40, 48)
    CAST = 55
    AXPY = 65
    GATHER_MASK = 113
    BROADCAST = 270
    REDUCE, REDUCE_BLOCKS = 280, 281
    MASK_FIRST, MASK_PATTERN = 290, 291


class Slice(_abi.Tile):
    _fields_ = fields(origin=i64)


class TileOp(Sized):
    _fields_ = fields(
        opcode=i32,
        form=i32,
        rounding=i32,
        dst=TilePointer,
        src0=TilePointer,
        src1=TilePointer,
        scalar=u64,
    )


Writer = ctypes.CFUNCTYPE(None, c_char_p, c_void_p)


class TilePrint(Sized):
    _fields_ = fields(
        tile=TilePointer,
        tensor=POINTER(_abi.TensorBlock),
        offsets=POINTER(i64),
        sizes=POINTER(i64),
        write=Writer,
        user=c_void_p,
    )


class LaunchSpec(Sized):
    _fields_ = fields(flags=u32, blocks=i64, kernel=_abi.Kernel, user=c_void_p)


class Reg(ctypes.Structure):
    _fields_ = fields(bytes=ctypes.c_uint8 * 256, origin=u64 * 8)


class RegOp(Sized):
    _fields_ = fields(
        opcode=i32, type=i32, dst_type=i32, mode=i32, flags=u32, part=i64, scalar=u64
    ) + [(name, POINTER(Reg)) for name in ("dst", "dst1", "src0", "src1", "carry", "mask")]


class RegMove(Sized):
    _fields_ = fields(
        layout=i32,
        element_size=u32,
        is_mask=u32,
        at=Operand,
        offset=i64,
        count=i64,
        reg=POINTER(Reg),
        second=POINTER(Reg),
        mask=POINTER(Reg),
        index=POINTER(Reg),
        index_size=u64,
        unaligned=c_void_p,
    )


def _call(name: str, *parameters: Any) -> Any:
    """A function that takes a core and a call before these, and returns a status."""
    prototype = ctypes.CFUNCTYPE(i32, c_void_p, POINTER(_abi.Call), *parameters)
    return prototype(("ascref_" + name, _abi.lib))


blocks_arrive = _call("blocks_arrive", i64, i32, i64)
blocks_wait = _call("blocks_wait", i64, i32, i64)
launch_kernel = _call("launch_kernel", POINTER(LaunchSpec))
reg_barrier = _call("reg_barrier", i64, i64)
reg_function_begin = _call("reg_function_begin")
reg_function_end = _call("reg_function_end")
reg_load = _call("reg_load", POINTER(RegMove))
reg_run = _call("reg_run", POINTER(RegOp))
reg_store = _call("reg_store", POINTER(RegMove))
scalar_load = _call("scalar_load", i32, POINTER(Operand), POINTER(u64), u64)
scalar_store = _call("scalar_store", i32, POINTER(Operand), POINTER(u64), u64)
tile_compute = _call("tile_compute", POINTER(TileOp))
tile_dump = _call("tile_dump", POINTER(TilePrint))
tile_get_value = _call("tile_get_value", TilePointer, i64, POINTER(u64))
tile_send = _call("tile_send", TilePointer, TilePointer, i32)
tile_set_value = _call("tile_set_value", TilePointer, i64, u64)
tile_slice = _call("tile_slice", TilePointer, i64, i64, i64, i64, TilePointer)
