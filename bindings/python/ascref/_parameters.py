"""A kernel's parameters, and the values that each of them takes."""

import ctypes
import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _arrays, _dlpack
from ._arrays import Array


@dataclass(frozen=True)
class Memory:
    """An array that the kernel gets a pointer to."""

    name: str
    array: Array


@dataclass(frozen=True)
class TensorList:
    """Arrays that the kernel reads through a ListTensorDesc."""

    name: str
    members: tuple[Memory, ...]


Argument = Memory | TensorList | bytes

# GM_ADDR is a pointer to bytes, and stands for any type.
_ANY_ELEMENT = ("", "uint8")


def _kind_of(value: object) -> str:
    if isinstance(value, np.ndarray):
        return f"an array of {value.dtype}"
    return f"np.{value.dtype}" if isinstance(value, np.generic) else type(value).__name__


@dataclass(frozen=True)
class Parameter:
    name: str
    element: str  # NumPy's name for the type, or for the one pointed to; empty if it is no number
    size: int
    is_pointer: bool

    def __str__(self) -> str:
        other = "void" if self.is_pointer else f"struct[{self.size}]"
        return f"{self.element or other}{'*' * self.is_pointer} {self.name}"

    def take(self, value: Any) -> Argument:
        if self.is_pointer:
            return self._pointer(value)
        return self._number(value) if self.element else self._struct(value)

    def _refuse(self, wanted: str, value: object) -> TypeError:
        return TypeError(f"{self.name} must be {wanted}, not {_kind_of(value)}")

    def _pointer(self, value: Any) -> Argument:
        if value is None:
            return bytes(self.size)
        if isinstance(value, TensorList):
            return value
        array = _dlpack.as_array(self.name, value)
        if not isinstance(array, np.ndarray) or array.dtype.hasobject:
            raise self._refuse("an array of numbers, or None", value)
        is_records = array.dtype.newbyteorder("<") in _arrays.RECORDS.values()
        element = array.dtype["score"] if is_records else array.dtype
        if self.element not in (*_ANY_ELEMENT, element.name):
            raise self._refuse(f"an array of {self.element}", array)
        return Memory(self.name, np.asarray(array))

    def _number(self, value: Any) -> bytes:
        dtype = _arrays.dtype_named(self.element)
        is_float = "float" in self.element
        if isinstance(value, np.generic):
            if value.dtype != dtype:
                raise self._refuse(f"np.{dtype} or a Python number", value)
            return value.tobytes()
        if isinstance(value, bool) != (dtype.kind == "b") or not isinstance(
            value, (int, float) if is_float else int
        ):
            raise self._refuse(f"a scalar of {dtype}", value)
        try:
            with np.errstate(over="ignore"):
                number = np.array(float(value) if is_float else value).astype(dtype)
            fits = (
                math.isinf(float(number)) == math.isinf(value) if is_float else int(number) == value
            )
        except OverflowError:
            fits = False
        if not fits:
            raise ValueError(f"{self.name} does not fit {dtype}")
        return number.tobytes()

    def _struct(self, value: Any) -> bytes:
        if self.size == 0:
            raise TypeError(f"{self.name} has a C++ class that cannot be passed as its bytes")
        if isinstance(value, (np.ndarray, np.void)) and value.dtype.names and value.size == 1:
            data = _arrays.dense(self.name, value).tobytes()
        elif isinstance(value, (bytes, ctypes.Structure)):
            data = bytes(value)
        else:
            raise self._refuse("a structured scalar, a ctypes.Structure or bytes", value)
        if len(data) != self.size:
            raise TypeError(f"{self.name} must have {self.size} bytes, not {len(data)}")
        return data
