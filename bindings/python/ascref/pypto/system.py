"""Synchronisation by hand: between pipes without `auto_mutex`, and between cores."""

from .._abi import Pipe, integer, lib
from . import _library
from ._block import call
from ._types import CrossCoreSyncMode, instance

__all__ = [
    "bar_all",
    "bar_fix",
    "bar_m",
    "bar_mte1",
    "bar_mte2",
    "bar_mte3",
    "set_cross_core",
    "sync_dst",
    "sync_src",
    "wait_cross_core",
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


def _cross_flag(pipe: Pipe, event_id: int, sync_mode: CrossCoreSyncMode) -> tuple[int, int, int]:
    mode = instance("sync_mode", sync_mode, CrossCoreSyncMode).value
    return mode, integer("pipe", pipe, 32), integer("event_id", event_id)


def set_cross_core(
    *, pipe: Pipe, event_id: int, sync_mode: CrossCoreSyncMode = CrossCoreSyncMode.INTRA_BLOCK
) -> None:
    """Signals to other cores once earlier work on `pipe` is done."""
    call(_library.blocks_arrive, "set_cross_core", *_cross_flag(pipe, event_id, sync_mode))


def wait_cross_core(
    *, pipe: Pipe, event_id: int, sync_mode: CrossCoreSyncMode = CrossCoreSyncMode.INTRA_BLOCK
) -> None:
    """Holds `pipe` until each of those cores has signalled."""
    call(_library.blocks_wait, "wait_cross_core", *_cross_flag(pipe, event_id, sync_mode))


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
