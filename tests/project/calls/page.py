#!/usr/bin/env python3
"""Writes the tables of docs/calls.md from the library that ./dev has put in build/prefix.

The rows of the vector table and the C API's lists need nothing more. Any other call needs a line
in probes.txt.
"""

import fnmatch
import re
import runpy
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

HERE = Path(__file__).resolve().parent
sys.path[:0] = [str(HERE.parent)]

from project import ASCREF, ROOT, shell, succeed  # noqa: E402

PAGE = ROOT / "docs/calls.md"
MARK = "<!-- tests/project/calls/page.py writes the rest of this page. -->\n"
C_API = ROOT / "include/ascref/vendor/ascref_detail/c_api"
CHIPS = ["950", "a2", "310p", "kirin"]
SCOPES = ["AscendC::", "AscendC::Reg::", "AscendC::Simt::", "::"]
FOR_BINDINGS = re.compile(r"ascref_\w+|asc_(bitsort|mrgsort4)\w*_f(16|32)")

# By the numbers of probe.h and of ascref_type.
VERDICTS = [None, "", "unsupported", "yes"]
TYPES = "- f32 f16 bf16 i8 u8 i16 u16 i32 u32 i64 u64 bool i4 f64 c32 c64 "
TYPES += "e4m3 e5m2 e8m0 hif8 e2m1 e1m2"
SHORTHANDS = {
    "ints": "i8 u8 i16 u16 i32 u32 i64 u64",
    "complex": "c32 c64",
    "tiny": "e4m3 e5m2 e8m0 hif8 e2m1 e1m2",
}
C_SECTIONS = {
    "atomic": "Atomics",
    "cache": "The data cache",
    "cast": "Conversions",
    "copy": "Copies",
    "blocks": "Synchronisation between cores",
    "crosslane": "Across lanes",
    "reg": "Registers",
    "reg_cast": "Conversions of registers",
    "reg_move": "Loads and stores of registers",
    "scalar": "Scalars",
    "sort": "Sorts",
    "sync": "Synchronisation",
    "system": "The system",
    "vector": "Lane by lane",
}

Cells = dict[str, list[int]]


class Measured(NamedTuple):
    outcomes: Cells  # the best of each name, on each chip
    types: Cells  # of the vector table's names
    reasons: dict[str, set[str]]  # for which a name was refused


def declared(folder: Path) -> dict[str, bool]:
    """Each function of the fronts, and whether it knows its line and so can be refused."""
    found: dict[str, bool] = defaultdict(bool)
    for scope in SCOPES:
        (folder / "names.cpp").write_text(f'#include "{HERE}/fronts.h"\nvoid f() {{\n{scope}\n}}')
        place = f"names.cpp:3:{len(scope) + 1}"
        completions = succeed(
            "clang++ -std=c++17 -fsyntax-only $(pkg-config --cflags ascref) "
            f"-Xclang -code-completion-at={place} names.cpp",
            folder,
        )
        for name, rest in re.findall(r"(?m)^COMPLETION: (\w+) : \[#.*?#\]\1(.*\(.*)", completions):
            has_site = "Site site" in rest or "::Pattern pattern" in rest
            is_ours = scope != "::" or has_site or name.startswith("asc_")
            if is_ours and not FOR_BINDINGS.fullmatch(name):
                prefix = scope.removeprefix("AscendC").removeprefix("::")
                found[prefix + name] |= has_site
    return found


def written_probes(known: Iterable[str]) -> Iterator[tuple[str, str, str]]:
    """The section, the name and the statements of each probe."""
    section = ""
    text = re.sub(r"(?m)^#.*", "", (HERE / "probes.txt").read_text())
    for entry in re.findall(r"(?m)^\S.*(?:\n +.*)*", text):
        if entry.startswith("["):
            section = entry[1:-1]
            continue
        names, statements = re.split(r":(?:\s|$)", entry, maxsplit=1)
        for pattern in names.split():
            for name in fnmatch.filter(known, pattern) if "*" in pattern else [pattern]:
                yield section, name, statements.replace("@", name)


def listed_calls() -> Iterator[tuple[str, Any]]:
    """The section, and generate.py's description, of each form in the C API's lists."""
    read_family = runpy.run_path(str(C_API / "generate.py"), run_name=__name__ + ".lists")[
        "read_family"
    ]
    for path in sorted(C_API.glob("*.calls")):
        calls: dict[str, list[Any]] = defaultdict(list)
        read_family(path, [], calls)
        section = "C API: " + C_SECTIONS.get(path.stem, path.stem)
        yield from ((section, call) for forms in calls.values() for call in forms)


def statement_for(call: Any) -> str:
    def argument(place: int, parameter: Any) -> str:
        if parameter.is_register:
            return f"registers + {place}"
        if parameter.suffix == "*&" and not parameter.space:
            return "rows"
        if parameter.space == "GM":
            return f"ascref_operand_at(global_memory + {place} * kRoom)"
        if parameter.suffix == "**":
            return "ascref_operand_at(rows)"
        if parameter.space:
            return f"ascref_operand_at(pointer<void>({place}))"
        return parameter.default or "attempt.number"

    def type_of(variable: str) -> str:
        types = call.types_of(variable)
        return f"ascref_detail::type_of<{types[0]}>()" if types else "attempt.type"

    arguments = [argument(*numbered) for numbered in enumerate(call.form.parameters)]
    return str(call.invocation({v: type_of(v) for v in call.form.variables}, arguments))


def measure(folder: Path, probes: Iterable[tuple[str, str, str]]) -> Measured:
    lines = [
        f'{function}("{name}", [](const Try& attempt) {{ '
        f"struct : Operands {{ void run(const Try& attempt) {{ {statements}; }} }} on; "
        "on.run(attempt); });"
        for function, name, statements in probes
    ]
    source = [f'#include "{HERE}/probe.h"', "int main() {", "print_vector_table();", *lines, "}"]
    (folder / "probes.cpp").write_text("\n".join(source))
    succeed(f"clang++ -std=c++17 -w probes.cpp {ASCREF}", folder)
    status, output = shell("./a.out >/dev/null", folder)
    assert status == 0, output[-2000:]
    outcomes: Cells = defaultdict(lambda: [0] * len(CHIPS))
    types: Cells = defaultdict(lambda: [0] * len(CHIPS))
    for kind, name, chip, value in re.findall(r"(?m)^(cell|types) (\S+) (\d) (\d+)$", output):
        if kind == "types":
            types[name][int(chip)] |= int(value)
        else:
            outcomes[name][int(chip)] = max(outcomes[name][int(chip)], int(value))
    reasons = defaultdict(set)
    for reason, name in re.findall(r"(?m)^refused ((\S+): .*)", output):
        reasons[name].add(reason)
    return Measured(outcomes, types, reasons)


def show_types(bits: int) -> str:
    names = " ".join(name for number, name in enumerate(TYPES.split()) if bits >> number & 1)
    for short, whole in SHORTHANDS.items():
        names = names.replace(whole, short)
    return names


def show_section(title: str, rows: dict[str, list[str]]) -> str:
    """Calls with the same cells share a row, and a `_sync` form stands with its call."""
    groups: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for name, cells in rows.items():
        if not name.endswith("_sync") or rows.get(name.removesuffix("_sync")) != cells:
            groups[tuple(cells)].append(f"`{name}`{'†' * (rows.get(name + '_sync') == cells)}")
    chips = CHIPS[: len(next(iter(groups)))]
    table = [["Calls", *(f"`{chip}`" for chip in chips)], ["---"] * (1 + len(chips))]
    table += [[" ".join(names), *cells] for cells, names in groups.items()]
    return f"\n## {title}\n\n" + "".join(f"| {' | '.join(row)} |\n" for row in table)


def tables(folder: Path) -> str:
    names = declared(folder)
    written, listed = list(written_probes(sorted(names))), list(listed_calls())
    silent = [name for _, name, statements in written if not statements and names.get(name, True)]
    assert not silent, f"these can be refused, so their probes need a statement: {silent}"
    outcomes, types, reasons = measure(
        folder,
        [("probe", name, statements) for _, name, statements in written]
        + [("probe_form", call.name, statement_for(call)) for _, call in listed],
    )
    missing = sorted(names.keys() - outcomes.keys() - types.keys())
    assert not missing, f"these calls need a line in probes.txt: {missing}"
    assert types.keys() <= names.keys(), "a row of the vector table has no spelling"

    sections: dict[str, dict[str, Any]] = defaultdict(dict)
    sections["Ascend C++: The vector unit"] = {n: list(map(show_types, types[n])) for n in types}
    homes = {name: section for section, name, _ in written}
    homes |= {call.name: section for section, call in listed}
    for name, section in homes.items():
        columns = 2 if section.startswith("C API") else len(CHIPS)
        sections[section][name] = [VERDICTS[outcome] for outcome in outcomes[name][:columns]]
    refused = [name for rows in sections.values() for name in rows if None in rows[name]]
    assert not refused, "these need other arguments in probes.txt:\n" + "\n".join(
        sorted({why for name in refused for why in reasons[name]} | set(refused))
    )
    return "".join(show_section(title, rows) for title, rows in sections.items())


def page(folder: Path) -> str:
    return PAGE.read_text().split(MARK)[0] + MARK + tables(folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        PAGE.write_text(page(Path(scratch)))
