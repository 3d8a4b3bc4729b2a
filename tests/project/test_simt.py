"""SIMT threads under ascref-cc, and the example that routes tokens with them."""

import re

import numpy as np
import pytest
from project import ABORTED, ROOT, shell, succeed

THREADS = ROOT / "tests/project/driver/threads.asc"
DRIVER = "ascref-cc --npu-arch=dav-3510 -Wall -Wextra -Werror"
GRID = """
__global__ __launch_bounds__(64) void mark(unsigned* out) {
  __ubuf__ unsigned own[64];
  const unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;
  own[thread] = 100 * blockIdx.z + 10 * blockIdx.y + blockIdx.x;
  if (thread == 63) out[blockIdx.z * gridDim.y + blockIdx.y] = own[thread];
}
int main(int count, char**) {
  unsigned out[6];
  mark<<<dim3(1, 3, 2), dim3(16, 3 + count), 0, nullptr>>>(out);
  for (unsigned value : out) __builtin_printf("%u ", value);
}
"""


@pytest.mark.parametrize("flags", ["--ascref-compiler=gcc", "--ascref-compiler=clang -O2"])
def test_threads_give_their_results_and_each_fault_is_named_at_its_line(flags, tmp_path):
    succeed(f"{DRIVER} {flags} {THREADS} -o threads", tmp_path)
    assert succeed("./threads", tmp_path) == "done\n"
    notes = [
        (*found.groups(), f"threads.asc:{number}")
        for number, line in enumerate(THREADS.read_text().splitlines(), 1)
        if (found := re.search(r"/\* (\w+): (\S+) ?(.*) \*/$", line))
    ]
    assert len(notes) == 16
    for name, rule, text, place in notes:
        assert shell(f"./threads {name} fixed", tmp_path) == (0, "")
        status, output = shell(f"./threads {name}", tmp_path, ASCREF_OPTIONS="warnings=error")
        assert status == ABORTED, name
        if rule == "earlier":
            assert re.search(rf"{place}\b", output), output
        else:
            assert re.match(rf"\S*{place}: error: .*\[{rule}\]\n", output), output
            assert text in output


def test_a_kernel_of_threads_takes_a_grid_and_keeps_its_bound(tmp_path):
    (tmp_path / "grid.asc").write_text(GRID)
    assert succeed(f"{DRIVER} --enable-simt grid.asc && ./a.out", tmp_path) == (
        "0 10 20 100 110 120 "
    )
    assert (
        "80 threads run a function whose launch bound is 64" in shell("./a.out 1", tmp_path).output
    )


def test_the_example_routes_tokens_as_numpy_does(tmp_path):
    succeed(f"{DRIVER} {ROOT}/examples/expert_routing.asc -o route", tmp_path)
    random = np.random.default_rng(14)
    for count in (1, 64, 333):
        # Quarters, so that some experts tie, and the others are apart after any rounding.
        logits = random.integers(-24, 24, (count, 32)).astype(np.float32) / 4
        tokens = random.standard_normal((count, 48), np.float32)
        logits.tofile(tmp_path / "logits.bin")
        tokens.tofile(tmp_path / "tokens.bin")
        assert succeed("./route", tmp_path) == ""

        powers = np.exp(logits - logits.max(axis=1, keepdims=True), dtype=np.float64)
        experts = np.argsort(-logits, axis=1, kind="stable")[:, :2]
        weights = np.take_along_axis(powers / powers.sum(axis=1, keepdims=True), experts, axis=1)
        order = np.argsort(experts.ravel(), kind="stable")
        found = {
            name: np.fromfile(tmp_path / f"{name}.bin", kind)
            for name, kind in {
                "experts": "u4",
                "weights": "f4",
                "rows": "u4",
                "routed": "f4",
            }.items()
        }
        np.testing.assert_array_equal(found["experts"], experts.ravel())
        np.testing.assert_allclose(found["weights"], weights.ravel(), rtol=1e-6)
        np.testing.assert_array_equal(found["rows"], np.argsort(order))
        np.testing.assert_array_equal(found["routed"], tokens[order // 2].ravel())

    tokens[1:].tofile(tmp_path / "tokens.bin")
    assert shell("./route", tmp_path) == (
        1,
        "tokens.bin: it must hold one row of floats for each token\n",
    )
