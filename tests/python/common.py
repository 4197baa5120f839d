from enum import IntEnum
from pathlib import Path

import numpy as np

import aivsim

KERNELS = Path(__file__).parent / "kernels/kernels.cpp"
Fault = IntEnum("Fault", "none race deadlock crash endless overrun truncated", start=0)


def line_of(tag, source=KERNELS):
    return next(number for number, line in enumerate(source.read_text().splitlines(), 1) if f"[{tag}]" in line)


def shift(x=None, z=None, fault=Fault.none, blocks=1, **options):
    """Returns z = x + 2."""
    x = np.arange(64, dtype=np.float32) if x is None else x
    z = np.zeros(x.shape, np.float32) if z is None else z
    aivsim.kernel(KERNELS, "shift", **options)[blocks](x, z, 2, x.size // blocks, fault)
    return z
