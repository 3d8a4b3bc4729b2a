"""Arrays as people have them, turned into the dense little-endian memory that the library reads.

An array keeps its element type. Only a list, which has none, and integer indices are converted,
and only if every value survives.
"""

import ctypes
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _abi

Array = NDArray[Any]
DType = np.dtype[Any]

RECORD_F32: DType = np.dtype([("score", "<f4"), ("index", "<u4")])
RECORD_F16: DType = np.dtype([("score", "<f2"), ("reserved", "<u2"), ("index", "<u4")])
INDEX: DType = np.dtype("<u4")

SCORES: dict[int, DType] = {_abi.F32: np.dtype("<f4"), _abi.F16: np.dtype("<f2")}
RECORDS = {_abi.F32: RECORD_F32, _abi.F16: RECORD_F16}
SCORE_TYPES = {dtype: code for table in (SCORES, RECORDS) for code, dtype in table.items()}

# The library's number for each element type that has a name in NumPy or in ml_dtypes.
GOLDEN_TYPES = {"float32": 1, "float16": 2, "bfloat16": 3, "int8": 4, "uint8": 5, "int16": 6}
GOLDEN_TYPES |= {"uint16": 7, "int32": 8, "uint32": 9, "int64": 10, "uint64": 11}
_TYPES = GOLDEN_TYPES | {"bool": 12, "float64": 14, "complex64": 16}
_TYPES |= {"float8_e4m3fn": 17, "float8_e5m2": 18, "float8_e8m0fnu": 19}

_FILL_PATTERN = 0x7FAD


def dtype_named(name: str) -> DType:
    if name.startswith(("bfloat", "float8")):
        import ml_dtypes  # it gives NumPy these names, and takes a while to load

        element: type[np.generic] = getattr(ml_dtypes, name)
        return np.dtype(element)
    return np.dtype(name)


def type_code(name: str, dtype: DType) -> int:
    if dtype.name not in _TYPES:
        raise TypeError(f"{name} cannot be {dtype}, which no chip has")
    return _TYPES[dtype.name]


def dtype_of(code: int) -> DType:
    for name, known in _TYPES.items():
        if known == code:
            return dtype_named(name)
    raise TypeError(f"NumPy has no element type for ascref_type {code}")


def unwritten(shape: int | tuple[int, ...], dtype: DTypeLike = np.float32) -> Array:
    """An array as device memory starts out, for an output or a workspace.

    It holds the fill pattern, and a kernel that uses what nothing has written breaks
    `unwritten-global`.
    """
    array = np.empty(shape, dtype)
    content = array.reshape(-1).view(np.uint8)
    content[::2], content[1::2] = _FILL_PATTERN & 0xFF, _FILL_PATTERN >> 8
    return array


def is_unwritten(content: Array) -> bool:
    """Of bytes. Real data may well hold the pattern once."""
    words = content[: content.size & ~1].view("<u2")
    return words.size >= 2 and words[0] == _FILL_PATTERN and bool((words == _FILL_PATTERN).all())


def is_list(value: object) -> bool:
    return isinstance(value, (list, tuple, range))


def _asarray(name: str, value: Any) -> Array:
    try:
        return np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} is not an array: {error}") from None


def dense(name: str, value: Any) -> Array:
    """The same elements, copied only if they must be."""
    array = value if type(value) is np.ndarray else _asarray(name, value)
    if array.dtype.isnative and array.flags.c_contiguous:
        return array
    return array.astype(array.dtype.newbyteorder("<"), order="C")


def exactly(name: str, value: Any, dtype: DType) -> Array:
    given = _asarray(name, value)
    if given.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold numbers that fit {dtype}")
    with np.errstate(all="ignore"):
        array = given.astype(dtype, order="C")
        if all(
            np.array_equal(a, given, equal_nan=True) for a in (array, array.astype(given.dtype))
        ):
            return array
    raise ValueError(f"{name} has a value that {dtype} cannot hold; convert it with NumPy first")


def _records_from(name: str, rows: Any, dtype: DType) -> Array:
    if not all(hasattr(row, "__len__") and len(row) in (2, len(dtype.names or ())) for row in rows):
        raise TypeError(f"{name} must hold (score, index) pairs")
    records = np.zeros(len(rows), dtype)
    records["score"] = exactly(name, [row[0] for row in rows], dtype["score"])
    records["index"] = exactly(name, [row[-1] for row in rows], INDEX)
    return records


def like(name: str, value: Any, dtype: DType) -> Array:
    """An input that must have this element type."""
    if is_list(value):
        return (_records_from if dtype.names else exactly)(name, value, dtype)
    array = dense(name, value)
    if array.dtype != dtype:
        raise TypeError(f"{name} must be {dtype}, not {array.dtype}")
    return array


def scores_of(name: str, value: ArrayLike, of_any_type: bool) -> Array:
    array = dense(name, value)
    if array.dtype in SCORES.values():
        return array
    if is_list(value):
        return exactly(name, array, SCORES[_abi.F32])
    if of_any_type and array.dtype.name in GOLDEN_TYPES:
        return array
    others = ", or else bfloat16 or integers" if of_any_type else ""
    raise TypeError(f"{name} must be float32 or float16{others}, not {array.dtype}")


def indices_of(name: str, value: ArrayLike) -> Array:
    array = dense(name, value)
    if array.dtype == INDEX:
        return array
    if array.dtype.kind not in "iu" and array.size != 0:
        raise TypeError(f"{name} must be integers that fit uint32, not {array.dtype}")
    return exactly(name, array, INDEX)


def score_type(name: str, array: Array) -> int:
    """Of an array of scores or of records."""
    if (code := SCORE_TYPES.get(array.dtype)) is None:
        raise TypeError(f"{name} must hold float32 or float16 scores or records, not {array.dtype}")
    return code


def output(name: str, value: object) -> Array:
    if not isinstance(value, np.ndarray) or value.dtype.hasobject:
        raise TypeError(f"{name} is written in place, so it must be a NumPy array of numbers")
    flags = value.flags
    if not (flags.writeable and flags.c_contiguous and value.dtype.isnative):
        raise ValueError(
            f"{name} is written in place, so it must be writable, C-contiguous and little endian"
        )
    return value


def address(array: Array) -> int:
    try:  # quicker than array.ctypes, but it takes no read-only or empty array
        return ctypes.addressof(ctypes.c_char.from_buffer(array.data))
    except (TypeError, ValueError):
        return array.ctypes.data


def operand(name: str, array: Array) -> _abi.Operand:
    """The caller keeps `array` alive."""
    return _abi.Operand(address(array), array.nbytes, _abi.lasting(name), 0, _abi.OPERAND_SIZED)


class Borrowed:
    """Memory that `np.asarray` can view. The view keeps `owner` alive."""

    def __init__(
        self,
        owner: object,
        address: int,
        typestr: str,
        shape: tuple[int, ...],
        strides: tuple[int, ...] | None = None,
    ) -> None:
        self.owner = owner
        self.__array_interface__ = {
            "version": 3,
            "data": (address, False),
            "typestr": typestr,
            "shape": shape,
            "strides": strides,
        }
