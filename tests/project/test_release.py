"""Programs that were written against any release keep working, as source and as binaries."""

import copy
import functools
import platform
import re
import tarfile
from xml.etree import ElementTree

import pytest
import surface
from project import ASCREF, PREFIX, ROOT, shell, succeed
from surface import OPAQUE, RECORDS

import ascref

RELEASES = sorted(path.name for path in RECORDS.glob("[0-9]*") if path.is_dir())
COMPILERS = [
    ("gcc -std=c11", "client.c"),
    ("gcc -std=c11 -O1", "c_kernel.c"),
    ("clang++ -std=c++20 -xc++", "c_kernel.c"),
    ("g++ -std=c++17", "kernel.cpp"),
]
PROGRAMS = [
    (release, compiler, program)
    for release in RELEASES
    for compiler, program in COMPILERS
    if (RECORDS / release / program).exists()
]


def releases_with(file):
    return [release for release in RELEASES if (RECORDS / release / file).exists()]


def test_this_version_has_a_record_and_one_name(tmp_path):
    assert ascref.__version__ in RELEASES
    assert succeed("pkg-config --modversion ascref", tmp_path) == f"{ascref.__version__}\n"
    assert f"\n## {ascref.__version__}\n" in (ROOT / "CHANGELOG.md").read_text()


@pytest.mark.parametrize("release", RELEASES)
def test_the_frozen_files_are_never_edited(release):
    found = succeed("sha256sum *", RECORDS / release, LC_ALL="C")
    assert found == (RECORDS / f"{release}.sha256").read_text()


@pytest.mark.parametrize(("release", "compiler", "program"), PROGRAMS)
def test_a_program_works_as_source(release, compiler, program, tmp_path):
    source = RECORDS / release / program
    succeed(f"{compiler} -Wall -Wextra -pedantic -Werror {source} {ASCREF}", tmp_path)
    assert shell("./a.out", tmp_path) == (0, "ok\n")


@pytest.mark.parametrize(("release", "compiler", "program"), PROGRAMS)
def test_a_program_works_as_it_was_compiled_then(release, compiler, program, tmp_path):
    with tarfile.open(RECORDS / release / "headers.tar.xz") as headers:
        headers.extraction_filter = lambda member, _: member
        headers.extractall(tmp_path)
    then = "-I. -Iascref/vendor $(pkg-config --libs ascref)"
    succeed(f"{compiler} {RECORDS / release / program} {then}", tmp_path)
    assert shell("./a.out", tmp_path) == (0, "ok\n")


@pytest.mark.parametrize("release", releases_with("program.asc"))
def test_a_program_works_through_the_driver(release, tmp_path):
    succeed(f"ascref-cc --npu-arch=dav-3510 {RECORDS / release}/program.asc", tmp_path)
    assert shell("./a.out", tmp_path) == (0, "ok\n")


@pytest.mark.parametrize("release", releases_with("script.py"))
def test_the_python_script_works(release, tmp_path):
    assert shell(f"python {RECORDS / release}/script.py", tmp_path) == (0, "ok\n")


@pytest.fixture(scope="module")
def today(tmp_path_factory):
    """Gives the lines that a list would have if it were made now."""
    return functools.cache(lambda name: set(surface.LISTS[name](tmp_path_factory.mktemp("list"))))


@pytest.mark.parametrize(
    ("release", "name"), [(each, name) for name in surface.LISTS for each in releases_with(name)]
)
def test_no_name_or_number_is_lost(release, name, today):
    assert set((RECORDS / release / name).read_text().splitlines()) - today(name) == set()


def recorded_abi(release):
    return ElementTree.parse(RECORDS / release / "libascref.abi")


@pytest.mark.parametrize("release", RELEASES)
def test_no_symbol_joins_the_version_of_a_release(release):
    """A program that needed it would then load with that release, and fail only at the call."""
    symbols = recorded_abi(release).iter("elf-symbol")
    recorded = {(symbol.get("name"), symbol.get("version")) for symbol in symbols}
    versions = {version for _, version in recorded}
    exported = re.findall(r"(\w+)@@(\S+)", succeed("nm -D --defined-only lib/libascref.so", PREFIX))
    assert {(name, version) for name, version in exported if version in versions} == recorded


def sized_structs(record):
    return record.findall(".//class-decl/data-member[1]/var-decl[@name='struct_size']/../..")


def differences(release, record, folder):
    """What abidiff finds, once each struct with a struct_size is cut back to its released size.

    abidiff's own rule for members at the end would also hide other changes to such a struct.
    """
    released = recorded_abi(release)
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
    files = f"{RECORDS / release}/libascref.abi cut.abi"
    status, output = shell(f"abidiff {OPAQUE} --no-added-syms --harmless {files}", folder)
    return output if status else ""


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the record is of x86-64")
@pytest.mark.parametrize("release", RELEASES)
def test_the_library_has_the_recorded_abi(release, tmp_path):
    surface.write_abi(tmp_path / "today.abi")
    record = ElementTree.parse(tmp_path / "today.abi")
    assert len(sized_structs(record)) >= 15, "the library has no debug information"
    assert differences(release, record, tmp_path) == ""


@pytest.mark.parametrize(
    ("name", "also_swap", "accepted"),
    [("ascref_lanes", False, True), ("ascref_lanes", True, False), ("ascref_buffer", False, False)],
)
def test_the_only_change_accepted_is_growth_with_a_struct_size(name, also_swap, accepted, tmp_path):
    record = recorded_abi("1.0.0")
    for struct in record.findall(f".//class-decl[@name='{name}']"):
        if also_swap:
            struct[-1][0].attrib, struct[-2][0].attrib = struct[-2][0].attrib, struct[-1][0].attrib
        added = copy.deepcopy(struct[-1])
        added.set("layout-offset-in-bits", struct.get("size-in-bits"))
        added[0].set("name", "added")
        struct.append(added)
        struct.set("size-in-bits", str(int(struct.get("size-in-bits")) + 64))
    assert (differences("1.0.0", record, tmp_path) == "") == accepted
