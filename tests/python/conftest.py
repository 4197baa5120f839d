import os
import subprocess
import sys
from pathlib import Path

import pytest

pytest_plugins = ["pytester"]

HERE = Path(__file__).parent


@pytest.fixture
def python(tmp_path):
    """Runs a script in a process of its own, in which `common` can be imported."""

    def run(script, **variables):
        path = os.pathsep.join([str(HERE), os.environ["PYTHONPATH"]])
        environment = {**os.environ, "PYTHONPATH": path, **variables}
        return subprocess.run(
            [sys.executable, "-c", script], cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=300
        )

    return run
