"""The pytest plugin, as a user's test run meets it."""

import json
import re
import subprocess
import sys

import pytest

KERNEL = """\
#include <c_api/asc_simd.h>
__global__ void version(uint32_t* out) { uint32_t v; asc_get_arch_ver(v); *out = v; }
__global__ void nag(int times) {
  uint16_t counts[4];
  for (int i = 0; i < times; ++i) asc_get_vms4_sr(counts);
}
__global__ void fail(void) { asc_sync_pipe(PIPE_V), asc_sync_pipe(PIPE_S); }
"""
TESTS = """\
import numpy as np, pytest, ascref
from hypothesis import given, settings, strategies as st

@pytest.fixture(scope="module")
def module(chip):
    return ascref.compile("k.c", chip=chip)

def test_version(module, chip):
    out = np.zeros(1, np.uint32)
    module.version(out)
    assert out[0] == {"950": 0x310, "a2": 0x220}[chip]

@pytest.mark.chips("910b")
class TestOnOneChip:
    def test_error(self, module):
        module.fail()

    def test_expected(self, module):
        with pytest.raises(ascref.RuleError):
            module.fail()
        with pytest.warns(ascref.RuleWarning):
            module.nag(1)

    @pytest.mark.filterwarnings("ignore:(?s).*counts-unavailable")
    def test_accepted(self, module):
        module.nag(1)

    @settings(derandomize=True, database=None, deadline=None)
    @given(times=st.integers(0, 50))
    def test_shrunk(self, module, times):
        module.nag(times)

    def test_core(self, chip):
        ascref.Core(chip=chip).merge_counts()

def test_without_a_chip():
    ascref.compile("k.c").nag(2)

@pytest.mark.parametrize("chip", ["mine"])
def test_as_before(chip):
    ascref.Core().merge_counts()
"""


def run(folder, *arguments):
    command = [sys.executable, "-m", "pytest", "-v", "-p", "no:cacheprovider", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def outcomes(done):
    return dict(re.findall(r"(?m)::test_(\S+) (PASSED|FAILED|SKIPPED)", done.stdout))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("plugin")
    (made / "k.c").write_text(KERNEL)
    (made / "test_k.py").write_text(TESTS)
    return made


@pytest.fixture(scope="module")
def whole_run(folder):
    return run(folder)


def test_each_chip_runs_and_a_diagnostic_fails_its_test(whole_run):
    on_a2 = {"error": "FAILED", "expected": "PASSED", "accepted": "PASSED"}
    on_a2 |= {"shrunk": "FAILED", "core": "FAILED"}
    assert outcomes(whole_run) == {
        "version[950]": "PASSED",
        "version[a2]": "PASSED",
        "without_a_chip": "FAILED",
        "as_before[mine]": "PASSED",
        **{f"{name}[950]": "SKIPPED" for name in on_a2},
        **{f"{name}[a2]": outcome for name, outcome in on_a2.items()},
    }
    assert "Pytest" not in whole_run.stdout  # as in the name of any of its warnings
    assert "k.c:7: error: asc_sync_pipe" in whole_run.stdout
    assert "k.c:5: warning: asc_get_vms4_sr" in whole_run.stdout


def test_a_failure_leaves_its_trace_until_it_is_mended(folder, whole_run):
    traces = {}
    for file in (folder / "ascref-traces").iterdir():
        assert str(file) in whole_run.stdout
        events = json.loads(file.read_text())["traceEvents"]
        marks = [event["name"] for event in events if event.get("cat") == "diagnostic"]
        traces[file.name.rpartition("-")[0]] = marks
    assert traces == {
        "test_error-a2": ["bad-argument"],
        "test_shrunk-a2": ["counts-unavailable"],
        "test_core-a2": ["counts-unavailable"],
        "test_without_a_chip": ["counts-unavailable"] * 2,
    }

    (folder / "test_k.py").write_text(TESTS.replace("module.fail()", "pass", 1))
    (folder / "pytest.ini").write_text("[pytest]\nascref_chips = 950\n")
    again = run(folder, "--ascref-chips=a2,910b", "-k", "error or version")
    assert outcomes(again) == {"version[a2]": "PASSED", "error[a2]": "PASSED"}
    assert not list(folder.glob("ascref-traces/test_error*"))


def test_an_unknown_chip_is_refused(tmp_path):
    done = run(tmp_path, "-o", "ascref_chips=a2 a9")
    assert (done.returncode, "a9" in done.stderr) == (pytest.ExitCode.USAGE_ERROR, True)
