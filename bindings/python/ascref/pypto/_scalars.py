"""One element, as a Python number and as the bits that the library takes."""

import numbers
from collections.abc import Sequence
from typing import Any

import numpy as np

from .._abi import integer
from ._types import DataType

Scalar = int | float | np.integer[Any] | np.floating[Any]


def bits_of(name: str, value: object, dtype: DataType) -> int:
    """A float is rounded to its type. An integer must fit it, as signed or as unsigned."""
    if not isinstance(value, (numbers.Real, np.bool_)):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    if dtype in (DataType.FP32, DataType.FP16, DataType.BF16):
        with np.errstate(all="ignore"):
            rounded = np.array(value, np.float16 if dtype == DataType.FP16 else np.float32)
        bits = int.from_bytes(rounded.tobytes(), "little")
        if dtype != DataType.BF16:
            return bits
        if np.isnan(rounded) and bits & 0xFFFF != 0:
            return bits >> 16 | 0x40
        return (bits + 0x7FFF + (bits >> 16 & 1)) >> 16
    limit = 1 << 8 * dtype.size
    number: Any = value
    if not -limit // 2 <= number < limit or number != int(number):
        raise ValueError(f"{name} is {value}, which {dtype.numpy_name} cannot hold")
    return int(number) % limit


def value_of(bits: int, dtype: DataType) -> Any:
    """A float is NumPy's, which keeps every bit of a NaN, and an integer is Python's."""
    if dtype == DataType.BF16:
        bits, dtype = bits << 16, DataType.FP32
    value = np.frombuffer(bits.to_bytes(8, "little"), dtype.numpy_name)[0]
    return value if isinstance(value, np.floating) else value.item()


def offset_of(subscript: object, shape: Sequence[int]) -> int:
    """As on a device, an index may run past its own axis into the next."""
    indices = subscript if isinstance(subscript, tuple) else (subscript,)
    if len(indices) != len(shape):
        raise TypeError(f"the subscript needs {len(shape)} indices, not {len(indices)}")
    offset = 0
    for index, size in zip(indices, shape, strict=True):
        offset = offset * size + integer("an index", index)
    return integer("the element's offset", offset)
