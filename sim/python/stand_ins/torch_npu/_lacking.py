"""How the stand-in names what it does not have."""

from collections.abc import Callable
from typing import NoReturn

_INSTEAD = {
    "npu_": "It has none of the vendor's fused operators; write a reference with torch's own operators",
    "graph": "It has no graph mode; call the operators directly",
    "profiler": "For times, pass --html or --msprof to aivsim exec, or read aivsim.last_launch().task_us",
}


def lacking(module: str) -> Callable[[str], NoReturn]:
    """A `__getattr__` for this module. AttributeError lets programs that ask with hasattr go their other way."""

    def refuse(name: str) -> NoReturn:
        words = f"{module}.{name}".removeprefix("torch_npu").lower()
        advice = next((f". {text}" for word, text in _INSTEAD.items() if word in words), "")
        raise AttributeError(f"aivsim's stand-in for torch_npu lacks {module}.{name}{advice}")

    return refuse
