"""pip install, from the build tree that is under test."""

import os
import subprocess
import sys

from common import KERNELS

from aivsim._native import prefix


def test_the_installed_package_and_command_need_nothing_of_the_checkout(tmp_path):
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}

    def run(*words):
        result = subprocess.run(words, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    site = tmp_path / "site packages"
    options = ["--no-index", "--no-deps", "--no-compile", f"--config-settings=build-dir={prefix()}", f"--target={site}"]
    run(sys.executable, "-m", "pip", "install", *options, KERNELS.parents[3])
    environment["PYTHONPATH"] = os.pathsep.join([str(site), str(KERNELS.parents[1])])
    (tmp_path / "test_it.py").write_text(
        "import importlib.util\n"
        "from common import *\n"
        "def test_it(pytestconfig):\n"
        "    assert shift()[1] == 3 and pytestconfig.pluginmanager.has_plugin('aivsim')\n"
        f"    assert aivsim._native.prefix() == Path({str(site)!r}) / 'aivsim/prefix'\n"
        "    assert 'stand_ins' not in str(importlib.util.find_spec('torch_npu'))"
    )
    assert "the slowest of 1 launch " in run(sys.executable, "-m", "pytest")
    script = "import importlib.util; print(importlib.util.find_spec('torch_npu').origin)"
    assert run(site / "bin/aivsim", "exec", "--", sys.executable, "-c", script).startswith(str(site))
