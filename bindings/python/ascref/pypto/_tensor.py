"""A kernel's tensor arguments, and their annotations."""

from __future__ import annotations

import ctypes
import enum
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import _abi, _arrays, _dlpack
from . import _block, _library
from ._scalars import Scalar, bits_of, offset_of, value_of
from ._types import DataType, TensorLayout, instance, integers

_DATA_TYPES = {dtype.numpy_name: dtype for dtype in DataType}


class AnySize(enum.Enum):
    DYNAMIC = enum.auto()
    STATIC = enum.auto()


DYNAMIC, STATIC = AnySize.DYNAMIC, AnySize.STATIC


@dataclass(frozen=True)
class Annotation:
    """What `Tensor[[dims], dtype]` gives."""

    shape: tuple[int | AnySize, ...]
    dtype: DataType
    is_open_ended: bool = False  # the dims ended in `...`

    def check(self, tensor: Tensor) -> None:
        if tensor.dtype != self.dtype:
            wanted, given = self.dtype.numpy_name, tensor.dtype.numpy_name
            raise TypeError(f"{tensor.name} must be {wanted}, not {given}")
        named = tensor.shape[: len(self.shape)] if self.is_open_ended else tensor.shape
        if len(self.shape) != len(named) or any(
            not isinstance(size, AnySize) and size != actual
            for size, actual in zip(self.shape, named, strict=True)
        ):
            dims = ["any" if isinstance(n, AnySize) else str(n) for n in self.shape]
            sizes = ", ".join(dims + ["..."] * self.is_open_ended)
            raise ValueError(f"{tensor.name} must have shape [{sizes}], not {list(tensor.shape)}")


class Tensor:
    """An argument in global memory, as the kernel's body sees it."""

    def __class_getitem__(cls, item: tuple[Any, ...]) -> Annotation:
        if not (isinstance(item, tuple) and len(item) in (2, 3) and isinstance(item[0], Sequence)):
            raise TypeError("write a tensor's type as Tensor[[dims], dtype]")
        dims, dtype, *rest = item
        layout = instance("layout", rest[0] if any(rest) else TensorLayout.ND, TensorLayout)
        if layout != TensorLayout.ND:
            raise NotImplementedError(f"ascref does not implement tensors of layout {layout.name}")
        is_open_ended = len(dims) != 0 and dims[-1] is ...
        fixed = dims[:-1] if is_open_ended else dims
        shape = (n if isinstance(n, AnySize) else _abi.integer("a dim", n) for n in fixed)
        return Annotation(tuple(shape), instance("dtype", dtype, DataType), is_open_ended)

    def __init__(self, name: str, value: Any, annotation: Annotation | None) -> None:
        self.name = name
        self._given = value
        if isinstance(value, np.ndarray):
            type_name = value.dtype.name
        elif hasattr(value, "__dlpack__"):
            value, type_name = _dlpack.view(name, value)
            self._given = value
        elif _arrays.is_list(value) and annotation and annotation.dtype != DataType.BF16:
            type_name = annotation.dtype.numpy_name
            value = _arrays.exactly(name, value, np.dtype(type_name))
        else:
            raise TypeError(f"{name} must be an array or offer DLPack, not {type(value).__name__}")
        if type_name not in _DATA_TYPES:
            raise TypeError(f"{name} is {type_name}, which tiles lack")
        self._array = _arrays.dense(name, value)
        self.dtype = _DATA_TYPES[type_name]
        self.shape: tuple[int, ...] = self._array.shape
        if annotation:
            annotation.check(self)

    def __getitem__(self, subscript: int | tuple[int, ...]) -> Any:
        return self._get("Tensor[]", offset_of(subscript, self.shape))

    def __setitem__(self, subscript: int | tuple[int, ...], value: Scalar) -> None:
        self._set("Tensor[]", offset_of(subscript, self.shape), value)

    def _get(self, name: str, offset: int) -> Any:
        bits = ctypes.c_uint64()
        self._access(_library.scalar_load, name, offset, bits)
        return value_of(bits.value, self.dtype)

    def _set(self, name: str, offset: int, value: Scalar) -> None:
        _arrays.output(self.name, self._given)
        bits = ctypes.c_uint64(bits_of("the value", value, self.dtype))
        self._access(_library.scalar_store, name, offset, bits)

    def _access(self, function: Any, name: str, offset: int, bits: ctypes.c_uint64) -> None:
        # Outside the array the element has no room, which the library reports.
        start = offset if 0 <= offset < self._array.size else self._array.size
        element = _arrays.operand(self.name, self._array)
        element.address += start * self.dtype.size
        element.size -= start * self.dtype.size
        _block.call(function, name, _library.GM, element, bits, self.dtype.size)

    def _block(self, offsets: Sequence[int], *, is_output: bool) -> _abi.TensorBlock:
        if is_output:
            _arrays.output(self.name, self._given)
        rank = len(self.shape)
        start = _abi.int64_array(integers("offsets", offsets, rank))
        data = _arrays.operand(self.name, self._array)
        return _abi.TensorBlock(self.dtype.value, data, rank, _abi.int64_array(self.shape), start)
