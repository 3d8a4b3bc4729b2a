"""Kernels whose blocks run on a cube core and two vector cores."""

import sys

import numpy as np
import pytest
from reference import same_bits

import ascref
import ascref.pypto as pl

RANDOM = np.random.default_rng(7)
LEFT, RIGHT = RANDOM.integers(-3, 4, (2, 64, 64)).astype(np.float16)
PRODUCT = LEFT.astype(np.float32) @ RIGHT.astype(np.float32)
Pipe, Mode, Sync = pl.PipeType, pl.AccToVecMode, pl.CrossCoreSyncMode


def tile(space, shape, mutex, dtype=pl.DT_FP16, address=0):
    kind = pl.TileType(shape, dtype, pl.MemorySpace[space])
    return pl.make_tile_group(type=kind, addrs=address, mutex_ids=[mutex])[0]


def product_of(left, right):
    acc = tile("Acc", [64, 64], 4, pl.DT_FP32)
    sides = tile("Left", [64, 64], 2), tile("Right", [64, 64], 3)
    for k, tensor in enumerate((left, right)):
        staged = tile("Mat", [64, 64], k, address=0x2000 * k)
        pl.load(staged, tensor, [0, 0])
        pl.move(sides[k], staged)
    pl.matmul(acc, *sides)
    return acc


@pl.jit
def share_product(left, right, out, mode, valid=(64, 64), sets=Pipe.FIX, waits=Pipe.MTE3):
    vec = tile("Vec", [64, 64], 0, pl.DT_FP32)
    with pl.section_vector():
        pl.expands(vec, 0.5)
        pl.system.set_cross_core(pipe=Pipe.V, event_id=1)
    with pl.section_cube():
        acc = product_of(left, right)
        pl.set_validshape(acc, valid)
        pl.system.wait_cross_core(pipe=Pipe.FIX, event_id=1)
        pl.move(vec, acc, acc_to_vec_mode=mode)
        if sets is not None:
            pl.system.set_cross_core(pipe=sets, event_id=0)
    with pl.section_vector():
        if waits is not None:
            pl.system.wait_cross_core(pipe=waits, event_id=0)
        pl.store(out, vec, [pl.get_block_idx(), 0, 0])


@pytest.mark.parametrize(
    ("mode", "valid", "first", "second"),
    [
        (None, (64, 64), PRODUCT, PRODUCT[:0]),
        (Mode.SingleModeVec1, (3, 16), PRODUCT[:0], PRODUCT[:3, :16]),
        (Mode.DualModeSplitM, (64, 64), PRODUCT[:32], PRODUCT[32:]),
        (Mode.DualModeSplitM, (33, 64), PRODUCT[:17], PRODUCT[17:34]),
        (Mode.DualModeSplitN, (64, 32), PRODUCT[:, :16], PRODUCT[:, 16:32]),
        (Mode.DualModeSplitN, (2, 33), PRODUCT[:2, :32], PRODUCT[:2, 32:]),
    ],
)
def test_a_move_from_acc_gives_each_vector_core_its_share(mode, valid, first, second):
    out = np.zeros((6, 64, 64), np.float32)
    share_product[3](LEFT, RIGHT, out, mode, valid)
    expected = np.full_like(out, 0.5)
    for core, share in enumerate([first, second] * 3):
        expected[core, : share.shape[0], : share.shape[1]] = share
    assert same_bits(out, expected)


@pytest.mark.parametrize(
    ("mistake", "rule", "text"),
    [
        ({"sets": None, "waits": None}, "missing-sync", "the cube core's move at"),
        ({"sets": Pipe.M}, "missing-sync", "the cube core's move at"),
        ({"waits": Pipe.V}, "missing-sync", "wait_cross_core"),
        ({"sets": None}, "barrier-deadlock", "the cube core of this block has ended"),
    ],
)
def test_a_flag_that_is_missing_or_on_the_wrong_pipe(mistake, rule, text):
    with pytest.raises(ascref.RuleError, match=text) as raised:
        share_product(LEFT, RIGHT, np.zeros((2, 64, 64), np.float32), None, **mistake)
    assert (raised.value.diagnostic.rule, raised.value.diagnostic.file) == (rule, __file__)


def test_each_core_runs_only_its_own_sections():
    @pl.jit
    def kernel(seen):
        kind = "neither"
        with pl.section_cube():
            kind = "cube"
        with pl.section_vector():
            kind += " vector"
        with pl.section_cube(): pl.system.bar_m()  # fmt: skip  # noqa: E701
        seen.append((kind, pl.get_block_idx(), pl.get_subblock_idx(), pl.get_subblock_num()))

    tracer = sys.gettrace()
    kernel[2](seen := [])
    vectors = [("neither vector", index, index % 2, 2) for index in range(4)]
    assert seen == [*vectors, ("cube", 0, 0, 1), ("cube", 1, 0, 1)]
    assert sys.gettrace() is tracer
    kernel[341]([])
    with pytest.raises(ascref.RuleError, match="341"):
        kernel[342]([])


def test_a_kernel_that_never_tells_its_cores_apart_runs_on_one():
    @pl.jit
    def kernel(left, right, seen):
        with pl.section_vector():
            seen.append("vector")
        with pl.section_cube():
            seen.append("cube")
            pl.move(tile("Vec", [64, 64], 0, pl.DT_FP32), product_of(left, right))

    with pytest.raises(ascref.RuleError, match="unsupported"):
        kernel(LEFT, RIGHT, seen := [])
    assert seen == ["vector", "cube"]


def test_the_first_exception_is_raised_and_not_the_waits_that_it_leaves():
    with pytest.raises(TypeError, match="acc_to_vec_mode"):
        share_product(LEFT, RIGHT, np.zeros((2, 64, 64), np.float32), "split")


@pl.jit
def exchange(on_cube, on_vector):
    with pl.section_cube():
        on_cube(pl.system.set_cross_core, pl.system.wait_cross_core)
    with pl.section_vector():
        on_vector(pl.system.set_cross_core, pl.system.wait_cross_core)


def test_a_unicast_flag_joins_the_cube_core_and_one_vector_core():
    def on_vector(send, wait):
        if pl.get_subblock_idx() == 1:
            send(pipe=Pipe.V, event_id=3, sync_mode=Sync.UNICAST_BLOCK)

    def waits_for(event):
        return lambda _, wait: wait(pipe=Pipe.FIX, event_id=event, sync_mode=Sync.UNICAST_BLOCK)

    exchange(waits_for(19), on_vector)
    with pytest.raises(ascref.RuleError, match="vector core 0 of this block has ended"):
        exchange(waits_for(3), on_vector)


def test_a_counter_overflows_only_if_nothing_takes_from_it():
    def repeat(count, which):
        return lambda *calls: [calls[which](pipe=Pipe.MTE2, event_id=15) for _ in range(count)]

    exchange(repeat(40, 1), repeat(40, 0))
    with pytest.warns(ascref.RuleWarning, match="cross-core flag 15"):
        exchange(repeat(15, 0), repeat(0, 1))
    with pytest.raises(ascref.RuleError, match="double-notify"):
        exchange(repeat(16, 0), repeat(0, 1))


@pytest.mark.parametrize("mode", [Sync.INTER_BLOCK, Sync.INTER_SUBBLOCK])
def test_the_other_modes_join_cores_of_one_kind(mode):
    def meet(send, wait):
        send(pipe=Pipe.MTE2, event_id=0, sync_mode=mode)
        wait(pipe=Pipe.MTE2, event_id=0, sync_mode=mode)

    exchange[2](meet, lambda *_: None)
    exchange[2](lambda *_: None, meet)
    with pytest.raises(ascref.RuleError, match="barrier-deadlock"):
        exchange[2](lambda *_: None, lambda *calls: pl.get_block_idx() == 3 or meet(*calls))


def test_a_flag_orders_global_memory_too():
    @pl.jit
    def kernel(left, right, workspace, waits):
        with pl.section_cube():
            pl.store(workspace, product_of(left, right), [0, 0])
            pl.system.set_cross_core(pipe=Pipe.FIX, event_id=0)
        with pl.section_vector():
            pl.system.wait_cross_core(pipe=waits, event_id=0)
            pl.load(tile("Vec", [1, 64], 0, pl.DT_FP32), workspace, [0, 0])

    kernel(LEFT, RIGHT, np.zeros_like(PRODUCT), Pipe.MTE2)
    with pytest.warns(ascref.RuleWarning, match="block-race"):
        kernel(LEFT, RIGHT, np.zeros_like(PRODUCT), Pipe.V)


def test_two_left_tiles_side_by_side_are_one_of_twice_the_columns(capsys):
    @pl.jit
    def kernel(left, right, out):
        with pl.section_cube():
            acc = product_of(left, right)
            for k in range(2):
                staged = tile("Mat", [64, 32], 5 + k, address=0x4000 + 0x1000 * k)
                pl.load(staged, left, [0, 32 - 32 * k])
                pl.system.bar_mte1()
                pl.move(tile("Left", [64, 32], 2, address=0x1000 * k), staged)
            pl.system.bar_m()
            pl.matmul(acc, tile("Left", [64, 64], 2), tile("Right", [64, 64], 3))
            pl.dump_data(acc, [63, 63], [1, 1], workspace=out)

    kernel(LEFT, RIGHT, out := np.zeros_like(PRODUCT))
    assert same_bits(out, np.roll(LEFT, 32, 1).astype(np.float32) @ RIGHT.astype(np.float32))
    assert capsys.readouterr().out.splitlines()[2:] == [f"{out[63, 63]:f} "]


def test_stages_run_in_order_but_are_not_pipelined_across_cores():
    @pl.pipeline.stage
    def stage(seen):
        with pl.section_vector():
            seen.append(len(seen))

    def with_a_cube(seen):
        with pl.section_cube():
            stage(seen)

    pipelined = pl.jit(pipeline=pl.pipeline.PipelineConfig(preload=1))
    pipelined(lambda seen: [stage(seen), stage(seen)])(seen := [])
    assert seen == [0, 1]
    with pytest.raises(NotImplementedError, match="pipeline of jit"):
        pipelined(with_a_cube)([])
