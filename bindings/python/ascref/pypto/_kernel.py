"""`jit`, and launching a kernel's blocks."""

from __future__ import annotations

import functools
import inspect
import os
import threading
from collections.abc import Callable
from typing import Any, overload

from .. import _abi, _watch
from .._abi import integer, lib
from .._calls import Handle, call, core_info
from . import _library
from ._block import Block, Unit, running
from ._names import names_used
from ._tensor import Annotation, Tensor
from .pipeline import PipelineConfig

Body = Callable[..., object]

_SECTIONS = {"section_cube", "section_vector"}
_OF_SEVERAL_CORES = {"set_cross_core", "wait_cross_core", "get_subblock_idx", "get_subblock_num"}


class _Hosts(threading.local):
    """The cores that launch, by their options. One lasts, so that its trace has every launch."""

    def __init__(self) -> None:
        self.get = functools.cache(Handle)


_hosts = _Hosts()


def _launch(
    name: str, options: str, blocks: int, is_mixed: bool, run: Callable[[int], None]
) -> None:
    failures: list[BaseException] = []

    # An exception cannot pass through the library, so it waits until the launch has returned.
    def run_block(core: int, _user: None) -> None:
        try:
            if not failures:
                run(core)
                call(core, lib.ascref_kernel_end, name)
        except BaseException as failure:
            failures.append(failure)
            lib.ascref_kernel_end(core, None)
            lib.ascref_diagnostic_clear(core)

    flags = _library.LAUNCH_THREADS | _library.LAUNCH_WITH_CUBE * is_mixed
    spec = _library.LaunchSpec(flags, blocks, _abi.Kernel(run_block))
    host = Handle(_watch.options() + options) if _watch.options() else _hosts.get(options)
    call(host.address, _library.launch_kernel, name, spec)
    if failures:
        del failures[1:]  # these cores waited in vain for the first
        raise failures.pop()


def _unit_of(core: int) -> Unit:
    info = core_info(core)
    return Unit.CUBE if info.block_index >= 2 * info.block_count else Unit.VECTOR


class Kernel:
    """Launch it as `kernel(...)`, `kernel[blocks](...)` or `kernel[stream, blocks](...)`."""

    def __init__(
        self,
        body: Body,
        name: str | None,
        auto_mutex: bool,
        options: str,
        is_pipelined: bool = False,
    ) -> None:
        functools.update_wrapper(self, body)
        self._body = body
        self._name = name or body.__name__
        self._auto_mutex = auto_mutex
        self._options = options
        self._is_pipelined = is_pipelined

    @functools.cached_property
    def _is_mixed(self) -> bool:
        """Whether a block needs its cube core and its two vector cores, or one core will do."""
        names = names_used(self._body)
        if self._is_pipelined and names >= _SECTIONS:
            raise NotImplementedError(
                "ascref does not implement pipeline of jit between cube and vector sections"
            )
        return names >= _SECTIONS and not names.isdisjoint(_OF_SEVERAL_CORES)

    def __call__(self, *arguments: Any, **keywords: Any) -> None:
        self._run(1, *arguments, **keywords)

    def __getitem__(self, launch: int | tuple[object, int]) -> Callable[..., None]:
        blocks = launch[1] if isinstance(launch, tuple) and len(launch) == 2 else launch
        return functools.partial(self._run, integer("blocks", blocks))

    def _bind(self, *arguments: Any, **keywords: Any) -> inspect.BoundArguments:
        signature = inspect.signature(self._body, eval_str=True)
        bound = signature.bind(*arguments, **keywords)
        for name, value in bound.arguments.items():
            annotation = signature.parameters[name].annotation
            if isinstance(annotation, Annotation):
                bound.arguments[name] = Tensor(name, value, annotation)
            elif annotation is Tensor or hasattr(value, "__dlpack__"):
                bound.arguments[name] = Tensor(name, value, None)
        return bound

    def _run(self, blocks: int, /, *arguments: Any, **keywords: Any) -> None:
        if running.block is not None:
            raise RuntimeError("a kernel cannot launch a kernel; call a plain function")
        bound = self._bind(*arguments, **keywords)

        def run(core: int) -> None:
            running.block = Block(
                core, self._auto_mutex, _unit_of(core) if self._is_mixed else None
            )
            try:
                self._body(*bound.args, **bound.kwargs)
            finally:
                running.block = None

        options = f"ub_bytes=262144,{os.environ.get('ASCREF_OPTIONS', '')},{self._options}"
        _launch(self._name, options, blocks, self._is_mixed, run)


@overload
def jit(target: Body, **settings: Any) -> Kernel: ...
@overload
def jit(target: None = None, **settings: Any) -> Callable[[Body], Kernel]: ...


def jit(
    target: Body | None = None,
    *,
    arch: str | None = None,
    auto_mutex: bool = True,
    name: str | None = None,
    **compiler_settings: Any,
) -> Kernel | Callable[[Body], Kernel]:
    """Makes a function a kernel. Its core takes ASCREF_OPTIONS, as read at each launch.

    Settings for the vendor's compiler are accepted and have no effect.
    """

    def decorate(body: Body) -> Kernel:
        is_pipelined = isinstance(compiler_settings.get("pipeline"), PipelineConfig)
        return Kernel(body, name, auto_mutex, f"chip={arch}" if arch else "", is_pipelined)

    return decorate(target) if callable(target) else decorate
