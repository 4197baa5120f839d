"""Calls the 256-float Add many times. Prints the seconds of a call, and the megabytes in use early and at the end."""

import resource
import sys
import time
from pathlib import Path

import numpy as np

import aivsim


def resident_megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6


def main(calls: int) -> None:
    add = aivsim.kernel(Path(__file__).parents[1] / "examples/add_256.asc")
    x, y, z = (np.arange(256, dtype=np.float32) for _ in range(3))
    for _ in range(1000):
        add[1](x, y, z)
    early = resident_megabytes()
    start = time.perf_counter()
    for _ in range(calls):
        add[1](x, y, z)
    seconds, late = (time.perf_counter() - start) / calls, resident_megabytes()
    np.testing.assert_array_equal(z, x + y)
    print(f"{seconds:.9f} {early} {late}")


if __name__ == "__main__":
    main(int(sys.argv[1]))
