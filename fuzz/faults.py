"""Plants realistic faults in a copy of src/, one at a time, and fuzzes for each from no corpus."""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from campaign import LIMITS, ROOT
from fault_list import FAULTS, Fault

SECONDS = 60


def seconds_to_crash(copy: Path, target: str, limit: int) -> float | None:
    ninja = ["ninja", "-C", copy / "build", f"fuzz/{target}"]
    built = subprocess.run(ninja, capture_output=True, text=True)
    if built.returncode != 0:
        sys.exit(built.stdout)
    start = time.monotonic()
    command = [copy / "build/fuzz" / target, "-seed=1", f"-max_total_time={limit}", *LIMITS]
    crashed = subprocess.run(command, cwd=copy, capture_output=True).returncode != 0
    return time.monotonic() - start if crashed else None


def seconds_to_find(copy: Path, fault: Fault) -> float | None:
    path = copy / "src" / fault.file
    original = path.read_text()
    path.write_text(fault.plant(original))
    seconds = seconds_to_crash(copy, fault.target, SECONDS)
    path.write_text(original)
    return seconds


def main(name: str, *options: str) -> int:
    chosen = [fault for fault in FAULTS if name in ("all", fault.name)]
    if not chosen:
        sys.exit(f"no fault is named {name!r}; see fuzz/fault_list.py")
    times = []
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "ascref"
        shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "build", "corpus"))
        subprocess.run(
            ["meson", "setup", "build", *options], cwd=copy, check=True, capture_output=True
        )
        for target in {fault.target for fault in chosen}:
            if seconds_to_crash(copy, target, 10) is not None:
                sys.exit(f"{target} crashes with no fault planted, so it would prove nothing")
        for fault in chosen:
            seconds = seconds_to_find(copy, fault)
            verdict = "NOT FOUND" if seconds is None else f"found in {seconds:.1f} s"
            print(f"{fault.name:32} {fault.target:12} {verdict}", flush=True)
            times += [] if seconds is None else [seconds]
    print(
        f"{len(times)} of {len(chosen)} faults found, the slowest in {max(times, default=0):.0f} s"
    )
    return int(len(times) != len(chosen))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
