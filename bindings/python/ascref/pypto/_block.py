"""The core that this thread is running, and its sections."""

import enum
import sys
import threading
from dataclasses import dataclass
from types import FrameType
from typing import Any, NoReturn

from .. import _abi, _calls


class Unit(enum.Enum):
    """What a core can run. Each has the flags of a call in its own section."""

    VECTOR = _abi.CALL_OUTSIDE_CUBE
    CUBE = _abi.CALL_OUTSIDE_VECTOR


@dataclass
class Block:
    core: int
    auto_mutex: bool
    unit: Unit | None  # None if one core runs both kinds of section
    section_flags: int = _abi.CALL_OUTSIDE_VECTOR | _abi.CALL_OUTSIDE_CUBE
    is_skipping: bool = False


class _Running(threading.local):
    block: Block | None = None


running = _Running()


class _Skipped(BaseException):
    """Leaves a section that is for another core."""


def current() -> Block:
    block = running.block
    if block is None:
        raise RuntimeError("this works only inside a kernel; decorate the function with @pl.jit")
    if block.is_skipping:  # the section is written on the line of its `with`
        raise _Skipped
    return block


def call(function: Any, name: str, *arguments: Any) -> None:
    block = current()
    flags = block.section_flags
    _calls.call(block.core, function, name, *arguments, dialect=_abi.DIALECT_TILE, flags=flags)


def get_block_idx() -> int:
    """Where a block has two vector cores, each of them has a number of its own."""
    index = int(_calls.core_info(current().core).block_index)
    return index - 2 * get_block_num() if current().unit == Unit.CUBE else index


def get_block_num() -> int:
    return int(_calls.core_info(current().core).block_count)


def get_subblock_idx() -> int:
    return get_block_idx() % get_subblock_num()


def get_subblock_num() -> int:
    return 2 if current().unit == Unit.VECTOR else 1


def _skip(*_: object) -> NoReturn:
    raise _Skipped


class Section:
    """A `with` statement whose body only one kind of core runs.

    A context manager can skip its body in one way only: a trace function raises at the first line.
    """

    def __init__(self, unit: Unit) -> None:
        self._unit = unit

    def __enter__(self) -> None:
        block = self._block = current()
        self._outer, block.section_flags = block.section_flags, self._unit.value
        if block.unit not in (None, self._unit):
            self._frame: FrameType = sys._getframe(1)
            self._tracers = sys.gettrace(), self._frame.f_trace
            block.is_skipping = True
            sys.settrace(lambda *_: None)
            self._frame.f_trace = _skip

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> bool:
        self._block.section_flags = self._outer
        if self._block.is_skipping:
            self._block.is_skipping = False
            sys.settrace(self._tracers[0])
            self._frame.f_trace = self._tracers[1]
        return kind is _Skipped


def section_vector() -> Section:
    """Allows operations on Vec tiles."""
    return Section(Unit.VECTOR)


def section_cube() -> Section:
    """Allows operations on Mat, Left, Right and Acc tiles."""
    return Section(Unit.CUBE)
