"""A user of every Python name of release 1.0.0. It is never edited, and must keep working."""

import json
import os
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

import numpy as np

import ascref
import ascref.pypto as pl
from ascref import Pipe

KEYS = (np.arange(64) * 5 % 64).astype(np.float32)
POSITIONS = np.arange(64, dtype=np.uint32)
BEST_FIRST = np.argsort(-KEYS).tolist()

UNCHANGED_IMPORT = """
import sys
import pypto_pro.language as pl
pl.jit(lambda: print(pl.get_block_idx(), sys.argv[1]))[2]()
"""

WARNS_TWICE = """
import ctypes, importlib.resources
library = ctypes.CDLL(str(importlib.resources.files("ascref") / "libascref.so"))
for _ in range(2):
    library.asc_get_vms4_sr((ctypes.c_uint16 * 4)())
"""


def golden_results() -> None:
    assert isinstance(ascref.__version__, str)
    whole = ascref.sort(scores=KEYS, indices=POSITIONS)
    assert isinstance(whole, ascref.Sorted)
    assert (whole.scores[0], whole.indices.tolist()) == (63, BEST_FIRST)
    values, indices = ascref.topk(scores=[[1, 7, 7], [4, 2, 9]], k=2, indices=None)
    assert (values.tolist(), indices.tolist()) == ([[7, 7], [9, 4]], [[1, 2], [2, 0]])
    runs = ascref.bitsort(scores=KEYS.astype(np.float16), indices=None)
    assert (runs.dtype, runs["score"][0], runs["reserved"][0]) == (ascref.RECORD_F16, 61, 0)
    merged = ascref.mrgsort4(queues=runs.reshape(2, 32), suspend=True)
    assert isinstance(merged, ascref.Merged)
    assert (merged.records["index"].tolist(), merged.counts) == (BEST_FIRST[:61], (29, 32))


def a_core() -> None:
    with ascref.Core(options="isa=portable", chip="950", ub_bytes=8192) as core:
        keys = core.buffer(name="keys", shape=64, dtype=np.float32)
        ids = core.buffer("ids", 64, np.uint32)
        runs = core.buffer("runs", (2, 32), ascref.RECORD_F32)
        merged, moved = (core.buffer(name, 64, ascref.RECORD_F32) for name in ("merged", "moved"))
        out = np.zeros(64, ascref.RECORD_F32)
        core.copy_gm2ub(dst=keys, src=KEYS, sync=False)
        core.copy_gm2ub(ids, POSITIONS)
        core.notify(source=Pipe.MTE2, target=Pipe.V, event=1)
        core.wait(source=Pipe.MTE2, target=Pipe.V, event=1)
        core.bitsort(dst=runs, scores=keys, indices=ids, repeat=2, sync=False)
        core.barrier(pipe=Pipe.V)
        core.mrgsort4(dst=merged, queues=list(runs), repeat=1, suspend=False, sync=True)
        core.lock(pipe=Pipe.V, mutex=0, blocking=False)
        core.copy_ub2ub(dst=moved, src=merged, sync=False)
        core.unlock(pipe=Pipe.V, mutex=0, blocking=False)
        core.lock(Pipe.MTE3, 0)
        core.copy_ub2gm(dst=out, src=moved, sync=False)
        core.unlock(Pipe.MTE3, 0)
        core.barrier(Pipe.ALL)
        assert out["index"].tolist() == BEST_FIRST
        core.mrgsort4(merged, list(runs), suspend=True, sync=True)
        assert core.merge_counts()[:2] == (29, 32)
        core.free(buffer=keys)
        core.end_kernel()

        info = core.info
        assert isinstance(info, ascref.CoreInfo)
        assert (info.chip, info.isa, info.ub_bytes, core.ub.size) == ("950", "portable", 8192, 8192)
        assert (info.calls > 0, info.errors, info.warnings, info.dropped_accesses) == (
            True,
            0,
            0,
            0,
        )
        chip, _isa, _size, _calls, _errors, _warnings, dropped = info
        assert (chip, dropped) == ("950", 0)
        core.reset()
        assert core.ub[:2].tolist() == [0xAD, 0x7F]
    assert [Pipe.S, Pipe.M, Pipe.MTE1, Pipe.FIX] == [0, 2, 3, 10]


def diagnostics() -> None:
    core = ascref.Core(nan_key="warning")
    keys, ids = core.buffer("keys", 32), core.buffer("ids", 32, np.uint32)
    records = core.buffer("records", 32, ascref.RECORD_F32)
    core.copy_gm2ub(ids, POSITIONS[:32], sync=True)
    core.copy_gm2ub(keys, np.full(32, np.nan, np.float32))
    raised = []
    try:
        core.bitsort(records, keys, ids)
    except ascref.RuleError as error:
        raised = [error.diagnostic, *error.diagnostics]
    race = raised[0]
    assert isinstance(race, ascref.Diagnostic)
    assert race in raised[1:]
    assert (race.rule, race.severity, race.file) == ("missing-sync", "error", __file__)
    assert (race.call, race.operand, race.ub_range, race.block) == (
        "bitsort",
        "scores",
        range(128),
        None,
    )
    assert all(part in race.text for part in (race.message, race.detail.split("\n")[0], race.help))
    assert str(race) == race.text
    earlier, later = race.earlier, race.later
    assert isinstance(earlier, ascref.RaceAccess)
    assert (earlier.file, earlier.line, earlier.call) == (__file__, race.line - 3, "copy_gm2ub")
    assert (earlier.operand, earlier.pipe, earlier.writes, later.writes) == (
        "dst",
        Pipe.MTE2,
        True,
        False,
    )

    core.barrier()
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ascref.RuleWarning)
        core.bitsort(records, keys, ids, sync=True)
    assert "nan-key" in [warning.message.diagnostic.rule for warning in caught]
    core.close()


@pl.jit(arch="a5", auto_mutex=True, name="sort_rows", a_compiler_setting=1)
def sort_rows(
    scores: pl.Tensor[[pl.DYNAMIC, 64], pl.DT_FP32],
    positions: pl.Tensor[[pl.STATIC, 64], pl.DT_UINT32],
    out: pl.Tensor,
) -> None:
    assert (scores.name, scores.dtype, scores.shape) == ("scores", pl.DataType.FP32, (4, 64))
    row, wide = pl.TileType([1, 64], pl.DT_FP32), pl.TileType([1, 128], pl.DT_FP32)
    keys = pl.make_tile_group(
        type=row, addrs=0, mutex_ids=[0, 1], depth=2, fwd_ids=None, bwd_ids=None
    )
    (ids,) = pl.make_tile_group(type=pl.TileType([1, 64], pl.DT_UINT32), addrs=512, mutex_ids=[2])
    pairs_of_ids = [[3, 4], [5, 6], [7, 8]]
    runs, tmp, merged = pl.make_tile_group(type=wide, addrs=1024, mutex_ids=pairs_of_ids)
    halves = pl.make_tile_group(type=row, addrs=[1024, 1280], mutex_ids=[3, 4])
    quarter = pl.TileType([1, 32], pl.DT_FP32)
    quarters = pl.make_tile_group(type=quarter, addrs=1024, mutex_ids=[3, 3, 4, 4])
    assert isinstance(keys, pl.TileGroup)
    assert isinstance(ids, pl.Tile)
    assert (len(keys), ids.dtype, ids.addr, ids.shape) == (2, pl.DT_UINT32, 512, [1, 64])
    with pl.section_vector():
        pl.load(tile=ids, tensor=positions, offsets=[0, 0])
        for i in pl.range(pl.get_block_idx(), scores.shape[0], pl.get_block_num()):
            pl.load(keys.next(), scores, [i, 0])
            assert keys.previous().addr != keys.current().addr
            pl.sort32(dst=runs, src=keys.current(), idx=ids, tmp=None)
            if i == 0:
                pl.mrgsort2(quarters[0], quarters[1], merged, tmp, quarters[2], quarters[3])
            elif i == 1:
                pl.mrgsort2(src0=halves[0], src1=halves[1], dst=merged, tmp=tmp, exhausted=False)
            else:
                pl.mrgsort(dst=tmp, src=runs, block_len=32)
                pl.move(dst=merged, src=tmp)
            pl.store(tensor=out, tile=merged, offsets=[i, 0])


@pl.jit(auto_mutex=False)
def square(matrix: pl.Tensor[[16, 16], pl.DT_FP16], out: pl.Tensor[[16, 16], pl.DT_FP32]) -> None:
    def tile(dtype: pl.DataType, space: pl.MemorySpace, layout: pl.TensorLayout) -> pl.Tile:
        kind = pl.TileType(
            shape=[16, 16],
            dtype=dtype,
            target_memory=space,
            valid_shape=None,
            layout=layout,
            fractal=None,
            pad=None,
            compact=None,
        )
        return pl.make_tile(tile_type=kind, addr=0, size=1024)

    def order(first: pl.PipeType, then: pl.PipeType) -> None:
        pl.system.sync_src(set_pipe=first, wait_pipe=then, event_id=0)
        pl.system.sync_dst(set_pipe=first, wait_pipe=then, event_id=0)

    staged = tile(pl.DT_FP16, pl.MemorySpace.Mat, pl.NZ)
    left = tile(pl.DT_FP16, pl.MemorySpace.Left, pl.NZ)
    right = tile(pl.DT_FP16, pl.MemorySpace.Right, pl.ZN)
    product = tile(pl.DT_FP32, pl.MemorySpace.Acc, pl.NZ)
    with pl.section_cube():
        pl.load(staged, matrix, [0, 0])
        pl.system.bar_mte2()
        pl.load(staged, matrix, [0, 0])
        order(pl.PipeType.MTE2, pl.PipeType.MTE1)
        pl.move(left, staged)
        pl.move(right, staged)
        order(pl.PipeType.MTE1, pl.PipeType.M)
        pl.matmul(acc=product, left=left, right=right)
        order(pl.PipeType.M, pl.PipeType.FIX)
        pl.store(out, product, [0, 0])
        pl.system.bar_all()
    with pl.section_vector():
        spare = tile(pl.DT_FP32, pl.MemorySpace.Vec, pl.ND)
        pl.set_validshape(tile=spare, shape=[2, 8])
        assert spare.valid_shape == [2, 8]
        pl.system.bar_mte3()


def tiles() -> None:
    assert isinstance(sort_rows, pl.Kernel)
    for launch in (sort_rows, sort_rows[2], sort_rows[None, 4]):
        out = np.zeros((4, 128), np.float32)
        launch(np.tile(KEYS, (4, 1)), POSITIONS[None], out)
        assert out.view(np.uint32)[:, 1::2].tolist() == [BEST_FIRST] * 4
    product = np.zeros((16, 16), np.float32)
    square(np.diag(np.arange(16, dtype=np.float16)), out=product)
    assert product.diagonal().tolist() == [i * i for i in range(16)]

    kinds = pl.DataType
    assert [pl.DT_FP16, pl.DT_BF16, pl.DT_BOOL] == [kinds.FP16, kinds.BF16, kinds.BOOL]
    signed = [pl.DT_INT8, pl.DT_INT16, pl.DT_INT32, pl.DT_INT64]
    assert signed == [kinds.INT8, kinds.INT16, kinds.INT32, kinds.INT64]
    unsigned = [pl.DT_UINT8, pl.DT_UINT16, pl.DT_UINT32, pl.DT_UINT64]
    assert unsigned == [kinds.UINT8, kinds.UINT16, kinds.UINT32, kinds.UINT64]
    assert pl.DT_BF16.numpy_name == "bfloat16"
    assert [pl.DN, pl.ZZ, pl.NN] == [pl.TensorLayout.DN, pl.TensorLayout.ZZ, pl.TensorLayout.NN]


def whole_processes() -> None:
    def run(*arguments: str, options: str = "") -> subprocess.CompletedProcess[str]:
        environment = os.environ | {"ASCREF_OPTIONS": options}
        return subprocess.run(
            [sys.executable, *arguments],
            env=environment,
            capture_output=True,
            text=True,
            check=True,
        )

    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "unchanged.py")
        file.write_text(UNCHANGED_IMPORT)
        assert run("-m", "ascref.pypto", str(file), "x").stdout == "0 x\n1 x\n"

    printed = run("-c", WARNS_TWICE, options="chip=a2,format=json,summary=1").stderr
    lines = {key: value for line in printed.splitlines() for key, value in json.loads(line).items()}
    totals, repeated = lines["summary"], lines["repeated"]
    assert (lines["rule"], repeated["rule"]) == ("counts-unavailable", "counts-unavailable")
    assert (repeated["count"], type(repeated["at"]), type(totals["isa"])) == (2, str, str)
    assert (totals["chip"], totals["calls"], totals["errors"], totals["warnings"]) == (
        "a2",
        2,
        0,
        2,
    )
    assert (totals["unbounded_operands"], totals["dropped_accesses"]) == (0, 0)


for part in (golden_results, a_core, diagnostics, tiles, whole_processes):
    part()
print("ok")
