"""What the pytest plugin keeps of the running test, so that it can save a trace on failure."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

Repeat = Callable[[str, float], None]  # takes further options, and a limit in seconds


@dataclass
class Watch:
    # Tracing slows a compiled kernel many times over, so its launches are kept to be repeated.
    launches: deque[Repeat]
    # For a core that Python drives call by call, which can be traced as it goes.
    options: str = ""


current: Watch | None = None


def options() -> str:
    return "" if current is None else current.options
