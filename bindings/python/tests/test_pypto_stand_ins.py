"""What `python -m ascref.pypto` gives a file that was written for a device."""

import subprocess
import sys

# As much of PyTorch as the stand-in touches: a call goes through the mode that has been entered.
TORCH = """
import types
modes = []

class TorchFunctionMode:
    def __enter__(self):
        modes.append(self)

def overridable(function):
    def call(*arguments, **keywords):
        if not modes:
            return function(*arguments, **keywords)
        mode = modes.pop()
        try:
            return mode.__torch_function__(call, (), arguments, keywords)
        finally:
            modes.append(mode)
    return call

class Tensor(str):
    cpu = overridable(lambda self: self)
    to = overridable(lambda self, device, copy=False: f"{self} to {device}, copy={copy}")
    def clone(self):
        return "a copy"

overrides = types.SimpleNamespace(TorchFunctionMode=TorchFunctionMode)
zeros = overridable(lambda device=None: Tensor(f"zeros on {device}"))
"""


def run(folder, *arguments):
    command = [sys.executable, "-m", "ascref.pypto", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def test_the_npu_of_pytorch_is_the_cpu(tmp_path):
    (tmp_path / "torch.py").write_text(TORCH)
    (tmp_path / "kernel.py").write_text(
        "import sys\n"
        "print('torch' in sys.modules)\n"
        "import torch, torch_npu\n"
        "torch.npu.set_device('npu:3')\n"
        "x = torch.zeros(device='npu:3')\n"
        "print(x, x.to('npu'), x.to('meta'), x.cpu(), x.npu(), sep='\\n')\n"
    )
    assert run(tmp_path, "kernel.py") == [
        "False",
        "zeros on cpu",
        "zeros on cpu to cpu, copy=True",
        "zeros on cpu to meta, copy=False",
        "a copy",
        "a copy",
    ]


def test_a_module_runs_too_and_options_change_nothing(tmp_path):
    (tmp_path / "runner.py").write_text(
        "import sys, pypto\n"
        "@pypto.options(pass_options={})\n"
        "def main(*arguments):\n"
        "    with pypto.options('name'):\n"
        "        print(__name__, *arguments)\n"
        "main(*sys.argv[1:])\n"
        "main()\n"
    )
    assert run(tmp_path, "-m", "runner", "-m", "x") == ["__main__ -m x", "__main__"]


def test_a_module_runs_as_python_itself_would_run_it(tmp_path):
    text = "import sys\nprint(sys.argv == [__file__, 'x'], sys.modules['__main__'].__file__)\n"
    (tmp_path / "probe.py").write_text(text)
    command = [sys.executable, "-m", "ascref.pypto", "-m", "probe", "x"]
    output = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert output == f"True {tmp_path / 'probe.py'}\n"
