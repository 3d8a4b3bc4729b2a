"""What a binding for another language reads: binding.h, and the flat list that is made from it."""

import itertools
import json
import re

import cffi
import pytest
from project import ASCREF, PREFIX, ROOT, succeed

LIBRARY = PREFIX / "lib/libascref.so.1"
DECLARATIONS = PREFIX / "include/ascref/binding.cdef"
OF_THE_CURRENT_CORE = {"current.h", "fuzz.h", "local.h", "simt.h"}


@pytest.fixture(scope="module")
def tree():
    """The top-level declarations of binding.h, as clang gives them to bindgen."""
    command = "clang -fsyntax-only -Xclang -ast-dump=json -xc include/ascref/binding.h"
    return json.loads(succeed(command, PREFIX))["inner"]


@pytest.fixture(scope="module")
def ffi():
    reader = cffi.FFI()
    reader.cdef(DECLARATIONS.read_text())
    return reader


def named(tree, kind):
    return [node for node in tree if node["kind"] == kind and "ascref" in node.get("name", "")]


def test_the_header_has_every_other_one_and_no_variable(tree):
    included = set(re.findall(r"ascref/(\w+\.h)", succeed("cc -MM include/ascref/binding.h", ROOT)))
    headers = {path.name for path in ROOT.glob("include/ascref/*.h")}
    assert headers - included == OF_THE_CURRENT_CORE | {"ascref.h"}
    assert named(tree, "VarDecl") == []


def test_constants_have_the_type_of_the_parameters_that_take_them(tree):
    types = {}
    for before, node in itertools.pairwise(tree):
        if node["kind"] != "EnumDecl":
            continue
        given = node.get("fixedUnderlyingType", {}).get("qualType")
        types |= {member.get("name"): given for member in node["inner"]}
        if before["kind"] == "TypedefDecl" and before["type"]["qualType"] == "int32_t":
            assert given == before["name"]
    assert types["ASCREF_F32"] == "ascref_type"
    assert types["ASCREF_LOCK_BLOCK"] == types["ASCREF_CROSS_OWN_BLOCK"] == "int64_t"
    assert types["ASCREF_CALL_SYNC"] is None  # a flag is unsigned, as its field is


def test_cffi_finds_every_function_in_the_flat_list(tree, ffi):
    library = ffi.dlopen(str(LIBRARY))
    functions = [node["name"] for node in named(tree, "FunctionDecl") if not node.get("inline")]
    assert "ascref_pairs_bitsort" in functions
    assert all(callable(getattr(library, name)) for name in functions)


def test_cffi_and_luajit_agree_with_the_compiler_on_every_size_and_constant(ffi, tmp_path):
    text = DECLARATIONS.read_text()
    structs = re.findall(r"(?m)^typedef struct .*\} (\w+);$", text)
    constants = re.findall(r"(ASCREF_\w+) =", text)
    assert {"ascref_call", "ASCREF_VECTOR_ADD", "ASCREF_FILL_PATTERN"} <= {*structs, *constants}

    values = [f"sizeof({name})" for name in structs] + constants
    prints = "".join(f'printf("%d\\n", (int){value});' for value in values)
    source = f"#include <ascref/binding.h>\n#include <stdio.h>\nint main(void) {{ {prints} }}"
    (tmp_path / "values.c").write_text(source)
    compiled = succeed(f"cc values.c {ASCREF} && ./a.out", tmp_path).split()

    library = ffi.dlopen(str(LIBRARY))
    read = [*map(ffi.sizeof, structs), *(getattr(library, name) for name in constants)]
    assert list(map(str, read)) == compiled

    lines = ['local ffi = require("ffi")', 'ffi.cdef(io.read("*a"))']
    lines += [f'print(ffi.sizeof("{name}"))' for name in structs]
    lines += [f"print(ffi.C.{name})" for name in constants]
    (tmp_path / "values.lua").write_text("\n".join(lines))
    listed = "$(pkg-config --variable=declarations ascref)"
    assert succeed(f"luajit values.lua < {listed}", tmp_path).split() == compiled


@pytest.mark.parametrize(
    ("name", "score", "one"), [("f32", "float", 1), ("f16", "uint16_t", 0x3C00)]
)
def test_the_pair_structs_are_what_a_sort_writes(name, score, one, ffi):
    library = ffi.dlopen(str(LIBRARY))
    core = ffi.new("ascref_core**")
    assert library.ascref_core_create(ffi.NULL, core, ffi.NULL, 0) == library.ASCREF_OK
    arrays = (
        ffi.new(f"ascref_pair_{name}[32]"),
        ffi.new(f"{score}[32]", [one + i for i in range(32)]),
        ffi.new("uint32_t[32]", [70000 + i for i in range(32)]),
    )
    sized = library.ASCREF_OPERAND_SIZED
    operands = [[array, ffi.sizeof(array), ffi.NULL, 0, sized] for array in arrays]
    code = getattr(library, "ASCREF_" + name.upper())
    assert library.ascref_pairs_bitsort(core[0], ffi.NULL, code, *operands, 1) == library.ASCREF_OK
    library.ascref_core_destroy(core[0])
    found = [(pair.score, pair.index) for pair in arrays[0]]
    assert found == [(one + i, 70000 + i) for i in reversed(range(32))]
