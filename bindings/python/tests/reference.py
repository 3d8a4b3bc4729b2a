"""The key order by NumPy's stable sort, and awkward arrays to try it on."""

import sys

import numpy as np
from hypothesis import strategies as st
from hypothesis.extra import numpy as npst

import ascref

RECORDS = {np.dtype("f4"): ascref.RECORD_F32, np.dtype("f2"): ascref.RECORD_F16}
score_types = st.sampled_from(list(RECORDS))


def scores(dtype, shape):
    """Rich in ties. A NaN is the usual one of its sign, so that two of them tie."""
    few = st.sampled_from([0.0, -0.0, 1.0, -1.0, np.inf, -np.inf, np.nan, -np.nan])
    return npst.arrays(
        dtype, shape, elements=few | st.floats(width=8 * dtype.itemsize, allow_nan=False)
    )


def order(values):
    wide = values.astype("f8")
    ends = np.where(np.isnan(wide), np.copysign(1e301, wide), np.clip(wide, -1e300, 1e300))
    return np.argsort(-ends, axis=-1, kind="stable")


def records(values, indices):
    packed = np.zeros(np.shape(values), RECORDS[values.dtype])
    packed["score"], packed["index"] = values, indices
    return packed


def same_bits(a, b):
    return a.dtype == b.dtype and a.shape == b.shape and a.tobytes() == b.tobytes()


def read_only(array):
    copy = array.copy()
    copy.flags.writeable = False
    return copy


def unaligned(array):
    shifted = np.zeros(array.nbytes + 1, np.uint8)[1:].view(array.dtype).reshape(array.shape)
    shifted[...] = array
    return shifted


# Each gives the same elements, and cannot be written in place.
UNWRITABLE = {
    "sliced": lambda a: np.repeat(a, 2, axis=-1)[..., ::2],
    "reversed": lambda a: a[..., ::-1].copy()[..., ::-1],
    "byte-swapped": lambda a: a.astype(a.dtype.newbyteorder(">")),
    "read-only": read_only,
    "list": lambda a: a.tolist(),
}
DISGUISES = UNWRITABLE | {"transposed": lambda a: a.T.copy().T, "unaligned": unaligned}


class Foreign:
    """A tensor of some other library, which only DLPack can read."""

    def __init__(self, array):
        self.__dlpack__, self.__dlpack_device__ = array.__dlpack__, array.__dlpack_device__


def line():
    return sys._getframe(1).f_lineno
