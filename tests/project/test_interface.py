"""The shape of the library: what it exports and needs, its numbers, and its layers."""

import re
from pathlib import Path

import pytest
from project import PREFIX, ROOT, succeed

LIBRARY = PREFIX / "lib/libascref.so"
ABI_HEADERS = [*ROOT.glob("include/ascref/*.h"), *ROOT.glob("include/ascref/vendor/acl/*.h")]
HEADERS = re.sub(r"(?s)/\*.*?\*/", "", "".join(path.read_text() for path in ABI_HEADERS))
LAYERS = "driver abi host ops framework instr check device core report kernels base"
STRICT = "-Wall -Wextra -pedantic -Werror -fsyntax-only $(pkg-config --cflags ascref)"


def test_exports_and_headers_agree():
    declared = re.findall(r"(?<!define )ASCREF_API [^(;]*?(\w+)[(;]", HEADERS)
    symbols = succeed(f"nm -D --defined-only {LIBRARY}", ROOT)
    exported = re.findall(r"(?m) [^A] (\S+?)(?:@@ASCREF_[\d.]+)$", symbols)
    assert sorted(exported) == sorted(declared)
    assert len(exported) == len(re.findall(r"(?m)^\S+ [^A] ", symbols))


def test_it_needs_only_the_c_and_cpp_runtimes():
    dynamic = succeed(f"readelf -d {LIBRARY}", ROOT)
    assert "soname: [libascref.so.1]" in dynamic
    needed = set(re.findall(r"Shared library: \[(ld|[\w+]+)", dynamic))
    assert needed <= {"libc", "libm", "libstdc++", "libgcc_s", "ld"}


def test_includes_point_one_way():
    layers, public = LAYERS.split(), {"acl", "ascref", "ascref_detail"}
    for path in filter(Path.is_file, ROOT.glob("src/*/**/*")):
        included = set(re.findall(r'#include "(\w+)/', path.read_text())) - public
        assert included <= set(layers[layers.index(path.relative_to(ROOT).parts[1]) :]), path


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_each_header_stands_alone_without_a_warning(compiler, tmp_path):
    include = PREFIX / "include"
    both = [f"ascref/{path.name}" for path in include.glob("ascref/*.h")]
    both += ["c_api/asc_simd.h", "acl/acl.h"]
    only_cpp = [
        "kernel_operator.h",
        "simt_api/asc_fp16.h",
        "tikicpulib.h",
        "tiling/tiling_api.h",
        "kernel_tiling/kernel_tiling.h",
    ]
    for suffix, headers in {"c": both, "cpp": both + only_cpp}.items():
        for number, header in enumerate(headers):
            (tmp_path / f"{number}.{suffix}").write_text(f"#include <{header}>\nextern int x;\n")
    succeed(f"{compiler} -std=c11 {STRICT} *.c", tmp_path)
    succeed(f"for s in 17 20; do {compiler} -std=c++$s {STRICT} *.cpp || exit; done", tmp_path)
