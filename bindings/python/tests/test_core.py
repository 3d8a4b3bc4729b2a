import copy
import gc
import json
import pickle
import weakref

import numpy as np
import pytest
from reference import DISGUISES, UNWRITABLE, line, order, records, same_bits

import ascref
from ascref import Pipe

SCORES = np.random.default_rng(2).integers(0, 50, 256).astype(np.float32)
INDICES = np.arange(256, dtype=np.uint32)


@pytest.fixture
def core():
    with ascref.Core() as made:
        yield made


def broken_rule(call, *arguments, **keywords):
    with pytest.raises(ascref.RuleError) as raised:
        call(*arguments, **keywords)
    return raised.value.diagnostic


@pytest.mark.parametrize(
    ("dtype", "record"), [("f4", ascref.RECORD_F32), ("f2", ascref.RECORD_F16)]
)
def test_a_whole_kernel_sorts(core, dtype, record):
    values = SCORES.astype(dtype)
    keys, indices = core.buffer("keys", 256, dtype), core.buffer("indices", 256, np.uint32)
    runs, merged = core.buffer("runs", (8, 32), record), core.buffer("merged", (2, 128), record)
    result = np.zeros((8, 32), record)
    core.copy_gm2ub(keys, values)
    core.copy_gm2ub(indices, INDICES)
    core.notify(Pipe.MTE2, Pipe.V)
    core.wait(Pipe.MTE2, Pipe.V)
    core.lock(Pipe.V, 3)
    core.bitsort(runs, keys, indices)
    core.mrgsort4(merged, runs[:4], repeat=2)
    core.mrgsort4(runs, merged)
    core.unlock(Pipe.V, 3)
    core.lock(Pipe.MTE3, 3)
    core.copy_ub2gm(result, runs)
    core.unlock(Pipe.MTE3, 3)
    assert same_bits(result.ravel(), records(values[order(values)], order(values)))


def test_a_suspended_merge_leaves_its_counts(core):
    dst = core.buffer("dst", 4, ascref.RECORD_F32)
    core.mrgsort4(dst, [[(9, 0), (7, 1)], [(8, 2), (1, 3)]], suspend=True, sync=True)
    assert core.merge_counts() == (2, 1, 0, 0)
    assert dst["index"].tolist() == [0, 2, 1, 0x7FAD7FAD]


def test_a_race_names_both_lines_and_changes_nothing(core):
    local, out = core.buffer("local", 8), np.zeros(8, np.float32)
    core.copy_gm2ub(local, SCORES[:8])
    with pytest.raises(ascref.RuleError) as raised:
        core.copy_ub2gm(out, local)
    race = pickle.loads(pickle.dumps(raised.value)).diagnostic
    assert (race.earlier.line, race.later.line) == (line() - 4, line() - 2)
    assert (race.earlier.pipe, race.earlier.writes, race.ub_range) == (Pipe.MTE2, True, range(32))
    assert not out.any()


def test_a_warning_points_at_the_users_line_and_the_call_runs(core):
    keys, dst = core.buffer("keys", 32), core.buffer("dst", 32, ascref.RECORD_F32)
    keys[:30] = 0
    with pytest.warns(ascref.RuleWarning, match="lanes 30 to 31") as caught:
        core.bitsort(dst, keys, range(32))
    assert (caught[0].filename, caught[0].lineno) == (__file__, line() - 1)
    assert caught[0].message.diagnostic.rule == "unwritten-key"
    assert dst["index"][0] == 30


def test_a_suppressed_overrun_runs_and_is_counted(tmp_path):
    def spill(core):
        small, after = core.buffer("small", 8), core.buffer("after", 8)
        core.copy_gm2ub(small, SCORES[:16], sync=True)
        return after

    with ascref.Core() as strict:
        printed = broken_rule(spill, strict).suppression
    path = tmp_path / "accepted.txt"
    path.write_text(f"{printed}\nbuffer-overrun function=spill\nnan-key file=other.py\n")
    with ascref.Core(suppressions=path) as lenient:
        assert same_bits(spill(lenient), SCORES[8:16])
        assert lenient.suppressed == 1
        assert [entry.matches for entry in lenient.suppressions] == [1, 1, 0]


def test_a_view_bounds_its_operand_but_not_the_padding_of_a_copy(core):
    dst = core.buffer("dst", 32, ascref.RECORD_F32)
    assert broken_rule(core.bitsort, dst[:31], SCORES[:32], INDICES).rule == "buffer-overrun"
    three = core.buffer("three", 3)
    assert broken_rule(core.copy_gm2ub, three, [1, 2, 3, 4]).rule == "buffer-overrun"
    core.copy_gm2ub(three, [1, 2, 3], sync=True)
    assert three.tolist() == [1, 2, 3]
    core.free(dst)
    assert broken_rule(core.bitsort, dst, SCORES[:32], INDICES).rule == "use-after-free"


def test_temporary_arrays_are_not_taken_for_a_race(core):
    local = core.buffer("local", 8)
    for _ in range(20):
        core.copy_ub2gm(np.empty(8, np.float32), local)
    assert core.info.calls == 20


@pytest.mark.parametrize(
    ("make", "held"),
    [(lambda: np.empty(8, "f4"), 0), (lambda: np.frombuffer(bytearray(32), "f4"), 16)],
)
def test_a_long_loop_with_no_barrier_keeps_few_arrays(core, make, held):
    local = core.buffer("local", 8)
    given = []
    for _ in range(200):
        out = make()
        given.append(weakref.ref(out))
        core.copy_ub2gm(out, local)
    del out
    assert sum(array() is not None for array in given) == held


def test_a_race_is_seen_through_views_that_are_gone(core):
    local, other = core.buffer("local", 8), core.buffer("other", 8)
    owner, memory = np.zeros(16, "f4"), bytearray(32)
    for view in (lambda: owner[8:], lambda: np.frombuffer(memory, "f4")):
        core.copy_ub2gm(view(), local)
        core.copy_ub2gm(np.empty(8, "f4"), local)
        assert broken_rule(core.copy_gm2ub, other, view()).rule == "missing-sync"


@pytest.mark.parametrize("disguise", DISGUISES.values(), ids=DISGUISES)
def test_any_input_gives_the_result_of_a_clean_one(core, disguise):
    dst = core.buffer("dst", 256, ascref.RECORD_F32)
    core.bitsort(dst, disguise(SCORES), disguise(INDICES))
    assert same_bits(dst, ascref.bitsort(SCORES))


@pytest.mark.parametrize("disguise", UNWRITABLE.values(), ids=UNWRITABLE)
def test_an_output_must_be_writable_in_place(core, disguise):
    with pytest.raises((TypeError, ValueError), match="dst is written in place"):
        core.copy_ub2gm(disguise(SCORES), core.buffer("local", 256))


def test_nothing_is_cast_or_wrapped(core):
    dst = core.buffer("dst", 32, ascref.RECORD_F16)
    with pytest.raises(TypeError, match="scores must be float16"):
        core.bitsort(dst, SCORES[:32], INDICES)
    with pytest.raises(ValueError, match="repeat does not fit 64 bits"):
        core.bitsort(dst, [0] * 32, INDICES, 2**64 + 1)
    with pytest.raises(ValueError, match="pipe does not fit 32 bits"):
        core.barrier(2**32 + 1)
    with pytest.raises(TypeError, match="dtype"):
        core.buffer("objects", 1, object)
    assert broken_rule(core.bitsort, dst, [0] * 32, INDICES, 257).rule == "repeat-range"


def test_a_view_outlives_its_closed_core():
    core = ascref.Core()
    view = core.buffer("kept", 1000)[500:]
    core.close()
    with pytest.raises(ValueError, match="closed"):
        core.barrier()
    del core
    gc.collect()
    view[:] = 1
    assert view.sum() == 500


def test_a_core_cannot_be_duplicated(core):
    with pytest.raises(TypeError, match="cannot be copied"):
        copy.deepcopy(core)
    gc.collect()
    assert core.info.chip == "950"


def test_a_reset_refills_ub(core):
    core.buffer("all", core.info.ub_bytes, np.uint8)[:] = 0
    core.reset()
    assert (core.ub.view(np.uint16) == 0x7FAD).all()


def test_leaving_a_with_block_ends_the_kernel():
    with pytest.warns(ascref.RuleWarning, match="notify-unconsumed"), ascref.Core() as core:
        core.notify(Pipe.V, Pipe.S)


def test_options_are_a_string_or_keywords(tmp_path):
    trace = tmp_path / "a, b.json"
    with ascref.Core("chip=a2", ub_bytes=64, summary=False, trace=trace) as core:
        core.barrier(Pipe.V)
        assert (core.info.chip, core.info.ub_bytes) == ("a2", 64)
    assert "barrier" in [event["name"] for event in json.loads(trace.read_text())["traceEvents"]]
    with pytest.raises(ValueError, match="the options are chip"):
        ascref.Core(chp="a2")
    with pytest.raises(OSError, match="No such file"):
        ascref.Core(trace=tmp_path / "no" / "folder")
