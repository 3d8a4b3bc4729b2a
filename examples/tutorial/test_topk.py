"""Compares the tutorial's kernel with ascref's own top-k."""

import numpy as np
import pytest

import ascref


@pytest.mark.parametrize("count", [8, 33, 128])
def test_the_best_come_first(chip, count):
    module = ascref.compile("topk.asc", chip=chip)
    scores = np.random.default_rng(count).random(count, np.float32)
    best = ascref.unwritten(8, ascref.RECORD_F32)
    module.topk(best, scores, count)
    assert best["index"].tolist() == ascref.topk(scores, 8).indices.tolist()
