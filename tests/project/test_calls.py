"""Holds docs/calls.md to the fronts and to the library."""

import runpy

from project import ROOT


def test_the_page_has_every_call_and_its_verdict_on_each_chip(tmp_path):
    page = runpy.run_path(str(ROOT / "tests/project/calls/page.py"))["page"]
    written = (ROOT / "docs/calls.md").read_text()
    assert written.splitlines() == page(tmp_path).splitlines(), "run tests/project/calls/page.py"
