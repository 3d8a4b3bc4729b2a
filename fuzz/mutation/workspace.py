"""A copy of one commit with mutants planted in it, and its build."""

import functools
import io
import os
import re
import subprocess
import sys
import tarfile
from pathlib import Path

from sites import Site, find, plant

ROOT = Path(__file__).resolve().parents[2]
WORK = ROOT / "build/mutants"
COPY = WORK / "ascref"
BUILD = COPY / "build/planted"
PREFIX = COPY / "build/prefix"
PACKAGE = COPY / "bindings/python/ascref"
# The facts of the chips are a constexpr table.
MUTATED = re.compile(
    r"(?!src/core/chip\.)(src|include/ascref/vendor)/.*\.(cpp|h|inc|calls)|bindings/python/ascref/.*\.py"
)


def git(*arguments: str) -> bytes:
    return subprocess.run(["git", "-C", ROOT, *arguments], check=True, capture_output=True).stdout


class Workspace:
    def __init__(self, commit: str) -> None:
        self.files: dict[str, tuple[bytes, int]] = {}
        with tarfile.open(fileobj=io.BytesIO(git("archive", commit))) as archive:
            for member in archive:
                if member.isfile() and (file := archive.extractfile(member)):
                    self.files[member.name] = (file.read(), member.mode)

    @functools.cached_property
    def sites(self) -> dict[str, Site]:
        paths = filter(MUTATED.fullmatch, self.files)
        return {name: site for p in paths for name, site in find(p, self.files[p][0]).items()}

    def write(self, planted: dict[int, Site]) -> None:
        """Touches only the files that change, so that the next build is short."""
        for path, (content, mode) in self.files.items():
            if MUTATED.fullmatch(path):
                here = {number: site for number, site in planted.items() if site.path == path}
                content = plant(path, content, here, COPY / "fuzz/mutation/switch.h")
            file = COPY / path
            if not file.exists() or file.read_bytes() != content:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)
                file.chmod(mode)
        for file in list(COPY.rglob("*")):
            path = str(file.relative_to(COPY))
            if file.is_file() and path not in self.files and not path.startswith("build/"):
                file.unlink()

    def build(self, planted: dict[int, Site]) -> set[int]:
        """Builds and installs them. If some do not compile, it returns those instead."""
        self.write(planted)
        if not (BUILD / "build.ninja").exists():
            flags = "-g1 -w -Wno-c++11-narrowing -ferror-limit=0 -ftemplate-backtrace-limit=0"
            options = ["-Dtests=true", "-Doptimization=1", f"--prefix={PREFIX}"]
            options += ["--libdir=lib", f"-Dc_args={flags}", f"-Dcpp_args={flags}"]
            compilers = os.environ | {"CC": "clang", "CXX": "clang++"}
            setup = ["meson", "setup", str(BUILD), str(COPY), *options]
            subprocess.run(setup, env=compilers, check=True, stdout=subprocess.DEVNULL)
        jobs = f"-j{len(os.sched_getaffinity(0))}"
        ninja = subprocess.run(["ninja", "-k0", jobs, "-C", BUILD], capture_output=True, text=True)
        if ninja.returncode != 0:
            return blamed(ninja.stdout) or sys.exit(ninja.stdout[-8000:])
        install = ["meson", "install", "-C", str(BUILD), "--no-rebuild", "--only-changed"]
        subprocess.run(install, check=True, stdout=subprocess.DEVNULL)
        for folder in PREFIX.iterdir():  # as the wheel has them
            (PACKAGE / folder.name).unlink(missing_ok=True)
            (PACKAGE / folder.name).symlink_to(folder)
        metadata = PACKAGE.with_name("ascref-0.dist-info")
        metadata.mkdir(exist_ok=True)
        (metadata / "METADATA").write_text("Name: ascref\nVersion: 0\n")
        (metadata / "entry_points.txt").write_text("[pytest11]\nascref = ascref.pytest_plugin\n")
        return set()


def blamed(output: str) -> set[int]:
    """For each error, the first mutant in the source lines that clang quotes."""
    found = (re.search(r"MUTANT\((\d+)\)", error) for error in output.split(" error: ")[1:])
    return {int(match[1]) for match in found if match}
