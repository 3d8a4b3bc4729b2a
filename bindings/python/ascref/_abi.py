"""The part of the C ABI that the package uses. ctypes releases the GIL around each call."""

import ctypes
import enum
import functools
import operator
import os
from collections.abc import Sequence
from ctypes import POINTER, c_char_p, c_size_t, c_void_p
from ctypes import c_int32 as i32
from ctypes import c_int64 as i64
from ctypes import c_uint32 as u32
from ctypes import c_uint64 as u64
from pathlib import Path
from typing import Any

PREFIX = Path(__file__).parent
"""The folder of the package, which is laid out as an installation is: bin, include, lib, share."""

OK, REFUSED, NO_MEMORY, NO_CORE, IO_ERROR = range(5)
F32, F16 = 1, 2
GM_TO_UB, UB_TO_GM, UB_TO_UB = range(3)
DIALECT_C, DIALECT_ASCENDC, DIALECT_TILE = range(3)
CALL_SYNC, CALL_OUTSIDE_VECTOR, CALL_OUTSIDE_CUBE = 1, 4, 8
OPERAND_SIZED = 1
GM_UNWRITTEN = 1
GOLDEN_SMALLEST = 1
SEVERITY_ERROR = 3
FORMAT_TEXT = 0
GROUP_ADDRESS_LIST, GROUP_DEPTH, GROUP_MANUAL = 1, 2, 4
TILE_CURRENT, TILE_NEXT, TILE_PREVIOUS, TILE_AT = range(4)


class Pipe(enum.IntEnum):
    """A pipe, with the vendor's numbers."""

    S = 0
    V = 1
    M = 2
    MTE1 = 3
    MTE2 = 4
    MTE3 = 5
    ALL = 6
    FIX = 10


def integer(name: str, value: Any, bits: int = 64) -> int:
    """An argument that fits a signed integer of the ABI. ctypes alone would wrap it."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    number = operator.index(value)
    if number >> (bits - 1) not in (0, -1):
        raise ValueError(f"{name} does not fit {bits} bits")
    return number


def int64_array(values: Sequence[int]) -> "ctypes.Array[i64]":
    return (i64 * len(values))(*values)


def c_string(name: str, text: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"{name} must be a str, not {type(text).__name__}")
    if "\0" in text:
        raise ValueError(f"{name} holds a null character")
    return os.fsencode(text)


@functools.cache
def lasting(text: str) -> bytes:
    """A string that is never freed, since a core borrows the names of calls and operands."""
    return os.fsencode(text)


def fields(**types: Any) -> list[tuple[str, Any]]:
    return list(types.items())


class Sized(ctypes.Structure):
    """A struct that starts with its own size."""

    _fields_ = fields(struct_size=u32)

    def __init__(self, *values: Any) -> None:
        super().__init__(ctypes.sizeof(self), *values)


class Call(Sized):
    _fields_ = fields(
        flags=u32, dialect=i32, line=u32, file=c_char_p, name=c_char_p, function=c_char_p
    )


class Operand(ctypes.Structure):
    _fields_ = fields(address=c_void_p, size=u64, name=c_char_p, buffer=u32, flags=u32)


class Buffer(ctypes.Structure):
    _fields_ = fields(address=c_void_p, offset=u64, size=u64, id=u32, reserved=u32)


class CoreInfo(Sized):
    _fields_ = fields(
        chip=i32,
        chip_name=c_char_p,
        isa=c_char_p,
        ub=c_void_p,
        ub_bytes=u64,
        block_index=i64,
        block_count=i64,
        calls=u64,
        errors=u64,
        warnings=u64,
        unbounded_operands=u64,
        dropped_accesses=u64,
        dropped_diagnostics=u64,
        suppressed=u64,
    )


class RuleInfo(Sized):
    _fields_ = fields(
        rule=i32, severity=i32, fixed=u32, name=c_char_p, standing=c_char_p, summary=c_char_p
    )


class RaceAccess(Sized):
    _fields_ = fields(
        line=u32, file=c_char_p, call=c_char_p, operand=c_char_p, pipe=i32, writes=u32
    )


class Frame(ctypes.Structure):
    _fields_ = fields(function=c_char_p, file=c_char_p, binary=c_char_p, offset=u64, line=u32)


class Diagnostic(Sized):
    _fields_ = fields(
        rule=i32,
        severity=i32,
        line=u32,
        file=c_char_p,
        call=c_char_p,
        operand=c_char_p,
        message=c_char_p,
        detail=c_char_p,
        help=c_char_p,
        ub_begin=i64,
        ub_end=i64,
        block=i64,
        earlier=POINTER(RaceAccess),
        later=POINTER(RaceAccess),
        function=c_char_p,
        suppression=c_char_p,
        stack=POINTER(Frame),
        earlier_stack=POINTER(Frame),
        stack_depth=u32,
        earlier_stack_depth=u32,
    )


class Suppression(Sized):
    _fields_ = fields(line=u32, text=c_char_p, matches=u64)


class Merge(Sized):
    _fields_ = fields(
        type=i32,
        dst=Operand,
        queues=Operand * 4,
        lengths=i64 * 4,
        valid_bit=i64,
        repeat=i64,
        suspend=u64,
    )


class Golden(Sized):
    _fields_ = fields(
        flags=u32,
        dst=Operand,
        dst_indices=Operand,
        scores=Operand,
        indices=Operand,
        rows=i64,
        count=i64,
        k=i64,
        type=i32,
        reserved=u32,
    )


class ParameterType(ctypes.Structure):
    _fields_ = fields(element=c_char_p, size=u32, is_pointer=i32)


class ListedKernel(ctypes.Structure):
    """What ascref-cc puts in a shared library; see src/driver/runtime/module.cpp."""

    _fields_ = fields(
        earlier=c_void_p,
        name=c_char_p,
        parameter_names=c_char_p,
        types=POINTER(ParameterType),
        call=c_void_p,
        address=c_void_p,
        is_of_threads=i32,
    )


ModuleLaunch = ctypes.CFUNCTYPE(
    i32, c_void_p, POINTER(Call), POINTER(ListedKernel), i64, u32 * 6, i64, POINTER(c_void_p)
)


class Tile(Sized):
    _fields_ = fields(
        type=i32,
        space=i32,
        layout=i32,
        address=i64,
        rows=i64,
        columns=i64,
        valid_rows=i64,
        valid_columns=i64,
        mutexes=u64,
    )


class TileGroupSpec(Sized):
    _fields_ = fields(
        flags=u32,
        first=POINTER(Tile),
        depth=i64,
        addresses=POINTER(i64),
        address_count=i64,
        mutex_ids=POINTER(i64),
        mutex_list_sizes=POINTER(i64),
        mutex_list_count=i64,
    )


class TensorBlock(Sized):
    _fields_ = fields(type=i32, data=Operand, rank=i64, shape=POINTER(i64), offsets=POINTER(i64))


Kernel = ctypes.CFUNCTYPE(None, c_void_p, c_void_p)
TilePointer = POINTER(Tile)

# The parameters after the core and the call. Each of these returns a status.
_CALLS: dict[str, list[Any]] = {
    "buffer_alloc": [c_char_p, i64, POINTER(Buffer)],
    "buffer_free": [u32],
    "copy_bytes": [i32, Operand, Operand, i64],
    "gm_create_named": [c_char_p, u64, u32, POINTER(c_void_p)],
    "gm_free": [c_void_p],
    "golden_topk": [POINTER(Golden)],
    "kernel_end": [],
    "launch": [i64, Kernel, c_void_p],
    "merge_read_counts": [POINTER(ctypes.c_uint16)],
    "mutex_lock": [i32, i64, i64],
    "mutex_unlock": [i32, i64, i64],
    "pairs_bitsort": [i32, Operand, Operand, Operand, i64],
    "pairs_mrgsort4": [POINTER(Merge)],
    "pipe_barrier": [i32],
    "pipe_notify": [i32, i32, i64],
    "pipe_wait": [i32, i32, i64],
    "range_forget": [c_void_p, u64],
    "tile_check": [TilePointer, i64],
    "tile_group_create": [POINTER(TileGroupSpec), POINTER(c_void_p)],
    "tile_group_select": [c_void_p, i32, i64, POINTER(TilePointer)],
    "tile_load": [TilePointer, POINTER(TensorBlock)],
    "tile_matmul": [TilePointer] * 3,
    "tile_move": [TilePointer] * 2,
    "tile_mrgsort": [TilePointer, TilePointer, i64],
    "tile_mrgsort2": [TilePointer, TilePointer, POINTER(TilePointer), i64, u32],
    "tile_set_valid_shape": [TilePointer, i64, i64],
    "tile_sort32": [TilePointer] * 4,
    "tile_store": [POINTER(TensorBlock), TilePointer],
}

# The result, then the parameters.
_FUNCTIONS: dict[str, list[Any]] = {
    "core_create": [i32, c_char_p, POINTER(c_void_p), c_char_p, c_size_t],
    "core_destroy": [None, c_void_p],
    "core_get_info": [i32, c_void_p, POINTER(CoreInfo)],
    "core_reset": [i32, c_void_p],
    "diagnostic_clear": [i32, c_void_p],
    "diagnostic_count": [u64, c_void_p],
    "diagnostic_format": [c_size_t, POINTER(Diagnostic), i32, c_char_p, c_size_t],
    "diagnostic_get": [POINTER(Diagnostic), c_void_p, u64],
    "launch_interrupt": [i32, c_void_p],
    "operator_add": [i32, c_void_p],
    "operator_get": [c_void_p, u64],
    "operator_header": [c_size_t, c_char_p, c_char_p, c_size_t],
    "operator_remove": [None, c_void_p],
    "options_check": [i32, c_char_p, c_char_p, c_size_t],
    "plan_create": [i32, c_void_p, c_void_p, c_void_p, c_char_p, c_size_t],
    "plan_destroy": [None, c_void_p],
    "rule_describe": [POINTER(RuleInfo), i32],
    "suppression_count": [u64, c_void_p],
    "suppression_get": [i32, c_void_p, i64, POINTER(Suppression)],
    "tile_group_depth": [i64, c_void_p],
    "tile_group_destroy": [None, c_void_p],
    "tiling_key_set": [i32, c_void_p, u64],
    "version_string": [c_char_p],
}
_FUNCTIONS |= {name: [i32, c_void_p, POINTER(Call), *rest] for name, rest in _CALLS.items()}


def _load() -> ctypes.CDLL:
    # A kernel asks for the library by this name, and so the loader gives it this copy.
    library = ctypes.CDLL(str(PREFIX / "lib/libascref.so.1"))
    for name, (result, *parameters) in _FUNCTIONS.items():
        function = getattr(library, "ascref_" + name)
        function.restype, function.argtypes = result, parameters
    return library


lib = _load()
