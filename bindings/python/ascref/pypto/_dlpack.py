"""Viewing a DLPack tensor. NumPy's own reader refuses bfloat16, and may give a read-only view."""

import ctypes
from typing import Any

import numpy as np

from .._abi import fields
from .._arrays import Array, Borrowed

_CPU = 1
_KINDS = {0: "i", 1: "u", 2: "f", 4: "u", 6: "b"}
_BFLOAT = 4


class _Tensor(ctypes.Structure):
    _fields_ = fields(
        data=ctypes.c_void_p,
        device_type=ctypes.c_int32,
        device_id=ctypes.c_int32,
        ndim=ctypes.c_int32,
        code=ctypes.c_uint8,
        bits=ctypes.c_uint8,
        lanes=ctypes.c_uint16,
        shape=ctypes.POINTER(ctypes.c_int64),
        strides=ctypes.POINTER(ctypes.c_int64),
        byte_offset=ctypes.c_uint64,
    )


_open_capsule = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


def view(name: str, value: Any) -> tuple[Array, str]:
    """The tensor's memory, and NumPy's name for its element type. bfloat16 is viewed as uint16."""
    if value.__dlpack_device__()[0] != _CPU:
        raise ValueError(f"{name} must be on the CPU")
    capsule = value.__dlpack__()  # left unconsumed, so that it frees the tensor when it dies
    tensor = _Tensor.from_address(_open_capsule(capsule, b"dltensor"))
    if tensor.code not in _KINDS or tensor.lanes != 1 or tensor.bits % 8 != 0:
        raise TypeError(f"{name} has an element type that tiles lack")
    size = tensor.bits // 8
    strides = tuple(size * n for n in tensor.strides[: tensor.ndim]) if tensor.strides else None
    address = (tensor.data or 0) + tensor.byte_offset
    shape = tuple(tensor.shape[: tensor.ndim])
    array = np.asarray(Borrowed(capsule, address, f"<{_KINDS[tensor.code]}{size}", shape, strides))
    return array, "bfloat16" if tensor.code == _BFLOAT else array.dtype.name
