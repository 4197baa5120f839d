"""aivsim.project: runs an operator of a project with op_host/ and op_kernel/."""

from __future__ import annotations

import ctypes
import json
import os
import sys
import weakref
from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any

import numpy as np

from ._bfloat16 import type_name
from ._buffers import Array, packed, run_on
from ._launch import before_compiling
from ._native import Error, as_list, library, reply, text_of
from ._op_def import OpDef, Tensor
from ._op_def import Output as Output
from ._settings import Defines, PathName, Paths, define_list, keyword_list, path_list

_MOST_KEPT_CALLS = 256
# The folder, the operator, the defines and the include folders.
_Request = tuple[bytes, bytes, bytes, bytes]


class _GivenTensor(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("dtype", ctypes.c_char_p),
        ("rank", ctypes.c_int64),
        ("dimensions", ctypes.POINTER(ctypes.c_int64)),
        ("data", ctypes.c_void_p),
        ("is_output", ctypes.c_bool),
    )


class _Tiled:
    """A call for certain shapes, types and attributes."""

    def __init__(self, loaded: _Loaded, keywords: bytes, tensors: Sequence[Tensor], attributes: Sequence[str]) -> None:
        __tracebackhide__ = True
        self.names = [slot.name for slot, _ in tensors]
        self.dtypes = loaded.op_def.dtypes_of(tensors)
        contents = [packed(value) if isinstance(value, np.ndarray) else None for _, value in tensors]
        given = (_GivenTensor * len(tensors))()
        for one, (slot, value), dtype, values in zip(given, tensors, self.dtypes, contents):
            one.name, one.dtype, one.is_output = slot.name.encode(), type_name(dtype).encode(), slot.is_output
            one.rank = -1 if value.shape is None else len(value.shape)
            if any(length < 0 for length in value.shape or ()):
                raise ValueError(f"`{slot.name}` cannot have the shape {value.shape}")
            one.dimensions = (ctypes.c_int64 * max(one.rank, 0))(*value.shape or ())
            one.data = None if values is None else values.ctypes.data
        handle = library().aivsim_prepare_call(loaded.handle, keywords, given, len(given), as_list(attributes))
        if not handle:
            message = reply()
            raise Error(message + ("; pass NAME=aivsim.Output(shape)" if " needs a shape" in message else ""))
        answer = json.loads(reply())
        weakref.finalize(self, library().aivsim_release_call, handle)
        self.run = partial(library().aivsim_run_call, handle)
        self.shapes: list[list[int]] = answer["shapes"]
        sys.stderr.write(answer["log"])


class _Loaded:
    def __init__(self, request: _Request) -> None:
        __tracebackhide__ = True
        before_compiling()
        self.handle: int = library().aivsim_load_operator(*request)
        if not self.handle:
            raise Error(reply())
        description = json.loads(text_of(library().aivsim_describe_operator(self.handle)))
        self.op_def = OpDef(description)
        self._own_keywords = b"" if description["auto_sync"] else as_list(["auto_sync", "False"])
        self._calls: dict[Hashable, _Tiled] = {}

    def tiled(self, keywords: bytes, tensors: Sequence[Tensor], attributes: Sequence[str]) -> _Tiled:
        __tracebackhide__ = True
        key = (keywords, *attributes, *map(_all_that_tiling_sees, tensors))
        call = self._calls.get(key)
        if call is None:
            call = self._calls[key] = _Tiled(self, self._own_keywords + keywords, tensors, attributes)
            if len(self._calls) > _MOST_KEPT_CALLS:
                del self._calls[next(iter(self._calls))]
        return call


def _all_that_tiling_sees(tensor: Tensor) -> Hashable:
    slot, value = tensor
    if isinstance(value, Output):
        return slot.name, None if value.shape is None else tuple(value.shape), value.dtype
    return slot.name, value.shape, value.dtype, value.tobytes() if slot.value_depend else None


_loaded: dict[_Request, _Loaded] = {}


def _current(request: _Request) -> _Loaded:
    __tracebackhide__ = True
    known = _loaded.get(request)
    if known is None or library().aivsim_operator_was_edited(known.handle):
        known = _loaded[request] = _Loaded(request)
    return known


class Operator:
    """Takes its inputs in the OpDef's order or by name, and attributes and outputs by name.

    Returns its output, or a tuple of them. An edit to the project takes effect at the next call.
    """

    def __init__(self, request: _Request, keywords: bytes) -> None:
        self._request = request
        self._keywords = keywords

    def __repr__(self) -> str:
        op_def = _current(self._request).op_def
        inputs, outputs = (", ".join(slot.name for slot in slots) for slots in (op_def.inputs, op_def.outputs))
        return f"<aivsim.Operator {op_def.name}({inputs}) -> {outputs}>"

    def __call__(self, /, *inputs: object, **named: object) -> Any:
        __tracebackhide__ = True
        loaded = _current(self._request)
        op_def = loaded.op_def
        tensors = op_def.take_tensors(inputs, named)
        call = loaded.tiled(self._keywords, tensors, op_def.attribute_words(named))
        arrays: list[Array] = [
            np.empty(shape, dtype) if isinstance(value, Output) else value
            for (_, value), shape, dtype in zip(tensors, call.shapes, call.dtypes)
        ]
        run_on(call.run, call.names, arrays)
        results: list[object] = []
        for slot in op_def.outputs:
            own = [values for name, values in zip(call.names, arrays) if name == slot.name]
            results.append(own if slot.presence == "dynamic" else own[0] if own else None)
        return results[0] if len(results) == 1 else tuple(results)


def project(
    folder: PathName, operator: str = "", *, defines: Defines | None = None, include: Paths = (), **options: object
) -> Operator:
    """Compiles the project's host code, and returns its only operator, or the one that is named.

    `options` are as for `kernel`.
    """
    __tracebackhide__ = True
    keywords = keyword_list(options)
    request = (os.fsencode(os.path.abspath(folder)), operator.encode(), define_list(defines), path_list(include))
    _current(request)
    return Operator(request, keywords)
