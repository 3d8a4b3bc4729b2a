"""Printing a tile or a tensor."""

import ctypes
import os
import sys
from collections.abc import Sequence

from .. import _abi
from . import _library
from ._block import call
from ._tensor import Tensor
from ._tiles import Tile
from ._types import instance, integers


def dump_data(
    data: Tile | Tensor,
    offsets: Sequence[int] | None = None,
    shapes: Sequence[int] | None = None,
    *,
    workspace: Tensor | None = None,
    loc: bool = False,
    flag: str | None = None,
) -> None:
    """Prints `data`, or a window of it, after a barrier over all pipes.

    An Acc tile goes through `workspace`. `loc` and `flag` each add a line that names the dump.
    """
    request = _library.TilePrint()
    if isinstance(data, Tile):
        request.tile = _abi.TilePointer(data._struct)
        tensor = None if workspace is None else instance("workspace", workspace, Tensor)
    elif workspace is None:
        tensor = instance("data, unless it is a Tile,", data, Tensor)
    else:
        raise ValueError("workspace is only for an Acc tile")
    if tensor is not None:
        origin = [0] * len(tensor.shape)
        request.tensor = ctypes.pointer(tensor._block(origin, is_output=tensor is workspace))
    if offsets is not None:
        request.offsets = _abi.int64_array(integers("offsets", offsets, len(data.shape)))
    if shapes is not None:
        request.sizes = _abi.int64_array(integers("shapes", shapes, len(data.shape)))

    lines = []
    if loc:
        frame = sys._getframe(1)
        kind = "tile" if isinstance(data, Tile) else "tensor"
        lines.append(
            f"[{os.path.basename(frame.f_code.co_filename)}:{frame.f_lineno}] dump_{kind}\n"
        )
    if flag:
        lines.append(f"=== [flag] {flag} ===\n")
    request.write = _library.Writer(lambda text, _user: lines.append(text.decode()))
    call(_library.tile_dump, "dump_data", request)
    print(*lines, sep="", end="")
