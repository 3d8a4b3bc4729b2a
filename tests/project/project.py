"""What the tests of the installed library share. ./dev test has put it in build/prefix."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
PREFIX = ROOT / "build/prefix"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
ASCREF = "$(pkg-config --cflags --libs ascref)"
ABORTED = 134


class Outcome(NamedTuple):
    status: int
    output: str


def shell(command, folder, **environment):
    """Standard output and standard error come together, without bash's own word on an abort."""
    settings = {
        "PKG_CONFIG_PATH": str(PREFIX / "lib/pkgconfig"),
        "CCACHE_BASEDIR": tempfile.gettempdir(),  # where the copies that are built lie
        "PATH": f"{PREFIX / 'bin'}:{Path(sys.executable).parent}:{os.environ['PATH']}",
    }
    done = subprocess.run(
        ["bash", "-c", f"{command}\nexit"],
        cwd=folder,
        env=os.environ | settings | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=900,
    )
    return Outcome(
        done.returncode, re.sub(r"(?m)^bash: line \d+: .* Aborted .*\n", "", done.stdout)
    )


def succeed(command, folder, **environment):
    status, output = shell(command, folder, **environment)
    assert status == 0, output
    return output


class Block(NamedTuple):
    language: str
    file: str
    text: str


def blocks(text):
    return [Block(*found) for found in re.findall(r"(?ms)^```(\w*) ?(\S*)\n(.*?)^```$", text)]
