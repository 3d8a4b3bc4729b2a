"""The sort instructions of Ascend NPUs, checked and run on the CPU.

`bitsort`, `mrgsort4`, `sort` and `topk` give golden results on plain arrays. A `Core` runs a kernel
call by call, and `ascref.pypto` runs tile kernels.
"""

from ._abi import Pipe, lib
from ._arrays import RECORD_F16, RECORD_F32
from ._core import Core, CoreInfo
from ._diagnostics import Diagnostic, RaceAccess, RuleError, RuleWarning, Suppression
from ._golden import Merged, Sorted, bitsort, mrgsort4, sort, topk

__version__: str = lib.ascref_version_string().decode()
__all__ = [
    "RECORD_F16",
    "RECORD_F32",
    "Core",
    "CoreInfo",
    "Diagnostic",
    "Merged",
    "Pipe",
    "RaceAccess",
    "RuleError",
    "RuleWarning",
    "Sorted",
    "Suppression",
    "bitsort",
    "mrgsort4",
    "sort",
    "topk",
]
