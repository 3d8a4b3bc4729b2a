"""Runs clang-tidy on every source of a build, or on those named: tidy.py BUILD [FILE...]

Most of its time goes into the headers, so the files of each folder of src/ are checked as one. They
are joined and not included, since some checks look at the main file alone.
"""

import bisect
import itertools
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# An #undef makes readability-duplicate-include forget the includes of the file before.
BETWEEN_FILES = "#undef ASCREF_NEXT_FILE\n"
# The analyser gives up on a function after this many steps. Its default is 225,000.
ANALYSER = ["-Xclang", "-analyzer-config", "-Xclang", "max-nodes=25000"]

Unit = tuple[list[str], list[Path]]


def units_of(build: Path, wanted: set[Path]) -> list[Unit]:
    """The compiler's flags and the files, for each run of clang-tidy."""
    units: dict[Path, Unit] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        file = (build / entry["file"]).resolve()
        if build in file.parents or (wanted and file not in wanted):
            continue
        flags = shlex.split(entry["command"].partition(" -MD ")[0])[1:]
        # Highway includes simd.cpp again for each instruction set.
        joins = ROOT / "src" in file.parents and file.suffix == ".cpp" and file.name != "simd.cpp"
        joined_flags, files = units.setdefault(file.parent if joins else file, (flags, []))
        if joins:
            joined_flags += [f for f in flags if f.startswith("-D") and f not in joined_flags]
        if file not in files:
            files.append(file)
    return sorted(units.values(), key=lambda unit: (unit[1][0].suffix == ".c", -len(unit[1])))


def findings(build: Path, flags: list[str], files: list[Path]) -> str:
    texts = [file.read_text() + BETWEEN_FILES for file in files]
    starts = list(itertools.accumulate((text.count("\n") for text in texts), initial=0))
    main = files[0]
    if len(files) > 1:
        main = build / ("-".join(main.parent.relative_to(ROOT).parts) + ".cpp")
        main.write_text("".join(texts))

    def original_place(found: re.Match[str]) -> str:
        which = bisect.bisect_left(starts, int(found[1])) - 1
        return f"{files[which].relative_to(ROOT)}:{int(found[1]) - starts[which]}"

    beside = f"-iquote{os.path.relpath(files[0].parent, build)}"
    command = ["clang-tidy", "--quiet", main, "--", *flags, beside, *ANALYSER]
    done = subprocess.run(command, cwd=build, capture_output=True, text=True)
    output = done.stdout + done.stderr if done.returncode else ""
    return re.sub(re.escape(str(main)) + r":(\d+)", original_place, output)


def main(folder: str, *names: str) -> int:
    build = Path(folder).resolve()
    units = units_of(build, {Path(name).resolve() for name in names})
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        output = "".join(pool.map(lambda unit: findings(build, *unit), units))
    print(output, end="")
    return bool(output)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
