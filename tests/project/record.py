"""Makes and freezes the record of the installed release, for ./dev record."""

import sys
import tempfile
from pathlib import Path

import surface
from project import succeed

import ascref

version = ascref.__version__
record, checksums = surface.RECORDS / version, surface.RECORDS / f"{version}.sha256"
if checksums.exists():
    sys.exit(f"{version} is frozen. If it has not been released, remove {checksums} first.")
if not (record / "client.c").exists():
    sys.exit(f"First put programs that use what {version} adds in {record}.")

surface.write_abi(record / "libascref.abi")
surface.write_headers(record / "headers.tar.xz")
with tempfile.TemporaryDirectory() as scratch:
    for name, read in surface.LISTS.items():
        (record / name).write_text("".join(f"{line}\n" for line in sorted({*read(Path(scratch))})))
checksums.write_text(succeed("sha256sum *", record, LC_ALL="C"))
