"""What the fronts cost: calls from Python, and compiling kernel_operator.h."""

import statistics
import subprocess
import time
from pathlib import Path

import numpy as np

import ascref

INCLUDE = Path(__file__).resolve().parents[2] / "include"


def median_seconds(inputs, *works, rounds=21):
    """For one input, with the works interleaved."""
    times = [[] for _ in works]
    for _ in range(rounds):
        for work, taken in zip(works, times, strict=True):
            start = time.perf_counter()
            for given in inputs:
                work(given)
            taken.append((time.perf_counter() - start) / len(inputs))
    return map(statistics.median, times)


def compile_source(source):
    flags = ["-O2", f"-I{INCLUDE}", f"-I{INCLUDE}/ascref/vendor", "-xc++", "-S", "-o", "-", "-"]
    subprocess.run(["g++", *flags], input=source, text=True, capture_output=True, check=True)


def main():
    rows = list(np.random.default_rng(1).uniform(-1, 1, (64, 8160)).astype(np.float32))
    indices = np.arange(8160, dtype=np.uint32)
    ours, theirs = median_seconds(
        rows, lambda row: ascref.sort(row, indices), lambda row: np.argsort(row, kind="stable")
    )
    print(f"ascref.sort of 8160 floats: {theirs / ours:.1f}x NumPy {np.__version__} (target 4x)")

    core = ascref.Core()
    keys, payload = core.buffer("keys", 32), core.buffer("indices", 32, np.uint32)
    dst = core.buffer("dst", 32, ascref.RECORD_F32)
    keys[:] = rows[0][:32]
    (call,) = median_seconds(range(1000), lambda _: core.bitsort(dst, keys, payload))
    print(f"Core.bitsort of 32 scores: {call * 1e6:.1f} microseconds (target 20)")

    header, nothing = median_seconds(
        ["#include <kernel_operator.h>\n"], compile_source, lambda _: compile_source(""), rounds=5
    )
    print(f"Including kernel_operator.h: {header - nothing:.2f} s (target 1)")


if __name__ == "__main__":
    main()
