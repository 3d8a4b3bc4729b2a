"""The vendor's other header names, and the calls that are left out."""

import re

import pytest
from project import PREFIX, shell, succeed

VENDOR = PREFIX / "include/ascref/vendor"
CHECK = "-Wall -Wextra -Werror -fsyntax-only $(pkg-config --cflags ascref)"


@pytest.mark.parametrize(
    "header", ["basic_api/kernel_tpipe.h", "kernel_utils.h", "lib/matmul_intf.h"]
)
def test_a_part_of_ascend_cpp_gives_the_whole(header, tmp_path):
    parts = [path.relative_to(VENDOR) for path in VENDOR.glob("basic_api/*.h")]
    assert len(parts) > 40
    rest = "".join(f'#include "{part}"\n#include "{part.name}"\n' for part in parts)
    (tmp_path / "k.cpp").write_text(f'#include "{header}"\nAscendC::TPipe* pipe;\n{rest}')
    succeed(f"g++ -std=c++17 {CHECK} k.cpp", tmp_path)


def test_a_part_of_the_c_api_gives_the_whole(tmp_path):
    (tmp_path / "k.c").write_text('#include "c_api/sync/sync.h"\nvoid f(void) { asc_init(); }\n')
    succeed(f"gcc -std=c11 {CHECK} k.c", tmp_path)


def test_the_cube_unit_and_communication_fail_to_compile_by_name(tmp_path):
    calls = ["Mmad", "LoadData", "Fixpipe", "SetFmatrix", "Matmul", "Hccl", "GetHcclContext"]
    c_calls = ["asc_mmad", "asc_copy_gm2l1", "asc_copy_ub2l1", "asc_set_gm2l1_nz_para"]
    uses = "".join(f"  {call}();\n" for call in calls + c_calls)
    (tmp_path / "k.cpp").write_text(
        '#include "lib/matmul_intf.h"\n#include "c_api/asc_simd.h"\n'
        f"using namespace matmul;\nvoid f() {{\n{uses}}}\n"
    )
    output = shell(f"g++ -std=c++17 {CHECK} k.cpp", tmp_path, LC_ALL="C").output
    assert re.findall(r"error: '(\w+)' was not declared", output) == calls + c_calls
