"""The test cases of the planted build, each of which runs by itself with one mutant on, or none."""

import json
import math
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from workspace import BUILD, COPY, PACKAGE

MOST_MUTANTS = 1 << 16  # as in switch.h
# The other tests of the installed library look at its files, or build it anew.
PROJECT_TESTS = ("client", "debugging", "driver", "rules", "simt", "stacks")
SECONDS_ASLEEP = 900


@dataclass
class Case:
    name: str
    command: list[str]
    folder: str
    environment: dict[str, str]
    seconds: float = 60  # of CPU with no mutant on, once that is known
    reaches: list[int] = field(default_factory=list)

    def run(self, mutant: int | None) -> tuple[bool, float, list[int]]:
        """Whether it passed, the CPU time that it took, and the mutants that it reached."""
        limits = ["prlimit", f"--cpu={math.ceil(3 * self.seconds) + 2}", "--core=0"]
        with tempfile.TemporaryDirectory() as scratch:
            switches = Path(scratch, "switches")
            before = bytearray(MOST_MUTANTS)
            if mutant is not None:
                before[mutant] = 2
            switches.write_bytes(before)
            settings = {"ASCREF_SWITCHES": str(switches), "TMPDIR": scratch}
            process = subprocess.Popen(
                [*limits, f"--fsize={1 << 30}", *self.command],
                cwd=self.folder,
                env=os.environ | self.environment | settings,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            # A deadlock uses no CPU.
            alarm = threading.Timer(SECONDS_ASLEEP, os.killpg, (process.pid, signal.SIGKILL))
            alarm.start()
            _, process.returncode, usage = os.wait4(process.pid, 0)
            alarm.cancel()
            reached = [found.start() for found in re.finditer(b"\1", switches.read_bytes())]
        return process.returncode == 0, usage.ru_utime + usage.ru_stime, reached


def meson_cases() -> Iterator[Case]:
    for test in json.loads((BUILD / "meson-info/intro-tests.json").read_text()):
        command = ["prlimit", f"--data={12 << 30}", *test["cmd"]]
        where = (test["workdir"] or str(BUILD), test["env"])
        if test["protocol"] != "tap":
            yield Case(test["name"], command, *where)
            continue
        listed = subprocess.run([*command, "--list"], check=True, capture_output=True, text=True)
        for name in dict.fromkeys(listed.stdout.splitlines()):
            yield Case(f"{test['name']}: {name}", [*command, name], *where)


def pytest_cases() -> Iterator[Case]:
    names = [str(f.relative_to(COPY)) for f in sorted(PACKAGE.parent.glob("tests/test_*.py"))]
    for path in (f"tests/project/test_{name}.py" for name in PROJECT_TESTS):
        functions = re.findall(r"(?m)^def (test_\w+)", (COPY / path).read_text())
        names += [f"{path}::{function}" for function in functions]
    imports = {"PYTHONPATH": f"{PACKAGE.parent}:{Path(__file__).parent}"}
    for name in names:
        # An interrupt may land in a switch, and name that line instead of the kernel's.
        pytest = [sys.executable, "-m", "pytest", "-x", "-k", "not ctrl_c", name]
        yield Case(name, pytest, str(COPY), imports)


def find() -> list[Case]:
    return [*meson_cases(), *pytest_cases()]
