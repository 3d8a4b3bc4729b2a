"""A compiled kernel: the shape of its launch, and the overload that fits its arguments."""

import ctypes
import functools
import math
from collections.abc import Callable, Sequence
from typing import Any

from . import _abi
from ._abi import integer
from ._calls import environment
from ._launch import Launch
from ._parameters import Argument, Parameter
from ._regions import Arguments

__tracebackhide__ = True  # pytest then ends a traceback at the user's line

Size = int | tuple[int, ...]


def _dim3(name: str, value: Size) -> list[int]:
    sizes = [integer(name, size, 32) for size in (value if isinstance(value, tuple) else [value])]
    if not 1 <= len(sizes) <= 3 or min(sizes) < 0:
        raise ValueError(f"{name} must have one to three sizes, none of them negative")
    return [*sizes, 1, 1][:3]


class Function:
    """One of the functions that have a kernel's name."""

    def __init__(self, library: ctypes.CDLL, record: _abi.ListedKernel, names: list[str]) -> None:
        self._record = record
        self._launch = _abi.ModuleLaunch(("ascref_cc_module_launch", library))
        self.parameters: list[Parameter] = []
        while (kind := record.types[index := len(self.parameters)]).element is not None:
            name = "".join(names[index : index + 1]) or f"argument {index + 1}"
            self.parameters.append(
                Parameter(name, kind.element.decode(), kind.size, bool(kind.is_pointer))
            )

    def bind(self, values: Sequence[Any], keywords: dict[str, Any]) -> list[Argument]:
        if (count := len(values) + len(keywords)) != len(self.parameters):
            plural = "" if len(self.parameters) == 1 else "s"
            raise TypeError(f"it takes {len(self.parameters)} argument{plural}, not {count}")
        rest = [parameter.name for parameter in self.parameters[len(values) :]]
        if unknown := keywords.keys() - rest:
            raise TypeError(f"{min(unknown)} is given twice, or is no parameter")
        given = [*values, *(keywords[name] for name in rest)]
        return [parameter.take(v) for parameter, v in zip(self.parameters, given, strict=True)]

    def starter(self, shape: tuple[Size, ...]) -> Callable[[int, Any, Any], int]:
        """For what stands in the square brackets. It takes the core, the call and the arguments."""
        needed = ("grid", "threads") if self._record.is_of_threads else ("blocks",)
        if len(shape) - len(needed) not in (0, 1):
            raise TypeError(f"launch it as kernel[{', '.join(needed)}], with or without bytes")
        size = integer("bytes", (*shape, 0)[len(needed)])
        sizes = [0] * 6
        if self._record.is_of_threads:
            sizes = _dim3("grid", shape[0]) + _dim3("threads", shape[1])
        count = math.prod(sizes[:3]) if self._record.is_of_threads else shape[0]
        blocks, shapes = integer("blocks", count), (ctypes.c_uint32 * 6)(*sizes)
        return lambda core, site, arguments: self._launch(
            core, site, self._record, blocks, shapes, size, arguments
        )


class Kernel:
    """Launch it as `kernel[blocks](...)`, or on one block as `kernel(...)`.

    The square brackets are those of `<<<...>>>`: the bytes of dynamic UB may come last, and a
    kernel of SIMT threads takes `[grid, threads]`, each a number or a tuple.
    """

    __iter__ = None  # or else a loop over a kernel would subscript it for ever

    def __init__(self, name: str, functions: Sequence[Function], options: str) -> None:
        self.__name__ = name
        self._functions = functions
        self._options = options

    def _spell(self, function: Function) -> str:
        return f"{self.__name__}({', '.join(map(str, function.parameters))})"

    def __repr__(self) -> str:
        return f"<kernel {' or '.join(map(self._spell, self._functions))}>"

    def __call__(self, /, *arguments: Any, **keywords: Any) -> None:
        self._launch((1,), 0, *arguments, **keywords)

    def __getitem__(self, shape: int | tuple[Size, ...]) -> Callable[..., None]:
        return functools.partial(self._launch, shape if isinstance(shape, tuple) else (shape,), 0)

    def _choose(
        self, values: Sequence[Any], keywords: dict[str, Any]
    ) -> tuple[Function, list[Argument]]:
        fitting, refusals = [], []
        for function in self._functions:
            try:
                fitting.append((function, function.bind(values, keywords)))
            except TypeError as refusal:
                refusals.append(f"{self._spell(function)}: {refusal}")
        if len(fitting) > 1:
            raise TypeError(f"the arguments fit {len(fitting)} kernels called {self.__name__}")
        if not fitting:
            raise TypeError("\n".join(refusals))
        return fitting[0]

    def _launch(self, shape: tuple[Size, ...], key: int, /, *values: Any, **keywords: Any) -> None:
        function, arguments = self._choose(values, keywords)
        options = f"{environment()},{self._options}"
        Launch(self.__name__, function.starter(shape), Arguments(arguments), options, key).run()
