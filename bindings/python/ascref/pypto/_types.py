"""Element types, memory spaces and tile types. The enums have the numbers of the C ABI."""

import enum
import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from .._abi import integer

T = TypeVar("T")
Operation = TypeVar("Operation", bound=Callable[..., Any])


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

    @property
    def size(self) -> int:
        """In bytes."""
        return int(self.name.lstrip("BFINOLPTU") or 8) // 8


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


class RoundMode(enum.Enum):
    CAST_NONE, CAST_RINT, CAST_FLOOR, CAST_CEIL, CAST_ROUND, CAST_TRUNC, CAST_ODD = range(7)


class AccToVecMode(enum.Enum):
    SingleModeVec0, SingleModeVec1, DualModeSplitM, DualModeSplitN = range(4)


class AtomicType(enum.Enum):
    AtomicNone, AtomicAdd = range(2)


class CrossCoreSyncMode(enum.Enum):
    INTER_BLOCK, INTER_SUBBLOCK, INTRA_BLOCK, UNICAST_BLOCK = 0, 1, 2, 4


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


def left_out(operation: str, **settings: object) -> None:
    """Refuses the vendor's settings that have no effect here, unless they are at their default."""
    for name, value in settings.items():
        if value is not None:
            raise NotImplementedError(f"ascref does not implement {name} of {operation}")


def also_named(**newer: str) -> Callable[[Operation], Operation]:
    """Lets an operation take a second keyword for some of its parameters."""

    def decorate(operation: Operation) -> Operation:
        @functools.wraps(operation)
        def renamed(*arguments: Any, **keywords: Any) -> Any:
            for old in newer.keys() & keywords.keys():
                if newer[old] in keywords:
                    raise TypeError(f"{old} and {newer[old]} are one argument; give it once")
                keywords[newer[old]] = keywords.pop(old)
            return operation(*arguments, **keywords)

        return cast(Operation, renamed)

    return decorate


@dataclass(frozen=True)
class TileType:
    """`fractal`, `pad` and `compact` are accepted and have no effect."""

    shape: Sequence[int]
    dtype: DataType
    target_memory: MemorySpace = MemorySpace.Vec
    valid_shape: Sequence[int] | None = None
    layout: TensorLayout | None = None
    fractal: object = None
    pad: object = None
    compact: object = None
