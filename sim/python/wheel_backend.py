"""pip's build back end: CMake builds and installs aivsim, and the wheel holds that whole prefix.

It needs no package from an index, so it works offline.
`pip install --config-settings build-dir=build .` takes a tree that is built already.
"""

from __future__ import annotations

import base64
import hashlib
import os
import subprocess
import sysconfig
import tempfile
import zipfile
from pathlib import Path

_COMMAND = "#!python\nfrom aivsim.__main__ import main\n\nmain()\n"


def _install(build: Path, prefix: Path) -> None:
    steps = [
        ["--build", str(build), "--parallel", str(len(os.sched_getaffinity(0))), "--target", "aivsim_executable"],
        ["--install", str(build), "--prefix", str(prefix)],
    ]
    if not (build / "lib/libaivsim.so").exists():
        steps.insert(0, ["-B", str(build), "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Release", "-DAIVSIM_TESTS=OFF"])
    try:
        for step in steps:
            subprocess.run(["cmake", *step], check=True)
    except (OSError, subprocess.CalledProcessError) as failure:
        raise SystemExit(
            f"{failure}\naivsim needs the system's packages that ./run.sh installs; docs/install.md lists them"
        ) from None


def _files_below(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def build_wheel(
    wheel_directory: str, config_settings: dict[str, str] | None = None, metadata_directory: str | None = None
) -> str:
    tag = "py3-none-" + sysconfig.get_platform().replace("-", "_")
    with tempfile.TemporaryDirectory() as scratch:
        prefix = Path(scratch)
        _install(Path((config_settings or {}).get("build-dir", "build-wheel")), prefix)
        packages = prefix / "lib/aivsim/python"
        release = next(packages.glob("*.dist-info")).stem
        # The package, as `import` finds it, and below it the prefix, as the command expects it.
        files = {str(path.relative_to(packages)): path for path in _files_below(packages)}
        files |= {f"aivsim/prefix/{path.relative_to(prefix)}": path for path in _files_below(prefix)}
        entries = {name: (path.read_bytes(), path.stat().st_mode) for name, path in files.items()}

    description = f"Wheel-Version: 1.0\nGenerator: aivsim\nRoot-Is-Purelib: false\nTag: {tag}\n"
    entries[f"{release}.dist-info/WHEEL"] = description.encode(), 0o100644
    entries[f"{release}.data/scripts/aivsim"] = _COMMAND.encode(), 0o100755
    record = "".join(
        f"{name},sha256={base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip('=')},{len(data)}\n"
        for name, (data, _) in entries.items()
    )
    entries[f"{release}.dist-info/RECORD"] = f"{record}{release}.dist-info/RECORD,,\n".encode(), 0o100644

    wheel_name = f"{release}-{tag}.whl"
    with zipfile.ZipFile(Path(wheel_directory) / wheel_name, "w") as wheel:
        for name, (data, mode) in entries.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = mode << 16
            wheel.writestr(entry, data, zipfile.ZIP_DEFLATED, compresslevel=1)
    return wheel_name
