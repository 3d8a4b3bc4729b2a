"""An operator with its own tiling code, run by the shapes of its tensors."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from . import _arrays, _compiler, _dlpack, _module
from ._abi import integer
from ._arrays import Array, unwritten
from ._calls import Handle, environment
from ._kernel import Kernel
from ._module import Module, StrPath
from ._parameters import Memory, TensorList
from ._plans import HostCode, Plan, TensorSpec

__tracebackhide__ = True  # pytest then ends a traceback at the user's line

Given = dict[str, list[Any]]  # for each parameter, its tensors


def _tensor(name: str, value: Any) -> Array | TensorSpec | None:
    tensor = _dlpack.as_array(name, value)
    if tensor is None or isinstance(tensor, (np.ndarray, TensorSpec)):
        return tensor
    raise TypeError(f"{name} must be an array, not {type(value).__name__}")


def _tensors(parameters: dict[str, bool], named: dict[str, Any]) -> Given:
    given: Given = {}
    for name, is_list in parameters.items():
        if name not in named:
            continue
        value = named[name]
        if is_list and (not isinstance(value, (list, tuple)) or isinstance(value, TensorSpec)):
            raise TypeError(f"{name} must be a list of arrays, not {type(value).__name__}")
        given[name] = [_tensor(name, each) for each in (value if is_list else [value])]
    return given


def _dense(given: Given) -> Given:
    return {
        name: [_arrays.dense(name, t) if isinstance(t, np.ndarray) else t for t in tensors]
        for name, tensors in given.items()
    }


def _argument(name: str, is_list: bool, tensors: list[Any]) -> Any:
    if any(isinstance(tensor, TensorSpec) for tensor in tensors):
        raise TypeError(f"{name} must be an array; only plan() takes an input without values")
    if not is_list:
        return tensors[0] if tensors else None
    return TensorList(name, tuple(Memory(f"{name}[{i}]", t) for i, t in enumerate(tensors)))


class Operator:
    """Builds an operator's host code and kernel. Calling it plans a launch, and makes it.

    `host` is the file or files of its definition, inference and tiling. `name` chooses among
    several operators there, and `entry` among several kernels. `soc_version` and `vector_cores` are
    what it is tiled for. With `per_key`, the kernel is built for each tiling key, as one must be
    that uses its key as a constant. The rest is as for `compile`.
    """

    def __init__(
        self,
        host: StrPath | Iterable[StrPath],
        kernel: StrPath,
        *,
        chip: str | None = None,
        flags: str | Iterable[StrPath] = (),
        options: str = "",
        name: str | None = None,
        entry: str | None = None,
        soc_version: str | None = None,
        vector_cores: int = 0,
        per_key: bool = False,
    ) -> None:
        _module.check_options(options)
        if integer("vector_cores", vector_cores, 32) < 0:
            raise ValueError("vector_cores is negative")
        self._chip = _module.chip_named(chip)
        self._flags = _module.flag_words(flags)
        self._options = options
        self._sources = _module.source_words([kernel])
        self._entry = entry
        self._platform = (soc_version, vector_cores)
        self._per_key = per_key
        self._folder = Path.cwd()
        self._modules: dict[tuple[str, ...], Module] = {}

        sources = _module.source_words([host] if isinstance(host, (str, os.PathLike)) else host)
        words = ["--ascref-no-plain-checks", *_module.command(sources, self._flags)]
        self._host = HostCode(_compiler.build(words, self._folder), name)

    def __repr__(self) -> str:
        host = self._host
        parameters = ", ".join([*host.inputs, *host.attributes])
        return f"<operator {host.name}({parameters}) -> {', '.join(host.outputs)}>"

    def _name_all(self, inputs: tuple[Any, ...], keywords: dict[str, Any]) -> dict[str, Any]:
        host = self._host
        if len(inputs) > len(host.inputs):
            raise TypeError(f"{self} has {len(host.inputs)} inputs, not {len(inputs)}")
        named = dict(zip(host.inputs, inputs, strict=False))
        for name in keywords:
            if name in named or name not in {*host.inputs, *host.outputs, *host.attributes}:
                raise TypeError(f"{self}: {name} is given twice, or is no parameter")
        return named | keywords

    def _plan(self, named: dict[str, Any]) -> tuple[Plan, Given, Given]:
        host = self._host
        inputs, outputs = _tensors(host.inputs, named), _tensors(host.outputs, named)
        attributes = {name: named[name] for name in host.attributes if name in named}
        options = f"{environment()},chip={self._chip},{self._options},trace=none,summary=0"
        sides = (_dense(inputs), _dense(outputs))
        return host.plan(Handle(options), sides, attributes, *self._platform), inputs, outputs

    def plan(self, /, *inputs: Any, **keywords: Any) -> Plan:
        """What a call would launch with. A tensor may be a `TensorSpec`.

        What the host code refuses is a `ValueError`, with the lines that it has logged.
        """
        return self._plan(self._name_all(inputs, keywords))[0]

    def _kernel_for(self, plan: Plan) -> Kernel:
        flags = plan.kernel_flags + (f"-DTILING_KEY_VAR={plan.tiling_key}UL",) * self._per_key
        if flags not in self._modules:
            header = _compiler.save(self._host.tiling_header(), ".h")
            words = [*self._flags, *flags, "-include", header]
            self._modules[flags] = _module.build_module(
                self._sources, words, self._chip, self._options, self._folder
            )
        module = self._modules[flags]
        names = [name for name in module if "<" not in name]
        if self._entry is None and len(names) != 1:
            raise ValueError(f"entry must name one of the kernels: {', '.join(names)}")
        entry = self._entry or names[0]
        return module[f"{entry}<{plan.template_arguments}>" if plan.template_arguments else entry]

    def __call__(self, /, *inputs: Any, **keywords: Any) -> Any:
        """Returns the output, or a tuple of them all.

        Inputs come in order or by name, and attributes by name. An output that the host code cannot
        infer is given by name, as an array or a `TensorSpec`.
        """
        host = self._host
        plan, given_inputs, given_outputs = self._plan(self._name_all(inputs, keywords))
        outputs: Given = {}
        for name, specs in plan.outputs.items():
            tensors = given_outputs.get(name, specs if isinstance(specs, list) else [specs])
            outputs[name] = [unwritten(*t) if isinstance(t, TensorSpec) else t for t in tensors]
        arguments = [
            _argument(name, is_list, side.get(name, []))
            for parameters, side in ((host.inputs, given_inputs), (host.outputs, outputs))
            for name, is_list in parameters.items()
        ]
        arguments += [unwritten(plan.workspace_bytes, np.uint8), plan.tiling_memory()]
        self._kernel_for(plan)._launch((plan.blocks,), plan.tiling_key, *arguments)
        results = [
            outputs[name] if many else outputs[name][0] for name, many in host.outputs.items()
        ]
        return results[0] if len(results) == 1 else tuple(results)
