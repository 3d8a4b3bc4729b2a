"""ascref-cc and the CMake packages, as installed. The sources are in driver/."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from project import ABORTED, PREFIX, ROOT, shell, succeed

SOURCES = ROOT / "tests/project/driver"
STRICT = "-Wall -Wextra -Wpedantic -Werror"
WARNINGS = {"unwritten-key", "notify-unconsumed", "missing-mem-bar"}
CHIP = """#include <ascref/ascref.h>
#include <stdio.h>
int main(void) {
  ascref_core_info info = {sizeof info};
  ascref_core_get_info(ascref_current_core(), &info);
  printf("%d %s %d\\n", __NPU_ARCH__, info.chip_name, (int)info.ub_bytes);
}
"""


@pytest.fixture
def folder(tmp_path: Path) -> Path:
    shutil.copytree(SOURCES, tmp_path, dirs_exist_ok=True)
    return tmp_path


@pytest.mark.parametrize(
    ("compiler", "arguments"),
    [
        ("gcc", "-O2 -std=c11 language.c"),
        ("clang", "-std=c11 language.c"),
        ("gcc", "-x asc language.c"),
        ("gcc", "templates.asc"),
        ("clang", "-O1 -std=c++20 templates.asc"),
    ],
)
def test_the_language_keeps_its_meaning(compiler: str, arguments: str, folder: Path) -> None:
    command = f"ascref-cc {STRICT} {arguments} && ./a.out"
    assert succeed(command, folder, ASCREF_CC=compiler) == "done\n"
    if "templates" in arguments:
        assert "index 2 is outside the 2 elements" in shell("./a.out past", folder).output


@pytest.mark.parametrize(
    ("compiler", "flags"),
    [
        ("gcc", "-O0"),
        ("clang", "-O2"),
        ("gcc", "-O2 -g -fsanitize=address,undefined"),
        ("clang", "-O0 -g -fsanitize=address,undefined"),
    ],
)
def test_each_fault_is_named_at_its_line(compiler: str, flags: str, folder: Path) -> None:
    succeed(f"ascref-cc --ascref-compiler={compiler} {flags} faults.c -o faults", folder)
    notes = [
        (*found.groups(), f"faults.c:{number}")
        for number, line in enumerate((SOURCES / "faults.c").read_text().splitlines(), 1)
        if (found := re.search(r"/\* (\w+): (\S+) ?(.*) \*/$", line))
    ]
    assert len(notes) == 19
    for name, rule, text, place in notes:
        assert shell(f"./faults {name} fixed", folder) == (0, "")
        if name == "update" and compiler == "gcc" and "address" in flags:
            continue  # a documented limit: gcc checks the load alone
        options = "warnings=error" if rule in WARNINGS else ""
        status, output = shell(f"./faults {name}", folder, ASCREF_OPTIONS=options)
        if rule == "earlier":
            assert f"earlier: {place}: a plain store" in output
        elif rule != "AddressSanitizer":
            assert status == ABORTED
            assert re.match(rf"{place}: error: .* \[{rule}\]\n", output)
            assert text in output
        elif "address" in flags:
            assert re.search(rf"heap-buffer-overflow(.*\n){{2}} +#0 .* main \S*{place}", output)
    assert shell("./faults host", folder) == (0, "")


@pytest.mark.parametrize(("compiler", "flags"), [("gcc", "-g"), ("clang", "-O2")])
def test_a_plain_access_is_named_in_the_users_code(compiler: str, flags: str, folder: Path) -> None:
    succeed(f"ascref-cc --ascref-compiler={compiler} {flags} lines.asc -o lines", folder)
    (folder / "accepted").write_text("missing-sync function=first\n")
    for choice in (1, 2):
        output = shell(f"./lines {choice}", folder).output
        assert output.startswith(f"lines.asc:{12 + choice}: error: a plain load")
        succeed(f"./lines {choice}", folder, ASCREF_OPTIONS="suppressions=accepted")
    if flags == "-g":
        stack = succeed("gdb -batch -ex 'break lines.asc:12' -ex 'run 0' -ex bt ./lines", folder)
        assert re.search(r"first .*lines.asc:12\n.* kernel .*lines.asc:22\n", stack)
        assert re.search(r"lines.asc:27\n", stack)
    assert re.match(r"\./lines\+0x\w+:", shell("strip lines && ./lines 1", folder).output)


def test_plain_checks_can_be_left_out_and_a_refused_array_still_has_memory(folder: Path) -> None:
    succeed("ascref-cc --ascref-no-plain-checks faults.c -o faults", folder)
    assert shell("./faults load", folder) == (0, "")
    status, output = shell("./faults capacity", folder, ASCREF_OPTIONS="on_error=continue")
    assert status < 128
    assert output.count("[ub-overflow]") == 1
    status, output = shell("./faults too_much", folder, ASCREF_OPTIONS="on_error=continue")
    assert "[ub-overflow]" in output
    assert status != 3, "the kernel ran without its dynamic memory"


def test_vendor_options_choose_the_defaults(tmp_path: Path) -> None:
    (tmp_path / "chip.c").write_text(CHIP)
    ignored = "--run-mode=sim --sanitizer --cce-res-usage -mllvm -cce-aicore-jump-expand=true"
    ignored += " --ascref-compiler=gcc --gcc-toolchain=/usr -mllvm -inline-threshold=9"
    for options, expected in [
        (f"--npu-soc=Ascend910B1 {ignored} -ltiling_api -lregister", "2201 a2 196608"),
        ("--npu-arch dav-3510 --cce-disable-asc-reserved-ubuf", "3510 950 256000"),
        ("--npu-arch=dav-2002 --npu-soc=Ascend910B1", "2002 310p 262144"),
    ]:
        assert succeed(f"ascref-cc {options} chip.c && ./a.out", tmp_path) == expected + "\n"
    assert succeed("./a.out", tmp_path, ASCREF_OPTIONS="chip=a2") == "2002 a2 196608\n"
    assert '"auto_sync=off"' in succeed("ascref-cc --cce-auto-sync=off -E -xc /dev/null", tmp_path)


@pytest.mark.parametrize(
    ("arguments", "text", "message"),
    [
        ("", "void f() {\n  k<<<1>>(2);\n}", "k.c:2: error: this launch needs '>>>'"),
        ("", "#define GO <<<1>>>()\n\nvoid f() { GO; }", "k.c:3: error: a kernel must come"),
        ("", "__global__ void k(int);\nvoid f() { k<<<1>>>(); }", "k.c:2: error: k takes 1"),
        ("", "void f() {\n  __ubuf__ int a[2],\n  b[-1];\n}", "k.c:3:"),
        ("--npu-arch=dav-1001", "", "dav-1001 is no chip that ascref has"),
        ("--cce-auto-sync=maybe", "", "--cce-auto-sync is on or off, and not maybe"),
        ("--ascref-compiler=./absent", "", "cannot run ./absent"),
        ("@k.c", "@k.c", "more than 2000 response files"),
        ("-o k.c", "int a;", "the output would overwrite the input k.c"),
    ],
)
def test_bad_input_is_refused(arguments: str, text: str, message: str, tmp_path: Path) -> None:
    (tmp_path / "k.c").write_text(text)
    status, output = shell(f"ascref-cc -c k.c {arguments}", tmp_path)
    assert status == 1
    assert message in output
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("k.c", text)]


def test_build_tools_can_drive_it(tmp_path: Path) -> None:
    name = "a $(b) 'c';.c"
    (tmp_path / "size.h").write_text("#define SIZE 8\n")
    (tmp_path / name).write_text(
        '#include "size.h"\n'
        "__global__ void k(int* size) { __ubuf__ char a[SIZE]; *size = sizeof a; }\n"
    )
    (tmp_path / "main.c").write_text(
        "__global__ void k(int*);\nint main(void) { int n; k<<<1>>>(&n); return n - 8; }\n"
    )
    (tmp_path / "words").write_text(f'-fPIC "{name}"')
    (tmp_path / "temporary").mkdir()
    cached = f"ccache ascref-cc -MMD -fPIC -c {shlex.quote(name)} -o k.o"
    output = succeed(
        f"""set -e
        {cached}; rm k.o k.d; {cached}; ccache --print-stats
        ascref-cc -shared k.o -o libk.so; ascref-cc main.c ./libk.so; ./a.out
        ascref-cc -lib @words -o libk.a; ascref-cc -E main.c -o main.i
        ascref-cc main.i libk.a; ./a.out
        ascref-cc main.c @words; ./a.out""",
        tmp_path,
        CCACHE_DIR=str(tmp_path / "cache"),
        TMPDIR=str(tmp_path / "temporary"),
    )
    assert re.search(r"(direct|preprocessed)_cache_hit\t1", output)
    assert re.fullmatch(r"k\.o: .* size\.h\n", (tmp_path / "k.d").read_text(), re.S)
    assert not list((tmp_path / "temporary").iterdir())


@pytest.mark.parametrize("generator", ["Unix Makefiles", "Ninja"])
def test_cmake_projects_build_against_a_moved_prefix(generator: str, tmp_path: Path) -> None:
    moved = tmp_path / "another place"
    shutil.copytree(PREFIX, moved, symlinks=True)
    (tmp_path / "CMakeLists.txt").write_text(
        """cmake_minimum_required(VERSION 3.16)
        set(CMAKE_ASC_ARCHITECTURES dav-2201)
        find_package(ASC REQUIRED)
        project(moved LANGUAGES ASC C)
        add_library(kernels STATIC kernel.asc)
        add_executable(host host.c)
        target_link_libraries(host PRIVATE kernels tiling_api platform m)
        find_package(ascref 1.0 REQUIRED)
        add_executable(chip chip.c)
        target_compile_definitions(chip PRIVATE __NPU_ARCH__=0)
        target_link_libraries(chip PRIVATE ascref::ascref)"""
    )
    (tmp_path / "chip.c").write_text(CHIP)
    (tmp_path / "host.c").write_text("int run(void);\nint main(void) { return run(); }\n")
    (tmp_path / "kernel.asc").write_text(
        '#include "blocks.h"\n'
        "__global__ __vector__ void k(int* out) { *out = block_num + __NPU_ARCH__; }\n"
        'extern "C" int run() { int out; k<<<BLOCKS>>>(&out); return out - 2201; }\n'
    )
    (tmp_path / "blocks.h").write_text("#define BLOCKS 3\n")
    command = f"cmake -G '{generator}' -B build && cmake --build build"
    succeed(command, tmp_path, CMAKE_PREFIX_PATH=str(moved))
    assert succeed("build/chip", tmp_path) == "0 950 253952\n"
    assert str(moved) in succeed("ldd build/host | grep libascref", tmp_path)
    assert shell("build/host", tmp_path) == (3, "")
    (tmp_path / "blocks.h").write_text("#define BLOCKS 5\n")
    assert shell("cmake --build build >/dev/null && build/host", tmp_path) == (5, "")


@pytest.mark.parametrize(
    ("compiler", "loops", "message"),
    [
        ("ascref-cc", "for (int i = 0; i < 2; ++i)", "needs a `for` loop for each stride"),
        ("ascref-cc", "for (;;) for (int i = 0; i < 2; ++i)", "must start its variable"),
        ("ascref-cc", "for (int i = 0;;) for (int i = 0;;)", "variables of different names"),
        ("gcc $(pkg-config --cflags ascref)", "for (int i = 0;;) for (int j = 0;;)", "ascref_cc"),
    ],
)
def test_an_address_register_whose_loops_are_unknown_is_refused(
    compiler: str, loops: str, message: str, tmp_path: Path
) -> None:
    (tmp_path / "k.c").write_text(
        f"#include <c_api/asc_simd.h>\nvoid f(void) {{ {loops} asc_update_addr_reg_b8(64, 32); }}\n"
    )
    status, output = shell(f"{compiler} -c k.c", tmp_path)
    assert status != 0
    assert "k.c:2" in output
    assert message in output
