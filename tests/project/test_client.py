"""A user's program against the installed library, as a whole process."""

import json
import re

import pytest
from project import ABORTED, ASCREF, ROOT, shell, succeed

COMPILERS = ["gcc -std=c11", "clang -std=c11", "g++ -std=c++17 -xc++", "clang++ -std=c++20 -xc++"]


def build(compiler, flags, folder):
    source = ROOT / "tests/project/client.c"
    succeed(f"{compiler} {flags} -Wall -Wextra -pedantic -Werror {source} {ASCREF}", folder)


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("client")
    build("gcc", "-O0", folder)
    return lambda choice, options: shell(f"./a.out {choice}", folder, ASCREF_OPTIONS=options)


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("compiler", COMPILERS)
def test_local_arrays_sort_in_silence(compiler, level, tmp_path):
    build(compiler, level, tmp_path)
    assert shell("./a.out", tmp_path) == (0, "sorted\n")


@pytest.mark.parametrize("compiler", COMPILERS)
def test_address_sanitizer_gives_local_arrays_their_bounds_and_alignment(compiler, tmp_path):
    build(compiler, "-O1 -fsanitize=address", tmp_path)
    assert shell("./a.out", tmp_path) == (0, "sorted\n")
    overrun = r"client.c:\d+: error: asc_mrgsort4: src\[1\] needs 264 bytes but has 256"
    assert re.search(overrun, shell("./a.out overrun", tmp_path).output)
    assert "src[0] needs 256 bytes but has 128" in shell("./a.out poison", tmp_path).output
    assert "[misaligned]" in shell("./a.out misalign", tmp_path).output


def test_the_summary_counts_what_nothing_could_bound(client):
    assert " 2 calls, 0 errors, 0 warnings, 3 unbounded operands" in client("", "summary=1").output


def test_an_error_aborts_and_leaves_a_valid_trace_and_summary(client, tmp_path):
    status, output = client("bad-pipe", f"format=json,summary=1,trace={tmp_path}/run.json")
    found, totals = map(json.loads, output.splitlines())
    assert (status, found["rule"], totals["summary"]["errors"]) == (ABORTED, "bad-argument", 1)
    assert (
        json.loads((tmp_path / "run.json").read_text())["traceEvents"][-1]["name"] == "bad-argument"
    )


def test_on_error_continue_skips_the_call(client):
    status, output = client("bad-pipe", "on_error=continue")
    assert (status, "[bad-argument]" in output, output.endswith("sorted\n")) == (0, True, True)


def test_a_finding_at_exit_is_printed_and_does_not_abort(client):
    status, output = client("leave-locked", "")
    assert status == 0
    assert re.search(r"client.c:\d+: error: asc_lock: the kernel ends with mutex 4 locked", output)


@pytest.mark.parametrize(
    ("options", "text"), [("chip=a4", "it takes 950"), ("trace=/", "Is a directory")]
)
def test_bad_options_stop_the_program_with_the_reason(client, options, text):
    status, output = client("", options)
    assert (status, output.startswith("ascref: error: ASCREF_OPTIONS"), text in output) == (
        ABORTED,
        True,
        True,
    )


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_a_terminal_gets_colour_unless_it_is_declined(no_color, coloured, tmp_path):
    build("gcc", "", tmp_path)
    on_terminal = 'python -c \'import pty; pty.spawn(["./a.out", "bad-pipe"])\' </dev/null'
    output = succeed(on_terminal, tmp_path, NO_COLOR=no_color, TERM="xterm")
    assert ("[bad-argument]" in output, "\033[" in output) == (True, coloured)
