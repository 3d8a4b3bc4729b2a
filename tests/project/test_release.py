"""Programs that were written against release 1.0.0 keep working, as source and as binaries."""

import copy
import hashlib
import platform
import tarfile
from xml.etree import ElementTree

import pytest
from project import ASCREF, PREFIX, ROOT, shell, succeed

FROZEN = ROOT / "tests/abi/1.0.0"
CHECKSUMS = {
    "c_kernel.c": "861811359736ad94",
    "client.c": "d381d582e34f048f",
    "constants.txt": "1736802c8f4a2ec4",
    "headers.tar.xz": "2598785ccdf7f03d",
    "kernel.cpp": "2d95ee15f4313043",
    "libascref.abi": "d87c68053ee64737",
    "script.py": "1473101860668632",
}
PROGRAMS = [
    ("gcc -std=c11", "client.c"),
    ("gcc -std=c11 -O1", "c_kernel.c"),
    ("clang++ -std=c++20 -xc++", "c_kernel.c"),
    ("g++ -std=c++17", "kernel.cpp"),
]
OPAQUE = f"--suppressions {ROOT}/tests/abi/opaque.abignore"


def test_the_frozen_files_are_never_edited():
    found = {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in FROZEN.iterdir()}
    assert {name: digest[:16] for name, digest in found.items()} == CHECKSUMS


@pytest.mark.parametrize(("compiler", "program"), PROGRAMS)
def test_a_program_works_as_source(compiler, program, tmp_path):
    succeed(f"{compiler} -Wall -Wextra -pedantic -Werror {FROZEN / program} {ASCREF}", tmp_path)
    assert shell("./a.out", tmp_path) == (0, "ok\n")


@pytest.mark.parametrize(("compiler", "program"), PROGRAMS)
def test_a_program_works_as_it_was_compiled_then(compiler, program, tmp_path):
    with tarfile.open(FROZEN / "headers.tar.xz") as headers:
        headers.extraction_filter = lambda member, _: member
        headers.extractall(tmp_path)
    then = "-I. -Iascref/vendor $(pkg-config --libs ascref)"
    succeed(f"{compiler} {FROZEN / program} {then}", tmp_path)
    assert shell("./a.out", tmp_path) == (0, "ok\n")


def test_the_python_script_works(tmp_path):
    assert shell(f"python {FROZEN}/script.py", tmp_path) == (0, "ok\n")


def test_no_constant_changes(tmp_path):
    recorded = (FROZEN / "constants.txt").read_text()
    prints = "".join(f'printf("{name} %d\\n", (int){name});' for name in recorded.split()[::2])
    source = f"#include <ascref/ascref.h>\n#include <stdio.h>\nint main(void) {{ {prints} }}"
    (tmp_path / "numbers.c").write_text(source)
    assert succeed(f"cc numbers.c {ASCREF} && ./a.out", tmp_path) == recorded


def sized_structs(record):
    return record.findall(".//class-decl/data-member[1]/var-decl[@name='struct_size']/../..")


def differences(record, folder):
    """What abidiff finds, once each struct with a struct_size is cut back to its size in 1.0.0.

    abidiff's own rule for members at the end would also hide other changes to such a struct.
    """
    released = ElementTree.parse(FROZEN / "libascref.abi")
    sizes = {struct.get("name"): struct.get("size-in-bits") for struct in sized_structs(released)}
    for struct in sized_structs(record):
        size = sizes.get(struct.get("name"))
        if size and int(struct.get("size-in-bits")) > int(size):
            struct.set("size-in-bits", size)
            for member in struct.findall("data-member"):
                if int(member.get("layout-offset-in-bits")) >= int(size):
                    struct.remove(member)
    record.write(folder / "cut.abi")
    # abidiff counts a renamed member as harmless, but that breaks source.
    command = f"abidiff {OPAQUE} --no-added-syms --harmless {FROZEN}/libascref.abi cut.abi"
    status, output = shell(command, folder)
    return output if status else ""


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the record is of x86-64")
def test_the_library_has_the_recorded_abi(tmp_path):
    abidw = f"abidw {OPAQUE} --exported-interfaces-only --no-show-locs --no-elf-needed"
    succeed(f"{abidw} {PREFIX}/lib/libascref.so --out-file today.abi", tmp_path)
    record = ElementTree.parse(tmp_path / "today.abi")
    assert len(sized_structs(record)) >= 15, "the library has no debug information"
    assert differences(record, tmp_path) == ""


@pytest.mark.parametrize(
    ("name", "also_swap", "accepted"),
    [("ascref_lanes", False, True), ("ascref_lanes", True, False), ("ascref_buffer", False, False)],
)
def test_the_only_change_accepted_is_growth_with_a_struct_size(name, also_swap, accepted, tmp_path):
    record = ElementTree.parse(FROZEN / "libascref.abi")
    for struct in record.findall(f".//class-decl[@name='{name}']"):
        if also_swap:
            struct[-1][0].attrib, struct[-2][0].attrib = struct[-2][0].attrib, struct[-1][0].attrib
        added = copy.deepcopy(struct[-1])
        added.set("layout-offset-in-bits", struct.get("size-in-bits"))
        added[0].set("name", "added")
        struct.append(added)
        struct.set("size-in-bits", str(int(struct.get("size-in-bits")) + 64))
    assert (differences(record, tmp_path) == "") == accepted
