"""aivsim.kernel: launches an entry of plain sources."""

from __future__ import annotations

import json
import operator
from collections.abc import Callable
from functools import partial

from ._buffers import run_on
from ._launch import Launch, before_compiling, last_launch
from ._native import Error, in_notebook, library, reply, text_of
from ._parameters import Parameter
from ._settings import Defines, Paths, define_list, keyword_list, path_list

_MOST_BLOCKS = 65535
# The sources, the entry, the defines and the include folders.
_Request = tuple[bytes, bytes, bytes, bytes]


class _Compiled:
    def __init__(self, request: _Request) -> None:
        __tracebackhide__ = True
        before_compiling()
        self.handle: int = library().aivsim_load_kernel(*request)
        if not self.handle:
            raise Error(reply())
        description = json.loads(text_of(library().aivsim_describe_kernel(self.handle)))
        self.signature: str = description["signature"]
        self.parameters = [Parameter(self.handle, *pair) for pair in enumerate(description["parameters"])]
        self.names = [parameter.name for parameter in self.parameters]


_compiled: dict[_Request, _Compiled] = {}


def _current(request: _Request) -> _Compiled:
    __tracebackhide__ = True
    known = _compiled.get(request)
    if known is None or library().aivsim_kernel_was_edited(known.handle):
        known = _compiled[request] = _Compiled(request)
    return known


class Kernel:
    """`kernel[blocks](arguments...)` launches it. An edit to its sources takes effect at the next launch."""

    def __init__(self, request: _Request, keywords: bytes) -> None:
        self._request = request
        self._keywords = keywords

    def __getitem__(self, blocks: int) -> Callable[..., Launch | None]:
        if not 1 <= operator.index(blocks) <= _MOST_BLOCKS:
            raise ValueError(f"a launch has 1 to {_MOST_BLOCKS} blocks, not {blocks}")
        return partial(self._launch, operator.index(blocks))

    def __call__(self, *_arguments: object) -> None:
        raise TypeError("give the number of blocks first, as in kernel[8](x, z)")

    def __repr__(self) -> str:
        return f"<aivsim.Kernel {_current(self._request).signature}>"

    def _launch(self, blocks: int, *arguments: object) -> Launch | None:
        __tracebackhide__ = True
        compiled = _current(self._request)
        if len(arguments) != len(compiled.parameters):
            raise TypeError(f"{compiled.signature} takes {len(compiled.parameters)} arguments, not {len(arguments)}")
        arrays = [parameter.convert(value) for parameter, value in zip(compiled.parameters, arguments)]
        run_on(partial(library().aivsim_launch_kernel, compiled.handle, self._keywords, blocks), compiled.names, arrays)
        # As a cell's last line, it then shows itself.
        return last_launch() if in_notebook() else None


def kernel(
    sources: Paths, kernel: str = "", *, defines: Defines | None = None, include: Paths = (), **options: object
) -> Kernel:
    """Compiles one source or several, and returns the entry that `kernel` names, such as "add" or "add<half>".

    The name may be left out if there is only one entry. `options` are the command's simulation options, such as
    chip="910B4", jitter=7, auto_sync=False or allow=["read-after-write"], and timeline=True.
    """
    __tracebackhide__ = True
    keywords = keyword_list(options)
    request = (path_list(sources), kernel.encode(), define_list(defines), path_list(include))
    _current(request)
    return Kernel(request, keywords)
