"""Each way to install, outside the checkout, by the commands of docs/install.md."""

import shutil
import sys

import pytest
from project import ROOT, blocks, succeed

PIP, PATHS, LIBRARY, WRAP = (each.text for each in blocks((ROOT / "docs/install.md").read_text()))
CLIENT = ROOT / "tests/project/client.c"
MAIN_JOB = "import ascref; print(ascref.Core().info.isa, ascref.sort([1, 3, 2]).indices)"
BEST = "The best columns: 9 22 3 16\n"


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a repository of one commit."""
    copy = tmp_path_factory.mktemp("origin") / "ascref"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".git", "build"))
    succeed(
        "git init -q && git add -A && git -c user.name=test -c user.email= commit -qm all", copy
    )
    return copy


def test_from_the_release_archive_shared_and_static(repository, tmp_path):
    succeed(f"meson setup {tmp_path}/dist && meson dist -C {tmp_path}/dist --no-tests", repository)
    succeed("tar xf dist/meson-dist/ascref-*.tar.xz --strip-components 1", tmp_path)
    assert (tmp_path / "CHANGELOG.md").is_file()
    script = f"""set -e
        {LIBRARY}
        meson configure build/release -Ddefault_library=both
        meson install -C build/release
        cc {CLIENT} $(pkg-config --cflags --libs ascref) -o shared
        cc -static {CLIENT} $(pkg-config --static --cflags --libs ascref) -o static
        rm -r build"""
    succeed(script, tmp_path, HOME=str(tmp_path), PKG_CONFIG_PATH="")
    assert succeed("./shared && rm -r .local && ./static", tmp_path) == "sorted\nsorted\n"


def test_as_a_subproject_from_a_git_url(repository, tmp_path):
    (tmp_path / "subprojects").mkdir()
    (tmp_path / "subprojects/ascref.wrap").write_text(
        WRAP.replace("ASCREF_URL", repository.as_uri())
    )
    (tmp_path / "meson.build").write_text(
        "project('user', 'c')\n"
        f"executable('client', '{CLIENT}', dependencies: dependency('ascref'))\n"
    )
    succeed(
        "meson setup out --force-fallback-for ascref && ninja -C out", tmp_path, PKG_CONFIG_PATH=""
    )
    assert succeed("out/client", tmp_path) == "sorted\n"


@pytest.mark.parametrize("source", ["git", "wheel"])
def test_by_pip_into_a_new_environment(source, repository, tmp_path):
    if source == "wheel":  # which is built from the sdist
        succeed(f"{sys.executable} -m build --outdir {tmp_path}", repository)
    target = {"git": f"git+{repository.as_uri()}", "wheel": "*.whl"}[source]
    succeed(f"python -m venv new && . new/bin/activate && {PIP.replace('.', target)}", tmp_path)
    isa, result = succeed(f"new/bin/python -c '{MAIN_JOB}'", tmp_path).split(" ", 1)
    assert (isa != "portable", result) == (True, "[1 2 0]\n")
    assert list(tmp_path.glob("new/lib/*/site-packages/ascref/py.typed"))
    if source == "wheel":
        assert list(tmp_path.glob("ascref-*-py3-none-linux_*.whl"))
        shutil.copy(ROOT / "examples/project/best.asc", tmp_path)
        build = "new/bin/ascref-cc --npu-arch=dav-2201 best.asc && ./a.out"
        assert succeed(build, tmp_path) == BEST
        script = f"""set -e; . new/bin/activate
            {PATHS}
            cmake -S {ROOT}/examples/project -B out >/dev/null && cmake --build out >/dev/null
            cc {CLIENT} $(pkg-config --cflags --libs ascref) -o client
            out/best && ./client && ldd out/best client | grep -c "{tmp_path}/new/.*libascref" """
        assert succeed(script, tmp_path) == f"{BEST}sorted\n2\n"
