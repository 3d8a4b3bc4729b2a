from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ascref
from ascref.strategies import lengths, scores


@pytest.fixture(scope="module")
def module(chip):
    return ascref.compile(Path(__file__).with_name("topk.asc"), chip=chip)


@settings(deadline=None)
@given(scores(st.tuples(st.integers(1, 4), lengths(8, 128))))
def test_each_row_gives_its_best(module, rows):
    out = ascref.unwritten((len(rows), 8), ascref.RECORD_F32)
    module.topk[len(rows)](out, rows, np.uint32(rows.shape[1]))
    best = ascref.topk(rows, 8)
    np.testing.assert_array_equal(out["index"], best.indices)
    np.testing.assert_array_equal(out["score"], best.scores)
