"""torch.npu: devices, memory and random numbers."""

from __future__ import annotations

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace

import torch

from aivsim import _native

from .._lacking import lacking
from .streams import Device, backend, index_of
from .streams import Event as Event
from .streams import Stream as Stream
from .streams import current_stream as current_stream
from .streams import default_stream as default_stream
from .streams import set_stream as set_stream
from .streams import stream as stream

# These steer the vendor's own operators, so they change nothing here.
config = SimpleNamespace(allow_internal_format=False)
matmul = SimpleNamespace(allow_hf32=False)
conv = SimpleNamespace(allow_hf32=False)


def _ignore(*_arguments: object, **_keywords: object) -> None:
    """Sets up something of the vendor's runtime that the simulator has no need of."""


init = set_compile_mode = set_option = set_op_timeout_ms = _ignore


def is_available() -> bool:
    return True


is_initialized = is_bf16_supported = is_available


def _is_in_bad_fork() -> bool:
    return False


is_current_stream_capturing = _is_in_bad_fork


def device_count() -> int:
    count = ctypes.c_uint32()
    _native.library().aclrtGetDeviceCount(ctypes.byref(count))
    return count.value


def current_device() -> int:
    return index_of(None)


def set_device(device: Device) -> None:
    backend.set_device(index_of(device))


@contextmanager
def device(device: Device) -> Iterator[None]:
    earlier = current_device()
    set_device(device)
    try:
        yield
    finally:
        set_device(earlier)


def synchronize(device: Device = None) -> None:
    """Raises if a launch did not run to its end."""
    backend.synchronize(index_of(device))


def get_device_name(device: Device = None) -> str:
    index_of(device)
    soc_name = _native.library().aclrtGetSocName
    soc_name.restype = ctypes.c_char_p
    return _native.text_of(soc_name())


def get_device_properties(device: Device = None) -> SimpleNamespace:
    vector_core_attribute = 201
    cores = ctypes.c_int64()
    _native.library().aclrtGetDeviceInfo(index_of(device), vector_core_attribute, ctypes.byref(cores))
    return SimpleNamespace(
        name=get_device_name(),
        total_memory=mem_get_info()[1],
        vector_core_num=cores.value,
        cube_core_num=cores.value // 2,
    )


def _memory() -> SimpleNamespace:
    """Of all devices together, as they share the one simulated GM."""
    return SimpleNamespace(**dict(zip(("allocated", "peak", "cached", "free", "total"), backend.memory())))


def memory_allocated(device: Device = None) -> int:
    return int(_memory().allocated)


def max_memory_allocated(device: Device = None) -> int:
    return int(_memory().peak)


def memory_reserved(device: Device = None) -> int:
    memory = _memory()
    return int(memory.allocated + memory.cached)


def mem_get_info(device: Device = None) -> tuple[int, int]:
    memory = _memory()
    return memory.free, memory.total


def empty_cache() -> None:
    backend.memory(empty_cache=True)


def reset_peak_memory_stats(device: Device = None) -> None:
    backend.memory(reset_peak=True)


reset_max_memory_allocated = reset_peak_memory_stats


def manual_seed(seed: int) -> None:
    backend.manual_seed(ctypes.c_int64(int(seed)).value)


manual_seed_all = manual_seed


def get_rng_state(device: Device = None) -> torch.Tensor:
    state: torch.Tensor = backend.get_rng_state()
    return state


def set_rng_state(new_state: torch.Tensor, device: Device = None) -> None:
    backend.set_rng_state(new_state)


__getattr__ = lacking("torch.npu")
