"""Runs each page of the manual from top to bottom, in a folder of its own.

A block with a file name is an excerpt if the project has that file, and is saved otherwise. In a
console block, "..." stands for any text.
"""

import doctest
import re

import pytest
from project import PAGES, ROOT, blocks, shell, succeed

# test_install.py and test_rules.py run the blocks of these two.
ELSEWHERE = {"install.md", "rules.md"}


def run_console(text, folder):
    for command, expected in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", text):
        status, output = shell(command, folder)
        assert re.fullmatch(re.escape(expected).replace(r"\.\.\.", ".*"), output, re.S), output
        assert (status != 0) == ("error:" in expected)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if page.name not in ELSEWHERE], ids=lambda page: page.name
)
def test_the_snippets_do_what_the_page_says(page, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    names, unused = {}, set()
    for language, file, text in blocks(page.read_text()):
        if "/" in file:
            assert text in (ROOT / file).read_text()
        elif file:
            (tmp_path / file).write_text(text)
            unused.add("cmake" if language == "cmake" else file)
        elif language == "console":
            run_console(text, tmp_path)
            unused -= set(re.split(r"[\s=']", text))
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
            assert doctest.DocTestRunner().run(example, clear_globs=False).failed == 0
            names = example.globs
        elif language == "text":  # a drawing
            continue
        else:  # these would run the tests within the tests, so only their verbs are checked
            verbs = re.findall(r"(?m)^  (\w+)", succeed("./dev help", ROOT))
            assert all(
                line.split()[:2] in [["./dev", v] for v in verbs] for line in text.splitlines()
            )
    assert not unused


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?ms)^```.*?^```$|`[^`]*`", "", page.read_text())
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text())
            words = [re.sub(r"[^\w -]", "", heading.lower()) for heading in headings]  # as GitHub
            assert anchor in [heading.replace(" ", "-") for heading in words]


def test_every_option_is_documented(tmp_path):
    refusal = shell("python -c 'import ascref; ascref.Core(\"?\")'", tmp_path).output
    options = re.search(r"the options are (.*), and the rules", refusal)[1].split(", ")
    assert re.findall(r"(?m)^\| `(\w+)` \|", (ROOT / "docs/options.md").read_text()) == options


def test_the_table_of_assumptions_has_each_trial_and_each_page_that_assumes():
    table = (ROOT / "docs/assumptions.md").read_text().split("\n## ")[1]
    listed = re.findall(r"`([\w-]+)`", " ".join(re.findall(r"(?m)\| (`[^|]*`) \|$", table)))
    printed = "".join(path.read_text() for path in ROOT.glob("examples/probe/*.txt"))
    assert sorted(listed) == sorted(set(re.findall(r"(?m)^([\w-]+):", printed)))
    assuming = {page.name for page in PAGES if re.search(r"\bassumed\b", page.read_text())}
    in_general = {"README.md", "assumptions.md", "limits.md"}
    assert assuming - in_general == set(re.findall(r"\]\(([\w-]+\.md)", table))
    for rule in re.findall(r"## (\S+)\n\n\*.*; assumed\.\*", (ROOT / "docs/rules.md").read_text()):
        assert f"`{rule}`" in table
