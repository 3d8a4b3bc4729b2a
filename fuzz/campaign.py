"""Runs the fuzz targets that ./dev has built, and keeps their corpus small."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGETS = ("results", "constraints", "sequences", "options")
CORPUS = ROOT / "fuzz/corpus"
PROGRAMS = ROOT / "build/fuzz/fuzz"
WORK = ROOT / "build/fuzzing"
# When its bytes run out, an input goes on from a generator, so short ones reach everything.
# With so many rare features, the entropic schedule would take over half of the time.
LIMITS = ["-max_len=256", "-timeout=60", "-entropic=0"]


def executions(logs: list[Path]) -> int:
    counts = (re.findall(r"^#(\d+)\s", log.read_text(errors="replace"), re.M) for log in logs)
    return sum(int(found[-1]) for found in counts if found)


def fuzz(target: str, seconds: int) -> tuple[int, int]:
    """Runs one libFuzzer job on each core. Returns the executions and the findings."""
    found, run = WORK / "found" / target, WORK / "runs" / target
    found.mkdir(parents=True, exist_ok=True)
    shutil.rmtree(run, ignore_errors=True)
    run.mkdir(parents=True)
    jobs = len(os.sched_getaffinity(0))
    logs = [run / f"fuzz-{job}.log" for job in range(jobs)]
    for log in logs:
        log.touch()
    options = [f"-jobs={jobs}", f"-workers={jobs}", f"-max_total_time={seconds}", *LIMITS]
    options.append(f"-artifact_prefix={WORK}/{target}-")
    start = time.monotonic()
    process = subprocess.Popen(
        [PROGRAMS / target, *options, found, CORPUS / target],
        cwd=run,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    while process.poll() is None:
        try:
            process.wait(max(2, seconds / 10))
        except subprocess.TimeoutExpired:
            print(f"{target}: {time.monotonic() - start:.0f} s, {executions(logs):,} executions")
    total = executions(logs)
    rate = total / jobs / (time.monotonic() - start)
    print(f"{target}: {total:,} executions, {rate:,.0f} a second for each core")
    texts = (log.read_text(errors="replace") for log in logs)
    findings = [text for text in texts if not re.search(r"^Done \d+ runs", text, re.M)]
    for text in findings:
        print(re.sub(r"(?m)^(#\d+\t|INFO|\tNEW_FUNC).*\n", "", text))
    return total, len(findings)


def run_all(seconds: str) -> int:
    if not seconds.isdecimal() or int(seconds) == 0:
        sys.exit(f"SECONDS must be a positive whole number, not {seconds!r}")
    if os.environ.get("LIB_FUZZING_ENGINE"):
        print(f"{len(TARGETS)} targets for your engine are in {PROGRAMS}, with seeds in {CORPUS}")
        return 0
    results = [fuzz(target, int(seconds)) for target in TARGETS]
    total, findings = map(sum, zip(*results, strict=True))
    print(f"{len(TARGETS)} targets, {total:,} executions, {findings} findings")
    return int(findings != 0)


def minimise() -> int:
    """Keeps a few inputs that between them take every edge that any input has."""
    for target in TARGETS:
        kept = WORK / "kept"
        shutil.rmtree(kept, ignore_errors=True)
        kept.mkdir(parents=True)
        inputs = [path for path in (CORPUS / target, WORK / "found" / target) if path.exists()]
        command = [PROGRAMS / target, "-set_cover_merge=1", "-use_counters=0", *LIMITS]
        subprocess.run([*command, kept, *inputs], check=True, capture_output=True)
        shutil.rmtree(CORPUS / target, ignore_errors=True)
        kept.rename(CORPUS / target)
        print(f"{target}: {len(list((CORPUS / target).iterdir()))} inputs")
    return 0


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    sys.exit(run_all(sys.argv[2]) if sys.argv[1] == "run" else minimise())
