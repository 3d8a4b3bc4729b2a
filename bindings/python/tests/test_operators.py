"""Operators with their own tiling code."""

from pathlib import Path

import numpy as np
import pytest

import ascref
from ascref import TensorSpec

KERNELS = Path(__file__).with_name("kernels")
EXAMPLE = Path(__file__).parents[3] / "examples/top_scores"
ROW = np.random.default_rng(1).permutation(20000).astype(np.float32)


@pytest.fixture(scope="module")
def top_scores():
    return ascref.Operator(EXAMPLE / "host.cpp", EXAMPLE / "kernel.cpp", chip="a2")


def gather(version):
    host, kernel = KERNELS / "gather_host.cpp", KERNELS / "gather_kernel.cpp"
    return ascref.Operator([host], kernel, flags=[f"-DVERSION={version}"], per_key=True)


@pytest.mark.parametrize("count", [640, 20000])
def test_each_tiling_key_gives_the_best(top_scores, count):
    best, indices = top_scores(ROW[:count], k=5)
    expected = ascref.topk(ROW[:count], 5)
    assert (best.dtype, indices.dtype) == (np.float32, np.int32)
    assert (best.tolist(), indices.tolist()) == (
        expected.scores.tolist(),
        expected.indices.tolist(),
    )


def test_an_output_may_be_given(top_scores):
    place = np.zeros(4, np.float32)
    top_scores(scores=ROW[::-1], best=place[::2], k=2)
    assert place.tolist() == [19999, 0, 19998, 0]
    with pytest.raises(ascref.RuleError, match='region "best"'):
        top_scores(ROW, best=place, k=5)


def test_a_plan_needs_only_shapes(top_scores):
    plan = top_scores.plan(TensorSpec((20000,), np.float16), k=3)
    assert (plan.blocks, plan.tiling_key, plan.workspace_bytes) == (20, 2, 5120)
    assert np.frombuffer(plan.tiling_data, np.uint32)[:3].tolist() == [20000, 1024, 3]
    assert plan.outputs == {"best": ((3,), np.float16), "indices": ((3,), np.int32)}
    two_cores = ascref.Operator(EXAMPLE / "host.cpp", EXAMPLE / "kernel.cpp", vector_cores=2)
    assert two_cores.plan(ROW[:8192]).blocks == 2


@pytest.mark.parametrize(
    ("inputs", "keywords", "error", "text"),
    [
        ([ROW], {"k": 33}, ValueError, "k must be from 1 to 32"),
        ([ROW], {"k": 1.0}, TypeError, "k must be an integer"),
        ([ROW], {"n": 1}, TypeError, "n is given twice, or is no parameter"),
        ([ROW, ROW], {}, TypeError, "has 1 inputs, not 2"),
        ([[1.0]], {}, TypeError, "scores must be an array, not list"),
        ([ROW.astype("f8")], {}, ValueError, "input scores is double; it takes float, half"),
        ([], {}, ValueError, "input scores is required"),
        ([TensorSpec((32,), "f4")], {}, TypeError, r"only plan\(\) takes an input without values"),
    ],
)
def test_a_wrong_call_is_named(top_scores, inputs, keywords, error, text):
    with pytest.raises(error, match=text):
        top_scores(*inputs, **keywords)


def test_lists_attributes_templates_and_two_builds_of_one_operator():
    first, second = gather(1), gather(2)
    parts, told = [np.float32([1, 2]), np.float32([3, 4, 5])], TensorSpec((8,), np.float32)
    settings = {"scale": 0.5, "flag": True, "mode": "b", "axes": (6, 7)}
    got = first(parts, np.float32([9]), told=told, **settings)
    assert got.tolist() == [0.5, 1, ord("b"), 7, 9, 1, 2, 5]
    plan = second.plan(parts, told=told)
    assert np.frombuffer(plan.tiling_data, np.float32).tolist() == [1, 0, ord("a"), 0, 0, 2]
    with pytest.raises(ValueError, match="does not infer output told"):
        first.plan(parts)
    with pytest.raises(TypeError, match="parts must be a list of arrays"):
        first.plan(parts[0])
