"""Element types, memory spaces and tile types. The enums have the numbers of the C ABI."""

import enum
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from .._abi import integer

T = TypeVar("T")


class DataType(enum.Enum):
    FP32 = 1
    FP16 = 2
    BF16 = 3
    INT8 = 4
    UINT8 = 5
    INT16 = 6
    UINT16 = 7
    INT32 = 8
    UINT32 = 9
    INT64 = 10
    UINT64 = 11
    BOOL = 12

    @property
    def numpy_name(self) -> str:
        return self.name.lower().replace("fp", "float").replace("bf", "bfloat")


class MemorySpace(enum.Enum):
    Vec = 0
    Mat = 2
    Left = 3
    Right = 4
    Acc = 5


class TensorLayout(enum.Enum):
    ND = 0
    DN = 1
    NZ = 2
    ZN = 3
    ZZ = 4
    NN = 5


def instance(name: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a {kind.__name__}, not {type(value).__name__}")
    return value


def integers(name: str, values: Any, count: int | None = None) -> list[int]:
    if not hasattr(values, "__len__"):
        raise TypeError(f"{name} must be a list of integers, not {type(values).__name__}")
    if count is not None and len(values) != count:
        raise ValueError(f"{name} must hold {count} integers, not {len(values)}")
    return [integer(f"an item of {name}", value) for value in values]


@dataclass(frozen=True)
class TileType:
    """`fractal`, `pad` and `compact` are accepted and have no effect: tiles are row major."""

    shape: Sequence[int]
    dtype: DataType
    target_memory: MemorySpace = MemorySpace.Vec
    valid_shape: Sequence[int] | None = None
    layout: TensorLayout | None = None
    fractal: object = None
    pad: object = None
    compact: object = None
