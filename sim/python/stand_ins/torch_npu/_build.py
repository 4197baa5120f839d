"""Lays out the folder that extensions build against, with the back end compiled for the user's torch."""

from __future__ import annotations

import ctypes
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import torch

from aivsim import _native

PACKAGE = Path(__file__).absolute().parent
TORCH = Path(torch.__file__).parent
TORCH_VERSION = tuple(int(part) for part in torch.__version__.split(".")[:2])

# Below torch_npu/csrc. Each gives all that the stand-in has, and these, which extensions take for granted.
_IMPLIED = ["ATen/ATen.h", "chrono", "climits", "dlfcn.h", "fstream", "iostream", "map", "mutex", "sstream", "unistd.h"]
_HEADERS = {
    "aten": ["CustomFunctions", "NPUNativeFunctions", "common/from_blob"],
    "core/npu": ["DeviceUtils", "NPUException", "NPUFormat", "NPUFunctions", "NPUGuard", "NPUMacros", "NPUStream"],
    "framework": ["OpCommand", "interface/EnvVariables"],
    "framework/utils": ["CalcuOpUtil", "NpuUtils", "OpAdapter", "OpPreparation"],
    "npu": ["Module"],
}


def host_compiler() -> str:
    return os.environ.get("CXX", "c++")


def torch_flags() -> list[str]:
    """For a compiler, with the standard that torch's own extensions get."""
    # conda-forge's later builds keep their headers only in the environment's own folder.
    root = TORCH if (TORCH / "include/ATen").exists() else TORCH.parents[3]
    return [
        "-std=c++20" if TORCH_VERSION >= (2, 11) else "-std=c++17",
        f"-D_GLIBCXX_USE_CXX11_ABI={int(torch.compiled_with_cxx11_abi())}",
        *(f"-isystem{root / folder}" for folder in ("include", "include/torch/csrc/api/include")),
    ]


def link_flags(*libraries: Path) -> list[str]:
    return [word for one in libraries for word in (str(one), "-Xlinker", "-rpath", "-Xlinker", str(one.parent))]


def _lay_out_headers(include: Path) -> None:
    shutil.copytree(PACKAGE / "include", include)
    for header in (include / f"torch_npu/csrc/{part}/{name}.h" for part, names in _HEADERS.items() for name in names):
        header.parent.mkdir(parents=True, exist_ok=True)
        header.write_text("".join(f"#include <{name}>\n" for name in [*_IMPLIED, "torch_npu/stand_in/tensors.h"]))
    (include / "third_party/acl").mkdir(parents=True)
    (include / "third_party/acl/inc").symlink_to(_native.prefix() / "include/aivsim")
    (include / "acl").symlink_to(_native.prefix() / "include/aivsim/acl")


def _make(folder: Path) -> None:
    print(f"aivsim: compiling the stand-in for torch_npu against torch {torch.__version__}, once", file=sys.stderr)
    _lay_out_headers(folder / "include")
    shutil.copyfile(PACKAGE / "__init__.py", folder / "__init__.py")
    (folder / "lib").mkdir()
    # As one unit, since the time goes into torch's headers. The later operators leave out those of the earlier.
    parts = ["streams", "memory", "generator", "commands", "layout_operators", "built_in_operators"]
    unit = "".join(f'#include "{part}.cpp"\n' for part in parts)
    # Extensions with pybind11 get libtorch_python only through this library.
    libraries = [*(TORCH / f"lib/lib{name}.so" for name in ("torch_python", "torch_cpu", "c10")), _native.LIBRARY]
    command = [
        *(host_compiler(), "-shared", "-fPIC", "-fvisibility=hidden", *torch_flags()),
        *shlex.split(os.environ.get("CXXFLAGS", "")),
        *(f"-I{folder / 'include'}", f"-I{PACKAGE / 'backend'}", "-x", "c++", "-", "-x", "none"),
        *("-o", str(folder / "lib/libtorch_npu.so"), "-Wl,-soname,libtorch_npu.so,--no-as-needed"),
        *link_flags(*libraries, _native.prefix() / "lib/libaivsim.so"),
    ]
    result = subprocess.run(command, input=unit, capture_output=True, text=True, errors="replace", check=False)
    if result.returncode != 0:
        raise ImportError(
            f"aivsim's stand-in for torch_npu does not compile with {command[0]} against torch {torch.__version__}; "
            "CXX names another compiler\n" + "\n".join(result.stderr.splitlines()[:40])
        )


def built_folder() -> Path:
    """From aivsim's cache. Of several processes one builds it, while the others wait."""
    if TORCH_VERSION < (2, 1):
        raise ImportError(f"aivsim's stand-in for torch_npu needs torch 2.1 or later, and this is {torch.__version__}")
    sources = sorted(path for path in PACKAGE.rglob("*") if path.suffix in (".h", ".cpp") or path.name == "_build.py")
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    key = [digest, str(_native.LIBRARY), str(TORCH), torch.__version__, torch.version.git_version, *torch_flags()]
    failures: list[BaseException] = []

    def make(path: bytes) -> bool:
        try:
            _make(Path(os.fsdecode(path)))
        except BaseException as failure:  # nothing can be thrown through C
            failures.append(failure)
        return not failures

    callback = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_char_p)(make)
    folder = _native.library().aivsim_cache_entry(_native.as_list(key), callback)
    if folder is None:
        raise failures[0] if failures else ImportError(_native.reply())
    return Path(os.fsdecode(folder))
