"""Runs Ascend C kernels on NumPy arrays, in a simulator of the Ascend 910B vector core.

z = aivsim.project("AxpyCustom")(x, y, alpha=0.5)
aivsim.kernel("shift.cpp", "shift")[blocks](x, z, np.float32(2), tiling)
print(aivsim.last_launch())
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._launch import Finding, FindingError, Launch, last_launch
from ._native import Error

if TYPE_CHECKING:
    from ._bfloat16 import from_bfloat16, to_bfloat16
    from ._kernel import Kernel, kernel
    from ._project import Operator, Output, project

__all__ = [
    "Error",
    "Finding",
    "FindingError",
    "Kernel",
    "Launch",
    "Operator",
    "Output",
    "from_bfloat16",
    "kernel",
    "last_launch",
    "project",
    "to_bfloat16",
]


def __getattr__(name: str) -> object:
    # Every run of pytest imports this package, also where there is no NumPy.
    if name not in __all__:
        raise AttributeError(f"module 'aivsim' has no attribute {name!r}")
    for module in ("._bfloat16", "._kernel", "._project"):
        globals().update({key: value for key, value in vars(import_module(module, __name__)).items() if key in __all__})
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
