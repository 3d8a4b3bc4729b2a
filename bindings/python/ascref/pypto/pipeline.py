"""The stages of a kernel. They run in the order in which they are written."""

from dataclasses import dataclass

from ._types import Operation

__all__ = ["PipelineConfig", "stage"]


@dataclass(frozen=True)
class PipelineConfig:
    """For `jit(pipeline=)`. It changes nothing in a kernel with one kind of section."""

    preload: int = 2
    sync_only: bool = False


def stage(fn: Operation) -> Operation:
    """Marks a function as a stage."""
    return fn
