"""A user of what release 1.1.0 adds to Python. It is never edited, and must keep working."""

import subprocess
from pathlib import Path

import ml_dtypes
import numpy as np
from hypothesis import given, settings

import ascref
import ascref.pypto as pl
from ascref import strategies

HERE = Path(__file__).parent


def a_kernel() -> None:
    driver = [ascref.PREFIX / "bin/ascref-cc", "--npu-arch=dav-3510", "-shared", "-fPIC"]
    subprocess.run([*driver, HERE / "program.asc", "-o", "kernels.so"], check=True)
    module = ascref.load("kernels.so", chip="950", options="stacks=on")
    assert isinstance(module, ascref.Module)
    assert list(module) == ["best_places"]
    rows, places = np.eye(2, 32, 5, np.float32), ascref.unwritten((2, 16), np.uint32)
    module.best_places[2, 256](places, rows, waits=True)
    assert places[:, 0].tolist() == [5, 6]

    found = []
    try:
        module["best_places"][1, 256](places, rows, False)
    except ascref.RuleError as error:
        found = error.diagnostics
    race = found[0]
    assert (race.rule, race.stack[0].function) == ("missing-sync", "best_places")
    assert race.earlier_stack[0].line == race.earlier.line
    Path("accepted.txt").write_text(race.suppression)
    ascref.load("kernels.so", options="suppressions=accepted.txt").best_places[1, 256](
        places, rows, False
    )
    with ascref.Core(suppressions="accepted.txt") as core:
        assert list(core.suppressions) == [ascref.Suppression(1, race.suppression, 0)]


def a_build_that_fails() -> None:
    Path("wrong.asc").write_text("#error WORDS\n")
    words = ""
    try:
        ascref.compile("wrong.asc", chip="a2", flags=["-O1"], options="warnings=error")
    except ascref.CompileError as error:
        words = str(error)
    assert "WORDS" in words


def an_operator() -> None:
    scale = ascref.Operator(HERE / "scale_host.cpp", HERE / "scale_kernel.cpp", chip="a2")
    plan = scale.plan(ascref.TensorSpec((5, 8), np.float32))
    assert (plan.blocks, plan.tiling_key, plan.workspace_bytes) == (5, 7, 32)
    x = np.arange(16, dtype=np.float32).reshape(2, 8)
    assert np.array_equal(np.reshape(scale(x, factor=3), (2, 8)), 3 * x)


def golden_results() -> None:
    least = ascref.topk(np.int64([[5, 1], [3, 9]]), 1, largest=False, axis=0)
    assert least.scores.tolist() == [[3, 1]]
    assert ascref.sort(np.array([1, 3, 2], ml_dtypes.bfloat16)).indices.tolist() == [1, 2, 0]


@settings(database=None, deadline=None, max_examples=5)
@given(strategies.scores(strategies.lengths(8, 64, multiple_of=8), np.float16))
def drawn_scores(row: np.ndarray) -> None:
    assert (row.dtype, len(row) in range(8, 65, 8)) == (np.float16, True)


@pl.jit
def column_sums(x: pl.Tensor[[8, 8], pl.DT_FP32], out: pl.Tensor[[1, 8], pl.DT_FP32]) -> None:
    square, row = pl.TileType([8, 8], pl.DT_FP32), pl.TileType([1, 8], pl.DT_FP32)
    tile, tmp = pl.make_tile_group(type=square, addrs=0, mutex_ids=[0, 1])
    (sums,) = pl.make_tile_group(type=row, addrs=512, mutex_ids=[2])
    with pl.section_vector():
        pl.load(tile, x, [0, 0])
        pl.abs(tile, tile)
        pl.mul(tile, tile, 2.0)
        pl.sum(sums, tile, tmp, dim=1)
        sums[0, 0] = -1.0
        pl.store(out, sums, [0, 0])


def tiles() -> None:
    out = np.zeros((1, 8), np.float32)
    column_sums(np.full((8, 8), -1, np.float32), out)
    assert out.tolist() == [[-1] + [16] * 7]


for part in (a_kernel, a_build_that_fails, an_operator, golden_results, drawn_scores, tiles):
    part()
print("ok")
