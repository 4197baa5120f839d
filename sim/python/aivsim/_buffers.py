"""Hands arrays to the library, and what the kernel wrote back to them."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._launch import judge
from ._native import Error, reply

Array = NDArray[Any]
# Of the struct Buffer: its address, its size, whether it is writable, and whether the kernel changed it.
_WORDS = 4


def packed(values: Array) -> Array:
    """The array itself if it lies in memory as GM holds it, and else a copy that does."""
    if values.flags.c_contiguous and values.dtype.isnative:
        return values
    return values.astype(values.dtype.newbyteorder("="), order="C")


def _is_same_view(one: Array, other: Array) -> bool:
    return one.__array_interface__ == other.__array_interface__


def _packed_together(arrays: Sequence[Array | None]) -> list[Array | None]:
    """A view that is given twice gets one copy."""
    copies: list[Array | None] = []
    for values in arrays:
        twins = (
            copy
            for one, copy in zip(arrays, copies)
            if one is not None and values is not None and _is_same_view(one, values)
        )
        copies.append(None if values is None else next(twins, packed(values)))
    return copies


def _write_back(
    names: Sequence[str], arrays: Sequence[Array | None], copies: Sequence[Array | None], changed: Sequence[int]
) -> str:
    """Returns what is wrong with the kernel's writes, if anything."""
    given = [
        (name, values, copy, was_changed)
        for name, values, copy, was_changed in zip(names, arrays, copies, changed)
        if values is not None and copy is not None
    ]
    fault = ""
    for name, values, copy, was_changed in given:
        if not was_changed:
            continue
        sharers = [(other, one, its_copy) for other, one, its_copy, _ in given if np.shares_memory(one, values)]
        if not any(one.flags.writeable for _, one, _ in sharers):
            fault = f"the kernel wrote to `{name}`, which is read-only"
        if copy is not values and values.flags.writeable:
            values[...] = copy
        for other, one, its_copy in sharers:
            if its_copy is not copy and (copy is not values or its_copy is not one):
                fault = (
                    f"the kernel wrote to `{name}`, which overlaps `{other}`. One of them is not contiguous and went "
                    "to GM as a copy, so the result may not be the device's; pass contiguous arrays"
                )
    return fault


def run_on(launch: Callable[[int, int], bool], names: Sequence[str], arrays: Sequence[Array | None]) -> None:
    """Calls `launch` with the addresses of its Buffers and of the place for its result, and judges that result."""
    __tracebackhide__ = True
    copies = arrays
    is_plain = True
    for values in arrays:
        if values is not None and not (values.flags.c_contiguous and values.dtype.isnative):
            copies = _packed_together(arrays)
            is_plain = False
            break
    words: list[int] = []
    for copy in copies:
        if copy is None:
            words += (0, 0, 0, 0)
        else:
            writable = copy.flags.writeable
            is_plain &= writable
            words += (copy.ctypes.data, copy.nbytes, writable, 0)
    words.append(0)
    buffers = array("Q", words)
    address, length = buffers.buffer_info()
    if not launch(address, address + 8 * (length - 1)):
        raise Error(reply())
    fault = "" if is_plain else _write_back(names, arrays, copies, buffers[_WORDS - 1 :: _WORDS])
    if buffers[-1]:
        judge(buffers[-1])
    if fault:
        raise ValueError(fault)
