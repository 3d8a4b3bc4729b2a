"""Synchronisation by hand, for kernels with `auto_mutex=False`."""

from .._abi import Pipe, integer, lib
from ._block import call

__all__ = [
    "bar_all",
    "bar_fix",
    "bar_m",
    "bar_mte1",
    "bar_mte2",
    "bar_mte3",
    "sync_dst",
    "sync_src",
]


def _flag(set_pipe: Pipe, wait_pipe: Pipe, event_id: int) -> tuple[int, int, int]:
    pipes = integer("set_pipe", set_pipe, 32), integer("wait_pipe", wait_pipe, 32)
    return *pipes, integer("event_id", event_id)


def sync_src(*, set_pipe: Pipe, wait_pipe: Pipe, event_id: int) -> None:
    """Raises a flag once earlier work on `set_pipe` is done."""
    call(lib.ascref_pipe_notify, "sync_src", *_flag(set_pipe, wait_pipe, event_id))


def sync_dst(*, set_pipe: Pipe, wait_pipe: Pipe, event_id: int) -> None:
    """Holds `wait_pipe` until that flag is raised, then lowers it."""
    call(lib.ascref_pipe_wait, "sync_dst", *_flag(set_pipe, wait_pipe, event_id))


def bar_m() -> None:
    """Later products wait for earlier ones."""
    call(lib.ascref_pipe_barrier, "bar_m", Pipe.M)


def bar_mte1() -> None:
    """Later moves out of Mat tiles wait for earlier ones."""
    call(lib.ascref_pipe_barrier, "bar_mte1", Pipe.MTE1)


def bar_fix() -> None:
    """Later stores from Acc tiles wait for earlier ones."""
    call(lib.ascref_pipe_barrier, "bar_fix", Pipe.FIX)


def bar_mte2() -> None:
    """Later loads wait for earlier ones."""
    call(lib.ascref_pipe_barrier, "bar_mte2", Pipe.MTE2)


def bar_mte3() -> None:
    """Later stores from Vec tiles wait for earlier ones."""
    call(lib.ascref_pipe_barrier, "bar_mte3", Pipe.MTE3)


def bar_all() -> None:
    """All later work waits for all earlier work."""
    call(lib.ascref_pipe_barrier, "bar_all", Pipe.ALL)
