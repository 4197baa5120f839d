"""Importing this turns "cuda" into "npu": as a device's name, in .cuda(), and in torch.cuda."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch

from .. import npu


def _on_npu(value: object) -> object:
    if isinstance(value, (str, torch.device)) and str(value).partition(":")[0] == "cuda":
        return str(value).replace("cuda", "npu")
    return value


class _CudaMeansNpu(torch.overrides.TorchFunctionMode):
    def __torch_function__(
        self, func: Callable[..., object], types: object, args: Any = (), kwargs: dict[str, object] | None = None
    ) -> object:
        return func(*map(_on_npu, args), **{name: _on_npu(value) for name, value in (kwargs or {}).items()})


_CudaMeansNpu().__enter__()
for _class in (torch.Tensor, torch.nn.Module):
    setattr(_class, "cuda", getattr(_class, "npu"))  # noqa: B009, B010
for _name in set(vars(npu)) & set(torch.cuda.__all__) - {"streams"}:
    setattr(torch.cuda, _name, getattr(npu, _name))
