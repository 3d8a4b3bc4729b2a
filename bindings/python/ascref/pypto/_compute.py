"""Arithmetic on Vec tiles, on pipe V. The valid shape is that of `out`, or of what is reduced.

An operation of several steps takes the ones that the vendor's compiler gives it, so those that use
`lhs` for a step overwrite it.
"""

from .. import _abi
from .._abi import integer
from . import _library
from ._block import call
from ._library import EACH, EXPAND_ROWS, REDUCE_ROWS, Opcode
from ._scalars import Scalar, bits_of
from ._tiles import Tile
from ._types import DataType, RoundMode, instance


def _run(
    name: str,
    opcode: Opcode,
    *tiles: Tile,
    form: int = EACH,
    mode: RoundMode = RoundMode.CAST_NONE,
    scalar: Scalar = 0,
    pattern: int = 0,
) -> None:
    """`tiles` are the output and then the sources. The last gives `scalar` its type."""
    op = _library.TileOp(opcode, form, instance("mode", mode, RoundMode).value)
    for field, tile in zip(("dst", "src0", "src1"), tiles, strict=False):
        setattr(op, field, _abi.TilePointer(instance(f"an operand of {name}", tile, Tile)._struct))
    op.scalar = pattern or bits_of(f"the scalar of {name}", scalar, tiles[-1].dtype)
    call(_library.tile_compute, name, op)


def _binary(name: str, opcode: Opcode, out: Tile, lhs: Tile, rhs: Tile | Scalar) -> None:
    if isinstance(rhs, Tile):
        _run(name, opcode, out, lhs, rhs)
    else:
        _run(name, Opcode[opcode.name + "_SCALAR"], out, lhs, scalar=rhs)


def _along(dim: int, form_for_rows: int) -> int:
    if integer("dim", dim) not in (0, 1):
        raise ValueError(f"dim must be 0 or 1, not {dim}")
    return form_for_rows + dim


def _extreme(
    name: str, opcode: Opcode, out: Tile, lhs: Tile, rhs: Tile | Scalar, dim: int | None
) -> None:
    if dim is None:
        _binary(name, opcode, out, lhs, rhs)
    else:
        _run(name, opcode, out, lhs, instance("rhs", rhs, Tile), form=_along(dim, REDUCE_ROWS))


def _cast(name: str, out: Tile, src: Tile, target_type: DataType, mode: RoundMode) -> None:
    if instance("target_type", target_type, DataType) != instance("out", out, Tile).dtype:
        raise TypeError(f"target_type is {target_type.name}, and out is {out.dtype.name}")
    _run(name, Opcode.CAST, out, src, mode=mode)


def add(out: Tile, lhs: Tile, rhs: Tile | Scalar) -> None:
    _binary("add", Opcode.ADD, out, lhs, rhs)


def sub(out: Tile, lhs: Tile, rhs: Tile | Scalar) -> None:
    _binary("sub", Opcode.SUB, out, lhs, rhs)


def mul(out: Tile, lhs: Tile, rhs: Tile | Scalar) -> None:
    _binary("mul", Opcode.MUL, out, lhs, rhs)


def div(out: Tile, lhs: Tile, rhs: Tile | Scalar) -> None:
    _binary("div", Opcode.DIV, out, lhs, rhs)


def and_(out: Tile, lhs: Tile, rhs: Tile | Scalar) -> None:
    _binary("and_", Opcode.AND, out, lhs, rhs)


def shl(out: Tile, lhs: Tile, rhs: Tile) -> None:
    _run("shl", Opcode.SHIFT_LEFT, out, lhs, rhs)


def shr(out: Tile, lhs: Tile, rhs: Tile) -> None:
    _run("shr", Opcode.SHIFT_RIGHT, out, lhs, rhs)


def maximum(out: Tile, lhs: Tile, rhs: Tile | Scalar, *, dim: int | None = None) -> None:
    """With `dim`, it reduces `lhs` as `sum` does, and `rhs` is the `tmp`."""
    _extreme("maximum", Opcode.MAX, out, lhs, rhs, dim)


def minimum(out: Tile, lhs: Tile, rhs: Tile | Scalar, *, dim: int | None = None) -> None:
    """With `dim`, it reduces `lhs` as `sum` does, and `rhs` is the `tmp`."""
    _extreme("minimum", Opcode.MIN, out, lhs, rhs, dim)


def abs(out: Tile, src: Tile) -> None:
    _run("abs", Opcode.ABS, out, src)


def neg(out: Tile, src: Tile) -> None:
    _run("neg", Opcode.NEG, out, src)


def relu(out: Tile, src: Tile) -> None:
    _run("relu", Opcode.RELU, out, src)


def exp(out: Tile, src: Tile) -> None:
    _run("exp", Opcode.EXP, out, src)


def log(out: Tile, src: Tile) -> None:
    _run("log", Opcode.LN, out, src)


def recip(out: Tile, src: Tile) -> None:
    _run("recip", Opcode.RECIPROCAL, out, src)


def sqrt(out: Tile, src: Tile) -> None:
    _run("sqrt", Opcode.SQRT, out, src)


def rsqrt(out: Tile, src: Tile) -> None:
    _run("rsqrt", Opcode.SQRT, out, src)
    _run("rsqrt", Opcode.RECIPROCAL, out, out)


def expands(out: Tile, scalar: Scalar) -> None:
    """Fills `out`."""
    _run("expands", Opcode.FILL, out, scalar=scalar)


def fill_index(out: Tile, start: int) -> None:
    """Counts up from `start`."""
    _run("fill_index", Opcode.ARANGE, out, scalar=start)


def gathermask(out: Tile, src: Tile, *, pattern_mode: int) -> None:
    """Packs one column of every 2 (modes 1 and 2) or 4 (modes 3 to 6), or all (mode 7)."""
    _run("gathermask", Opcode.GATHER_MASK, out, src, pattern=integer("pattern_mode", pattern_mode))


def cast(out: Tile, src: Tile, *, mode: RoundMode = RoundMode.CAST_ROUND) -> None:
    _run("cast", Opcode.CAST, out, src, mode=mode)


def axpy(out: Tile, src: Tile, alpha: Scalar) -> None:
    """`alpha * src + out`."""
    _run("axpy", Opcode.AXPY, out, src, scalar=alpha)


def sum(out: Tile, src: Tile, tmp: Tile, *, dim: int = 0) -> None:
    """Of each row, or with `dim=1` of each column."""
    _run("sum", Opcode.ADD, out, src, tmp, form=_along(dim, REDUCE_ROWS))


def expand_sub(out: Tile, src: Tile, scalar: Tile, *, dim: int = 0) -> None:
    """`scalar` has a value for each row, or with `dim=1` for each column."""
    _run("expand_sub", Opcode.SUB, out, src, scalar, form=_along(dim, EXPAND_ROWS))


def expand_mul(out: Tile, src: Tile, scalar: Tile, *, dim: int = 0) -> None:
    _run("expand_mul", Opcode.MUL, out, src, scalar, form=_along(dim, EXPAND_ROWS))


def expand_div(out: Tile, src: Tile, scalar: Tile, *, dim: int = 0) -> None:
    _run("expand_div", Opcode.DIV, out, src, scalar, form=_along(dim, EXPAND_ROWS))


def expand_max(out: Tile, src: Tile, scalar: Tile, *, dim: int = 0) -> None:
    _run("expand_max", Opcode.MAX, out, src, scalar, form=_along(dim, EXPAND_ROWS))


def expand_min(out: Tile, src: Tile, scalar: Tile, *, dim: int = 0) -> None:
    _run("expand_min", Opcode.MIN, out, src, scalar, form=_along(dim, EXPAND_ROWS))


def add_relu(out: Tile, lhs: Tile, rhs: Tile) -> None:
    _run("add_relu", Opcode.ADD, lhs, lhs, rhs)
    _run("add_relu", Opcode.RELU, out, lhs)


def add_relu_cast(
    out: Tile,
    lhs: Tile,
    rhs: Tile,
    *,
    target_type: DataType,
    mode: RoundMode = RoundMode.CAST_ROUND,
) -> None:
    _run("add_relu_cast", Opcode.ADD, lhs, lhs, rhs)
    _run("add_relu_cast", Opcode.RELU, lhs, lhs)
    _cast("add_relu_cast", out, lhs, target_type, mode)


def sub_relu(out: Tile, lhs: Tile, rhs: Tile) -> None:
    _run("sub_relu", Opcode.SUB, lhs, lhs, rhs)
    _run("sub_relu", Opcode.RELU, out, lhs)


def sub_relu_cast(
    out: Tile,
    lhs: Tile,
    rhs: Tile,
    *,
    target_type: DataType,
    mode: RoundMode = RoundMode.CAST_ROUND,
) -> None:
    _run("sub_relu_cast", Opcode.SUB, lhs, lhs, rhs)
    _run("sub_relu_cast", Opcode.RELU, lhs, lhs)
    _cast("sub_relu_cast", out, lhs, target_type, mode)


def mul_cast(
    out: Tile,
    lhs: Tile,
    rhs: Tile,
    *,
    target_type: DataType,
    mode: RoundMode = RoundMode.CAST_ROUND,
) -> None:
    _run("mul_cast", Opcode.MUL, lhs, lhs, rhs)
    _cast("mul_cast", out, lhs, target_type, mode)


def mul_add_dst(out: Tile, lhs: Tile, rhs: Tile) -> None:
    """`lhs * rhs + out`."""
    _run("mul_add_dst", Opcode.MUL, lhs, lhs, rhs)
    _run("mul_add_dst", Opcode.ADD, out, lhs, out)


def fused_mul_add(out: Tile, lhs: Tile, rhs: Tile) -> None:
    """`lhs * out + rhs`, rounded after each step."""
    _run("fused_mul_add", Opcode.MUL, lhs, lhs, out)
    _run("fused_mul_add", Opcode.ADD, out, lhs, rhs)


def fused_mul_add_relu(out: Tile, a: Tile, b: Tile) -> None:
    _run("fused_mul_add_relu", Opcode.MUL, a, a, out)
    _run("fused_mul_add_relu", Opcode.ADD, a, a, b)
    _run("fused_mul_add_relu", Opcode.RELU, out, a)
