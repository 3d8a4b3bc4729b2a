"""meson-python, but its wheel serves every Python 3: the package has no extension module."""

import subprocess
import sys
from pathlib import Path
from typing import Any

import mesonpy
from mesonpy import build_sdist, get_requires_for_build_sdist, get_requires_for_build_wheel

__all__ = [
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
]


def build_wheel(wheel_directory: str, *arguments: Any, **keywords: Any) -> str:
    wheel = Path(wheel_directory, mesonpy.build_wheel(wheel_directory, *arguments, **keywords))
    retag = ["wheel", "tags", "--remove", "--python-tag=py3", "--abi-tag=none", str(wheel)]
    return subprocess.check_output([sys.executable, "-m", *retag], text=True).strip()
