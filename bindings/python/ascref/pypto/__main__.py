"""Runs a file that imports `pypto_pro.language`, with `ascref.pypto` in its place."""

import argparse
import os
import runpy
import sys
from types import ModuleType

from .. import pypto


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m ascref.pypto", description=__doc__)
    parser.add_argument("file")
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="passed on to the file")
    given = parser.parse_args()
    if not os.path.isfile(given.file):
        parser.error(f"there is no file {given.file}")

    # The stand-in exists in this process alone, so an installed pypto_pro is never shadowed.
    package = ModuleType("pypto_pro")
    vars(package).update(__path__=[], language=pypto)
    sys.modules["pypto_pro"] = package
    sys.modules["pypto_pro.language"] = pypto
    sys.modules["pypto_pro.language.system"] = pypto.system

    sys.argv = [given.file, *given.arguments]
    sys.path.insert(0, os.path.dirname(os.path.abspath(given.file)))
    runpy.run_path(given.file, run_name="__main__")


if __name__ == "__main__":
    main()
