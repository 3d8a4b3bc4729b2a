"""Arithmetic on tiles, their elements and slices, vector functions and dumps."""

import numpy as np
import pytest
from reference import line, same_bits

import ascref
import ascref.pypto as pl
from ascref.pypto import Vf as vf

RANDOM = np.random.default_rng(5)
A, B, C = RANDOM.uniform(-4, 4, (3, 5, 72)).astype(np.float32)
INTS, SHIFTS = (
    RANDOM.integers(-999, 999, (5, 72), np.int32),
    RANDOM.integers(0, 9, (5, 72), np.int32),
)


def on_tiles(operation, *arrays):
    """Loads each array into a tile, runs `operation` on those, and gives what they then hold."""
    copies = [array.copy() for array in arrays]

    @pl.jit
    def kernel(t0=None, t1=None, t2=None):
        tensors = [tensor for tensor in (t0, t1, t2) if tensor is not None]
        tiles = []
        for k, tensor in enumerate(tensors):
            layout = pl.DN if tensor.shape[1] == 1 else pl.ND
            kind = pl.TileType(tensor.shape, tensor.dtype, layout=layout)
            tiles.append(pl.make_tile_group(type=kind, addrs=0x4000 * k, mutex_ids=[k])[0])
        with pl.section_vector():
            for tile, tensor in zip(tiles, tensors, strict=True):
                pl.load(tile, tensor, [0, 0])
            operation(*tiles)
            for tile, tensor in zip(tiles, tensors, strict=True):
                pl.store(tensor, tile, [0, 0])

    kernel(*copies)
    return copies


def rule_of(operation, *arrays):
    with pytest.raises(ascref.RuleError) as raised:
        on_tiles(operation, *arrays)
    return raised.value.diagnostic.rule


def exact(function, array):
    return function(array.astype(np.float64)).astype(array.dtype)


BINARY = {
    pl.add: np.add,
    pl.sub: np.subtract,
    pl.mul: np.multiply,
    pl.div: np.divide,
    pl.maximum: np.maximum,
    pl.minimum: np.minimum,
}


@pytest.mark.parametrize("dtype", [np.float32, np.float16])
@pytest.mark.parametrize("operation", BINARY)
def test_the_right_operand_is_a_tile_or_a_scalar(operation, dtype):
    a, b = A.astype(dtype), (np.abs(B) + 1).astype(dtype)
    assert same_bits(on_tiles(operation, a * 0, a, b)[0], BINARY[operation](a, b))
    in_place = on_tiles(lambda tile: operation(tile, tile, 0.3), a)
    assert same_bits(in_place[0], BINARY[operation](a, dtype(0.3)))


@pytest.mark.parametrize(
    ("operation", "function"),
    [(pl.and_, np.bitwise_and), (pl.shl, np.left_shift), (pl.shr, np.right_shift)],
)
def test_operations_on_bits(operation, function):
    assert same_bits(on_tiles(operation, INTS * 0, INTS, SHIFTS)[0], function(INTS, SHIFTS))


@pytest.mark.parametrize(
    ("operation", "source", "expected"),
    [
        (pl.abs, A, np.abs(A)),
        (pl.neg, A, -A),
        (pl.relu, A, np.maximum(A, 0)),
        (pl.exp, A, exact(np.exp, A)),
        (pl.log, np.abs(A), exact(np.log, np.abs(A))),
        (pl.recip, A, 1 / A),
        (pl.sqrt, np.abs(A), np.sqrt(np.abs(A))),
        (pl.rsqrt, np.abs(A), 1 / np.sqrt(np.abs(A))),
        (lambda out, src: pl.and_(out, src, -16), INTS, INTS & -16),
        (lambda out, _: pl.expands(out, -np.inf), A, np.full_like(A, -np.inf)),
        (lambda out, src: (pl.expands(out, 1), pl.axpy(out, src, 2)), A, 2 * A + 1),
    ],
)
def test_operations_on_one_source(operation, source, expected):
    assert same_bits(on_tiles(operation, source * 0, source)[0], expected)


@pytest.mark.parametrize(
    ("operation", "out", "lhs"),
    [
        (pl.add_relu, np.maximum(B + C, 0), B + C),
        (pl.sub_relu, np.maximum(B - C, 0), B - C),
        (pl.mul_add_dst, B * C + A, B * C),
        (pl.fused_mul_add, B * A + C, B * A),
        (pl.fused_mul_add_relu, np.maximum(B * A + C, 0), B * A + C),
    ],
)
def test_an_operation_of_several_steps_overwrites_lhs(operation, out, lhs):
    assert all(map(same_bits, on_tiles(operation, A, B, C), (out, lhs, C)))


@pytest.mark.parametrize(
    ("operation", "wide"),
    [
        (pl.add_relu_cast, np.maximum(B + C, 0)),
        (pl.sub_relu_cast, np.maximum(B - C, 0)),
        (pl.mul_cast, B * C),
    ],
)
def test_the_last_step_may_be_a_cast(operation, wide):
    def run(*tiles, target=pl.DT_FP16):
        operation(*tiles, target_type=target, mode=pl.RoundMode.CAST_RINT)

    assert same_bits(on_tiles(run, A.astype(np.float16), B, C)[0], wide.astype(np.float16))
    with pytest.raises(TypeError, match="target_type is FP16, and out is FP32"):
        on_tiles(run, A, B, C)


@pytest.mark.parametrize(
    ("mode", "dtype", "expected"),
    [
        (None, np.int32, [3, -3, 2, 70000]),
        ("CAST_NONE", np.int32, [2, -2, 1, 70000]),
        ("CAST_RINT", np.int32, [2, -2, 2, 70000]),
        ("CAST_FLOOR", np.int32, [2, -3, 1, 70000]),
        ("CAST_CEIL", np.int32, [3, -2, 2, 70000]),
        ("CAST_TRUNC", np.int16, [2, -2, 1, 70000 - 65536]),
    ],
)
def test_a_cast_rounds_ties_away_unless_it_is_told(mode, dtype, expected):
    settings = {"mode": pl.RoundMode[mode]} if mode else {}
    source = np.array([[2.5, -2.5, 1.75, 70000]], np.float32)
    out, _ = on_tiles(lambda *tiles: pl.cast(*tiles, **settings), np.zeros((1, 4), dtype), source)
    assert out.tolist() == [expected]


@pytest.mark.parametrize("dim", [0, 1])
@pytest.mark.parametrize(
    ("operation", "function"), [(pl.sum, np.sum), (pl.maximum, np.max), (pl.minimum, np.min)]
)
def test_dim_0_reduces_each_row_and_dim_1_each_column(operation, function, dim):
    expected = function(INTS, axis=1 - dim, keepdims=True).astype(np.int32)
    out = on_tiles(lambda *tiles: operation(*tiles, dim=dim), expected * 0, INTS, INTS)[0]
    assert same_bits(out, expected)


@pytest.mark.parametrize("dim", [0, 1])
@pytest.mark.parametrize("name", ["sub", "mul", "div", "max", "min"])
def test_a_column_or_a_row_is_expanded(name, dim):
    operation = getattr(pl, "expand_" + name)
    function = BINARY[getattr(pl, {"max": "maximum", "min": "minimum"}.get(name, name))]
    values = B[:1] if dim else B[:, :1]
    out = on_tiles(lambda *tiles: operation(*tiles, dim=dim), A * 0, A, values)[0]
    assert same_bits(out, function(A, values))


def test_a_sort_from_its_indices_to_its_two_results():
    def sort(scores, indices, records):
        pl.fill_index(indices, 100)
        pl.sort32(records, scores, indices)
        pl.gathermask(scores, records, pattern_mode=1)
        pl.gathermask(indices, records, pattern_mode=2)

    given = A[:1, :32]
    scores, indices, _ = on_tiles(sort, given, np.zeros((1, 32), np.uint32), A[:1, :64])
    assert same_bits(scores, -np.sort(-given))
    assert indices.tolist() == (100 + np.argsort(-given)).tolist()


def test_arguments_that_make_no_sense_are_named():
    with pytest.raises(ValueError, match="dim must be 0 or 1, not 2"):
        on_tiles(lambda tile: pl.sum(tile, tile, tile, dim=2), A)
    with pytest.raises(TypeError, match="the scalar of add must be a number, not str"):
        on_tiles(lambda tile: pl.add(tile, tile, "1"), A)
    for scalar in (0.5, 2**32, -(2**31) - 1, np.nan):
        with pytest.raises(ValueError, match="which int32 cannot hold"):
            on_tiles(lambda tile, scalar=scalar: pl.expands(tile, scalar), INTS)
    assert rule_of(pl.exp, INTS, INTS) == "tile-shape"
    with pytest.raises(ascref.RuleError, match=r"help: use float, half($|\n)"):
        on_tiles(pl.exp, INTS, INTS)


def test_a_slice_shares_its_bytes_and_stops_where_the_tile_is_valid():
    def double_a_corner(tile):
        pl.set_validshape(tile, [4, 72])
        corner = tile[1:, 8:99][1:, 56:]
        assert (corner.shape, corner.valid_shape) == ([5, 72], [2, 8])
        pl.add(corner, corner, corner)
        pl.set_validshape(tile, [5, 72])

    expected = A.copy()
    expected[2:4, 64:] *= 2
    assert same_bits(on_tiles(double_a_corner, A)[0], expected)
    assert rule_of(lambda tile: pl.expands(tile[:, 1:], 0), A) == "misaligned"
    assert rule_of(lambda tile: tile[5:, :], A) == "tile-shape"
    with pytest.raises(TypeError, match=r"tile\[a:b, c:d\]"):
        on_tiles(lambda tile: tile[0, :], A)


def test_elements_of_a_tile_keep_their_bits():
    def swap(tile):
        tile[0, 1], tile[4, 71] = tile[4, 71], pl.getval(tile, 1)
        pl.setval(tile[2:, 3:], 72, 7)

    given = A.copy()
    given.view(np.uint32)[0, 1] = 0x7F800001
    expected = given.copy()
    expected[0, 1], expected[4, 71], expected[3, 3] = given[4, 71], given[0, 1], 7
    assert same_bits(on_tiles(swap, given)[0], expected)
    assert rule_of(lambda tile: tile[5, 0], A) == "buffer-overrun"
    assert rule_of(lambda tile: tile[0, -1], A) == "buffer-overrun"


def test_a_bfloat16_scalar_rounds_to_even():
    @pl.jit
    def kernel(seen):
        tile = pl.make_tile(pl.TileType([1, 16], pl.DT_BF16), addr=0)
        with pl.section_vector():
            for value in (1 + 2**-8, 1 + 3 * 2**-8, np.uint32(0x7F800001).view(np.float32)):
                tile[0, 0] = value
                seen.append(tile[0, 0])

    kernel(seen := [])
    assert seen[:2] == [1, 1 + 2**-6]
    assert np.isnan(seen[2])


def test_without_a_mutex_an_element_races_with_a_load():
    @pl.jit
    def kernel(tensor):
        tile = pl.make_tile(pl.TileType([1, 8], pl.DT_FP32), addr=0)
        with pl.section_vector():
            pl.load(tile, tensor, [0, 0])
            return tile[0, 0]

    with pytest.raises(ascref.RuleError, match="missing-sync") as raised:
        kernel(A)
    assert raised.value.diagnostic.line == line() - 4


def test_elements_of_a_tensor():
    @pl.jit
    def kernel(src, dst, index):
        dst[1] = src[4, 71] + pl.getval(src, 1)
        pl.setval(dst, index, -1)

    kernel(INTS, out := np.zeros(3, np.int64), 2)
    assert out.tolist() == [0, INTS[4, 71] + INTS[0, 1], -1]
    for index in (3, -1):
        with pytest.raises(ascref.RuleError, match="buffer-overrun"):
            kernel(INTS, out, index)


def test_load_tile_and_store_tile_count_in_whole_tiles():
    @pl.jit
    def kernel(src, dst):
        tile = pl.make_tile_group(type=pl.TileType([2, 8], pl.DT_FP32), addrs=0, mutex_ids=[0])[0]
        with pl.section_vector():
            pl.set_validshape(tile, [1, 8])
            pl.load_tile(tile, src, [1, 2, 3])
            pl.store_tile(dst, tile, [1, 1], atomic=pl.AtomicType.AtomicNone)

    kernel(np.stack([A, B]), out := np.zeros((3, 16), np.float32))
    assert same_bits(out[2, 8:], B[4, 24:32])
    assert np.count_nonzero(out) == 8


def on_registers(compute, pattern=None):
    """Gives the first 64 elements of C, after `compute` of those of |A| and B is stored there."""

    @pl.vector_function
    def function(a, b, out):
        mask = vf.create_mask(pattern)
        vf.store_align(out, compute(vf.load_align(a), vf.load_align(b + 0, [0, 0]), mask), mask)

    return on_tiles(function, np.abs(A), B, C)[2][0, :64]


X, Y = np.abs(A[0, :64]), B[0, :64]


def first(value):
    return np.array([value] + [0] * 63, np.float32)


@pytest.mark.parametrize(
    ("compute", "expected"),
    [
        (vf.add, X + Y),
        (vf.sub, X - Y),
        (vf.mul, X * Y),
        (vf.div, X / Y),
        (vf.max, np.maximum(X, Y)),
        (vf.min, np.minimum(X, Y)),
        (lambda x, y, m: vf.adds(y, 2, mask=m), Y + 2),
        (lambda x, y, m: vf.muls(y, 2, preg=m), Y * 2),
        (lambda x, y, m: vf.maxs(y, 1, m), np.maximum(Y, 1)),
        (lambda x, y, m: vf.mins(y, 1, m), np.minimum(Y, 1)),
        (lambda x, y, m: vf.leaky_relu(y, 0.5, m), np.maximum(Y, Y / 2)),
        (lambda x, y, m: vf.abs(y, m), np.abs(Y)),
        (lambda x, y, m: vf.neg(y, m), -Y),
        (lambda x, y, m: vf.relu(y, m), np.maximum(Y, 0)),
        (lambda x, y, m: vf.exp(y, m), exact(np.exp, Y)),
        (lambda x, y, m: vf.ln(x, m), exact(np.log, X)),
        (lambda x, y, m: vf.log(x, m), exact(np.log, X)),
        (lambda x, y, m: vf.sqrt(x, m), np.sqrt(X)),
        (lambda x, y, m: vf.reduce_max(y, m), first(Y.max())),
        (lambda x, y, m: vf.reduce_min(y, m), first(Y.min())),
        (lambda x, y, m: vf.reduce_sum(vf.full(2, dtype=pl.DT_FP32), m), first(128)),
        (lambda x, y, m: vf.full(y, m), np.full_like(Y, Y[0])),
        (lambda x, y, m: vf.add(x, y, vf.update_mask(1)), first(X[0] + Y[0])),
    ],
)
def test_operations_on_registers(compute, expected):
    # After an extreme comes its index, which as a float is too small to count.
    assert np.allclose(on_registers(compute), expected, rtol=0, atol=1e-40)


def test_logic_on_registers():
    @pl.vector_function
    def function(a, b):
        x, y, mask = vf.load_align(a), vf.load_align(b), vf.create_mask(dtype=pl.DT_INT32)
        vf.store_align(a, vf.or_(vf.and_(x, y, mask), vf.not_(x, mask), mask), mask)

    assert same_bits(on_tiles(function, INTS, SHIFTS)[0][0, :64], (INTS & SHIFTS | ~INTS)[0, :64])


def test_a_store_touches_only_the_lanes_of_its_mask():
    expected = np.where(np.arange(64) % 3 == 0, X + Y, C[0, :64])
    assert same_bits(on_registers(vf.add, pl.MaskPattern.M3), expected)


@pytest.mark.parametrize(
    ("dist", "dtype", "places"),
    [
        ("BRC", np.int32, np.zeros(64, int)),
        ("BRC_B16", np.int16, np.zeros(128, int)),
        ("US", np.int16, np.arange(128) // 2),
        ("DS", np.int16, np.arange(128) * 2),
        ("BLK", np.int32, np.arange(64) % 8),
        ("E2B", np.int32, np.arange(64) // 8),
    ],
)
def test_a_load_spreads_elements_as_its_dist_says(dist, dtype, places):
    @pl.vector_function
    def function(src, dst):
        register = vf.load_align(src, 16, dist=pl.LoadDist[dist])
        vf.store_align(dst, register, vf.create_mask(dtype=dst.dtype), 16)
        vf.store_align(dst + 1, register, vf.create_mask(), dist=pl.StoreDist.FIRST_ELEMENT)

    source = np.arange(512, dtype=dtype)[None]
    out = on_tiles(function, source, source * 0)[1][0]
    assert out[: 16 + len(places)].tolist() == [0, 16, *[0] * 14, *(16 + places)]


def test_a_load_after_a_store_needs_a_barrier():
    @pl.vector_function
    def function(tile, barrier):
        vf.store_align(tile, vf.full(0, dtype=pl.DT_FP32), vf.create_mask())
        barrier()
        vf.store_align(tile + 64, vf.load_align(tile), vf.create_mask())

    on_tiles(lambda tile: function(tile, vf.mem_bar), A)
    with pytest.warns(ascref.RuleWarning, match="missing-mem-bar"):
        on_tiles(lambda tile: function(tile, lambda: vf.mem_bar(pl.MemBarMode.VLD_VST)), A)


def test_what_registers_lack_says_so():
    with pytest.raises(NotImplementedError, match=r"MERGING of vf\.add"):
        on_registers(lambda x, y, mask: vf.add(x, y, mask, pl.MergeMode.MERGING))
    with pytest.raises(TypeError, match="preg must be a mask"):
        on_registers(lambda x, y, _: vf.add(x, y, x))
    with pytest.raises(NotImplementedError, match=r"dist UNPK of vf\.load_align"):
        on_tiles(pl.vector_function(lambda tile: vf.load_align(tile, dist=pl.LoadDist.UNPK)), A)
    with pytest.raises(RuntimeError, match="vector_function"):
        on_tiles(vf.load_align, A)


SMALL = np.arange(-1, 5, dtype=np.int32).reshape(2, 3)


def test_a_dump_marks_where_a_tile_is_valid(capsys):
    def dump(tile):
        pl.set_validshape(tile, [1, 2])
        pl.dump_data(tile, flag="100%s", loc=True)
        pl.dump_data(tile, [0, 1], [2, 2])
        print(tile)

    on_tiles(dump, SMALL)
    assert capsys.readouterr().out.splitlines() == [
        f"[test_pypto_compute.py:{line() - 6}] dump_tile",
        "=== [flag] 100%s ===",
        "=== [dump_tile] dtype: int32, shape=[2,3], valid=[1,2], Layout: ND ===",
        "-1 0 | 1 ",
        "--------",
        "2 3 | 4 ",
        "=== [TPRINT Tile Window] Data Type: int32, Layout: ND, TileType: Vec ===",
        "  Source Shape: [2, 3], Window Offsets: [0, 1], "
        "Requested Shape: [2, 2], Valid Shape: [1, 1]",
        "0 ",
        "<Tile INT32 [2, 3], valid [1, 2], in Vec at 0x0>",
    ]


def test_a_dump_of_a_tensor_goes_by_batch(capsys):
    pl.jit(lambda tensor: pl.dump_data(tensor, [0, 1, 1], [2, 1, 2]))(
        np.stack([SMALL, -SMALL]).astype(np.float16)
    )
    assert capsys.readouterr().out.splitlines() == [
        "=== [dump_tensor] dtype: float16, Layout: ND, shape=[1,1,2,1,2] ===",
        "  Batch [0, 0, 0]:",
        "3.000000 4.000000 ",
        "  Batch [0, 0, 1]:",
        "-3.000000 -4.000000 ",
    ]
    with pytest.raises(ascref.RuleError, match="only one of its offsets and its sizes"):
        on_tiles(lambda tile: pl.dump_data(tile, [0, 0]), SMALL)
