"""Operations on vector registers, for a function under `@pl.vector_function`.

Each gives a new register, which is 0 in the lanes that its mask `preg` leaves out.
"""

from collections.abc import Sequence

from .._abi import integer
from . import _library
from ._block import call
from ._library import Opcode
from ._registers import (
    DataCopyMode,
    DuplicatePos,
    LoadDist,
    MaskPattern,
    MemBarMode,
    MergeMode,
    Register,
    StoreDist,
    operand_of,
)
from ._scalars import Scalar, bits_of
from ._tiles import Tile, TileAddress
from ._types import DataType, also_named, instance, integers, left_out

Offset = int | Sequence[int]

# The layouts of the C ABI, by the start of the vendor's names.
_LOADS = {"NORM": 0, "BRC": 1, "US": 9, "DS": 10, "BLK": 11, "E2B": 12}
_STORES = {"NORM": 0, "FIRST": 1}


def _register(name: str, value: object, *, is_mask: bool = False) -> Register:
    if instance(name, value, Register).is_mask != is_mask:
        raise TypeError(f"{name} must {'' if is_mask else 'not '}be a mask")
    return instance(name, value, Register)


def _run(
    name: str,
    opcode: Opcode,
    sources: Sequence[Register],
    preg: Register | None,
    mode: MergeMode | None,
    *,
    scalar: Scalar = 0,
    dtype: DataType | None = None,
    variant: int = 0,
) -> Register:
    left_out("vf." + name, MERGING=None if mode in (None, MergeMode.ZEROING) else mode)
    types = {_register("a source", source).dtype for source in sources}
    if len(types) > 1:
        raise TypeError(f"the sources of vf.{name} must have one type")
    dst = Register(types.pop() if types else instance("dtype", dtype, DataType))
    op = _library.RegOp(opcode, dst.dtype.value)
    op.mode, op.scalar, op.dst = variant, bits_of("the scalar", scalar, dst.dtype), dst._pointer
    for field, source in zip(("src0", "src1"), sources, strict=False):
        setattr(op, field, source._pointer)
    if preg is not None:
        op.mask = _register("preg", preg, is_mask=True)._pointer
    call(_library.reg_run, "vf." + name, op)
    return dst


def _mask(name: str, opcode: Opcode, dtype: DataType | None, pattern: int, count: int) -> Register:
    mask = Register(instance("dtype", dtype or DataType.FP32, DataType), is_mask=True)
    op = _library.RegOp(opcode, mask.dtype.value)
    op.mode, op.scalar, op.dst = pattern, count, mask._pointer
    call(_library.reg_run, name, op)
    return mask


def _address(tile: Tile | TileAddress, offset: Offset | None) -> TileAddress:
    at = tile if isinstance(tile, TileAddress) else instance("tile", tile, Tile) + 0
    if not isinstance(offset, Sequence):
        return at + (0 if offset is None else offset)
    row, column = integers("offset", offset, 2)
    return at + (row * at.tile.shape[1] + column)


def _move(
    name: str, layouts: dict[str, int], dist: str, at: TileAddress, register: Register
) -> _library.RegMove:
    kind, _, width = dist.partition("_")
    if kind not in layouts:
        raise NotImplementedError(f"ascref does not implement dist {dist} of {name}")
    size = int(width[1:]) // 8 if width[1:].isdigit() else register.dtype.size
    offset = integer("the offset", at.offset * at.tile.dtype.size)
    return _library.RegMove(
        layouts[kind], size, 0, operand_of(at.tile), offset, 0, register._pointer
    )


def _only_contiguous(name: str, post_update: bool, mode: DataCopyMode | None) -> None:
    strided = None if mode == DataCopyMode.NORM else mode
    left_out(name, post_update=post_update or None, data_copy_mode=strided)


def create_mask(pattern: MaskPattern | None = None, dtype: DataType | None = None) -> Register:
    """All lanes of FP32, unless these say otherwise."""
    chosen = instance("pattern", pattern or MaskPattern.ALL, MaskPattern)
    return _mask("vf.create_mask", Opcode.MASK_PATTERN, dtype, chosen.value, 0)


def update_mask(scalar: int, dtype: DataType | None = None) -> Register:
    """The first `scalar` lanes. As on a device, it is read as 32 unsigned bits."""
    return _mask("vf.update_mask", Opcode.MASK_FIRST, dtype, 0, integer("scalar", scalar) % 2**32)


@also_named(src="tile")
def load_align(
    tile: Tile | TileAddress,
    offset: Offset | None = None,
    dist: LoadDist | None = None,
    dtype: DataType | None = None,
    post_update: bool = False,
    block_stride: int | None = None,
    repeat_stride: int | None = None,
    data_copy_mode: DataCopyMode | None = None,
) -> Register:
    """`offset` counts elements, or is a row and a column. Only strided blocks use the strides."""
    _only_contiguous("vf.load_align", post_update, data_copy_mode)
    at = _address(tile, offset)
    register = Register(instance("dtype", dtype or at.tile.dtype, DataType))
    layout = instance("dist", dist or LoadDist.NORM, LoadDist).name
    call(_library.reg_load, "vf.load_align", _move("vf.load_align", _LOADS, layout, at, register))
    return register


@also_named(dst="tile")
def store_align(
    tile: Tile | TileAddress,
    src: Register,
    preg: Register | None = None,
    offset: Offset | None = None,
    *,
    dist: StoreDist | None = None,
    data_copy_mode: DataCopyMode | None = None,
    block_stride: int | None = None,
    repeat_stride: int | None = None,
    post_update: bool = False,
) -> None:
    """Stores the lanes that `preg` selects."""
    _only_contiguous("vf.store_align", post_update, data_copy_mode)
    if instance("src", src, Register).is_mask:
        raise NotImplementedError("ascref does not implement vf.store_align of a mask")
    layout = instance("dist", dist or StoreDist.NORM, StoreDist).name
    move = _move("vf.store_align", _STORES, layout, _address(tile, offset), src)
    move.mask = _register("preg", preg, is_mask=True)._pointer
    call(_library.reg_store, "vf.store_align", move)


def mem_bar(mode: MemBarMode | None = None) -> None:
    """By default, later loads wait for earlier stores."""
    kinds = instance("mode", mode or MemBarMode.VST_VLD, MemBarMode).value
    call(_library.reg_barrier, "vf.mem_bar", *kinds)


@also_named(scalar_or_src="src", mask="preg")
def full(
    src: Register | Scalar,
    preg: Register | None = None,
    dtype: DataType | None = None,
    mode: MergeMode | None = None,
    pos: DuplicatePos | None = None,
) -> Register:
    """A scalar of `dtype`, or the first lane of a register, in every lane."""
    left_out("vf.full", HIGHEST=None if pos in (None, DuplicatePos.LOWEST) else pos)
    if isinstance(src, Register):
        return _run("full", Opcode.BROADCAST, [src], preg, mode)
    return _run("full", Opcode.FILL, [], preg, mode, scalar=src, dtype=dtype)


@also_named(mask="preg")
def add(src0: Register, src1: Register, preg: Register, mode: MergeMode | None = None) -> Register:
    return _run("add", Opcode.ADD, [src0, src1], preg, mode)


@also_named(mask="preg")
def sub(src0: Register, src1: Register, preg: Register, mode: MergeMode | None = None) -> Register:
    return _run("sub", Opcode.SUB, [src0, src1], preg, mode)


@also_named(mask="preg")
def mul(src0: Register, src1: Register, preg: Register, mode: MergeMode | None = None) -> Register:
    return _run("mul", Opcode.MUL, [src0, src1], preg, mode)


@also_named(mask="preg")
def div(src0: Register, src1: Register, preg: Register, mode: MergeMode | None = None) -> Register:
    return _run("div", Opcode.DIV, [src0, src1], preg, mode)


@also_named(mask="preg")
def max(src0: Register, src1: Register, preg: Register, mode: MergeMode | None = None) -> Register:
    return _run("max", Opcode.MAX, [src0, src1], preg, mode)


@also_named(mask="preg")
def min(src0: Register, src1: Register, preg: Register, mode: MergeMode | None = None) -> Register:
    return _run("min", Opcode.MIN, [src0, src1], preg, mode)


@also_named(mask="preg")
def and_(src0: Register, src1: Register, preg: Register, mode: MergeMode | None = None) -> Register:
    return _run("and_", Opcode.AND, [src0, src1], preg, mode)


@also_named(mask="preg")
def or_(src0: Register, src1: Register, preg: Register, mode: MergeMode | None = None) -> Register:
    return _run("or_", Opcode.OR, [src0, src1], preg, mode)


@also_named(mask="preg")
def adds(src: Register, scalar: Scalar, preg: Register, mode: MergeMode | None = None) -> Register:
    return _run("adds", Opcode.ADD_SCALAR, [src], preg, mode, scalar=scalar)


@also_named(mask="preg")
def muls(src: Register, scalar: Scalar, preg: Register, mode: MergeMode | None = None) -> Register:
    return _run("muls", Opcode.MUL_SCALAR, [src], preg, mode, scalar=scalar)


@also_named(mask="preg")
def maxs(src: Register, scalar: Scalar, preg: Register, mode: MergeMode | None = None) -> Register:
    return _run("maxs", Opcode.MAX_SCALAR, [src], preg, mode, scalar=scalar)


@also_named(mask="preg")
def mins(src: Register, scalar: Scalar, preg: Register, mode: MergeMode | None = None) -> Register:
    return _run("mins", Opcode.MIN_SCALAR, [src], preg, mode, scalar=scalar)


@also_named(mask="preg", alpha="scalar")
def leaky_relu(
    src: Register, scalar: Scalar, preg: Register, mode: MergeMode | None = None
) -> Register:
    return _run("leaky_relu", Opcode.LEAKY_RELU, [src], preg, mode, scalar=scalar)


@also_named(mask="preg")
def abs(src: Register, preg: Register, mode: MergeMode | None = None) -> Register:
    return _run("abs", Opcode.ABS, [src], preg, mode)


@also_named(mask="preg")
def neg(src: Register, preg: Register, mode: MergeMode | None = None) -> Register:
    return _run("neg", Opcode.NEG, [src], preg, mode)


@also_named(mask="preg")
def relu(src: Register, preg: Register, mode: MergeMode | None = None) -> Register:
    return _run("relu", Opcode.RELU, [src], preg, mode)


@also_named(mask="preg")
def not_(src: Register, preg: Register, mode: MergeMode | None = None) -> Register:
    return _run("not_", Opcode.NOT, [src], preg, mode)


@also_named(mask="preg")
def exp(
    src: Register, preg: Register, mode: MergeMode | None = None, precision: object = None
) -> Register:
    left_out("vf.exp", precision=precision or None)
    return _run("exp", Opcode.EXP, [src], preg, mode)


@also_named(mask="preg")
def ln(
    src: Register, preg: Register, mode: MergeMode | None = None, precision: object = None
) -> Register:
    left_out("vf.ln", precision=precision or None)
    return _run("ln", Opcode.LN, [src], preg, mode)


@also_named(mask="preg")
def log(
    src: Register, preg: Register, mode: MergeMode | None = None, precision: object = None
) -> Register:
    left_out("vf.log", precision=precision or None)
    return _run("log", Opcode.LN, [src], preg, mode)


@also_named(mask="preg")
def sqrt(
    src: Register, preg: Register, mode: MergeMode | None = None, precision: object = None
) -> Register:
    left_out("vf.sqrt", precision=precision or None)
    return _run("sqrt", Opcode.SQRT, [src], preg, mode)


@also_named(mask="preg")
def reduce_sum(
    src: Register, preg: Register, datablock: bool = False, merge_mode: MergeMode | None = None
) -> Register:
    opcode = Opcode.REDUCE_BLOCKS if datablock else Opcode.REDUCE
    return _run("reduce_sum", opcode, [src], preg, merge_mode, variant=0)


@also_named(mask="preg")
def reduce_max(
    src: Register, preg: Register, datablock: bool = False, merge_mode: MergeMode | None = None
) -> Register:
    opcode = Opcode.REDUCE_BLOCKS if datablock else Opcode.REDUCE
    return _run("reduce_max", opcode, [src], preg, merge_mode, variant=1)


@also_named(mask="preg")
def reduce_min(
    src: Register, preg: Register, datablock: bool = False, merge_mode: MergeMode | None = None
) -> Register:
    opcode = Opcode.REDUCE_BLOCKS if datablock else Opcode.REDUCE
    return _run("reduce_min", opcode, [src], preg, merge_mode, variant=2)
