"""Building and loading kernels, and the cache."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import ascref

DRIVER = ascref.PREFIX / "bin/ascref-cc"
KERNEL = """\
#include <value.h>
#ifndef MORE
#define MORE 0
#endif
void __global__ give(int* out) { *out = VALUE + MORE + __NPU_ARCH__ * 1000; }
"""
# It notes each link, and may then run a command, or claim another version.
COMPILER = """\
#!/bin/sh
case " $* " in
  *" --version "*) echo "$VERSION" ;;
  *" -lascref "*) echo >>links; sh -c "$MEANWHILE" || exit ;;
esac
exec gcc "$@"
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    folder = tmp_path / "a folder, with é"
    for name in ("first", "second"):
        (folder / name).mkdir(parents=True)
    monkeypatch.chdir(folder)
    Path("-k.c").write_text(KERNEL)
    Path("second/value.h").write_text("#define VALUE 1\n")
    Path("cc").write_text(COMPILER)
    Path("cc").chmod(0o755)
    monkeypatch.setenv("ASCREF_CC", str(folder / "cc"))
    monkeypatch.setenv("ASCREF_CACHE", str(folder / "cache"))


def given_by(module):
    out = np.zeros(1, np.int32)
    module.give(out)
    return out[0]


def build(*flags, **settings):
    return given_by(ascref.compile("-k.c", flags=["-Ifirst", "-Isecond", *flags], **settings))


def links():
    return len(Path("links").read_text())


def cached():
    return [path.suffix for path in Path("cache").iterdir()]


def test_whatever_could_change_a_build_makes_a_new_one(monkeypatch):
    assert (build(), build(chip="a5"), links()) == (3510_001, 3510_001, 1)
    assert (build(chip="a2"), build("-DMORE=10"), build("-O1"), links()) == (
        2201_001,
        3510_011,
        3510_001,
        4,
    )

    header = Path("second/value.h")
    times = (header.stat().st_atime_ns, header.stat().st_mtime_ns)
    header.write_text("#define VALUE 2\n")
    os.utime(header, ns=times)
    assert build() == 3510_002
    Path("first/value.h").write_text("#define VALUE 3\n")  # it hides the other
    assert (build(), links()) == (3510_003, 6)

    monkeypatch.setenv("VERSION", "a newer compiler")
    assert (build(), build(), links()) == (3510_003, 3510_003, 7)
    monkeypatch.setattr(ascref.lib, "ascref_version_string", lambda: b"99.0.0")
    assert (build(), links()) == (3510_003, 8)


def test_an_object_that_is_linked_in_counts_too():
    Path("first/value.h").write_text("int value(void);\n#define VALUE value()\n")
    for value in (4, 5):
        source = f"int value(void) {{ return {value}; }}"
        subprocess.run(["gcc", "-xc", "-c", "-o", "v.o", "-"], input=source, text=True, check=True)
        assert given_by(ascref.compile("-k.c", "v.o", flags="-Ifirst")) == 3510_000 + value


def test_flags_may_name_a_language_and_a_library():
    Path("k.txt").write_text(
        'extern "C" int value();\n__global__ void give(int* out) { *out = value() + half(1); }'
    )
    Path("v.c").write_text("int value(void) { return 4; }")
    subprocess.run("gcc -c v.c && ar qc libv.a v.o", shell=True, check=True)
    assert given_by(ascref.compile("k.txt", flags="-L . -l v -x asc")) == 5


def test_a_header_that_is_edited_during_a_build_poisons_nothing(monkeypatch):
    monkeypatch.setenv("MEANWHILE", "echo '#define VALUE 7' >second/value.h")
    assert (build(), cached()) == (3510_007, [".so"])


@pytest.mark.parametrize(
    ("flags", "meanwhile", "text"),
    [
        (["-DMORE=oops"], "", r"-k\.c:5:.*oops"),
        (["-DMORE=({ int lost(void); lost(); })"], "", "undefined.*lost"),
        ([], "echo the disk is full >&2; false", "the disk is full"),
        (["--ascref-compiler=no-such-compiler"], "", "no-such-compiler"),
    ],
)
def test_a_failure_has_the_compilers_words_and_leaves_nothing(flags, meanwhile, text, monkeypatch):
    Path("cache").mkdir()
    monkeypatch.setenv("MEANWHILE", meanwhile)
    with pytest.raises(ascref.CompileError, match=text):
        build(*flags)
    assert cached() == []


def test_processes_that_want_one_build_make_it_once(monkeypatch):
    monkeypatch.setenv("MEANWHILE", "sleep 0.5")
    script = "import ascref; ascref.compile('-k.c', flags='-Ifirst -Isecond').give"
    runs = [subprocess.Popen([sys.executable, "-c", script]) for _ in range(2)]
    assert build() == 3510_001
    assert ([run.wait() for run in runs], links(), cached()) == ([0, 0], 1, [".so"])


def test_only_builds_that_are_long_unused_are_removed():
    build()
    (used,) = Path("cache").iterdir()
    unused, foreign = Path("cache", "0" * 32 + ".so"), Path("cache/notes.so")
    for file in (used, unused, foreign):
        file.touch()
        os.utime(file, (0, 0))
    build()
    build("-O1")
    assert [file.exists() for file in (used, unused, foreign)] == [True, False, True]


def test_bad_input_is_refused_before_a_build():
    with pytest.raises(FileNotFoundError, match=r"lost\.asc"):
        ascref.compile("lost.asc")
    with pytest.raises(ValueError, match="a9"):
        build(chip="a9")
    with pytest.raises(ValueError, match="speed"):
        build(options="speed=1")
    assert not Path("cache").exists()


def test_load_sees_a_rebuilt_library_and_its_chip():
    Path("k.c").write_text(
        "#include <c_api/asc_simd.h>\n"
        "__global__ void give(int* out) { uint32_t v; asc_get_arch_ver(v); *out = v + MORE; }\n"
    )
    modules = []
    for more in (1, 2):
        flags = ["--npu-arch=dav-2201", "-shared", "-fPIC", f"-DMORE={more}"]
        subprocess.run([DRIVER, *flags, "k.c", "-o", "k.so"], check=True)
        modules.append(ascref.load("k.so"))
    modules.append(ascref.load(Path("k.so"), chip="950"))
    assert [given_by(module) for module in modules] == [0x221, 0x222, 0x312]


def test_load_says_what_is_wrong_with_a_file():
    subprocess.run(["gcc", "-shared", "-xc", "/dev/null", "-o", "other.so"], check=True)
    with pytest.raises(ValueError, match=r"other\.so lists no kernel; build it with ascref-cc"):
        ascref.load("other.so")
    Path("own.c").write_text("int ascref_cc_module_launch, ascref_current_core;")
    subprocess.run(["gcc", "-shared", "own.c", "-o", "own.so"], check=True)
    with pytest.raises(ValueError, match=r"own\.so has a copy of ascref in it"):
        ascref.load("own.so")
    with pytest.raises(OSError, match=r"k\.c"):
        ascref.load("-k.c")
    with pytest.raises(FileNotFoundError):
        ascref.load("lost.so")


def test_two_builds_share_no_variable():
    Path("k.cpp").write_text(
        "inline int& value() { static int kept = VALUE; return kept; }\n"
        "__global__ void give(int* out) { *out = value(); }\n"
    )
    modules = [ascref.compile("k.cpp", flags=f"-DVALUE={value}") for value in (1, 2)]
    assert [given_by(module) for module in modules] == [1, 2]
