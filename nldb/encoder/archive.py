"""Reading an uncompressed .npz file in place, which `numpy.load` cannot do."""

from __future__ import annotations

import math
import mmap
import struct
from pathlib import Path
from typing import Any
from zipfile import ZIP_STORED, ZipFile

import numpy as np
from numpy.lib.format import read_array_header_1_0, read_magic
from numpy.typing import NDArray

_MEMBER_HEADER = struct.Struct("<26xHH")  # ends in the lengths of the name and extras that follow


def mapped_arrays(path: Path) -> dict[str, NDArray[Any]]:
    """Read-only views of the file, so that only the parts that are used are ever loaded."""
    arrays = {}
    with path.open("rb") as file, ZipFile(file) as archive:
        mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        for member in archive.infolist():
            if member.compress_type != ZIP_STORED:
                raise ValueError(f"{path} is compressed.")
            lengths = _MEMBER_HEADER.unpack_from(mapped, member.header_offset)
            file.seek(member.header_offset + _MEMBER_HEADER.size + sum(lengths))
            read_magic(file)
            shape, is_by_columns, dtype = read_array_header_1_0(file)
            flat = np.frombuffer(mapped, dtype, math.prod(shape), file.tell())
            array = flat.reshape(shape, order="F" if is_by_columns else "C")
            # A zip file aligns nothing, and numpy is slow on numbers that are out of line.
            arrays[member.filename.removesuffix(".npy")] = np.require(array, requirements="A")
    return arrays
