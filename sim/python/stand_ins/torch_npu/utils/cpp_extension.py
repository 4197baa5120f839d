"""For a setup.py that builds an extension's host code."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from torch.utils.cpp_extension import CppExtension

import torch_npu

PYTORCH_NPU_INSTALL_PATH = str(Path(torch_npu.__file__).parent)


def NpuExtension(name: str, sources: Sequence[str], *arguments: Any, **keywords: Any) -> Any:
    additions = {
        "include_dirs": [
            f"{PYTORCH_NPU_INSTALL_PATH}/{folder}" for folder in ("include", "include/third_party/acl/inc")
        ],
        "library_dirs": [f"{PYTORCH_NPU_INSTALL_PATH}/lib"],
        "libraries": ["torch_npu"],
    }
    for key, added in additions.items():
        keywords[key] = [*keywords.get(key, ()), *added]
    return CppExtension(name, sources, *arguments, **keywords)
