"""The strategies keep their promises, and find the mistakes that sorts are prone to."""

import ml_dtypes
import numpy as np
import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument
from reference import order, score_types

import ascref
from ascref.strategies import _special_bits, lengths, queues, scores

FLOATS = st.sampled_from([np.float32, np.float16, ml_dtypes.bfloat16])
UNSHRUNK = settings(phases=[Phase.generate], max_examples=300)


@given(st.data(), st.integers(0, 9000), st.integers(40, 9000), st.integers(1, 40))
def test_a_length_is_within_its_limits(data, least, more, step):
    length = data.draw(lengths(least, least + more, multiple_of=step))
    assert (least <= length <= least + more, length % step) == (True, 0)


@given(st.data(), FLOATS, st.sampled_from([0, 5, (), (2, 0), (3, 33), 20000]), st.booleans())
def test_scores_have_their_shape_and_no_value_that_was_not_asked_for(data, dtype, shape, infinite):
    values = data.draw(scores(shape, dtype, infinities=infinite))
    assert (values.dtype, values.shape) == (dtype, np.empty(shape).shape)
    wide = values.astype("f8")
    assert not np.isnan(wide).any()
    assert infinite or np.isfinite(wide).all()


@given(st.data(), score_types, st.integers(2, 4))
def test_queues_can_be_merged(data, dtype, count):
    drawn = data.draw(queues(lengths(1, 70), dtype, count=count))
    joined = np.concatenate(drawn)
    assert len(drawn) == count
    assert ascref.mrgsort4(drawn).records["index"].tolist() == order(joined["score"]).tolist()


WRONG_SORTS = {
    "unstable": lambda row: len(row) - 1 - order(row[::-1]),
    "by bits": lambda row: np.lexsort((np.signbit(row), -row)),
    "flushing denormals": lambda row: order(np.where(abs(row) < 1e-38, 0, row)),
    "in half": lambda row: order(np.clip(row, -6e4, 6e4).astype(np.float16)),
    "padding with the least finite score": lambda row: order(
        np.append(row, [np.finfo("f4").min] * (-len(row) % 32))
    )[: len(row)],
    "losing a tail of one": lambda row: (
        np.append(order(row[:-1]), len(row) - 1) if len(row) % 32 == 1 else order(row)
    ),
}


@pytest.mark.parametrize("wrong", WRONG_SORTS.values(), ids=WRONG_SORTS)
def test_a_wrong_sort_is_caught(wrong):
    find(scores(lengths(1, 4096)), lambda row: (wrong(row) != order(row)).any(), settings=UNSHRUNK)


def test_a_finding_shrinks():
    found = find(scores(lengths(), nans=True), lambda row: np.isnan(row).any())
    assert found.shape == (1,)


@pytest.mark.parametrize(
    "make",
    [lambda: lengths(33, 63, multiple_of=32), lambda: scores(1, "f8"), lambda: queues(1, "i4")],
)
def test_what_cannot_be_drawn_is_refused(make):
    with pytest.raises(InvalidArgument):
        make()


@pytest.mark.parametrize("dtype", [np.float32, np.float16, ml_dtypes.bfloat16])
def test_the_special_scores_are_the_edges_of_their_type(dtype):
    bits = _special_bits(np.dtype(dtype), infinities=True, nans=True)
    values = np.array(bits, f"u{np.dtype(dtype).itemsize}").view(dtype)
    facts = ml_dtypes.finfo(dtype)
    least, normal = float(facts.smallest_subnormal), float(facts.smallest_normal)
    edges = [0, 1, 2, 1 + float(facts.eps), least, normal - least, normal, float(facts.max), np.inf]
    assert [float(value) for value in values[:-4]] == [x for edge in edges for x in (edge, -edge)]
    assert all(np.isnan(float(value)) for value in values[-4:])
