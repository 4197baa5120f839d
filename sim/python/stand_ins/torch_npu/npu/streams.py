"""Streams and events. Work is done when it is queued, so they only keep its order and its simulated time."""

from __future__ import annotations

import ctypes
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Union

import torch

Device = Union[torch.device, str, int, None]
backend = torch.ops.aivsim_npu


def index_of(device: Device) -> int:
    if isinstance(device, (str, torch.device)):
        named = torch.device(device)
        if named.type != "npu":
            raise ValueError(f"Expected a npu device, but got: {device}")
        device = named.index
    return int(backend.device(-1 if device is None else device))


class Stream(torch.Stream):
    def __new__(cls, device: Device = None, priority: int = 0, *, stream_id: int | None = None) -> Stream:
        index = index_of(device)
        stream_id = backend.new_stream(index) if stream_id is None else stream_id
        kind = int(torch._C._autograd.DeviceType.PrivateUse1)
        made: Stream = super().__new__(cls, stream_id=stream_id, device_index=index, device_type=kind)
        return made

    def __init__(self, *_arguments: object, **_keywords: object) -> None:
        """All is done in __new__."""

    @property
    def npu_stream(self) -> int:
        """The aclrtStream, as for a launch through ctypes."""
        return int(backend.stream_handle(self.device_index, self.stream_id))

    @property
    def _as_parameter_(self) -> object:
        return ctypes.c_void_p(self.npu_stream)

    def synchronize(self) -> None:
        backend.synchronize_stream(self.device_index, self.stream_id)

    def query(self) -> bool:
        self.synchronize()
        return True

    def record_event(self, event: Event | None = None) -> Event:
        event = event or Event()
        event.record(self)
        return event

    def wait_event(self, event: Event) -> None:
        event.wait(self)

    def wait_stream(self, other: Stream) -> None:
        self.wait_event(other.record_event())


class Event:
    def __init__(self, enable_timing: bool = False, blocking: bool = False, interprocess: bool = False) -> None:
        self.npu_event = 0
        """The aclrtEvent, once it has been recorded."""

    def record(self, stream: Stream | None = None) -> None:
        stream = stream or current_stream()
        handle = backend.record_event(stream.device_index, stream.stream_id, self.npu_event)
        if self.npu_event == 0:
            self.npu_event = handle
            weakref.finalize(self, backend.destroy_event, event=handle)

    def wait(self, stream: Stream | None = None) -> None:
        stream = stream or current_stream()
        backend.wait_event(stream.device_index, stream.stream_id, self.npu_event)

    def synchronize(self) -> None:
        backend.synchronize_event(event=self.npu_event)

    def query(self) -> bool:
        self.synchronize()
        return True

    def elapsed_time(self, end_event: Event) -> float:
        """The simulated milliseconds of the launches between the two records."""
        return float(backend.elapsed_time(self.npu_event, end_event.npu_event))


def current_stream(device: Device = None) -> Stream:
    return Stream(device, stream_id=backend.current_stream(index_of(device)))


def default_stream(device: Device = None) -> Stream:
    return Stream(device, stream_id=0)


def set_stream(stream: Stream) -> None:
    backend.set_stream(stream.device_index, stream.stream_id)


@contextmanager
def stream(stream: Stream | None) -> Iterator[None]:
    if stream is None:
        yield
        return
    earlier_device, earlier = index_of(None), current_stream(stream.device_index)
    backend.set_device(stream.device_index)
    set_stream(stream)
    try:
        yield
    finally:
        set_stream(earlier)
        backend.set_device(earlier_device)
