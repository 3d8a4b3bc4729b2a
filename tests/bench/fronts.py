"""What the fronts cost: calls from Python, and compiling kernel_operator.h."""

import importlib.util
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


def topk_against_pytorch():
    if importlib.util.find_spec("torch") is None:
        print("ascref.topk against PyTorch: skipped; run build/venv/bin/pip install torch")
        return
    torch = importlib.import_module("torch")
    torch.set_num_threads(1)
    scores = torch.from_numpy(np.random.default_rng(1).uniform(-99, 99, (100_000, 64)))
    for dtype in (torch.float32, torch.bfloat16, torch.int32):
        for k in (1, 8, 64):
            ours, theirs = median_seconds(
                [(scores.to(dtype), k)],
                lambda x: ascref.topk(*x),
                lambda x: torch.topk(*x),
                rounds=5,
            )
            print(
                f"ascref.topk, {k} of 100,000 rows of 64 {dtype}: {ours * 1e3:.0f} ms,"
                f" {theirs / ours:.1f}x PyTorch {torch.__version__} on one thread (target 1x)"
            )


def launch_from_python():
    source = INCLUDE.parent / "examples/python/topk.asc"
    kernel = ascref.compile(source).topk[4]
    out, scores = np.zeros((4, 8), ascref.RECORD_F32), np.zeros((4, 128), np.float32)
    (launch,) = median_seconds(range(20), lambda _: kernel(out, scores, 128))
    (again,) = median_seconds([source], ascref.compile, rounds=5)
    print(f"A launch of 4 small blocks: {launch * 1e3:.1f} ms; a cached compile: {again:.2f} s")


def main():
    rows = list(np.random.default_rng(1).uniform(-1, 1, (64, 8160)).astype(np.float32))
    indices = np.arange(8160, dtype=np.uint32)
    ours, theirs = median_seconds(
        rows, lambda row: ascref.sort(row, indices), lambda row: np.argsort(row, kind="stable")
    )
    print(f"ascref.sort of 8160 floats: {theirs / ours:.1f}x NumPy {np.__version__} (target 4x)")

    topk_against_pytorch()
    launch_from_python()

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
