"""Custom operators on the stand-in, and how they meet the checks of the host's side."""

import contextlib
import json
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from common import line_of

import aivsim
import torch_npu
from aivsim._native import prefix
from aivsim.pytest_plugin import _News
from torch_npu._build import torch_flags

SOURCE = Path(__file__).with_name("extension.asc")
AIVSIM = prefix() / "bin/aivsim"
STAND_IN = Path(torch_npu.__file__).parent


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    path = tmp_path_factory.mktemp("extension") / "libextension.so"
    flags = [*torch_flags(), f"-I{STAND_IN}/include", f"-L{STAND_IN}/lib", "-ltorch_npu"]
    subprocess.run([AIVSIM, "cc", "-shared", *flags, SOURCE, "-o", path], check=True)
    torch.ops.load_library(path)
    return path


@pytest.fixture
def ops(library):
    yield torch.ops.extension
    torch.npu.synchronize()


def findings():
    """Takes them from the plugin, for which they then do not count."""
    return [(finding.code, Path(finding.file).name, finding.line) for finding in _News.take().findings]


def this_line():
    return Path(__file__).name, sys._getframe(1).f_lineno


def test_custom_operators_run_between_built_in_ones(ops):
    x = torch.randn(8, 8)
    y = ops.by_name(ops.add_one((2 * x.npu()).t()), 1) - 1
    torch.testing.assert_close(y.cpu(), 2 * x.t() + 1)
    assert aivsim.last_launch().report["kernel"] == "add_one" and findings() == []


def test_built_in_operators_write_only_their_own_elements(ops):
    x = torch.empty(8, 8, device="npu")
    x[:, :4] = 1
    ops.add_one(x)
    assert [code for code, _, _ in findings()] == ["uninitialized"]
    x[:, 4:].zero_()
    assert ops.add_one(x).sum().item() == 96 and findings() == []


def test_only_launches_take_time(ops):
    start, middle, end = (torch.npu.Event(enable_timing=True) for _ in range(3))
    start.record()
    x = torch.ones(64, device="npu").exp()
    middle.record()
    ops.add_one(x)
    end.record()
    assert start.elapsed_time(middle) == 0
    assert 1000 * middle.elapsed_time(end) == pytest.approx(aivsim.last_launch().task_us, rel=1e-4)


def test_a_race_in_a_kernel_is_a_finding_and_no_exception(ops):
    ops.add_one(torch.ones(64).npu(), waits=False).cpu()
    assert findings() == [("read-after-write", SOURCE.name, line_of("store", SOURCE))]


def test_a_kernel_that_is_cut_off_raises_at_the_next_wait(ops):
    x = torch.ones(64).npu()
    ops.add_one(x, 120)
    assert {code for code, _, _ in findings()} <= {"padding-access", "uninitialized"}
    y = ops.add_one(x, 1024)
    with pytest.raises(RuntimeError, match=r"add_one did not run to its end(?s:.*)error\[out-of-bounds\]"):
        y.cpu()
    assert "out-of-bounds" in [code for code, _, _ in findings()]
    assert ops.add_one(x).sum().item() == 128


def test_a_handlers_failure_raises(ops):
    with pytest.raises(RuntimeError, match=r"add_one failed with status 100000.*blockDim 0"):
        ops.by_name(torch.ones(64).npu(), 0)
    assert [code for code, _, _ in findings()] == ["bad-argument"]


def test_host_code_must_not_follow_a_data_pointer(ops):
    ops.peek(torch.ones(1).npu())
    assert findings() == [("host-access", SOURCE.name, line_of("peek", SOURCE))]


@pytest.mark.parametrize("order", ["none", "wait_stream", "event", "item"])
def test_streams_race_unless_something_orders_them(ops, order):
    x, side = torch.ones(64).npu(), torch.npu.Stream()
    with torch.npu.stream(side):
        y = ops.add_one(x)
        done = side.record_event()
        if order == "item":
            x[0].item()
    if order == "wait_stream":
        torch.npu.current_stream().wait_stream(side)
    if order == "event":
        done.synchronize()
    _, place = y * 2, this_line()
    assert findings() == ([("stream-race", *place)] if order == "none" else [])


def test_streams_may_share_a_tensor_by_columns(ops):
    x = torch.zeros(8, 8).npu()
    for column, context in enumerate([contextlib.nullcontext(), torch.npu.stream(torch.npu.Stream())]):
        with context:
            x[:, column] += 1
    assert findings() == []


def test_every_header_name_gives_the_stand_in_and_aten():
    headers = list((STAND_IN / "include/torch_npu/csrc").rglob("*.h"))
    text = "".join(f'#include "{header}"\n' for header in headers)
    command = ["c++", "-M", "-xc++", *torch_flags(), f"-I{STAND_IN}/include", "-"]
    included = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    assert all(name in included for name in ("core/npu/NPUStream.h", "stand_in/streams.h", "ATen/ATen.h", "acl/acl.h"))


def test_pytest_under_exec_with_an_aclnn_operator(library, tmp_path):
    (tmp_path / "test_it.py").write_text(
        "import torch\n"
        "from torch_npu.contrib import transfer_to_npu\n"
        f"torch.ops.load_library({str(library)!r})\n"
        "def test_aclnn():\n"
        "    x = torch.linspace(-2, 2, 300, device='cuda')[7:]\n"
        "    torch.testing.assert_close(torch.ops.extension.swi_glu(x), x * x * x.sigmoid())\n"
        "def test_race():\n"
        "    torch.ops.extension.add_one(torch.ones(64).cuda(), waits=False)\n"
    )
    project = SOURCE.parents[3] / "examples/tiling"
    command = ["env", "-u", "PYTHONPATH", AIVSIM, "exec", "--project", project, "--json", "r.json", "--"]
    result = subprocess.run([*command, sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True, text=True)
    assert "FAILED test_it.py::test_race" in result.stdout and "1 failed, 1 passed" in result.stdout, result.stdout
    launches = json.loads((tmp_path / "r.json").read_text())["launches"]
    assert (result.returncode, [launch["kernel"] for launch in launches]) == (1, ["swi_glu", "add_one"])
