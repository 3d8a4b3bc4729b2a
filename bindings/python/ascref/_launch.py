"""Running a compiled kernel, on a thread of its own so that Python can still take signals."""

import ctypes
import functools
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from . import _abi, _watch
from ._abi import lib
from ._calls import Handle, report, site_of, user_frame
from ._diagnostics import Diagnostic, KernelWarning, take_diagnostics
from ._regions import Arguments

__tracebackhide__ = True  # pytest then ends a traceback at the user's line

# A trace goes on only while some core has it open, so each core lives until the next is made.
_latest: list[Handle] = []


@dataclass
class Launch:
    name: str
    start: Callable[..., int]  # of the core, the call and the arguments
    arguments: Arguments
    options: str
    tiling_key: int

    def run(self) -> None:
        """Raises the kernel's errors, or else gives the arrays its results."""
        frame = user_frame()
        site = site_of(frame, self.name)
        watch = _watch.current
        if watch is not None:
            self.arguments.freeze()
        run = _Run(self, site, self.options, writes_back=True)
        try:
            run.wait()
        except BaseException as interruption:  # what a signal's handler has raised
            for found in run.interrupt():
                if found.rule == "kernel-fault":  # shown from Python 3.11 on
                    vars(interruption).setdefault("__notes__", []).append(str(found))
            raise
        finally:
            if watch is not None:
                watch.launches.append(functools.partial(self._repeat, site))
        if run.failure is not None:
            raise run.failure
        report(run.diagnostics, run.status, frame, KernelWarning)

    def _repeat(self, site: Any, options: str, seconds: float) -> None:
        run = _Run(self, site, f"{self.options},{options}", writes_back=False)
        try:
            run.wait(seconds)
        finally:
            run.interrupt()


class _Run:
    """One run of a launch. Its thread owns all that the kernel uses, so the caller may leave."""

    def __init__(self, launch: Launch, site: Any, options: str, writes_back: bool) -> None:
        self._core = Handle(options)
        _latest[:] = [self._core]
        self._thread = threading.Thread(
            target=self._work, args=(launch, site, writes_back), name=launch.name, daemon=True
        )
        self._ended = threading.Event()  # an interrupted Thread.join() takes the thread for dead
        self._is_cancelled = False
        self.status = _abi.OK
        self.diagnostics: list[Diagnostic] = []
        self.failure: Exception | None = None

    def _work(self, launch: Launch, site: Any, writes_back: bool) -> None:
        core = self._core.address
        try:
            lib.ascref_tiling_key_set(core, launch.tiling_key)
            with launch.arguments.on_device(core) as (values, copies):
                # Each is aligned as malloc aligns, which bytes objects are not.
                cells = [(ctypes.c_longdouble * (len(v) // 16 + 2))() for v in values]
                for cell, value in zip(cells, values, strict=True):
                    ctypes.memmove(cell, value, len(value))
                pointers = (ctypes.c_void_p * len(cells))(*map(ctypes.addressof, cells))
                if not self._is_cancelled:
                    self.status = launch.start(core, site, pointers)
                self.diagnostics = take_diagnostics(core)
                if writes_back and self.status == _abi.OK and not self._is_cancelled:
                    launch.arguments.write_back(copies)
        except Exception as failure:
            self.failure = failure
        finally:
            self._ended.set()

    def wait(self, seconds: float = float("inf")) -> None:
        self._thread.start()
        deadline = time.monotonic() + seconds
        # A signal that another thread has taken does not end a wait.
        while not self._ended.wait(0.05) and time.monotonic() < deadline:
            continue

    def interrupt(self) -> list[Diagnostic]:
        self._is_cancelled = True
        while self._thread.ident is not None and not self._ended.wait(0.001):
            lib.ascref_launch_interrupt(self._core.address)
        return self.diagnostics
