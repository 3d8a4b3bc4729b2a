import builtins
import copy
import ctypes
import subprocess
import sys

import numpy as np
import pytest
from reference import DISGUISES, UNWRITABLE, line, order, records, same_bits

import ascref
import ascref.pypto as pl

RANDOM = np.random.default_rng(3)
ANY = [pl.DYNAMIC, pl.STATIC]


def row(columns, dtype=pl.DT_FP32):
    return pl.TileType([1, columns], dtype)


def single(tile_type, address, mutex):
    return pl.make_tile_group(type=tile_type, addrs=address, mutex_ids=[mutex]).current()


def broken_rule(body, *arguments):
    with pytest.raises(ascref.RuleError) as raised:
        pl.jit(body)(*arguments)
    return raised.value.diagnostic


@pl.jit
def copy_rows(src: pl.Tensor[ANY, pl.DT_FP32], dst: pl.Tensor[ANY, pl.DT_FP32], store_ids=(0, 1)):
    loaded = pl.make_tile_group(type=row(src.shape[1]), addrs=0, mutex_ids=[0, 1])
    stored = pl.make_tile_group(type=row(src.shape[1]), addrs=0, mutex_ids=store_ids)
    with pl.section_vector():
        for i in pl.range(pl.get_block_idx(), src.shape[0], pl.get_block_num()):
            pl.load(loaded.next(), src, [i, 0])
            pl.store(dst, stored.next(), [i, 0])


MATRIX = RANDOM.normal(size=(7, 8)).astype(np.float32)


@pytest.mark.parametrize("launch", [copy_rows, copy_rows[3], copy_rows[None, 9]])
def test_aliasing_tiles_with_the_same_ids_are_ordered(launch):
    out = np.zeros_like(MATRIX)
    launch(MATRIX, dst=out)
    assert same_bits(out, MATRIX)


def test_aliasing_tiles_with_different_ids_race():
    with pytest.raises(ascref.RuleError, match="a common mutex id") as raised:
        copy_rows[2](MATRIX, np.zeros_like(MATRIX), (0, 2))
    race = raised.value.diagnostic
    assert (race.rule, race.file, race.block) == ("missing-sync", __file__, 0)
    assert (race.earlier.call, race.call, race.line - race.earlier.line) == ("load", "store", 1)


@pl.jit(auto_mutex=False, name="by_hand", compile_timeout=5)
def copy_by_hand(src, dst, synchronise):
    tile = single(row(8), 0, 0)
    with pl.section_vector():
        pl.load(tile, src, [0, 0])
        synchronise()
        pl.store(dst, tile, [0, 0])


def notify_and_wait():
    flag = {"set_pipe": pl.PipeType.MTE2, "wait_pipe": pl.PipeType.MTE3, "event_id": 1}
    pl.system.sync_src(**flag)
    pl.system.sync_dst(**flag)


def test_without_auto_mutex_the_kernel_must_synchronise():
    for enough in (notify_and_wait, pl.system.bar_all):
        out = np.zeros((1, 8), np.float32)
        copy_by_hand(MATRIX, out, enough)
        assert same_bits(out, MATRIX[:1])
    for too_little in (pl.system.bar_mte2, pl.system.bar_mte3):
        with pytest.raises(ascref.RuleError, match="missing-sync"):
            copy_by_hand(MATRIX, out, too_little)


@pl.jit
def merge_rows(queues, out, exhausted=False):
    count, columns = queues.shape
    sources = pl.make_tile_group(type=row(columns, out.dtype), addrs=0, mutex_ids=range(count))
    dst = single(row(out.shape[1], out.dtype), 0x4000, 4)
    tmp = single(row(count * columns, out.dtype), 0x8000, 5)
    with pl.section_vector():
        for k, tile in enumerate(sources):
            pl.load(tile, queues, [k, 0])
        first, second, *more = sources
        pl.mrgsort2(first, second, dst, tmp, *more, exhausted=exhausted)
        pl.store(out, dst, [0, 0])


def interleaved(count, dtype):
    positions = np.arange(32 * count).reshape(32, count).T
    return records((500 - positions).astype(dtype), positions)


@pytest.mark.parametrize("dtype", [np.float32, np.float16])
@pytest.mark.parametrize("count", [2, 3, 4])
def test_mrgsort2_gives_the_front_of_the_merge(count, dtype):
    queues = interleaved(count, dtype)
    out = np.zeros((1, 40), queues.dtype)
    merge_rows(queues.view(dtype), out.view(dtype))
    assert same_bits(out[0], queues.T.ravel()[:40])


def test_an_exhausted_merge_leaves_the_last_3_of_128_unwritten():
    queues = interleaved(4, np.float32).view(np.float32)
    merge_rows(queues, np.zeros((1, 250), np.float32), exhausted=True)
    with pytest.warns(ascref.RuleWarning, match=r"the last 3 .*\[unwritten-output\]"):
        merge_rows(queues, np.zeros((1, 256), np.float32), exhausted=True)


def test_ties_go_by_position_unless_the_option_says_index(monkeypatch):
    queues = records(np.ones((2, 4), np.float32), [[4, 5, 6, 7], [0, 1, 2, 3]]).view(np.float32)
    out = np.zeros((1, 8), ascref.RECORD_F32)
    with pytest.warns(ascref.RuleWarning, match="tie-order"):
        merge_rows(queues, out.view(np.float32))
    assert out["index"][0].tolist() == [4, 5, 6, 7, 0, 1, 2, 3]
    monkeypatch.setenv("ASCREF_OPTIONS", "tile_ties=index")
    merge_rows(queues, out.view(np.float32))
    assert out["index"][0].tolist() == list(range(8))


def test_an_exhausted_merge_warns_of_a_tie_that_it_cuts():
    scores = np.float32([[9, 8, 7, 3], [3, 2, 1, 0]])
    out = np.zeros((1, 8), np.float32)
    merge_rows(records(scores, [[0, 1, 2, 4], [5, 6, 7, 8]]).view(np.float32), out, exhausted=True)
    with pytest.warns(ascref.RuleWarning, match=r"takes index 5 and leaves index 4 .*tie-order"):
        merge_rows(
            records(scores, [[0, 1, 2, 5], [4, 6, 7, 8]]).view(np.float32), out, exhausted=True
        )


def test_sort32_and_mrgsort_sort_128_scores():
    @pl.jit
    def kernel(scores, positions, out):
        keys, idx = single(row(128), 0, 0), single(row(128, pl.DT_UINT32), 512, 1)
        runs, merged = single(row(256), 1024, 2), single(row(256), 262144 - 1024, 3)
        with pl.section_vector():
            pl.load(keys, scores, [0])
            pl.load(idx, positions, [0])
            pl.sort32(runs, keys, idx)
            pl.mrgsort(merged, runs, block_len=64)
            pl.store(out, merged, [0])

    scores, out = RANDOM.integers(0, 30, 128).astype(np.float32), np.zeros(128, ascref.RECORD_F32)
    kernel(scores, np.arange(128, dtype=np.uint32), out.view(np.float32))
    assert same_bits(out, records(scores[order(scores)], order(scores)))


@pl.jit
def multiply(a, b, c):
    def tile(tensor, space, address, mutex):
        tile_type = pl.TileType(tensor.shape, tensor.dtype, space, layout=pl.NZ)
        return single(tile_type, address, mutex)

    left, right = tile(a, pl.MemorySpace.Left, 0, 0), tile(b, pl.MemorySpace.Right, 0, 1)
    acc = tile(c, pl.MemorySpace.Acc, 0, 2)
    with pl.section_cube():
        for k, (tensor, target) in enumerate([(a, left), (b, right)]):
            staged = tile(tensor, pl.MemorySpace.Mat, 0x8000 * k, 3 + k)
            pl.load(staged, tensor, [0, 0])
            pl.move(target, staged)
        pl.matmul(acc, left, right)
        pl.store(c, acc, [0, 0])


A, B = RANDOM.integers(-9, 9, (16, 32)), RANDOM.integers(-9, 9, (32, 8))


@pytest.mark.parametrize(("given", "summed"), [("f2", "f4"), ("f4", "f4"), ("i1", "i4")])
def test_matmul_multiplies(given, summed):
    c = np.zeros((16, 8), summed)
    multiply(A.astype(given), B.astype(given), c)
    assert np.array_equal(c, A @ B)


class Foreign:
    """Offers DLPack and nothing else. With `code`, it claims that kind of element."""

    def __init__(self, array, code=None):
        self.array, self.code = array, code
        self.__dlpack_device__ = array.__dlpack_device__

    def __dlpack__(self):
        capsule = self.array.__dlpack__()
        if self.code is not None:
            prototype = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
            tensor = prototype(("PyCapsule_GetPointer", ctypes.pythonapi))(capsule, b"dltensor")
            ctypes.c_uint8.from_address(tensor + 20).value = self.code
        return capsule


def test_dlpack_tensors_are_read_and_written_even_as_bfloat16():
    a, b = ((m.astype("f4").view("u4") >> 16).astype("u2") for m in (A, B))
    c = np.zeros((16, 8), np.float32)
    multiply(Foreign(a, code=4), Foreign(b.T.copy().T, code=4), Foreign(c))
    assert np.array_equal(c, A @ B)


class Versioned(Foreign):
    """Offers the DLPack that has versions, and so can say that it is read-only."""

    def __dlpack__(self, **request):
        return self.array.__dlpack__(**request)


@pytest.mark.skipif(np.lib.NumpyVersion(np.__version__) < "2.1.0", reason="no versioned DLPack")
def test_a_read_only_dlpack_tensor_is_an_input_and_no_output():
    frozen, out = MATRIX.copy(), np.zeros_like(MATRIX)
    frozen.flags.writeable = False
    copy_rows(Versioned(frozen), Versioned(out))
    assert same_bits(out, MATRIX)
    with pytest.raises(ValueError, match="dst is written in place"):
        copy_rows(out * 2, Versioned(frozen))
    assert same_bits(frozen, MATRIX)


@pytest.mark.parametrize(
    "keywords",
    [
        ("tile tensor", "dst src", "acc left right", "tensor tile"),
        (
            "dst_tile src_tensor",
            "dst_tile src_tile",
            "dst_tile lhs_tile rhs_tile",
            "dst_tensor src_tile",
        ),
    ],
)
def test_operations_take_both_sets_of_keywords(keywords):
    def by_name(operation, names, *values, **more):
        operation(**dict(zip(names.split(), values, strict=True)), **more)

    @pl.jit
    def square(a, c):
        spaces = (pl.MemorySpace.Mat, pl.MemorySpace.Left, pl.MemorySpace.Right, pl.MemorySpace.Acc)
        staged, left, right, acc = (single(pl.TileType([8, 8], a.dtype, s), 0, 0) for s in spaces)
        with pl.section_cube():
            by_name(pl.load, keywords[0], staged, a, offsets=[0, 0], order=[0, 1])
            by_name(pl.move, keywords[1], left, staged)
            pl.system.bar_mte1()
            by_name(pl.move, keywords[1], right, staged)
            for _ in range(2):
                by_name(pl.matmul, keywords[2], acc, left, right)
                pl.system.bar_m()
            for _ in range(2):
                by_name(pl.store, keywords[3], c, acc, offsets=[0, 0])
                pl.system.bar_fix()

    c = np.zeros((8, 8), np.float32)
    square(B[:8].astype("f4"), c)
    assert np.array_equal(c, B[:8] @ B[:8])


def test_a_setting_that_is_left_out_says_so():
    @pl.jit
    def kernel(tensor, operation):
        with pl.section_vector():
            operation(single(row(8), 0, 0), tensor)

    with pytest.raises(NotImplementedError, match="order of load"):
        kernel(MATRIX, lambda tile, tensor: pl.load(tile, tensor, [0, 0], order=[1, 0]))
    with pytest.raises(NotImplementedError, match="scale of store"):
        kernel(MATRIX, lambda tile, tensor: pl.store(tensor, tile, [0, 0], scale=2.0))
    with pytest.raises(NotImplementedError, match="offset of move"):
        kernel(MATRIX, lambda tile, _: pl.move(tile, tile, [0, 0]))
    with pytest.raises(TypeError, match="one argument"):
        kernel(MATRIX, lambda tile, _: pl.move(dst=tile, dst_tile=tile, src=tile))
    with pytest.raises(NotImplementedError, match="layout NZ"):
        pl.Tensor[[16, 16], pl.DT_FP16, pl.NZ]


def test_event_ids_go_up_to_15():
    def flag(event_id):
        for end in (pl.system.sync_src, pl.system.sync_dst):
            end(set_pipe=pl.PipeType.V, wait_pipe=pl.PipeType.MTE3, event_id=event_id)

    pl.jit(flag)(15)
    assert "is 16, but must be 0 to 15" in broken_rule(flag, 16).message


def test_an_annotation_may_end_in_an_ellipsis():
    @pl.jit
    def kernel(x: "pl.Tensor[[7, ...], pl.DT_FP32, pl.ND]"):
        assert x.shape[0] == 7

    for fits in (MATRIX[:, 0], MATRIX, MATRIX.reshape(7, 2, 4)):
        kernel(fits)
    with pytest.raises(ValueError, match=r"shape \[7, \.\.\.\]"):
        kernel(MATRIX.T)


@pytest.mark.parametrize("disguise", DISGUISES.values(), ids=DISGUISES)
def test_any_input_gives_the_result_of_a_clean_one(disguise):
    out = np.zeros_like(MATRIX)
    copy_rows(disguise(MATRIX), out)
    assert same_bits(out, MATRIX)


@pytest.mark.parametrize("disguise", UNWRITABLE.values(), ids=UNWRITABLE)
def test_an_output_must_be_writable_in_place(disguise):
    with pytest.raises((TypeError, ValueError), match="dst is written in place"):
        copy_rows(MATRIX, disguise(MATRIX))


def test_arguments_are_held_to_their_annotations():
    @pl.jit
    def kernel(x: "pl.Tensor[[7, pl.DYNAMIC], pl.DT_FP32]"):
        assert x.shape == (7, 8)

    kernel(MATRIX)
    for wrong in [(), (MATRIX, MATRIX), (MATRIX.astype("f2"),), (MATRIX.astype("f8"),), (None,)]:
        with pytest.raises(TypeError, match=r"x|too many"):
            kernel(*wrong)
    for wrong in (MATRIX[0], MATRIX[1:]):
        with pytest.raises(ValueError, match=r"x must have shape \[7, any\]"):
            kernel(wrong)


def test_the_cursor_starts_at_the_last_tile_in_each_block():
    seen = []

    @pl.jit
    def kernel():
        group = pl.make_tile_group(type=row(8), addrs=[64, 0, 256], depth=3, fwd_ids=[1])
        tiles = [group.current(), group.previous(), group.next(), group[2], group.next()]
        pl.set_validshape(group, [1, 5])
        seen.append(([tile.addr for tile in tiles], tiles[0].valid_shape))

    kernel[2]()
    assert seen == [([256, 0, 64, 256, 0], [1, 5])] * 2


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"depth": 0},
        {"depth": 1, "mutex_ids": [0, 1]},
        {"mutex_ids": [32]},
        {"mutex_ids": [[]]},
        {"mutex_ids": [[1, 1]]},
        {"mutex_ids": [0, [1, 2]]},
        {"depth": 2, "addrs": [0]},
        {"depth": 1, "addrs": -32},
    ],
    ids=str,
)
def test_a_bad_group_is_refused(settings):
    found = broken_rule(lambda: pl.make_tile_group(**{"type": row(8), "addrs": 0} | settings))
    assert (found.rule, found.line) == ("tile-group", line() - 1)


@pytest.mark.parametrize(
    "settings", [{"depth": True}, {"mutex_ids": [True]}, {"mutex_ids": 1}], ids=str
)
def test_a_depth_or_id_is_an_integer(settings):
    with pytest.raises(TypeError, match=next(iter(settings))):
        pl.jit(lambda: pl.make_tile_group(type=row(8), addrs=0, **settings))()


def test_a_subscript_is_not_negative_and_a_tile_fits_its_size():
    assert (
        broken_rule(lambda: pl.make_tile_group(type=row(8), addrs=0, depth=2)[-1]).rule
        == "tile-group"
    )
    assert broken_rule(lambda: pl.make_tile(row(8), addr=0, size=31)).rule == "tile-shape"


def test_a_group_cannot_be_duplicated():
    with pytest.raises(TypeError, match="cannot be copied"):
        pl.jit(lambda: copy.copy(pl.make_tile_group(type=row(8), addrs=0, depth=1)))()


def test_a_section_allows_only_its_own_tiles():
    def load(tensor, section, space):
        with section():
            pl.load(pl.make_tile(pl.TileType([1, 8], pl.DT_FP32, space), addr=0), tensor, [0, 0])

    assert "section_vector" in broken_rule(load, MATRIX, pl.section_cube, pl.MemorySpace.Vec).help
    assert "section_cube" in broken_rule(load, MATRIX, pl.section_vector, pl.MemorySpace.Mat).help


def test_an_exception_ends_the_launch_and_spoils_no_later_one():
    blocks = []

    @pl.jit
    def kernel(fails):
        blocks.append(pl.get_block_idx())
        if fails:
            pl.system.sync_src(set_pipe=pl.PipeType.V, wait_pipe=pl.PipeType.S, event_id=0)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        kernel[3](True)
    kernel[2](False)
    kernel[0](False)
    assert blocks == [0, 0, 1]
    with pytest.raises(ascref.RuleError, match="0 to 65535"):
        kernel[-1](False)
    with pytest.raises(RuntimeError, match="only inside a kernel"):
        pl.get_block_idx()


def test_a_file_for_the_vendors_package_runs_unchanged(tmp_path):
    (tmp_path / "kernel.py").write_text(
        "import sys\n"
        "import pypto_pro.language as pl\n"
        "from pypto_pro.language import jit\n"
        "jit(lambda: print(pl.get_block_idx(), __name__, *sys.argv[1:]))[2]()\n"
    )

    def python(*arguments):
        command = [sys.executable, *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    assert (
        python("-m", "ascref.pypto", "kernel.py", "-x").stdout == "0 __main__ -x\n1 __main__ -x\n"
    )
    assert "No module named 'pypto_pro'" in python("kernel.py").stderr
    assert "there is no file" in python("-m", "ascref.pypto", "missing.py").stderr


def test_a_failed_test_of_a_tile_kernel_leaves_its_trace(tmp_path):
    (tmp_path / "test_tile.py").write_text(
        "import ascref.pypto as pl\n"
        "def test_kernel(chip):\n"
        "    pl.jit(lambda: pl.make_tile(pl.TileType([1, 8], pl.DT_FP32), addr=4))()\n"
    )
    command = [sys.executable, "-m", "pytest", "--ascref-chips=950", "-p", "no:cacheprovider"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True, check=False).returncode == 1
    [trace] = (tmp_path / "ascref-traces").iterdir()
    assert "misaligned" in trace.read_text()


@pytest.mark.parametrize("module", [ascref, pl])
def test_every_listed_name_exists(module):
    assert [name for name in module.__all__ if not hasattr(module, name)] == []


@pytest.mark.parametrize("module", [ascref, pl])
def test_a_star_import_hides_no_built_in_name(module):
    shared = set(module.__all__) & set(vars(builtins))
    assert [name for name in shared if getattr(module, name) is not getattr(builtins, name)] == []
