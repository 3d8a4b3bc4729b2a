"""Which names a kernel uses, as its code tells before it runs."""

import inspect
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def names_used(body: object) -> set[str]:
    """Those of `body`, and of the user's functions that it names, and so on."""
    names: set[str] = set()
    seen = set()
    pending = [body]
    while pending:
        value = pending.pop()
        if not isinstance(value, FunctionType) or value in seen:
            continue
        seen.add(value)
        function = inspect.unwrap(value)
        if not isinstance(function, FunctionType) or function.__module__.startswith("ascref."):
            continue
        own = set(_names_in(function.__code__))
        names |= own
        named = [function.__globals__.get(name) for name in own]
        named += inspect.getclosurevars(function).nonlocals.values()
        modules = [vars(module) for module in named if isinstance(module, ModuleType)]
        pending += named + [module.get(name) for module in modules for name in own]
    return names
