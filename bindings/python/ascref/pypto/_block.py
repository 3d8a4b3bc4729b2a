"""The block that this thread is running, and its sections."""

import contextlib
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .. import _abi, _calls


@dataclass
class Block:
    core: int
    auto_mutex: bool
    section_flags: int = _abi.CALL_OUTSIDE_VECTOR | _abi.CALL_OUTSIDE_CUBE


class _Running(threading.local):
    block: Block | None = None


running = _Running()


def current() -> Block:
    block = running.block
    if block is None:
        raise RuntimeError("this works only inside a kernel; decorate the function with @pl.jit")
    return block


def call(function: Any, name: str, *arguments: Any) -> None:
    block = current()
    flags = block.section_flags
    _calls.call(block.core, function, name, *arguments, dialect=_abi.DIALECT_TILE, flags=flags)


def get_block_idx() -> int:
    return int(_calls.core_info(current().core).block_index)


def get_block_num() -> int:
    return int(_calls.core_info(current().core).block_count)


@contextlib.contextmanager
def _section(flags: int) -> Iterator[None]:
    block = current()
    outer, block.section_flags = block.section_flags, flags
    try:
        yield
    finally:
        block.section_flags = outer


def section_vector() -> contextlib.AbstractContextManager[None]:
    """Allows operations on Vec tiles."""
    return _section(_abi.CALL_OUTSIDE_CUBE)


def section_cube() -> contextlib.AbstractContextManager[None]:
    """Allows operations on Mat, Left, Right and Acc tiles."""
    return _section(_abi.CALL_OUTSIDE_VECTOR)
