"""Launching compiled kernels: their arguments, their errors and their faults."""

import ctypes
import json
import os
import platform
import shutil
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest
from reference import DISGUISES, Foreign, line, read_only

import ascref

KERNELS = Path(__file__).with_name("kernels")
SOURCE = KERNELS / "launches.asc"
PAIR = np.array((-3, 0.25), [("a", "<i4"), ("b", "<f4")])
ROWS = np.arange(32, dtype=np.float32).reshape(4, 8)


def place_of(comment):
    lines = SOURCE.read_text().splitlines()
    (number,) = (n for n, text in enumerate(lines, 1) if text.endswith(f"// {comment}"))
    return SOURCE.name, number


def place(found):
    return Path(found.file).name, found.line


@pytest.fixture(scope="module")
def module():
    return ascref.compile(SOURCE, chip="a2")


def fails(kernel, *arguments):
    with pytest.raises(ascref.RuleError) as raised:
        kernel(*arguments)
    return raised.value.diagnostic


def works(module):
    out = np.zeros_like(ROWS)
    module.copy[4](out, ROWS, 0)
    return np.array_equal(out, ROWS)


@pytest.mark.parametrize("name", sorted(DISGUISES.keys() - {"list"}))
def test_any_array_works_like_a_clean_one(module, name):
    out = np.zeros_like(ROWS) if name == "read-only" else DISGUISES[name](np.zeros_like(ROWS))
    module.copy[3](out, DISGUISES[name](ROWS), 8)
    assert out.tolist() == [*ROWS[1:].tolist(), [0] * 8]


def test_a_dlpack_tensor_is_read_and_written(module):
    out = np.zeros((8, 4), np.float32).T
    module.copy[4](Foreign(out), Foreign(read_only(ROWS)), 0)
    assert np.array_equal(out, ROWS)


def test_scalars_and_structs_arrive_as_they_were_given(module):
    class Pair(ctypes.Structure):
        _fields_ = (("a", ctypes.c_int32), ("b", ctypes.c_float))

    out = np.zeros(9)
    expected = [-128, 2.0**64, 0.5, 1.5, 3, 1, 1, -3, 0.25]
    module.scalars(out, -128, 2**64 - 1, 0.5, 1.5, 3, True, 1, PAIR, Pair(0, 0.25))
    assert out.tolist() == expected
    out[:] = 0
    exact = (np.int8(-128), np.uint64(2**64 - 1), np.float32(0.5), np.float16(1.5))
    module.scalars(
        out, *exact, ml_dtypes.bfloat16(3), np.True_, scalars=PAIR.tobytes(), h=PAIR[()], g=1
    )
    assert out.tolist() == expected


@pytest.mark.parametrize(
    ("change", "error", "text"),
    [
        ({"out": np.zeros(9, np.float32)}, TypeError, "out must be an array of float64, not an"),
        ({"out": [0.0] * 9}, TypeError, "out must be an array of numbers, or None, not list"),
        ({"out": np.zeros(9, object)}, TypeError, "out must be an array of numbers"),
        ({"out": 4096}, TypeError, "out must be an array"),
        ({"a": np.int32(1)}, TypeError, r"a must be np\.int8 or a Python number, not np\.int32"),
        ({"a": 1.0}, TypeError, "a must be a scalar of int8, not float"),
        ({"a": True}, TypeError, "a must be a scalar of int8, not bool"),
        ({"a": np.zeros(1, np.int8)}, TypeError, "not an array of int8"),
        ({"a": 128}, ValueError, "a does not fit int8"),
        ({"b": -1}, ValueError, "b does not fit uint64"),
        ({"b": 2**64}, ValueError, "b does not fit uint64"),
        ({"c": np.float64(1)}, TypeError, r"c must be np\.float32"),
        ({"c": "1"}, TypeError, "c must be a scalar of float32, not str"),
        ({"c": 10**400}, ValueError, "c does not fit float32"),
        ({"d": 65520.0}, ValueError, "d does not fit float16"),
        ({"f": 1}, TypeError, "f must be a scalar of bool"),
        ({"h": bytes(7)}, TypeError, "h must have 8 bytes, not 7"),
        ({"h": 1}, TypeError, "h must be a structured scalar"),
        ({"i": 1}, TypeError, "it takes 10 arguments, not 11"),
    ],
)
def test_a_wrong_argument_is_named(module, change, error, text):
    right = {"out": np.zeros(9), "a": 127, "b": 0, "c": np.inf, "d": 65504.0, "e": 0, "f": False}
    right |= {"g": 0, "h": PAIR, "scalars": PAIR}
    module.scalars(**right)
    with pytest.raises(error, match=text):
        module.scalars(**right | change)


def test_a_wrong_count_shows_the_signature(module):
    text = r"poke\(int32\* out, int64 at\): it takes 2 arguments, not 1"
    with pytest.raises(TypeError, match=text):
        module.poke[1](None)
    with pytest.raises(TypeError, match="out is given twice, or is no parameter"):
        module.poke(None, out=None)
    with pytest.raises(TypeError, match="argument 4 must be an array of bfloat16"):
        module.addresses(None, None, None, ROWS)


def test_the_number_of_blocks_is_judged(module):
    module.poke[0](None, 0)
    found = fails(module.poke[65536], None, 0)
    assert (found.rule, Path(found.file).name) == ("bad-argument", "test_launch.py")
    with pytest.raises(TypeError, match="blocks must be an integer"):
        module.poke[1.0](None, 0)
    with pytest.raises(TypeError, match=r"launch it as kernel\[blocks\]"):
        module.poke[1, 0, 0](None, 0)


def test_arrays_that_overlap_do_so_for_the_kernel_too(module):
    out, data = np.zeros(3, np.int64), np.zeros(64, np.float16)
    module.addresses(out, data[1:40], data[11:], np.zeros(0, ml_dtypes.bfloat16))
    assert out.tolist() == [20, 0, 0]
    module.addresses(out, None, None, None)
    assert out[2] == 1
    rows = ROWS.copy()
    module.copy(rows[:2], rows, 24)
    assert np.array_equal(rows, ROWS[[3, 1, 2, 3]])


def test_a_read_only_array_is_not_written(module):
    out = read_only(np.zeros(8, np.float32))
    with pytest.raises(ValueError, match="the kernel writes to out, which is read-only"):
        module.copy(out, ROWS, 0)
    assert not out.any()


def test_kernels_are_found_by_name_by_type_and_as_instances(module):
    ints, floats = np.zeros(1, np.int32), np.zeros(1, np.float32)
    module.either(ints)
    module["either"](floats)
    assert (ints[0], floats[0]) == (1, 2)
    module["constant<int32_t, 9>"](place=ints)
    assert ints[0] == 9
    assert {"copy", "constant", "dynamic"} < set(module)
    with pytest.raises(AttributeError, match="there is no kernel fetch; there is: copy, poke"):
        _ = module.fetch
    with pytest.raises(KeyError, match="constant is a template"):
        module["constant"]


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_kernels_in_c(compiler):
    strict = f"--ascref-compiler={compiler} -std=c11 -Wall -Wextra -Werror"
    module, out = ascref.compile(KERNELS / "plain.c", flags=strict), np.zeros(1)
    module.sum(out, np.float16([0.5]), 2.0, 65535, np.int32([0, 8]).tobytes(), ROWS, None)
    module.nothing[2]()
    assert out[0] == 65545.5
    assert repr(module.sum) == (
        "<kernel sum(float64* out, float16* halves, bfloat16 c, uint16 d, struct[8] e,"
        " void* unused, void* also_unused)>"
    )


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_any_way_to_declare_a_kernel(compiler):
    strict = f"--ascref-compiler={compiler} -Wall -Wextra -Wshadow -pedantic -Werror"
    module = ascref.compile(KERNELS / "signatures.cpp", flags=strict)
    assert [repr(module[name])[8:-1] for name in module if name != "generic"] == [
        "declared_twice(int32 argument 1)",
        "nested(struct[8] both, uint64 count)",
        "pointers(void* rows, int16* list, void* argument 3, void* table)",
        "owns(struct[0] argument 1)",
        "generic<float>(float32* argument 1)",
    ]
    with pytest.raises(TypeError, match="cannot be passed as its bytes"):
        module.owns(b"0")


def test_an_error_names_the_line_the_array_and_the_callers_and_changes_nothing(module):
    out = np.zeros((4, 8), np.float32)
    found = fails(module.copy[4], out, ROWS.ravel()[:31], 0)
    assert (found.rule, place(found), found.block) == ("buffer-overrun", place_of("the fetch"), 3)
    assert 'region "in"' in found.detail
    stack = [(frame.function, place(frame)) for frame in found.stack]
    assert stack == [("fetch", place_of("the fetch")), ("copy", place_of("its caller"))]
    assert not out.any()
    assert works(module)


@pytest.mark.parametrize("start", [-8, 32, 100_000, 2**32, -(2**40)])
def test_a_copy_from_outside_its_array_is_an_error_however_far_off(module, start):
    found = fails(module.copy, np.zeros(8, np.float32), ROWS, start)
    assert found.rule == ("buffer-overrun" if abs(start) < 2**30 else "not-in-gm")


def test_a_plain_store_is_bounded_by_the_view_and_not_by_its_base(module):
    whole = np.zeros(8, np.int32)
    module.poke(whole[:4], 3)
    found = fails(module.poke, whole[:4], 4)
    assert (found.rule, place(found)) == ("buffer-overrun", place_of("the poke"))
    assert whole.tolist() == [1, 0, 0, 2, 0, 0, 0, 0]


def test_a_race_has_both_sides(module):
    found = fails(module.race, np.zeros(1, np.float32), ROWS)
    assert found.rule == "missing-sync"
    assert place(found.earlier) == place(found.earlier_stack[0]) == place_of("the earlier side")


def test_dynamic_ub_has_the_size_of_the_launch(module):
    module.dynamic[1, 64](np.zeros(32, np.int32), 16)
    assert fails(module.dynamic[1, 64], np.zeros(32, np.int32), 24).rule == "buffer-overrun"


def test_a_warning_comes_once_and_hides_no_error(module):
    out = np.zeros(1, np.float32)
    with pytest.warns(ascref.KernelWarning, match="counts-unavailable") as seen:
        module.nags[2](out, 300, False)
    assert [(Path(each.filename).name, each.lineno) for each in seen] == [place_of("the warning")]
    assert out[0] == 5
    assert fails(module.nags, out, 300, True).rule == "bad-argument"


def test_an_unwritten_array_is_watched(module):
    out = np.zeros(1, np.int32)
    with pytest.warns(ascref.KernelWarning, match="unwritten-global"):
        module.looks_up(out, ascref.unwritten(2, np.int32))
    module.looks_up(out, np.int32([0x7FAD7FAD, 0]))
    assert out[0] == 0x7FAD7FAD


def test_options_come_from_the_environment_and_from_the_module(module, monkeypatch, tmp_path):
    monkeypatch.setenv("ASCREF_OPTIONS", f"notify-unconsumed=error,trace={tmp_path}/t.json")
    assert fails(module.leaves_a_flag).rule == "notify-unconsumed"
    lenient = ascref.compile(SOURCE, chip="a2", options="notify-unconsumed=off,on_error=continue")
    lenient.leaves_a_flag()
    with pytest.raises(ascref.RuleError) as raised:
        lenient.copy(np.zeros(7, np.float32), ROWS, 32)
    assert [found.operand for found in raised.value.diagnostics] == ["src", "dst"]
    events = json.loads((tmp_path / "t.json").read_text())["traceEvents"]
    assert sum(event["name"] == "asc_sync_notify" for event in events) == 2


@pytest.mark.parametrize(
    ("how", "comment", "text"),
    [
        (0, "the null load", "crashes on address 0x0"),
        pytest.param(
            *(1, "the division", "by zero"),
            marks=pytest.mark.skipif(platform.machine() != "x86_64", reason="Arm gives 0"),
        ),
        (2, "the assertion", "Assertion `zero != 0' failed: it is 0"),
        (3, "the trap", "traps"),
        (4, "the abort", "aborts"),
        (5, "the recursion", "crashes"),
    ],
)
def test_a_fault_is_an_error_at_its_line(module, how, comment, text):
    out = np.zeros(1, np.int32)
    for _ in range(2):
        found = fails(module.fault[2], out, None, how, 0)
        assert (found.rule, place(found), found.block) == ("kernel-fault", place_of(comment), 0)
        assert text in found.message
    assert out[0] == 0
    assert works(module)


def test_an_exception_is_an_error_at_the_launch(module):
    with pytest.raises(ascref.RuleError, match="an exception leaves it: no luck") as raised:
        module.fault(np.zeros(1, np.int32), None, 6, 0)
    assert raised.value.diagnostic.line == line() - 1


def interrupt(kernel, *arguments):
    """Presses Ctrl-C, and gives what the exception says of the kernel."""

    def press():
        while time.process_time() < started + 0.1:  # and not a delay, since the machine may be busy
            time.sleep(0.02)
        os.kill(os.getpid(), signal.SIGINT)

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)  # a job may ignore it
    started = time.process_time()
    threading.Thread(target=press).start()
    with pytest.raises(KeyboardInterrupt) as raised:
        kernel(*arguments)
    signal.signal(signal.SIGINT, handler)
    (note,) = raised.value.__notes__
    return note


@pytest.mark.parametrize(
    ("how", "comment"),
    [(0, "the empty loop"), (1, "the loop of calls"), (2, "the wait for a flag")],
)
def test_ctrl_c_stops_a_kernel_that_spins(module, how, comment, monkeypatch):
    monkeypatch.setenv("ASCREF_OPTIONS", "spin_limit=4000000000")
    note = interrupt(module.spin[3], np.zeros(1, np.int32), how)
    assert "{}:{}: error: spin: the kernel was interrupted here".format(*place_of(comment)) in note
    assert works(module)


def test_a_spin_on_a_flag_ends_by_itself(module, monkeypatch):
    monkeypatch.setenv("ASCREF_OPTIONS", "spin_limit=1000")
    found = fails(module.spin[2], np.zeros(1, np.int32), 2)
    assert (found.rule, place(found)) == ("barrier-deadlock", place_of("the wait for a flag"))


def test_a_kernel_of_simt_threads_runs_fails_and_is_interrupted():
    kernel = ascref.compile(KERNELS / "threads.asc", flags="--enable-simt").number
    out, launch = np.zeros(192, np.int32), kernel[(1, 3), (32, 2)]
    found = fails(launch, out[:191], None, 0)
    assert (found.rule, found.line, found.block) == ("buffer-overrun", 5, 2)
    found = fails(launch, out, None, 1)
    assert (found.rule, found.line) == ("kernel-fault", 6)
    assert "threads.asc:7: error" in interrupt(launch, out, None, 2)
    launch(out, None, 0)
    assert out.tolist() == list(range(192))
    with pytest.raises(TypeError, match=r"launch it as kernel\[grid, threads\]"):
        kernel[3](out, None, 0)
    with pytest.raises(ValueError, match="threads must have one to three sizes"):
        kernel[1, -1](out, None, 0)


def test_threads_launch_and_fail_side_by_side(module):
    def work(number):
        if number % 2:
            return fails(module.fault, np.zeros(1, np.int32), None, 0, 0).rule == "kernel-fault"
        return works(module)

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(work, range(40)))


def test_the_process_has_one_copy_of_the_library(module):
    assert works(module)
    mapped = {row.split()[-1] for row in Path("/proc/self/maps").read_text().splitlines()}
    assert len([path for path in mapped if "libascref" in path]) == 1


def test_naming_a_line_in_a_new_library_does_not_read_the_whole_process_again(module, tmp_path):
    def resident_bytes():
        return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")

    def fail_in_a_copy(number):
        copy = ascref.load(shutil.copy(module._path, tmp_path / f"{number}.so"))
        assert place(fails(copy.poke, np.zeros(1, np.int32), 1)) == place_of("the poke")

    fail_in_a_copy(0)
    before = resident_bytes()
    for number in range(1, 9):
        fail_in_a_copy(number)
    assert resident_bytes() - before < 16 << 20
