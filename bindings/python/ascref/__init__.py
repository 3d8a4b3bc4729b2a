"""The kernels of Ascend NPUs, checked and run on the CPU.

`compile` and `load` give compiled kernels to launch on arrays, and `Operator` runs one with its
tiling code. `bitsort`, `mrgsort4`, `sort` and `topk` give golden results. A `Core` runs a kernel
call by call, and `ascref.pypto` runs tile kernels. `ascref.strategies` is for Hypothesis.
"""

from ._abi import PREFIX, Pipe, lib
from ._arrays import RECORD_F16, RECORD_F32, unwritten
from ._compiler import CompileError
from ._core import Core, CoreInfo
from ._diagnostics import (
    Diagnostic,
    Frame,
    KernelWarning,
    RaceAccess,
    RuleError,
    RuleWarning,
    Suppression,
)
from ._golden import Merged, Sorted, bitsort, mrgsort4, sort, topk
from ._kernel import Kernel
from ._module import Module, load
from ._module import compile as compile  # not in __all__, where it would hide the built-in one
from ._operators import Operator
from ._plans import Plan, TensorSpec

__version__: str = lib.ascref_version_string().decode()
__all__ = [
    "PREFIX",
    "RECORD_F16",
    "RECORD_F32",
    "CompileError",
    "Core",
    "CoreInfo",
    "Diagnostic",
    "Frame",
    "Kernel",
    "KernelWarning",
    "Merged",
    "Module",
    "Operator",
    "Pipe",
    "Plan",
    "RaceAccess",
    "RuleError",
    "RuleWarning",
    "Sorted",
    "Suppression",
    "TensorSpec",
    "bitsort",
    "load",
    "mrgsort4",
    "sort",
    "topk",
    "unwritten",
]
