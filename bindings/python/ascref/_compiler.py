"""Building shared libraries with ascref-cc, through a cache that processes can share."""

import contextlib
import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from ._abi import PREFIX, lib

__tracebackhide__ = True  # pytest then ends a traceback at the user's line

DRIVER = PREFIX / "bin/ascref-cc"
# Unless they are hidden, two builds of one source would share the variables of its templates.
_SHARED = ("-shared", "-fPIC", "-fvisibility=hidden", "-Wl,-z,defs")
_KEY_LENGTH = 32
_KEPT_SECONDS = 30 * 24 * 3600


class CompileError(Exception):
    """The compiler or the linker failed. The text is what it printed."""


def run_driver() -> None:
    """The command `ascref-cc` that pip installs."""
    os.execv(DRIVER, [str(DRIVER), *sys.argv[1:]])


def _cache() -> Path:
    home = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    folder = Path(os.environ.get("ASCREF_CACHE") or Path(home, "ascref")).absolute()
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _drive(words: Sequence[str], folder: Path) -> "subprocess.CompletedProcess[bytes]":
    done = subprocess.run(
        [DRIVER, *words], cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=False
    )
    if done.returncode != 0:
        text = done.stderr.decode(errors="replace").rstrip()
        raise CompileError(text or f"ascref-cc ended with status {done.returncode}")
    return done


def _digest(*parts: bytes) -> str:
    each = b"".join(hashlib.sha256(part).digest() for part in parts)
    return hashlib.sha256(each).hexdigest()[:_KEY_LENGTH]


def _key(words: Sequence[str], folder: Path) -> str:
    """Of all that a build depends on. The preprocessed text stands for headers and macros."""
    named = [folder / word.removeprefix("@") for word in words]  # such as objects and archives
    ours = [DRIVER, PREFIX / "lib/libascref_cc.a"]
    compiler = [word for word in words if word.startswith("--ascref-compiler=")]
    return _digest(
        lib.ascref_version_string(),
        repr([(file.stat().st_size, file.stat().st_mtime_ns) for file in ours]).encode(),
        _drive([*compiler, "--version"], folder).stdout,
        b"\0".join(map(os.fsencode, [str(folder), os.environ.get("ASCREF_CC", ""), *words])),
        _drive([*words, "-E"], folder).stdout,
        *(file.read_bytes() for file in named if os.path.isfile(file)),
    )


def _remove_unused(cache: Path) -> None:
    for entry in cache.glob("[0-9a-f]" * _KEY_LENGTH + ".*"):
        with contextlib.suppress(OSError):  # another process has just done so
            if entry.stat().st_mtime < time.time() - _KEPT_SECONDS:
                shutil.rmtree(entry) if entry.is_dir() else entry.unlink()


def _provide(name: str, make: Callable[[Path], bool]) -> Path | None:
    """The cache's file of this name. One process makes it, and it appears whole or not at all."""
    entry = _cache() / name
    with contextlib.suppress(OSError):  # it is not there, or the cache is read-only
        os.utime(entry)
    if entry.exists():
        return entry
    with open(f"{entry}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if entry.exists():
            return entry
        _remove_unused(entry.parent)
        try:
            with tempfile.TemporaryDirectory(prefix=f"{name}.", dir=entry.parent) as temporary:
                made = Path(temporary, name)
                if not make(made):
                    return None
                with made.open("rb") as file:
                    os.fsync(file.fileno())
                return made.replace(entry)
        finally:
            Path(lock.name).unlink(missing_ok=True)


def save(text: str, suffix: str) -> str:
    """A file with this text, whose name depends on nothing else."""
    data = os.fsencode(text)
    return str(_provide(_digest(data) + suffix, lambda file: file.write_bytes(data) == len(data)))


def build(words: Sequence[str], folder: Path) -> Path:
    """The shared library that these sources and flags make, taken from `folder`."""
    command = [*_SHARED, *words]
    key = _key(command, folder)

    def make(library: Path) -> bool:
        sys.stderr.write(
            _drive([*command, "-o", str(library)], folder).stderr.decode(errors="replace")
        )
        return _key(command, folder) == key  # or else a source was edited meanwhile

    for _ in range(3):
        if library := _provide(key + ".so", make):
            return library
        key = _key(command, folder)
    raise CompileError("the sources change each time they are read; does one use __TIME__?")
