"""An operator's host code: loading it, and asking it for a plan. See ascref/operator.h."""

import contextlib
import ctypes
import functools
import os
import threading
from collections.abc import Iterator, Mapping, Sequence
from ctypes import POINTER, c_char_p, c_void_p
from ctypes import c_int32 as i32
from ctypes import c_int64 as i64
from ctypes import c_uint32 as u32
from ctypes import c_uint64 as u64
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from . import _abi, _arrays
from ._abi import fields, integer, lib
from ._arrays import Array
from ._calls import Handle
from ._module import open_library

_MAX_RANK = 25
_MAX_TILING_BYTES = 65536
_LIST = 2
_INT, _BOOL, _FLOAT, _STRING, _INT_LIST, _BOOL_LIST, _FLOAT_LIST, _INT_LISTS = range(1, 9)
_LIST_ITEMS: dict[int, tuple[int, Any]] = {
    _INT_LIST: (_INT, i64),
    _BOOL_LIST: (_BOOL, ctypes.c_uint8),
    _FLOAT_LIST: (_FLOAT, ctypes.c_float),
}


class _Tensor(ctypes.Structure):
    _fields_ = fields(name=c_char_p, type=i32, rank=u32, dims=i64 * _MAX_RANK, data=c_void_p)


class _Attribute(ctypes.Structure):
    _fields_ = fields(
        name=c_char_p, kind=i32, count=u32, integer=i64, real=ctypes.c_double, values=c_void_p
    )


class _Request(_abi.Sized):
    _fields_ = fields(
        type=c_char_p,
        inputs=POINTER(_Tensor),
        input_count=u32,
        attributes=POINTER(_Attribute),
        attribute_count=u32,
        outputs=POINTER(_Tensor),
        output_count=u32,
        soc_version=c_char_p,
        vector_cores=u32,
    )


class _Plan(_abi.Sized):
    _fields_ = fields(
        blocks=u32,
        tiling_key=u64,
        tiling_data=c_void_p,
        tiling_bytes=u64,
        workspace_bytes=u64,
        asked_workspace_bytes=u64,
        outputs=POINTER(_Tensor),
        output_count=u32,
        kernel_flags=c_char_p,
        template_arguments=c_char_p,
    )


class _TensorParameter(ctypes.Structure):
    _fields_ = fields(name=c_char_p, presence=i32, type_count=u32, types=c_void_p, is_tied=u32)


class _AttributeParameter(ctypes.Structure):
    _fields_ = fields(preset=_Attribute, presence=i32)


class _Definition(ctypes.Structure):
    _fields_ = fields(
        inputs=POINTER(_TensorParameter),
        outputs=POINTER(_TensorParameter),
        attributes=POINTER(_AttributeParameter),
        input_count=u32,
        output_count=u32,
        attribute_count=u32,
    )


class _Part(_abi.Sized):
    """Only its first fields."""

    _fields_ = fields(type=c_char_p, definition=POINTER(_Definition))


class TensorSpec(NamedTuple):
    """A tensor without its values."""

    shape: tuple[int, ...]
    dtype: DTypeLike


Tensors = Mapping[str, Sequence[Array | TensorSpec | None]]


@dataclass(frozen=True)
class Plan:
    """What an operator's host code has chosen for one call."""

    blocks: int
    tiling_key: int
    tiling_data: bytes = field(repr=False)
    workspace_bytes: int
    outputs: dict[str, TensorSpec | list[TensorSpec] | None]
    kernel_flags: tuple[str, ...] = field(repr=False)
    template_arguments: str = field(repr=False)

    def tiling_memory(self) -> Array:
        """As the kernel gets it, with zeros after the data."""
        return np.frombuffer(bytearray(self.tiling_data.ljust(_MAX_TILING_BYTES, b"\0")), np.uint8)


def _describe_tensor(name: str, tensor: Array | TensorSpec | None) -> _Tensor:
    if tensor is None:
        return _Tensor(name.encode())
    shape = [integer(f"a size of {name}", size) for size in tensor.shape]
    if len(shape) > _MAX_RANK:
        raise ValueError(f"{name} has {len(shape)} axes; the most is {_MAX_RANK}")
    code = _arrays.type_code(name, np.dtype(tensor.dtype))
    data = _arrays.address(tensor) if isinstance(tensor, np.ndarray) else None
    return _Tensor(name.encode(), code, len(shape), (i64 * _MAX_RANK)(*shape), data)


def _read_tensor(tensor: _Tensor) -> TensorSpec | None:
    if tensor.type == 0:
        return None
    return TensorSpec(tuple(tensor.dims[: tensor.rank]), _arrays.dtype_of(tensor.type))


def _scalar(name: str, kind: int, value: Any) -> Any:
    if kind == _INT:
        return integer(name, value)
    wanted = (bool, np.bool_) if kind == _BOOL else (int, float, np.integer, np.floating)
    if not isinstance(value, wanted):
        what = "a bool" if kind == _BOOL else "a number"
        raise TypeError(f"{name} must be {what}, not {type(value).__name__}")
    return bool(value) if kind == _BOOL else float(value)


def _describe_attribute(name: str, kind: int, value: Any, kept: list[object]) -> _Attribute:
    """What it points to is added to `kept`."""
    attribute = _Attribute(name.encode(), kind)
    if kind in (_INT, _BOOL, _FLOAT):
        setattr(attribute, "real" if kind == _FLOAT else "integer", _scalar(name, kind, value))
        return attribute
    values: Any
    if kind == _STRING:
        values = ctypes.create_string_buffer(_abi.c_string(name, value))
    elif not (_arrays.is_list(value) or isinstance(value, np.ndarray)):
        raise TypeError(f"{name} must be a list, not {type(value).__name__}")
    elif kind == _INT_LISTS:
        rows = [_describe_attribute(name, _INT_LIST, row, kept) for row in value]
        values = (_Attribute * len(rows))(*rows)
    else:
        item, c_type = _LIST_ITEMS[kind]
        values = (c_type * len(value))(*(_scalar(name, item, each) for each in value))
    kept.append(values)
    attribute.count = 0 if kind == _STRING else len(values)
    attribute.values = ctypes.addressof(values)
    return attribute


# The library has one table of operators, where a later build would hide an earlier one. So the
# parts of a build are in it only while that build is asked something.
_table_lock = threading.Lock()


def _registered_parts() -> Iterator[int]:
    index = 0
    while part := lib.ascref_operator_get(index):
        yield part
        index += 1


@functools.cache
def _take_parts(library: Path) -> list[int]:
    others = set(_registered_parts())
    open_library(library)
    parts = [part for part in _registered_parts() if part not in others]
    for part in parts:
        lib.ascref_operator_remove(part)
    return parts


class HostCode:
    """One operator of a shared library."""

    def __init__(self, library: Path, name: str | None) -> None:
        with _table_lock:
            self._parts = _take_parts(library)
        views = [_Part.from_address(part) for part in self._parts]
        known = {view.type.decode(): view.definition[0] for view in views if view.definition}
        if name is None and len(known) == 1:
            (name,) = known
        if name is None or name not in known:
            listed = ", ".join(known) or "none; give the file that has its OP_ADD too"
            raise ValueError(f"name must be one of the host code's operators: {listed}")
        self.name, definition = name, known[name]
        # For each tensor, whether it is a list; and for each attribute, its kind.
        self.inputs, self.outputs = (
            {each.name.decode(): each.presence == _LIST for each in side}
            for side in (
                definition.inputs[: definition.input_count],
                definition.outputs[: definition.output_count],
            )
        )
        presets = [each.preset for each in definition.attributes[: definition.attribute_count]]
        self.attributes = {preset.name.decode(): preset.kind for preset in presets}

    @contextlib.contextmanager
    def _registered(self) -> Iterator[None]:
        with _table_lock, contextlib.ExitStack() as stack:
            for part in self._parts:
                stack.callback(lib.ascref_operator_remove, part)
                lib.ascref_operator_add(part)
            yield

    def tiling_header(self) -> str:
        with self._registered():
            size = lib.ascref_operator_header(self.name.encode(), None, 0) + 1
            text = ctypes.create_string_buffer(size)
            lib.ascref_operator_header(self.name.encode(), text, size)
        return os.fsdecode(text.value)

    def plan(
        self,
        core: Handle,
        sides: tuple[Tensors, Tensors],
        attributes: Mapping[str, Any],
        soc_version: str | None,
        vector_cores: int,
    ) -> Plan:
        """`sides` are the inputs and the outputs that were given, as dense arrays or as shapes."""
        kept: list[object] = []
        inputs, outputs = (
            [_describe_tensor(name, each) for name, tensors in side.items() for each in tensors]
            for side in sides
        )
        settings = [
            _describe_attribute(n, self.attributes[n], v, kept) for n, v in attributes.items()
        ]
        request = _Request(
            self.name.encode(),
            *((_Tensor * len(inputs))(*inputs), len(inputs)),
            *((_Attribute * len(settings))(*settings), len(settings)),
            *((_Tensor * len(outputs))(*outputs), len(outputs)),
            None if soc_version is None else _abi.c_string("soc_version", soc_version),
            vector_cores,
        )
        made, error = POINTER(_Plan)(), ctypes.create_string_buffer(16384)
        with self._registered():
            status = lib.ascref_plan_create(
                core.address, ctypes.byref(request), ctypes.byref(made), error, len(error)
            )
        if status != _abi.OK:
            raise (MemoryError if status == _abi.NO_MEMORY else ValueError)(
                os.fsdecode(error.value)
            )
        try:
            return self._read_plan(made[0])
        finally:
            lib.ascref_plan_destroy(made)

    def _read_plan(self, plan: _Plan) -> Plan:
        outputs: dict[str, Any] = {name: [] for name in self.outputs}
        for tensor in plan.outputs[: plan.output_count]:
            name, spec = tensor.name.decode(), _read_tensor(tensor)
            outputs[name] = [*outputs[name], spec] if self.outputs[name] else spec
        return Plan(
            plan.blocks,
            plan.tiling_key,
            ctypes.string_at(plan.tiling_data, plan.tiling_bytes),
            plan.workspace_bytes,
            outputs,
            tuple(plan.kernel_flags.decode().split()),
            plan.template_arguments.decode(),
        )
