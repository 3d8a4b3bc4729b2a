"""Holds docs/rules.md to the library's table, and runs each wrong call and each fix."""

import re
import textwrap

import pytest
from project import ASCREF, ROOT, blocks, shell, succeed

OPENING, *PARTS = (ROOT / "docs/rules.md").read_text().split("\n## ")
SECTIONS = dict(part.split("\n", 1) for part in PARTS)
PROGRAMS = {block.file: block.text for block in blocks(OPENING)}
EXAMPLES = {rule: block for rule, text in SECTIONS.items() for block in blocks(text)}

LIST_RULES = r"""
#include <ascref/ascref.h>
#include <stdio.h>
int main(void) {
  const char* levels[] = {"", "off", "warning", "error"};
  const ascref_rule_info* r;
  for (int n = 1; (r = ascref_rule_describe(n)); ++n)
    printf("%s *Rule %d; %s%s; %s.* %s\n", r->name, r->rule, levels[r->severity],
           r->fixed ? ", fixed" : "", r->standing, r->summary);
}
"""


def side(text, sign):
    return "".join(line[1:] for line in text.splitlines(keepends=True) if line[0] in (" ", sign))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """It holds all the C++ examples as one program, of which EXAMPLE chooses one."""
    made = tmp_path_factory.mktemp("rules")
    cases = "".join(
        f'if (!strcmp(getenv("EXAMPLE"), "{sign}{rule}")) {{\n{side(block.text, sign)}}}\n'
        for rule, block in EXAMPLES.items()
        for sign in "-+"
        if block.file == "example.cpp"
    )
    (made / "example.cpp").write_text(PROGRAMS["example.cpp"].replace("// the example", cases))
    succeed(f"g++ -std=c++17 example.cpp {ASCREF}", made)
    return made


def test_the_page_has_the_librarys_table(tmp_path):
    (tmp_path / "list.c").write_text(LIST_RULES)
    table = [
        row.split(" ", 1)
        for row in succeed(f"cc list.c {ASCREF} && ./a.out", tmp_path).splitlines()
    ]
    assert [name for name, _ in table] == list(SECTIONS)
    for name, facts in table:
        assert " ".join(SECTIONS[name].replace("`", "").split()).startswith(facts)
    assert set(SECTIONS) - set(EXAMPLES) == {"trace-failed"}

    header = (ROOT / "include/ascref/diagnostic.h").read_text()
    for number, name in enumerate(SECTIONS, 1):
        assert f"ASCREF_RULE_{name.upper().replace('-', '_')} = {number}" in header


@pytest.mark.parametrize("rule", EXAMPLES)
def test_the_wrong_call_breaks_just_its_rule_and_the_fix_is_silent(rule, folder):
    _, file, text = EXAMPLES[rule]
    options = ",".join(re.findall(r"ASCREF_OPTIONS=(.*)", text))

    def run(sign):
        if file == "example.cpp":
            return shell("./a.out", folder, EXAMPLE=sign + rule, ASCREF_OPTIONS=options)
        if file == "example.asc":
            (folder / file).write_text(PROGRAMS[file].replace("// the example", side(text, sign)))
            return shell(f"ascref-cc --enable-simt {file} -o threads && ./threads", folder)
        body = textwrap.indent(side(text, sign), " " * 8).lstrip()
        (folder / file).write_text(PROGRAMS[file].replace("# the example", body))
        return shell(f"python {file}", folder)

    assert set(re.findall(r"(?m) \[([a-z-]+)\]$", run("-").output)) == {rule}
    assert run("+") == (0, "")
