from concurrent.futures import ThreadPoolExecutor

import ml_dtypes
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reference import DISGUISES, Foreign, line, order, records, same_bits, score_types, scores

import ascref
from ascref import strategies

ROWS = np.random.default_rng(1).integers(-9, 9, (3, 64)).astype(np.float32)


@given(st.data(), score_types, st.sampled_from([(), (0,), (2,), (2, 3)]), st.integers(0, 200))
def test_sort_and_topk_are_the_stable_sort_of_each_row(data, dtype, rows, count):
    values = data.draw(scores(dtype, (*rows, count)))
    k = data.draw(st.integers(0, count))
    expected = order(values)
    whole = ascref.sort(values)
    assert same_bits(whole.indices, expected.astype(np.uint32))
    assert same_bits(whole.scores, np.take_along_axis(values, expected, -1))
    best = ascref.topk(values, k, indices=1000 - np.arange(count))
    assert same_bits(best.scores, whole.scores[..., :k])
    assert np.array_equal(best.indices, 1000 - expected[..., :k])


TYPES = [
    np.float32,
    np.float16,
    ml_dtypes.bfloat16,
    *(f"{k}{n}" for k in "iu" for n in (1, 2, 4, 8)),
]


def exact_order(values, largest, axis):
    """By Python's own sort, whose integers are as wide as they must be."""
    numbers = values.tolist() if values.dtype.kind in "iu" else values.astype("f8").tolist()
    numbers = np.array(numbers, object).reshape(values.shape)

    def rank(row):
        return sorted(range(len(row)), key=row.__getitem__, reverse=largest)

    return np.apply_along_axis(rank, axis, numbers)


@given(st.data(), st.sampled_from(TYPES), st.booleans(), st.integers(-3, 2))
def test_any_type_is_sorted_either_way_along_any_axis(data, dtype, largest, axis):
    shape = data.draw(st.permutations([data.draw(strategies.lengths(1, 100)), 2, 3]))
    values = data.draw(strategies.scores(tuple(shape), dtype))
    k = data.draw(st.integers(0, shape[axis]))
    expected = exact_order(values, largest, axis)
    assert np.array_equal(ascref.sort(values, largest=largest, axis=axis).indices, expected)

    expected = np.take(expected, range(k), axis)
    ids = np.arange(values.size).reshape(shape)
    best = ascref.topk(values, k, ids, largest=largest, axis=axis)
    assert same_bits(best.scores, np.take_along_axis(values, expected, axis))
    assert np.array_equal(best.indices, np.take_along_axis(ids, expected, axis))


@pytest.mark.parametrize("largest", [True, False])
@pytest.mark.parametrize("span", [2**32 - 2, 2**32 - 1, 2**32])
def test_integers_are_exact_on_both_sides_of_what_a_float_can_rank(span, largest):
    values = np.int64([1, span, 0, span // 2, span - 1, span // 2 + 1, span // 2 - 1, 0]) - 2**40
    expected = exact_order(values, largest, 0)
    assert np.array_equal(ascref.sort(values, largest=largest).indices, expected)


@pytest.mark.parametrize("largest", [True, False])
@pytest.mark.parametrize("dtype", [np.float32, ml_dtypes.bfloat16, np.int16])
def test_long_rows_of_any_type(dtype, largest):
    values = np.random.default_rng(1).integers(-999, 999, (2, 8161)).astype(dtype)
    assert np.array_equal(
        ascref.sort(values, largest=largest).indices, exact_order(values, largest, 1)
    )


@given(st.data(), st.sampled_from(TYPES), st.booleans(), st.integers(1, 70))
def test_the_few_best_of_a_long_row(data, dtype, largest, k):
    values = data.draw(strategies.scores(strategies.lengths(96, 2048, multiple_of=32), dtype))
    best = ascref.topk(values, k, largest=largest)
    assert np.array_equal(best.indices, exact_order(values, largest, 0)[:k])


@given(st.data(), st.sampled_from(TYPES), st.booleans())
def test_the_one_best_is_the_first_of_the_sort(data, dtype, largest):
    values = data.draw(strategies.scores((20, data.draw(st.integers(2, 5))), dtype, nans=True))
    whole = ascref.sort(values, largest=largest)
    assert np.array_equal(ascref.topk(values, 1, largest=largest).indices, whole.indices[:, :1])


def test_the_smallest_come_in_the_reverse_of_the_key_order():
    values = np.float32([0.0, np.nan, -0.0, -np.nan, 1, -np.inf, 0.0])
    assert ascref.sort(values, largest=False).indices.tolist() == [3, 5, 0, 2, 6, 4, 1]


def test_a_dlpack_tensor_is_sorted():
    assert np.array_equal(ascref.sort(Foreign(ROWS.T), axis=0).indices.T, order(ROWS))


@given(st.data(), score_types, st.integers(0, 4))
def test_bitsort_sorts_each_group(data, dtype, groups):
    values = data.draw(scores(dtype, 32 * groups))
    positions = (order(values.reshape(-1, 32)) + 32 * np.arange(groups)[:, None]).ravel()
    assert same_bits(ascref.bitsort(values), records(values[positions], positions))


@given(st.data(), score_types, st.lists(st.integers(1, 70), min_size=2, max_size=4), st.booleans())
def test_a_merge_is_the_stable_sort_of_its_queues(data, dtype, lengths, suspend):
    runs = [data.draw(scores(dtype, length)) for length in lengths]
    queues = [records(run[order(run)], 100 * k + np.arange(len(run))) for k, run in enumerate(runs)]
    joined = np.concatenate(queues)
    expected = joined[order(joined["score"])]
    if suspend:
        ends = np.isin(expected["index"], [queue["index"][-1] for queue in queues])
        expected = expected[: ends.argmax() + 1]
    merged = ascref.mrgsort4(queues, suspend=suspend)
    assert same_bits(merged.records, expected)
    assert merged.counts == tuple(np.bincount(expected["index"] // 100, minlength=len(queues)))


@pytest.mark.parametrize("count", [8160, 8192, 100_000])
def test_no_length_is_limited_by_ub(count):
    values = np.random.default_rng(count).normal(size=count).astype(np.float16)
    assert np.array_equal(ascref.sort(values).indices, order(values))
    assert np.array_equal(ascref.bitsort(values)["index"][-32:], order(values[-32:]) + count - 32)


@pytest.mark.parametrize("disguise", DISGUISES.values(), ids=DISGUISES)
def test_any_array_gives_the_result_of_a_clean_one(disguise):
    indices = np.arange(ROWS.size, dtype=np.uint32).reshape(ROWS.shape)[:, ::-1].copy()
    runs = ascref.bitsort(ROWS, indices)
    assert same_bits(ascref.bitsort(disguise(ROWS), disguise(indices)), runs)
    assert same_bits(
        ascref.sort(disguise(ROWS), disguise(indices)).indices, ascref.sort(ROWS, indices).indices
    )
    queues = [runs[0, :32], runs[1, 32:]]
    merged = ascref.mrgsort4([disguise(queue) for queue in queues])
    assert same_bits(merged.records, ascref.mrgsort4(queues).records)


@pytest.mark.parametrize(
    ("call", "error", "text"),
    [
        (lambda: ascref.sort(np.zeros(4)), TypeError, "scores must be float32 or float16"),
        (lambda: ascref.sort(np.zeros(4, bool)), TypeError, "scores must be"),
        (lambda: ascref.bitsort(np.arange(32)), TypeError, "must be float32 or float16, not int64"),
        (lambda: ascref.sort(ROWS, axis=2), ValueError, r"axis is 2, but scores has shape \(3, 64"),
        (lambda: ascref.sort(ROWS, axis=-3), ValueError, "axis is -3"),
        (lambda: ascref.sort(ROWS, axis=None), TypeError, "axis must be an integer"),
        (lambda: ascref.topk(ROWS, 4, axis=0), ValueError, "k is 4, but a row has 3"),
        (lambda: ascref.sort([0.1]), ValueError, "scores has a value"),
        (lambda: ascref.sort([2**24 + 1]), ValueError, "scores has a value"),
        (lambda: ascref.sort(["1"]), TypeError, "scores"),
        (lambda: ascref.sort([[1], [1, 2]]), ValueError, "scores is not an array"),
        (lambda: ascref.sort(None), TypeError, "scores"),
        (lambda: ascref.sort(np.float32(1)), ValueError, "scores must have an axis"),
        (lambda: ascref.sort([1], [-1]), ValueError, "indices has a value"),
        (lambda: ascref.sort([1], [2**32]), ValueError, "indices has a value"),
        (lambda: ascref.sort([1], [2**70]), TypeError, "indices"),
        (lambda: ascref.sort([1], [1.0]), TypeError, "indices"),
        (lambda: ascref.sort([1], [1, 2]), ValueError, "indices has shape"),
        (lambda: ascref.topk([1], 2), ValueError, "k is 2"),
        (lambda: ascref.topk([1], 2**64 + 1), ValueError, "k does not fit"),
        (lambda: ascref.topk([1], 1.0), TypeError, "k must be an integer"),
        (lambda: ascref.bitsort([1] * 33), ValueError, "multiple of 32"),
        (lambda: ascref.mrgsort4([[(1, 0)]]), ValueError, "2 to 4"),
        (lambda: ascref.mrgsort4([[1], [2]]), TypeError, r"queues\[0\] must hold"),
        (lambda: ascref.mrgsort4([[(1, 0)], ROWS[0]]), TypeError, r"queues\[1\] must be"),
        (lambda: ascref.mrgsort4([[(1, 0)], []]), ascref.RuleError, "queue-empty"),
    ],
)
def test_bad_input_is_named(call, error, text):
    with pytest.raises(error, match=text):
        call()


def test_a_broken_rule_points_at_the_users_line():
    with pytest.raises(ascref.RuleError) as raised:
        ascref.mrgsort4([[(9, 0), (1, 1), (8, 2), (2, 3)], [(7, 4)]])
    found = raised.value.diagnostic
    assert (found.rule, found.file, found.line) == ("queue-unsorted", __file__, line() - 2)
    assert (found.call, found.operand) == ("mrgsort4", "queues[0]")


def test_threads_do_not_disturb_each_other():
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(ascref.sort, [ROWS] * 200))
    assert all(np.array_equal(result.indices, order(ROWS)) for result in results)
