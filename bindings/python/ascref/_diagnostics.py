"""The library's diagnostics, as exceptions and warnings."""

from __future__ import annotations

import ctypes
import os
from dataclasses import dataclass, field
from typing import Any, Literal

from . import _abi
from ._abi import Pipe, lib


@dataclass(frozen=True)
class RaceAccess:
    """One side of a race."""

    file: str
    line: int
    call: str
    operand: str
    pipe: Pipe
    writes: bool


@dataclass(frozen=True)
class Frame:
    """One function of a call stack. Without line tables it has no file, but a binary and offset."""

    function: str
    file: str
    line: int
    binary: str
    offset: int


@dataclass(frozen=True)
class Diagnostic:
    """One broken rule. `str()` gives the report as a C kernel would print it."""

    rule: str
    severity: Literal["error", "warning"]
    file: str
    line: int
    call: str
    operand: str
    message: str
    detail: str
    help: str
    ub_range: range | None
    block: int | None
    earlier: RaceAccess | None
    later: RaceAccess | None
    text: str = field(repr=False)
    function: str = ""
    suppression: str = ""
    """The line of a suppressions file that would accept it; empty if none can."""
    stack: tuple[Frame, ...] = ()
    """The call's own line, and then its callers."""
    earlier_stack: tuple[Frame, ...] = ()
    """The same for the earlier call that it names, such as the other side of a race."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Suppression:
    """An entry of a suppressions file, and how many findings it has accepted."""

    line: int
    text: str
    matches: int


class RuleError(Exception):
    """A call broke a rule, and changed nothing. `diagnostics` has all that it raised."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    @property
    def diagnostic(self) -> Diagnostic:
        """The first error."""
        return next(found for found in self.diagnostics if found.severity == "error")

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class RuleWarning(UserWarning):
    """A call broke a rule whose severity is warning, and ran."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic

    def __str__(self) -> str:
        # The warnings module puts the place in front by itself.
        return str(self.diagnostic).partition(": warning: ")[2]


class KernelWarning(RuleWarning):
    """A compiled kernel broke such a rule. Under pytest, that fails the test."""

    def __str__(self) -> str:
        return str(self.diagnostic)  # when it is raised, no traceback leads to the kernel's line


def _frames(views: Any, depth: int) -> tuple[Frame, ...]:
    text = os.fsdecode
    return tuple(
        Frame(text(view.function), text(view.file), view.line, text(view.binary), view.offset)
        for view in views[:depth]
    )


def _site(view: Any) -> tuple[str, int, str, str]:
    return os.fsdecode(view.file), view.line, os.fsdecode(view.call), os.fsdecode(view.operand)


def _side(pointer: Any) -> RaceAccess | None:
    if not pointer:
        return None
    return RaceAccess(*_site(pointer[0]), Pipe(pointer[0].pipe), bool(pointer[0].writes))


def _read(view: _abi.Diagnostic) -> Diagnostic:
    size = lib.ascref_diagnostic_format(view, _abi.FORMAT_TEXT, None, 0) + 1
    text = ctypes.create_string_buffer(size)
    lib.ascref_diagnostic_format(view, _abi.FORMAT_TEXT, text, size)
    return Diagnostic(
        lib.ascref_rule_describe(view.rule)[0].name.decode(),
        "error" if view.severity == _abi.SEVERITY_ERROR else "warning",
        *_site(view),
        message=os.fsdecode(view.message),
        detail=os.fsdecode(view.detail),
        help=os.fsdecode(view.help),
        ub_range=range(view.ub_begin, view.ub_end) if view.ub_begin >= 0 else None,
        block=view.block if view.block >= 0 else None,
        earlier=_side(view.earlier),
        later=_side(view.later),
        text=os.fsdecode(text.value).rstrip("\n"),
        function=os.fsdecode(view.function),
        suppression=os.fsdecode(view.suppression),
        stack=_frames(view.stack, view.stack_depth),
        earlier_stack=_frames(view.earlier_stack, view.earlier_stack_depth),
    )


def take_diagnostics(core: int) -> list[Diagnostic]:
    count = lib.ascref_diagnostic_count(core)
    found = [_read(lib.ascref_diagnostic_get(core, index)[0]) for index in range(count)]
    lib.ascref_diagnostic_clear(core)
    return found


def list_suppressions(core: int) -> list[Suppression]:
    entries = []
    for index in range(lib.ascref_suppression_count(core)):
        view = _abi.Suppression()
        lib.ascref_suppression_get(core, index, view)
        entries.append(Suppression(view.line, os.fsdecode(view.text), view.matches))
    return entries
