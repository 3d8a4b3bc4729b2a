"""What a file written for a device imports: `pypto_pro`, `pypto`, and PyTorch with an NPU.

They exist only in the process that asks, so an installed package is never shadowed.
"""

import contextlib
import importlib.abc
import importlib.util
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType, SimpleNamespace
from typing import Any

from .. import pypto


def _add_module(name: str, **members: object) -> None:
    sys.modules[name] = ModuleType(name)
    vars(sys.modules[name]).update(__path__=[], **members)


@contextlib.contextmanager
def _options(*_arguments: object, **_settings: object) -> Iterator[None]:
    """Settings for the vendor's compiler, around a block or a function."""
    yield


def _is_npu(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch(r"npu(:\d+)?", value) is not None


def _give_an_npu(torch: Any) -> None:
    """Its tensors are on the CPU. Moving one there or back copies it, as on a device."""

    def on_cpu(
        _mode: object,
        function: Callable[..., Any],
        _types: object,
        arguments: Sequence[Any] = (),
        keywords: dict[str, Any] | None = None,
    ) -> Any:
        keywords = dict(keywords or {})
        if function is torch.Tensor.cpu:
            return arguments[0].clone()
        if any(map(_is_npu, (*arguments, keywords.get("device")))):
            arguments = ["cpu" if _is_npu(value) else value for value in arguments]
            keywords |= {"device": "cpu"} if "device" in keywords else {}
            keywords |= {"copy": True} if function is torch.Tensor.to else {}
        return function(*arguments, **keywords)

    mode = type("Npu", (torch.overrides.TorchFunctionMode,), {"__torch_function__": on_cpu})
    mode().__enter__()
    torch.Tensor.npu = lambda tensor, device=None: tensor.clone()
    torch.npu = SimpleNamespace(
        current_device=lambda: 0,
        current_stream=lambda device=None: None,
        device_count=lambda: 1,
        get_device_name=lambda device=None: "Ascend950 (ascref)",
        is_available=lambda: True,
        set_device=lambda device: None,
        synchronize=lambda device=None: None,  # a launch is over when it returns
    )


class _TorchFinder(importlib.abc.MetaPathFinder):
    """PyTorch takes seconds to import, so it gets its NPU only if the file imports it."""

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        if name != "torch":
            return None
        sys.meta_path.remove(self)
        spec: Any = importlib.util.find_spec(name)
        sys.meta_path.insert(0, self)
        if spec is None:
            return None
        execute = spec.loader.exec_module

        def execute_and_extend(module: ModuleType) -> None:
            execute(module)
            _give_an_npu(module)

        spec.loader.exec_module = execute_and_extend
        return spec  # type: ignore[no-any-return]


def install() -> None:
    _add_module("pypto_pro", language=pypto)
    sys.modules["pypto_pro.language"] = pypto
    sys.modules["pypto_pro.language.system"] = pypto.system
    _add_module("pypto", options=_options)
    _add_module("torch_npu")
    sys.meta_path.insert(0, _TorchFinder())
