"""NumPy has no bfloat16. Arrays of the package ml_dtypes serve, and so do those that `to_bfloat16` makes."""

from __future__ import annotations

import sys
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

BFLOAT16 = np.dtype([("bfloat16", np.uint16)])


def type_name(dtype: np.dtype[Any]) -> str:
    return "bfloat16" if dtype == BFLOAT16 else dtype.name


def dtype_named(name: str) -> np.dtype[Any]:
    if name != "bfloat16":
        return np.dtype(name)
    return np.dtype(sys.modules["ml_dtypes"].bfloat16) if "ml_dtypes" in sys.modules else BFLOAT16


def to_bfloat16(values: ArrayLike) -> NDArray[Any]:
    """Rounds to float32, and then to the nearest bfloat16, with ties to even."""
    reals = np.asarray(values, np.float32)
    bits = reals.view(np.uint32).astype(np.uint64)
    rounded = (bits + 0x7FFF + (bits // 0x10000 % 2)) // 0x10000
    return np.where(np.isnan(reals), 0x7FC0, rounded).astype(np.uint16).view(BFLOAT16)


def from_bfloat16(values: NDArray[Any]) -> NDArray[np.float32]:
    """The same numbers as float32."""
    if type_name(values.dtype) != "bfloat16":
        raise TypeError(f"from_bfloat16 takes bfloat16, not {values.dtype}")
    return np.asarray(values.view(np.uint16).astype(np.uint32) << np.uint32(16)).view(np.float32)
