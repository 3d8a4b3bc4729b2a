"""Compiled kernels: building or loading a library of them, and finding one by its name."""

from __future__ import annotations

import ctypes
import json
import os
import shlex
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from . import _abi, _compiler
from ._abi import lib
from ._calls import Handle, core_info, environment, option
from ._kernel import Function, Kernel

__tracebackhide__ = True  # pytest then ends a traceback at the user's line

StrPath = str | os.PathLike[str]

_ARCHITECTURES = {"950": "dav-3510", "a2": "dav-2201", "310p": "dav-2002", "kirin": "dav-3003"}


def chip_named(chip: str | None) -> str:
    """Its usual name. None stands for the chip of ASCREF_OPTIONS."""
    options = f"{environment()},trace=none,summary=0" if chip is None else option("chip", chip)
    core = Handle(options)
    return str(core_info(core.address).chip_name.decode())


def check_options(options: str) -> None:
    error = ctypes.create_string_buffer(4096)
    if lib.ascref_options_check(_abi.c_string("options", options), error, len(error)) != _abi.OK:
        raise ValueError(os.fsdecode(error.value))


def source_words(sources: Iterable[StrPath]) -> list[str]:
    paths = [os.fspath(source) for source in sources]
    for path in paths:
        os.stat(path)
    return [f"./{path}" if path.startswith(("-", "@")) else path for path in paths]


def flag_words(flags: str | Iterable[StrPath]) -> list[str]:
    return shlex.split(flags) if isinstance(flags, str) else [os.fspath(flag) for flag in flags]


def command(sources: Sequence[str], flags: Sequence[str]) -> list[str]:
    """The flags follow the sources, as a library must, but for a -x."""
    others, language = list(flags), []
    while (at := next((i for i, flag in enumerate(others) if flag[:2] == "-x"), None)) is not None:
        end = at + (2 if others[at] == "-x" else 1)
        language, others[at:end] = others[at:end], []
    return [*language, *sources, "-x", "none", *others]


_versions: dict[Path, list[int]] = {}
_versions_lock = threading.Lock()


def open_library(path: StrPath) -> ctypes.CDLL:
    """The loader would take a rebuilt file for the old one, unless its name is spelled anew."""
    file = Path(path).resolve(strict=True)
    with _versions_lock:
        known, inode = _versions.setdefault(file, []), file.stat().st_ino
        version = known.index(inode) if inode in known else len(known)
        library = ctypes.CDLL(f"{file.parent}{'/.' * version}/{file.name}")
        known[version : version + 1] = [inode]
    return library


def _records(library: ctypes.CDLL) -> Iterator[_abi.ListedKernel]:
    address = ctypes.c_void_p.in_dll(library, "ascref_cc_module_kernels").value
    while address is not None:
        record = _abi.ListedKernel.from_address(address)
        yield record
        address = record.earlier


class Module:
    """The kernels of a shared library, as its attributes. A loop over it gives their names.

    `module["name"]` is the same, and also takes an instance of a template, as `"top<half, 8>"`.
    """

    def __init__(
        self, path: StrPath, options: str, instantiate: Callable[[str], Path] | None = None
    ) -> None:
        self._path = os.fspath(path)
        self._options = options
        self._instantiate = instantiate
        self._kernels: dict[str, Kernel] = {}
        self._templates: dict[str, list[str]] = {}  # with the names of their parameters
        library = open_library(path)
        if not hasattr(library, "ascref_cc_module_launch"):
            raise ValueError(
                f"{self._path} lists no kernel; build it with ascref-cc -shared -fPIC, "
                "and declare each kernel __global__"
            )
        cores = {
            ctypes.cast(each.ascref_current_core, ctypes.c_void_p).value for each in (library, lib)
        }
        if len(cores) != 1:
            raise ValueError(f"{self._path} has a copy of ascref in it; link it to the shared one")
        self._read_kernels(library)

    def _read_kernels(self, library: ctypes.CDLL) -> None:
        # An inline kernel is listed by each source that has it.
        records = {(each.name.decode(), each.address): each for each in _records(library)}
        functions: dict[str, list[Function]] = {}
        for (name, address), record in reversed(records.items()):
            names = record.parameter_names.decode().split(",")[:-1]
            if address is None:
                self._templates[name] = names
                continue
            names = names or self._templates.get(name.partition("<")[0].rpartition(":")[2], [])
            functions.setdefault(name, []).append(Function(library, record, names))
        built_for = ctypes.c_char_p.in_dll(library, "ascref_cc_module_options").value or b""
        for name, overloads in functions.items():
            self._kernels[name] = Kernel(name, overloads, f"{built_for.decode()},{self._options}")

    def __repr__(self) -> str:
        return f"<module of {', '.join(self) or 'no kernel'}>"

    def __iter__(self) -> Iterator[str]:
        return iter([*self._kernels, *self._templates])

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *filter(str.isidentifier, self._kernels)]

    def _explain(self, name: str) -> str:
        if name.partition("<")[0] not in self._templates:
            return f"there is no kernel {name}; there is: {', '.join(self) or 'none'}"
        if self._instantiate is None:
            return f"{name} is a template, and only ascref.compile can make its instances"
        return f'{name} is a template; name an instance, as module["{name}<...>"]'

    def __getitem__(self, name: str) -> Kernel:
        if name not in self._kernels:
            if "<" not in name or self._instantiate is None:
                raise KeyError(self._explain(name))
            self._kernels[name] = Module(self._instantiate(name), self._options)[name]
        return self._kernels[name]

    def __getattr__(self, name: str) -> Kernel:
        if "_kernels" not in vars(self):  # while it is being copied
            raise AttributeError(name)
        if name not in self._kernels:
            raise AttributeError(self._explain(name))
        return self._kernels[name]


def load(path: StrPath, *, chip: str | None = None, options: str = "") -> Module:
    """The kernels of a library from `ascref-cc -shared -fPIC`.

    They run on `chip`, or else on the one that they were built for. `options` are those of
    docs/options.md, and come after ASCREF_OPTIONS.
    """
    check_options(options)
    return Module(path, options if chip is None else f"chip={chip_named(chip)},{options}")


def build_module(
    sources: Sequence[str], flags: Sequence[str], chip: str, options: str, folder: Path
) -> Module:
    def build(first: str) -> Path:
        architecture = f"--npu-arch={_ARCHITECTURES[chip]}"  # the flags may name another
        return _compiler.build([architecture, *command([first, *sources[1:]], flags)], folder)

    def instantiate(name: str) -> Path:
        listing = f'::ascref_detail::list_kernel({json.dumps(name)}, "", &{name})'
        text = f'#include "{folder / sources[0]}"\n'
        text += f"[[maybe_unused]] static const bool ascref_instance = {listing};\n"
        return build(_compiler.save(text, Path(sources[0]).suffix))

    return Module(build(sources[0]), options, instantiate)


def compile(
    source: StrPath,
    *sources: StrPath,
    chip: str | None = None,
    flags: str | Iterable[StrPath] = (),
    options: str = "",
) -> Module:
    """Builds sources with ascref-cc, unless the cache has that build, and loads their kernels.

    `chip` is by default that of ASCREF_OPTIONS. `flags` go to ascref-cc, and `options` are as for
    `load`. A failure is a `CompileError`.
    """
    check_options(options)
    words = source_words([source, *sources])
    return build_module(words, flag_words(flags), chip_named(chip), options, Path.cwd())
