"""The pytest plugin, which pytest finds by itself. docs/pytest.md describes it."""

import hashlib
import os
import re
import shutil
import tempfile
import types
from collections import deque
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from . import _watch
from ._calls import Handle, environment, option
from ._module import chip_named

_TRACED_LAUNCHES = 8
_SECONDS_TO_TRACE = 2.0  # for each of them


class _Chip(str):
    """A value of the fixture `chip`, as against one of a user's own fixture of that name."""


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("ascref")
    for name, default, text in (
        ("chips", "950,a2", "the chips for tests that use the fixture chip"),
        ("traces", "ascref-traces", "the folder for the traces of tests that fail, or none"),
    ):
        group.addoption(f"--ascref-{name}", help=f"{text} (default: {default})")
        parser.addini(f"ascref_{name}", text, default=default)


def _usual_names(names: list[str], origin: str) -> list[str]:
    try:
        if not names:
            raise ValueError("no chip is named")
        return list(dict.fromkeys(chip_named(str(name)) for name in names))
    except ValueError as error:
        raise pytest.UsageError(f"{origin}: {error}") from None


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "chips(*names): the test is skipped on any other chip")
    chosen = config.getoption("ascref_chips") or config.getini("ascref_chips")
    chips = _usual_names(chosen.replace(",", " ").split(), "ascref_chips")

    @pytest.fixture(scope="session", params=[*map(_Chip, chips)])
    def chip(request: pytest.FixtureRequest) -> str:
        """The name of each chip that --ascref-chips has chosen, in turn."""
        return str(request.param)

    # Its values are known only now, so it gets a plugin of its own.
    fixtures = types.ModuleType("ascref-fixtures")
    vars(fixtures)["chip"] = chip
    config.pluginmanager.register(fixtures)


def _chip_of(item: pytest.Item) -> str | None:
    chip = item.callspec.params.get("chip") if hasattr(item, "callspec") else None
    return chip if isinstance(chip, _Chip) else None


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if metafunc.definition.get_closest_marker("chips") and "chip" not in metafunc.fixturenames:
        raise pytest.UsageError(f"{metafunc.definition.nodeid} is marked chips, but uses no chip")


def pytest_itemcollected(item: pytest.Item) -> None:
    chip, marker = _chip_of(item), item.get_closest_marker("chips")
    if chip and marker and chip not in _usual_names([*marker.args], item.nodeid):
        item.add_marker(pytest.mark.skip(reason=f"the test is not for chip {chip}"))
    category = "RuleWarning" if chip else "KernelWarning"
    item.add_marker(pytest.mark.filterwarnings(f"error::ascref.{category}"), append=False)


def _trace_file(item: pytest.Item) -> Path | None:
    config = item.config
    typed = config.getoption("ascref_traces")
    if (folder := typed or config.getini("ascref_traces")) == "none":
        return None
    # Two tests may differ only in what a file's name cannot hold.
    readable = re.sub(r"[^A-Za-z0-9_]+", "-", item.name).strip("-")[:100]
    digest = hashlib.sha256(item.nodeid.encode(errors="replace")).hexdigest()[:8]
    base = config.invocation_params.dir if typed else config.rootpath
    return Path(base, folder, f"{readable}-{digest}.json")


class _Trace:
    """A trace in a temporary folder. It would start anew if no core had it open, so one has."""

    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="ascref-")
        self._file = Path(self._folder.name, "trace.json")
        self.option = option("trace", self._file)
        self._holder = Handle(self.option)
        self._size_of_nothing = self._file.stat().st_size

    def save(self, file: Path) -> bool:
        if self._file.stat().st_size == self._size_of_nothing:
            return False
        file.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(self._file, file.with_suffix(".part")).replace(file)
        return True

    def close(self) -> None:
        self._folder.cleanup()


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_protocol(item: pytest.Item) -> Generator[None, None, None]:
    with pytest.MonkeyPatch.context() as patch:
        if chip := _chip_of(item):
            patch.setenv("ASCREF_OPTIONS", f"{environment()},chip={chip}")
        yield


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, Any, None]:
    if (file := _trace_file(item)) is None:
        yield
        return
    # Hypothesis ends on the smallest example that fails.
    has_examples = getattr(getattr(item, "obj", None), "is_hypothesis_test", False)
    trace = _Trace() if _chip_of(item) else None
    launches = deque[_watch.Repeat](maxlen=1 if has_examples else _TRACED_LAUNCHES)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            _watch, "current", _watch.Watch(launches, f"{trace.option}," if trace else "")
        )
        outcome = yield
    raised = outcome.excinfo[1] if outcome.excinfo else None
    has_failed = isinstance(raised, (Exception, pytest.fail.Exception))
    try:
        if has_failed and not item.get_closest_marker("xfail") and (trace or launches):
            trace = trace or _Trace()
            for repeat in launches:
                repeat(f"{trace.option},summary=0", _SECONDS_TO_TRACE)
            if trace.save(file):
                item.add_report_section("call", "trace", os.fspath(file))
        elif file.is_file():
            file.unlink()  # it is of a failure that has been mended
    except (OSError, ValueError) as error:
        item.add_report_section("call", "trace", f"cannot write {file}: {error}")
    finally:
        if trace is not None:
            trace.close()
