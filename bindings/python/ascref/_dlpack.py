"""Viewing a DLPack tensor. NumPy's own reader refuses bfloat16, and may give a read-only view."""

import ctypes
from typing import Any

import numpy as np

from ._abi import fields
from ._arrays import Array, Borrowed, dtype_named

_MAJOR_VERSION = 1
_READ_ONLY, _COPIED = 1, 2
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


class _Versioned(ctypes.Structure):
    _fields_ = fields(
        major=ctypes.c_uint32,
        minor=ctypes.c_uint32,
        context=ctypes.c_void_p,
        deleter=ctypes.c_void_p,
        flags=ctypes.c_uint64,
        tensor=_Tensor,
    )


_open_capsule = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)
_is_named = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_IsValid", ctypes.pythonapi)
)


def _export(name: str, value: Any) -> tuple[object, _Tensor, bool]:
    """A capsule, its tensor, and whether a write to that would reach `value`.

    The capsule is left unconsumed, so that it frees the tensor when it dies.
    """
    try:
        capsule = value.__dlpack__(max_version=(_MAJOR_VERSION, 0))
    except TypeError:  # the producer is older than versions
        capsule = value.__dlpack__()
    if not _is_named(capsule, b"dltensor_versioned"):
        return capsule, _Tensor.from_address(_open_capsule(capsule, b"dltensor")), True
    managed = _Versioned.from_address(_open_capsule(capsule, b"dltensor_versioned"))
    if managed.major != _MAJOR_VERSION:
        raise TypeError(f"{name} has DLPack version {managed.major}, not {_MAJOR_VERSION}")
    return capsule, managed.tensor, managed.flags & (_READ_ONLY | _COPIED) == 0


def view(name: str, value: Any) -> tuple[Array, str]:
    """The tensor's memory, and NumPy's name for its element type. bfloat16 is viewed as uint16."""
    if value.__dlpack_device__()[0] != _CPU:
        raise ValueError(f"{name} must be on the CPU")
    capsule, tensor, is_writable = _export(name, value)
    if tensor.code not in _KINDS or tensor.lanes != 1 or tensor.bits % 8 != 0:
        raise TypeError(f"{name} has an element type that ascref cannot take through DLPack")
    size = tensor.bits // 8
    strides = tuple(size * n for n in tensor.strides[: tensor.ndim]) if tensor.strides else None
    address = (tensor.data or 0) + tensor.byte_offset
    shape = tuple(tensor.shape[: tensor.ndim])
    array = np.asarray(Borrowed(capsule, address, f"<{_KINDS[tensor.code]}{size}", shape, strides))
    if not is_writable:
        array.flags.writeable = False
    return array, "bfloat16" if tensor.code == _BFLOAT else array.dtype.name


def as_array(name: str, value: Any) -> Any:
    """A view of a DLPack tensor, with its own element type. Anything else comes back as it is."""
    if isinstance(value, (np.ndarray, np.generic)) or not hasattr(value, "__dlpack__"):
        return value
    array, element = view(name, value)
    return array.view(dtype_named(element))
