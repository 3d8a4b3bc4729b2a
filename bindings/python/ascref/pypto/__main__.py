"""Runs a file that imports `pypto_pro.language`, with `ascref.pypto` in its place."""

import argparse
import os
import runpy
import sys

from . import _stand_ins


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m ascref.pypto", description=__doc__)
    parser.add_argument(
        "-m", action="store_true", help="run a module, such as pytest, and not a file"
    )
    parser.add_argument("file")
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="passed on to the file")
    given = parser.parse_args()
    if not given.m and not os.path.isfile(given.file):
        parser.error(f"there is no file {given.file}")

    _stand_ins.install()
    sys.argv = [given.file, *given.arguments]
    if given.m:
        runpy.run_module(given.file, run_name="__main__", alter_sys=True)
    else:
        sys.path.insert(0, os.path.dirname(os.path.abspath(given.file)))
        runpy.run_path(given.file, run_name="__main__")


if __name__ == "__main__":
    main()
