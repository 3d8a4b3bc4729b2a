"""Hypothesis strategies for the lengths and scores that break sorts. They need `hypothesis`."""

import math
from typing import Any

import numpy as np
from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument
from numpy.typing import DTypeLike

from . import _arrays, _golden
from ._arrays import Array, DType

__all__ = ["lengths", "queues", "scores"]

Shape = int | tuple[int, ...]

# A block of 32 bytes, a group of a sort, a vector repeat, the rounds of a merge of four, the
# longest queue, and the most that one sort takes.
_EDGES = (8, 16, 32, 64, 128, 512, 2048, 4096, 255 * 32)
_FRACTION_BITS = {"float32": 23, "float16": 10, "bfloat16": 7}


def lengths(least: int = 1, most: int = 1024, *, multiple_of: int = 1) -> st.SearchStrategy[int]:
    """Lengths that lean to both ends, and to just around the sizes that a sort works in."""
    if least < 0 or multiple_of < 1 or -(-least // multiple_of) > most // multiple_of:
        raise InvalidArgument(f"no length from {least} to {most} is a multiple of {multiple_of}")
    first, last = -(-least // multiple_of), most // multiple_of

    def around(edge: int) -> st.SearchStrategy[int]:
        multiples = st.integers(least // edge, max(most // edge, least // edge + 1))
        return st.builds(lambda n, by: n * edge // multiple_of + by, multiples, st.integers(-1, 1))

    units = st.one_of(
        st.integers(first, last),
        st.sampled_from([first, first + 1, last - 1, last]),
        st.sampled_from([edge for edge in _EDGES if edge <= most] or [1]).flatmap(around),
    )
    return units.map(lambda count: min(max(count, first), last) * multiple_of)


def _special_bits(dtype: DType, infinities: bool, nans: bool) -> list[int]:
    """Of zeros, ones, the least and the greatest numbers, and so on; the plainest come first."""
    sign = 1 << (8 * dtype.itemsize - 1)
    if dtype.name not in _FRACTION_BITS:
        return [0, 1, 2, 2 * sign - 1, sign, sign - 1, sign + 1, 2 * sign - 2]
    normal = 1 << _FRACTION_BITS[dtype.name]
    infinity = sign - normal
    one = (infinity - normal) // 2
    magnitudes = [0, one, one + normal, one + 1, 1, normal - 1, normal, infinity - 1]
    magnitudes += [infinity] * infinities + [infinity + normal // 2, sign - 1] * nans
    return [magnitude | negative for magnitude in magnitudes for negative in (0, sign)]


def _any_bits(dtype: DType, count: int, random: np.random.Generator) -> Array:
    """Of finite numbers."""
    bits = np.frombuffer(random.bytes(count * dtype.itemsize), f"<u{dtype.itemsize}").copy()
    if dtype.name in _FRACTION_BITS:
        sign = bits.dtype.type(1 << (8 * dtype.itemsize - 1))
        bits = (bits & sign) | (bits & ~sign) % bits.dtype.type(
            int(sign) - (1 << _FRACTION_BITS[dtype.name])
        )
    return bits


@st.composite
def _scores(draw: st.DrawFn, shapes: Any, dtype: DType, infinities: bool, nans: bool) -> Array:
    drawn = draw(shapes)
    shape = drawn if isinstance(drawn, tuple) else (drawn,)
    count, unsigned = math.prod(shape), np.dtype(f"<u{dtype.itemsize}")
    special = st.sampled_from(_special_bits(dtype, infinities, nans))

    # Hypothesis draws only a few thousand bytes, so a seed gives the bulk.
    bulk = draw(st.sampled_from(["equal", "few", "distinct", "any"]))
    random = np.random.default_rng(draw(st.integers(0, 2**16)))
    if bulk == "distinct":  # as far as the type has the digits
        bits = (
            (random.permutation(count) % 2**15 - min(count, 2**15) // 2)
            .astype(dtype)
            .view(unsigned)
        )
    elif bulk == "any":
        bits = _any_bits(dtype, count, random)
    else:
        palette = draw(st.lists(special, min_size=1, max_size=1 if bulk == "equal" else 6))
        bits = random.choice(np.array(palette, unsigned), count)
    values = bits.view(dtype).reshape(shape)
    if (largest := draw(st.sampled_from([None, True, False]))) is not None and shape:
        values = _golden.sort(values, largest=largest).scores

    # A lone best score in the last place is what a wrong tail loses.
    places = st.one_of(st.integers(0, count), st.integers(-33, -1))
    for place, odd_one in draw(st.lists(st.tuples(places, special), max_size=4 * min(count, 1))):
        values.reshape(-1).view(unsigned)[place % count] = odd_one
    return values


def scores(
    shape: Shape | st.SearchStrategy[Shape],
    dtype: DTypeLike = np.float32,
    *,
    infinities: bool = True,
    nans: bool = False,
) -> st.SearchStrategy[Array]:
    """Arrays that are rich in ties, zeros of both signs, denormals and extremes.

    Rows may also be all equal, all distinct, sorted or reversed. `dtype` is any that `ascref.sort`
    takes. A NaN may have either sign, but is never the fill pattern.
    """
    element = np.dtype(dtype)
    if element.name not in _arrays.GOLDEN_TYPES or not element.isnative:
        raise InvalidArgument(f"scores cannot be {element}")
    shapes = shape if isinstance(shape, st.SearchStrategy) else st.just(shape)
    return _scores(shapes, element, infinities, nans)


def queues(
    length: int | st.SearchStrategy[int],
    dtype: DTypeLike = np.float32,
    *,
    count: int = 4,
    infinities: bool = True,
    nans: bool = False,
) -> st.SearchStrategy[list[Array]]:
    """`count` sorted queues of records for a merge, with ties between them.

    Each draws its own length. The indices count on from one queue to the next.
    """
    if (code := _arrays.SCORE_TYPES.get(np.dtype(dtype))) is None:
        raise InvalidArgument(f"records hold float32 or float16, not {np.dtype(dtype)}")
    sizes = length if isinstance(length, st.SearchStrategy) else st.just(length)

    @st.composite
    def build(draw: st.DrawFn) -> list[Array]:
        ends = np.cumsum([draw(sizes) for _ in range(count)], dtype=int)
        total = int(ends[-1]) if count else 0
        values = draw(scores(total, _arrays.SCORES[code], infinities=infinities, nans=nans))
        records = np.zeros(total, _arrays.RECORDS[code])
        records["index"] = np.arange(total)
        parts = np.split(records, ends)[:count]
        for part, run in zip(parts, np.split(values, ends), strict=False):
            part["score"] = _golden.sort(run).scores
        return [part.copy() for part in parts]

    return build()
