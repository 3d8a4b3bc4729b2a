"""The prototypes that the package gives ctypes agree with the C headers."""

import ctypes

import cffi

from ascref import PREFIX, _abi
from ascref.pypto import _library


def test_each_parameter_has_the_size_that_its_header_gives():
    ffi = cffi.FFI()
    ffi.cdef((PREFIX / "include/ascref/binding.cdef").read_text())
    declared = ffi.dlopen(str(PREFIX / "lib/libascref.so.1"))
    functions = vars(_abi.lib) | {f"ascref_{name}": it for name, it in vars(_library).items()}
    compared = 0
    for name, function in functions.items():
        if getattr(function, "argtypes", None) is not None and hasattr(declared, name):
            sizes = [ffi.sizeof(type_) for type_ in ffi.typeof(getattr(declared, name)).args]
            assert [ctypes.sizeof(type_) for type_ in function.argtypes] == sizes, name
            compared += 1
    assert compared > 40
