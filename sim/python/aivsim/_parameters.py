"""Turns what Python passes for a kernel's parameter into an array of the bytes that the kernel gets."""

from __future__ import annotations

import math
import operator
from collections.abc import Iterator
from numbers import Real
from typing import Any

import numpy as np

from ._bfloat16 import BFLOAT16, to_bfloat16, type_name
from ._buffers import Array
from ._native import as_list, library, reply

_BYTES = ("uint8", "int8")
_REALS = ("float16", "bfloat16", "float32", "float64")


def _may_stand_for(taken: str, given: str) -> bool:
    """Bytes stand for anything, signs may differ, and 16-bit integers hold the bits of 16-bit floats."""
    if given.startswith(("void", "bytes", "complex")):
        return True
    if taken in ("", *_BYTES) or given in _BYTES or taken.lstrip("u") == given.lstrip("u"):
        return True
    return taken.endswith("16") and given.endswith("16") and ("int" in taken or given == "uint16")


def _members(dtype: np.dtype[Any], name: str = "", offset: int = 0) -> Iterator[str]:
    """The name, type, offset and count of each number or array in a struct."""
    base, count = dtype.base, math.prod(dtype.shape)
    if base.fields is None or base == BFLOAT16:
        yield from (name, type_name(base), str(offset), str(count))
        return
    for index in range(count):
        prefix = f"{name}[{index}]." if dtype.shape else f"{name}." if name else ""
        for member, (its_type, its_offset, *_) in base.fields.items():
            yield from _members(its_type, prefix + member, offset + index * base.itemsize + its_offset)


class Parameter:
    def __init__(self, kernel: int, index: int, description: dict[str, Any]) -> None:
        self._kernel = kernel
        self._index = index
        self.name: str = description["name"]
        self._bytes: int = description["bytes"]
        # Of the value, or of what it points at; empty for a struct.
        self._dtype: str = description["dtype"]
        self._taken_as: list[str] = description["taken_as"] if self._dtype in _BYTES else [self._dtype]
        self._accepted: set[np.dtype[Any]] = set()
        self.convert = self._pointer if description["is_pointer"] else self._number if self._dtype else self._struct

    def _pointer(self, value: object) -> Array | None:
        if type(value) is np.ndarray and value.dtype in self._accepted:
            return value
        if value is None:
            return None
        values = self._array_of(value, "is a pointer, so it takes an array, bytes or None")
        self._check_elements(values.dtype)
        return values

    def _struct(self, value: object) -> Array:
        values = self._array_of(value, "is a struct, so it takes bytes or a structured array")
        if values.nbytes != self._bytes:
            raise TypeError(f"`{self.name}` is a struct of {self._bytes} bytes, and was given {values.nbytes}")
        self._check_elements(values.dtype)
        # A fresh array is aligned for any member.
        return values.copy()

    def _number(self, value: Any) -> Array:
        is_typed = type(value) not in (bool, int, float) and getattr(value, "shape", None) == ()
        if is_typed and (value.dtype in self._accepted or type_name(value.dtype) == self._dtype):
            self._accepted.add(value.dtype)
            return np.array(value)
        if self._dtype in _REALS and isinstance(value, Real):
            return self._real(float(value))
        if self._dtype in _REALS or not hasattr(value, "__index__") or np.ndim(value) != 0:
            raise TypeError(f"`{self.name}` is {self._dtype} by value, and was given {type(value).__name__}")
        whole = operator.index(value)
        bits = 1 if self._dtype == "bool" else 8 * self._bytes
        lowest = -(1 << bits - 1) if self._dtype.startswith("int") else 0
        if not lowest <= whole < lowest + (1 << bits):
            raise OverflowError(f"`{self.name}` is {self._dtype}, which cannot hold {whole}")
        return np.array(whole, self._dtype)

    def _real(self, value: float) -> Array:
        if self._dtype == "bfloat16":
            return to_bfloat16(value)
        return np.array(value, self._dtype)

    def _array_of(self, value: object, expectation: str) -> Array:
        if isinstance(value, (np.ndarray, np.void)):
            return np.asarray(value)
        if isinstance(value, (bytes, bytearray, memoryview)):
            return np.frombuffer(value, np.uint8)
        raise TypeError(f"`{self.name}` {expectation}, not {type(value).__name__}")

    def _check_elements(self, dtype: np.dtype[Any]) -> None:
        if dtype in self._accepted:
            return
        given = type_name(dtype)
        if dtype.hasobject or dtype.kind in "UMm":
            raise TypeError(f"`{self.name}` was given an array of {dtype}, which a kernel cannot read")
        if dtype.names is not None and given != "bfloat16":
            if not library().aivsim_check_struct(self._kernel, self._index, dtype.itemsize, as_list(_members(dtype))):
                raise TypeError(reply().splitlines()[0] + "; a C struct's layout needs np.dtype(..., align=True)")
        elif self._taken_as and not any(_may_stand_for(taken, given) for taken in self._taken_as):
            raise TypeError(
                f"the kernel takes `{self.name}` as {' or '.join(dict.fromkeys(self._taken_as))}, and was given "
                f"{given}; convert it with astype, or pass the same bytes on purpose with view"
            )
        self._accepted.add(dtype)
