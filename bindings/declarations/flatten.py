#!/usr/bin/env python3
"""Writes the declarations of a header with no directive, attribute or inline function left in them.

usage: flatten.py OUTPUT DEPFILE HEADER COMPILER...
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

HEADING = """\
/* The declarations of ascref/binding.h, for cffi and LuaJIT. The build makes this file. The headers
 * say what each one does. */
"""


def own_lines(preprocessed: str, folder: Path) -> Iterator[str]:
    """Leaves out the system's headers, and makes each macro that is a number a constant."""
    is_own = False
    for line in preprocessed.splitlines():
        if marker := re.match(r'# \d+ "(.*)"', line):
            is_own = Path(marker[1]).resolve().is_relative_to(folder)
        elif number := re.fullmatch(r"#define (ASCREF_\w+) (\d\w*?)U?", line):
            yield f"enum {{ {number[1]} = {number[2]} }};"
        elif is_own and not line.startswith("#"):
            yield line


def declarations(source: str) -> Iterator[str]:
    """Each one on a line, but for the definitions of functions and what only those use."""
    depth, text = 0, ""
    for piece in re.split(r"([{};])", source):
        text += piece
        depth += {"{": 1, "}": -1}.get(piece, 0)
        is_function = text.lstrip().startswith("static inline")
        if depth == 0 and piece == ("}" if is_function else ";"):
            if not is_function and "ascref_detail" not in text:
                yield " ".join(text.split())
            text = ""


def main(output: str, depfile: str, header: str, *compiler: str) -> None:
    plain = ["-D__attribute__(x)=", "-U__clang__", "-ffreestanding", "-w"]
    command = [*compiler, "-E", "-dD", "-xc", *plain, "-MD", "-MF", depfile, "-MQ", output, header]
    preprocessed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    source = "\n".join(own_lines(preprocessed, Path(header).resolve().parent))
    Path(output).write_text(HEADING + "".join(line + "\n" for line in declarations(source)))


if __name__ == "__main__":
    main(*sys.argv[1:])
