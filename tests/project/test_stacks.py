"""Call stacks, which depend on how a program is compiled and linked."""

import json
import re

import pytest
from project import ASCREF, shell, succeed

KERNEL = r"""#include <algorithm>
#include "kernel_operator.h"
using namespace AscendC;
template <class T> struct Row {
  __ubuf__ T* values;
  void fill(int first) { std::fill_n(values + first, 8, T(1)); }
  void store(__gm__ T* out) { asc_copy_ub2gm(out, values, 32); }
  void check(bool holds) { ascendc_assert(holds); }
};
__global__ __vector__ void kernel(__gm__ float* out, bool traps) {
  Row<float> row{(float*)asc_get_phy_buf_addr(0)};
  row.check(!traps);
  row.fill(0);
  asc_sync_notify(PIPE_V, PIPE_MTE2, EVENT_ID0), asc_sync_wait(PIPE_V, PIPE_MTE2, EVENT_ID0);
  row.fill(8);
  row.store(out);
}
float out[8];
int main(int count, char**) { kernel<<<1>>>(out, count > 1); }
"""

HELPERS = r"""#include <c_api/asc_simd.h>
__attribute__((noinline)) void inner(void) { asc_sync_wait(PIPE_V, PIPE_S, EVENT_ID0); }
__attribute__((noinline)) int outer(void) { inner(); return 0; }
int main(void) { return outer(); }
"""


def finding(folder):
    return json.loads(shell("./a.out", folder, ASCREF_OPTIONS="format=json").output)


def places(stack):
    return [(frame["function"], frame["file"], frame["line"]) for frame in stack]


@pytest.mark.parametrize("flags", ["-O0", "-O2 --ascref-compiler=clang"])
def test_the_driver_gives_the_users_frames_of_a_plain_store_a_call_and_an_assertion(
    flags, tmp_path
):
    (tmp_path / "k.asc").write_text(KERNEL)
    succeed(f"ascref-cc -include c_api/asc_simd.h {flags} k.asc", tmp_path)
    found = finding(tmp_path)
    assert places(found["stack"])[:2] == [("store", "k.asc", 7), ("kernel", "k.asc", 16)]
    assert places(found["earlier_stack"])[:2] == [("fill", "k.asc", 6), ("kernel", "k.asc", 13)]
    assert {frame["line"] for frame in found["stack"][2:]} <= {19}  # the launch
    stack = "  call stack:\n    #0 check at k.asc:8\n    #1 kernel at k.asc:12\n"
    assert stack in shell("./a.out traps", tmp_path).output


def test_without_line_tables_a_frame_has_what_addr2line_needs(tmp_path):
    (tmp_path / "k.c").write_text(HELPERS)
    succeed(f"cc -g k.c {ASCREF} -o whole && objcopy --strip-debug whole a.out", tmp_path)
    stack = finding(tmp_path)["stack"]
    assert places(stack) == [("inner", "k.c", 2), ("outer", "", 0), ("main", "", 0)]
    assert stack[1]["binary"] == "./a.out"
    assert re.match(r".*/k\.c:3\b", succeed(f"addr2line -e whole {stack[1]['offset']:x}", tmp_path))

    succeed("strip a.out", tmp_path)
    text = shell("./a.out", tmp_path).output
    assert "    #0 inner at k.c:2\n" in text
    assert f" ./a.out+{stack[1]['offset']:#x}\n" in text
    assert "note: compile with -g" in text
