"""What the installed ascref promises to its users, in the forms that a release's record has."""

import enum
import importlib
import inspect
import io
import json
import re
import tarfile

from project import ASCREF, PREFIX, ROOT, shell, succeed

import ascref

RECORDS = ROOT / "tests/abi"
OPAQUE = f"--suppressions {RECORDS}/opaque.abignore"
HEADERS = "#include <acl/acl.h>\n#include <ascref/ascref.h>\n"
MODULES = ["ascref", "ascref.pypto", "ascref.strategies"]
# Users are given these, so their constructors are free to change.
MADE_BY_ASCREF = {"ascref.Kernel", "ascref.Module", "ascref.Plan"}

# It has a race, a warning that repeats, and a caller with no line.
EVERY_KIND_OF_REPORT = """#include <c_api/asc_simd.h>
static void fetch(float* ub, float* row) { asc_copy_gm2ub(ub, row, 32); }
static void store(float* ub, float* row) { asc_copy_ub2gm(row, ub, 32); }
int main(void) {
  static float in[8], out[8];
  uint16_t counts[4];
  for (int i = 0; i < 2; ++i) asc_get_vms4_sr(counts);
  fetch((float*)asc_get_phy_buf_addr(0), in);
  store((float*)asc_get_phy_buf_addr(0), out);
}
"""


def write_abi(file):
    places = "--no-show-locs --short-locs --no-corpus-path --no-comp-dir-path"
    abidw = f"abidw {OPAQUE} {places} --exported-interfaces-only --no-elf-needed"
    succeed(f"{abidw} {PREFIX}/lib/libascref.so --out-file {file}", ROOT)


def write_headers(file):
    """The archive has no owner and no date, so the same headers give the same bytes."""
    include = PREFIX / "include"
    with tarfile.open(file, "w:xz", format=tarfile.GNU_FORMAT) as archive:
        for path in sorted(filter(lambda path: path.is_file(), include.rglob("*"))):
            member = tarfile.TarInfo(str(path.relative_to(include)))
            member.size = path.stat().st_size
            archive.addfile(member, io.BytesIO(path.read_bytes()))


def constants(folder):
    (folder / "headers.c").write_text(HEADERS)
    text = succeed("cc -E -P -dD headers.c $(pkg-config --cflags ascref)", folder)
    macros = re.findall(r"(?m)^#define ((?:ASCREF|ACL)_\w+) \(?-?\d", text)
    others = re.findall(r"\b(?:ASCREF|ACL)_[A-Z0-9_]+\b", re.sub(r"(?m)^#.*", "", text))
    names = {name for name in macros + others if "_DETAIL_" not in name}
    prints = "".join(f'printf("{name} %d\\n", (int){name});' for name in names)
    (folder / "numbers.c").write_text(f"{HEADERS}#include <stdio.h>\nint main(void) {{{prints}}}")
    return succeed(f"cc numbers.c {ASCREF} && ./a.out", folder).splitlines()


def rules(_folder):
    page = (ROOT / "docs/rules.md").read_text()  # test_rules.py holds it to the library
    return [f"{name} {number}" for name, number in re.findall(r"## (\S+)\n\n\*Rule (\d+)", page)]


def is_accepted(option):
    return ascref.lib.ascref_options_check(option.encode(), None, 0) == 0


def options(folder):
    """Each name, and each word that it takes on any host."""
    table = re.findall(r"(?m)^\| `(\w+)` \|(.*?)\|", (ROOT / "docs/options.md").read_text())
    values = {name: re.findall(r"`(\w+)`", cell) for name, cell in table}
    chips = (ROOT / "docs/device.md").read_text().split("| `chip=` |")[1].split("\n\n")[0]
    values |= {"chip": re.findall(r"`([\w-]+)`", chips), "isa": ["auto", "portable"]}
    severities = {rule.split()[0]: ["error", "warning", "off"] for rule in rules(folder)}
    items = [f"{name}={word}" for name, words in (values | severities).items() for word in words]
    return [*values, *filter(is_accepted, items)]


def paths_in(value, path):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from paths_in(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from paths_in(inner, f"{path}[]")


def json_fields(folder):
    (folder / "reports.c").write_text(EVERY_KIND_OF_REPORT)
    (folder / "accepted.txt").write_text("nan-key file=never.c\n")
    succeed(f"cc reports.c {ASCREF}", folder)
    settings = "format=json summary=1 on_error=continue suppressions=accepted.txt trace=trace.json"
    lines = shell("./a.out", folder, ASCREF_OPTIONS=settings).output.splitlines()
    reports = [path for line in lines for path in paths_in(json.loads(line), "report")]
    return [*reports, *paths_in(json.loads((folder / "trace.json").read_text()), "trace")]


def is_ours(value):
    home = value.__name__ if inspect.ismodule(value) else getattr(value, "__module__", "")
    return str(home).startswith("ascref")


def members_of(value):
    if inspect.ismodule(value):
        is_package = hasattr(value, "__path__")  # it gathers the functions of its modules
        defined = [
            name
            for name, member in vars(value).items()
            if inspect.isfunction(member) and (is_package or member.__module__ == value.__name__)
        ]
        return [*getattr(value, "__all__", []), *defined]
    if issubclass(value, enum.Enum):
        return list(value.__members__)
    classes = filter(is_ours, value.__mro__)
    return [name for each in classes for name in (*vars(each), *inspect.get_annotations(each))]


def parameters_of(value):
    """A parameter has its place, if it can be given by that."""
    if not inspect.isfunction(value.__init__ if inspect.isclass(value) else value):
        return
    for place, each in enumerate(inspect.signature(value).parameters.values()):
        if each.kind is each.KEYWORD_ONLY:
            yield f"{each.name}="
        elif each.kind is each.POSITIONAL_OR_KEYWORD and each.name != "self":
            yield f"{place}: {each.name}"


def names_in(value, path):
    yield path
    if not is_ours(value):
        return
    if not isinstance(value, enum.EnumMeta) and path not in MADE_BY_ASCREF:
        yield from (f"{path}({parameter})" for parameter in parameters_of(value))
    if inspect.ismodule(value) or inspect.isclass(value):
        for name in members_of(value):
            if not name.startswith("_"):
                yield from names_in(getattr(value, name, None), f"{path}.{name}")


def python_names(_folder):
    return [name for each in MODULES for name in names_in(importlib.import_module(each), each)]


# Later releases may add lines to each of these, and may not change or drop one.
LISTS = {
    "constants.txt": constants,
    "json_fields.txt": json_fields,
    "options.txt": options,
    "python_names.txt": python_names,
    "rules.txt": rules,
}
