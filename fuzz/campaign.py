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
TARGETS = (
    "results",
    "constraints",
    "sequences",
    "blocks",
    "threads",
    "options",
    "reports",
    "rewriter",
    "fronts",
)
CORPUS = ROOT / "fuzz/corpus"
PROGRAMS = ROOT / "build/fuzz/fuzz"
WORK = ROOT / "build/fuzzing"
# When its bytes run out, an input goes on from a generator, so short ones reach everything.
# With so many rare features, the entropic schedule would take over half of the time.
LIMITS = ["-max_len=2048", "-timeout=60", "-entropic=0"]


def unpacked(target: str) -> Path:
    """A folder with a file for each line of the target's corpus, as fuzzing engines want it."""
    folder = WORK / "seeds" / target
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for number, line in enumerate((CORPUS / f"{target}.hex").read_text().splitlines(), 1):
        (folder / str(number)).write_bytes(bytes.fromhex(line))
    return folder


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
        [PROGRAMS / target, *options, found, unpacked(target)],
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
        for target in TARGETS:
            print(f"{PROGRAMS / target} is built for your engine, with seeds in {unpacked(target)}")
        return 0
    results = [fuzz(target, int(seconds)) for target in TARGETS]
    total, findings = map(sum, zip(*results, strict=True))
    print(f"{len(TARGETS)} targets, {total:,} executions, {findings} findings")
    return int(findings != 0)


def minimise() -> int:
    """Keeps a few inputs that between them take every edge that any input has, and pins them."""
    for target in TARGETS:
        kept = WORK / "kept"
        shutil.rmtree(kept, ignore_errors=True)
        kept.mkdir(parents=True)
        inputs = [path for path in (unpacked(target), WORK / "found" / target) if path.exists()]
        command = [PROGRAMS / target, "-set_cover_merge=1", "-use_counters=0", *LIMITS]
        subprocess.run([*command, kept, *inputs], check=True, capture_output=True)
        lines = sorted(path.read_bytes().hex() + "\n" for path in kept.iterdir())
        (CORPUS / f"{target}.hex").write_text("".join(lines))
    return subprocess.run([PROGRAMS / "top_up"], cwd=CORPUS).returncode


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    sys.exit(run_all(sys.argv[2]) if sys.argv[1] == "run" else minimise())
