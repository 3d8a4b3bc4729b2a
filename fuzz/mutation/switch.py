"""What switch.h is to C, for the mutants of the Python package."""

import mmap
import os

with open(os.environ["ASCREF_SWITCHES"], "r+b") as file:
    _switches = mmap.mmap(file.fileno(), 0)


def is_on(number: int) -> bool:
    _switches[number] |= 1
    return _switches[number] > 1
