"""The arrays of a launch as regions of global memory.

A kernel works on copies, as on a device. Each has guard space around it, so an overrun is laid to
the right array and reaches nothing of Python's.
"""

import contextlib
import ctypes
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from . import _abi, _arrays
from ._abi import lib
from ._arrays import Array
from ._parameters import Argument, Memory, TensorList


def _bytes_at(owner: object, address: int, size: int) -> Array:
    return np.asarray(_arrays.Borrowed(owner, address, "u1", (size,)))


@dataclass
class _Region:
    start: int  # on the host
    end: int
    members: list[tuple[Memory, Array]] = field(default_factory=list)  # each with its dense form

    @property
    def name(self) -> str:
        return " and ".join(memory.name for memory, _ in self.members)

    def offset_of(self, dense: Array) -> int:
        return _arrays.address(dense) - self.start


def _group(memories: Sequence[Memory]) -> list[_Region]:
    """Arrays that overlap share a region, so the kernel sees them overlap too."""
    forms: dict[int, Array] = {}
    for memory in memories:
        forms.setdefault(id(memory.array), _arrays.dense(memory.name, memory.array))
    members = [(memory, forms[id(memory.array)]) for memory in memories]
    regions: list[_Region] = []
    for memory, dense in sorted(
        members, key=lambda each: (each[1].size == 0, _arrays.address(each[1]))
    ):
        start = _arrays.address(dense)
        if not regions or start >= regions[-1].end or dense.size == 0:
            regions.append(_Region(start, start))
        regions[-1].end = max(regions[-1].end, start + dense.nbytes)
        regions[-1].members.append((memory, dense))
    return regions


def _describe(tensors: TensorList, addresses: dict[int, int]) -> Array:
    """The words that ListTensorDesc reads; see ascref_detail/ascendc/tensor_list.h."""
    members = tensors.members
    ranks = {member.array.ndim for member in members}
    rank = ranks.pop() if len(ranks) == 1 else 0
    records = [] if rank else [len(members) << 32, 2**32 - 1]
    for index, member in enumerate(members if rank else ()):
        records += [(index or len(members)) << 32 | rank, *member.array.shape]
    pointers = [addresses[id(member)] for member in members]
    return np.array([8 + 8 * len(records), *records, *pointers], np.uint64).view(np.uint8)


class Arguments:
    """The arguments of one launch."""

    def __init__(self, given: Sequence[Argument]) -> None:
        self._given = given
        memories = [argument for argument in given if isinstance(argument, Memory)]
        memories += [m for each in given if isinstance(each, TensorList) for m in each.members]
        self._regions = _group(memories)
        self._contents = [_bytes_at(r, r.start, r.end - r.start) for r in self._regions]

    def freeze(self) -> None:
        """Keeps what the arrays hold now, so that the launch can be repeated."""
        self._contents = [content.copy() for content in self._contents]

    @contextlib.contextmanager
    def on_device(self, core: int) -> Iterator[tuple[list[bytes], list[Array]]]:
        """The bytes of each argument, and the memory of each region."""
        with contextlib.ExitStack() as stack:

            def upload(name: str, content: Array) -> Array:
                flags = _abi.GM_UNWRITTEN if _arrays.is_unwritten(content) else 0
                made = ctypes.c_void_p()
                lib.ascref_gm_create_named(core, None, name.encode(), content.size, flags, made)
                if made.value is None:
                    raise MemoryError(f"the host has no room for a copy of {name}")
                stack.callback(lib.ascref_gm_free, core, None, made)
                copy = _bytes_at(None, made.value, content.size)
                copy[:] = content
                return copy

            def start_of(copy: Array) -> int:  # NumPy moves an empty array
                return int(copy.base.__array_interface__["data"][0])  # type: ignore[union-attr]

            copies = [upload(r.name, c) for r, c in zip(self._regions, self._contents, strict=True)]
            addresses = {
                id(memory): start_of(copy) + region.offset_of(dense)
                for region, copy in zip(self._regions, copies, strict=True)
                for memory, dense in region.members
            }
            for each in self._given:
                if isinstance(each, TensorList):
                    addresses[id(each)] = start_of(upload(each.name, _describe(each, addresses)))
            values = [
                each if isinstance(each, bytes) else addresses[id(each)].to_bytes(8, sys.byteorder)
                for each in self._given
            ]
            yield values, copies

    def write_back(self, copies: Sequence[Array]) -> None:
        """Gives the arrays what the kernel has changed in them: all of it, or else nothing."""
        changed = [
            (region, copy)
            for region, copy, content in zip(self._regions, copies, self._contents, strict=True)
            if not np.array_equal(copy, content)
        ]
        for region, _ in changed:
            if not any(memory.array.flags.writeable for memory, _ in region.members):
                raise ValueError(f"the kernel writes to {region.name}, which is read-only")
        for region, copy in changed:
            for memory, dense in region.members:
                if memory.array.flags.writeable:
                    offset = region.offset_of(dense)
                    memory.array[...] = np.ndarray(dense.shape, dense.dtype, copy, offset)
