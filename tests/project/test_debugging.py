"""The debugging calls that end the process, or that depend on how a kernel is compiled."""

import re

import pytest
from project import ABORTED, ASCREF, shell, succeed

KERNEL = r"""#include "tikicpulib.h"
#include "utils/debug/asc_printf.h"
void kernel(char choice) {
  const int block = AscendC::GetBlockIdx();
  if (choice == 'a') assert(block == 0);
  if (choice == 'm') ascendc_assert(block == 0, "%d of %f\n", block, half(2));
  if (choice == 't' && block == 1) AscendC::Trap();
  if (choice == 'p') printf("hello\n"), AscendC::PrintTimeStamp(65577);
}
int main(int, char** argv) {
  std::printf("%3s\n", "go");
  ICPU_RUN_KF(kernel, 2, *argv[1]);
}
"""

C_KERNEL = r"""#include <acl/acl.h>
#include <utils/debug/asc_dump.h>
int main(void) {
  void* memory = NULL;
  aclrtSetDevice(0);
  aclrtMalloc(&memory, 4, ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtMemset(memory, 4, 1, 4);
  asc_dump((const int16_t*)memory, 3, 2);
  return aclrtMemset(memory, 8, 0, 8);
}
"""


def built(folder, flags):
    (folder / "k.cpp").write_text(KERNEL)
    succeed(f"g++ -std=c++17 -Wall -Wextra -pedantic -Werror {flags} k.cpp {ASCREF}", folder)
    return lambda choice: shell(f"./a.out {choice}", folder, ASCREF_OPTIONS="on_error=continue")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return built(tmp_path_factory.mktemp("debugging"), "-DASCENDC_TIME_STAMP_ON")


def test_a_failed_assertion_is_printed_as_on_a_device_and_aborts(run):
    assert run("a") == (
        ABORTED,
        " go\n[AIV Block 1/2] [ASSERT] k.cpp:5: void kernel(char): Assertion `block == 0' failed.\n"
        "k.cpp:5: error: assert: Assertion `block == 0' failed (block 1)\n",
    )
    status, output = run("m")
    assert (status, "Assertion `block == 0' failed. 1 of 2.000000\n" in output) == (ABORTED, True)


def test_a_trap_names_its_line_and_block(run):
    assert run("t") == (ABORTED, " go\nk.cpp:7: error: Trap: the kernel traps (block 1)\n")


def test_the_header_makes_a_bare_printf_the_devices_within_a_launch(run):
    stamp = r"descId is 65577, rsv is 0, timeStamp is \d+, pcPtr is \d+, entry is 0\.\n"
    blocks = "".join(rf"\[AIV Block {block}/2\] hello\n{stamp}" for block in (0, 1))
    assert re.fullmatch(" go\n" + blocks, run("p").output)


def test_without_dumps_a_kernel_neither_prints_nor_asserts(tmp_path):
    run = built(tmp_path, "-DASCENDC_DUMP=0")
    assert [run(choice) for choice in "amp"] == [(0, " go\n")] * 3


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_c_has_the_host_runtime_and_dumps(compiler, tmp_path):
    (tmp_path / "k.c").write_text(C_KERNEL)
    succeed(f"{compiler} -std=c11 -Wall -Wextra -pedantic -Werror k.c {ASCREF}", tmp_path)
    status, output = shell("./a.out", tmp_path)
    assert status == ABORTED
    assert "data_type=int16, position=GM, dump_size=2\n[257, 257]\n" in output
    assert "k.c:9: error: aclrtMemset: devPtr needs 8 bytes but has 4 [buffer-overrun]" in output
