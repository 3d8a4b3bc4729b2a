"""The tile language of `pypto_pro.language`, run as ordinary Python on a checked core.

Use it as `import ascref.pypto as pl`. docs/tiles.md has the operations and their limits.
"""

from builtins import range  # noqa: UP029 - kernels say pl.range

from .._abi import Pipe as PipeType
from . import system
from ._block import get_block_idx, get_block_num, section_cube, section_vector
from ._kernel import Kernel, jit
from ._operations import load, matmul, move, mrgsort, mrgsort2, sort32, store
from ._tensor import DYNAMIC, STATIC, Tensor
from ._tiles import Tile, TileGroup, make_tile, make_tile_group, set_validshape
from ._types import DataType, MemorySpace, TensorLayout, TileType

DT_FP32, DT_FP16, DT_BF16 = DataType.FP32, DataType.FP16, DataType.BF16
DT_INT8, DT_INT16, DT_INT32, DT_INT64 = (
    DataType.INT8,
    DataType.INT16,
    DataType.INT32,
    DataType.INT64,
)
DT_UINT8, DT_UINT16 = DataType.UINT8, DataType.UINT16
DT_UINT32, DT_UINT64, DT_BOOL = DataType.UINT32, DataType.UINT64, DataType.BOOL
ND, DN, NZ = TensorLayout.ND, TensorLayout.DN, TensorLayout.NZ
ZN, ZZ, NN = TensorLayout.ZN, TensorLayout.ZZ, TensorLayout.NN

__all__ = [
    "DN",
    "DT_BF16",
    "DT_BOOL",
    "DT_FP16",
    "DT_FP32",
    "DT_INT8",
    "DT_INT16",
    "DT_INT32",
    "DT_INT64",
    "DT_UINT8",
    "DT_UINT16",
    "DT_UINT32",
    "DT_UINT64",
    "DYNAMIC",
    "ND",
    "NN",
    "NZ",
    "STATIC",
    "ZN",
    "ZZ",
    "DataType",
    "Kernel",
    "MemorySpace",
    "PipeType",
    "Tensor",
    "TensorLayout",
    "Tile",
    "TileGroup",
    "TileType",
    "get_block_idx",
    "get_block_num",
    "jit",
    "load",
    "make_tile",
    "make_tile_group",
    "matmul",
    "move",
    "mrgsort",
    "mrgsort2",
    "range",
    "section_cube",
    "section_vector",
    "set_validshape",
    "sort32",
    "store",
    "system",
]
