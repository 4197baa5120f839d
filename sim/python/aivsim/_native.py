"""The C functions of sim/python/native, loaded when the first is needed."""

from __future__ import annotations

import ctypes
import os
import re
import sys
from collections.abc import Iterable
from ctypes import c_bool, c_char_p, c_double, c_uint32, c_uint64, c_void_p
from functools import cache
from pathlib import Path
from typing import Any

LIBRARY = Path(__file__).absolute().with_name("libaivsim_python.so")

# Each result, then the parameters.
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "reply": (c_char_p,),
    "prefix": (c_char_p,),
    "begin": (None, c_bool),
    "use": (c_bool, c_char_p),
    "take_news": (c_char_p, c_char_p),
    "last_record": (c_void_p,),
    "release_record": (None, c_void_p),
    "record_serial": (c_uint64, c_void_p),
    "record_task_us": (c_double, c_void_p),
    "record_json": (c_char_p, c_void_p),
    "record_text": (c_char_p, c_void_p),
    "record_page": (c_char_p, c_void_p),
    "load_kernel": (c_void_p, c_char_p, c_char_p, c_char_p, c_char_p),
    "describe_kernel": (c_char_p, c_void_p),
    "kernel_was_edited": (c_bool, c_void_p),
    "check_struct": (c_bool, c_void_p, c_uint64, c_uint64, c_char_p),
    "launch_kernel": (c_bool, c_void_p, c_char_p, c_uint32, c_void_p, c_void_p),
    "load_operator": (c_void_p, c_char_p, c_char_p, c_char_p, c_char_p),
    "describe_operator": (c_char_p, c_void_p),
    "operator_was_edited": (c_bool, c_void_p),
    "prepare_call": (c_void_p, c_void_p, c_char_p, c_void_p, c_uint64, c_char_p),
    "run_call": (c_bool, c_void_p, c_void_p, c_void_p),
    "release_call": (None, c_void_p),
    "cache_entry": (c_char_p, c_char_p, ctypes.CFUNCTYPE(c_bool, c_char_p)),
}


class Error(RuntimeError):
    """aivsim could not compile, tile or run what it was given."""

    __module__ = "aivsim"


def in_notebook() -> bool:
    return "ipykernel" in sys.modules or "marimo" in sys.modules


@cache
def library() -> ctypes.CDLL:
    loaded = ctypes.CDLL(str(LIBRARY))
    for name, (result, *parameters) in _SIGNATURES.items():
        function = getattr(loaded, "aivsim_" + name)
        function.restype, function.argtypes = result, parameters
    loaded.aivsim_begin(in_notebook())
    return loaded


def is_loaded() -> bool:
    return library.cache_info().currsize != 0


def reply() -> str:
    """The message of this thread's last failure, without the place that a launch file would have there."""
    return re.sub(r"aivsim\.(kernel|project):1(:\d+)?: ", "", library().aivsim_reply().decode(errors="replace"))


def text_of(result: bytes | None) -> str:
    if result is None:
        raise Error(reply())
    return result.decode(errors="replace")


def as_list(items: Iterable[str]) -> bytes:
    """The form in which the library takes a list of texts."""
    encoded = [os.fsencode(item) for item in items]
    for item in encoded:
        if b"\0" in item or b"\x1f" in item:
            raise ValueError(f"{item!r} holds a control character")
    return b"".join(item + b"\x1f" for item in encoded)


def prefix() -> Path:
    """The folder with aivsim's bin/, lib/ and include/."""
    return Path(os.fsdecode(library().aivsim_prefix()))
