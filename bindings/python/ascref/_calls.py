"""Owning a core, and calling the library on behalf of a line of the user's."""

import ctypes
import functools
import os
import sys
import warnings
from collections.abc import Callable
from types import FrameType
from typing import Any, NoReturn

from . import _abi
from ._abi import lib
from ._diagnostics import Diagnostic, RuleError, RuleWarning, take_diagnostics

__tracebackhide__ = True  # pytest then ends a traceback at the user's line

_PACKAGE = os.path.dirname(__file__) + os.sep


class Owner:
    """Frees something of the library's when it dies, so a copy would free that twice."""

    def __reduce__(self) -> NoReturn:
        raise TypeError("a core or a tile group cannot be copied or pickled")


class Handle(Owner):
    """A core of the library, destroyed when nothing refers to it."""

    address = 0

    def __init__(self, options: str) -> None:
        core, error = ctypes.c_void_p(), ctypes.create_string_buffer(4096)
        status = lib.ascref_core_create(_abi.c_string("options", options), core, error, len(error))
        if core.value is None:
            kind = {_abi.NO_MEMORY: MemoryError, _abi.IO_ERROR: OSError}.get(status, ValueError)
            raise kind(os.fsdecode(error.value))
        self.address = core.value

    # The default keeps the function within reach while the interpreter shuts down.
    def __del__(self, destroy: Callable[[int], None] = lib.ascref_core_destroy) -> None:
        destroy(self.address)


def environment() -> str:
    return os.environ.get("ASCREF_OPTIONS", "")


def option(key: str, value: object) -> str:
    """One item of an options string."""
    text = str(int(value) if isinstance(value, bool) else value)
    quote = "'" if '"' in text else '"'
    return f"{key}=none" if value is None else f"{key}={quote}{text}{quote}"


def core_info(core: int) -> _abi.CoreInfo:
    info = _abi.CoreInfo()
    lib.ascref_core_get_info(core, info)
    return info


def user_frame() -> FrameType:
    frame = sys._getframe(2)
    while frame.f_back is not None and frame.f_code.co_filename.startswith(_PACKAGE):
        frame = frame.f_back
    return frame


@functools.lru_cache(4096)
def _site(flags: int, dialect: int, line: int | None, file: str, name: str, function: str) -> Any:
    names = map(_abi.lasting, (file, name, function))
    return ctypes.byref(_abi.Call(flags, dialect, line or 0, *names))


def site_of(frame: FrameType, name: str, dialect: int = _abi.DIALECT_C, flags: int = 0) -> Any:
    code = frame.f_code
    return _site(flags, dialect, frame.f_lineno, code.co_filename, name, code.co_name)


def report(
    found: list[Diagnostic], status: int, frame: FrameType, category: type[RuleWarning]
) -> None:
    if status == _abi.NO_MEMORY:
        raise MemoryError("the host is out of memory")
    if any(diagnostic.severity == "error" for diagnostic in found):
        raise RuleError(*found)
    module = frame.f_globals.get("__name__", "<unknown>")
    registry = frame.f_globals.setdefault("__warningregistry__", {})
    for diagnostic in found:
        warnings.warn_explicit(
            category(diagnostic), category, diagnostic.file, diagnostic.line, module, registry
        )


def call(
    core: int,
    function: Any,
    name: str,
    *arguments: Any,
    dialect: int = _abi.DIALECT_C,
    flags: int = 0,
) -> None:
    """Raises what `function` refuses, and warns of the rest."""
    frame = user_frame()
    status = function(core, site_of(frame, name, dialect, flags), *arguments)
    if status != _abi.OK or lib.ascref_diagnostic_count(core) != 0:
        report(take_diagnostics(core), status, frame, RuleWarning)
