"""Findings, options and reports, and the interpreter's life beside the simulator's."""

import html
import json
import pickle
import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from common import KERNELS, Fault, line_of, shift
from numpy.testing import assert_array_equal

import aivsim

RIGHT = np.arange(64) + 2


@pytest.mark.aivsim(allow=["read-after-write", "deadlock", "crash", "out-of-bounds", "limit"])
@pytest.mark.parametrize(
    ("fault", "code", "tag"),
    [
        (Fault.race, "read-after-write", "store"),
        (Fault.deadlock, "deadlock", "deadlock"),
        (Fault.crash, "crash", "crash"),
        (Fault.overrun, "out-of-bounds", "store"),
        (Fault.endless, "limit", None),
    ],
)
def test_an_error_raises_and_the_next_launch_is_clean(fault, code, tag):
    with pytest.raises(aivsim.FindingError, match=rf"error\[{code}\]") as raised:
        shift(fault=fault, max_cycles=1_000_000)
    finding = raised.value.findings[0]
    assert (finding.code, finding.severity, finding.file) == (code, "error", str(KERNELS))
    assert tag is None or finding.line == line_of(tag)
    assert raised.value.launch is aivsim.last_launch()
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)
    assert_array_equal(shift(), RIGHT)
    assert aivsim.last_launch().findings == []


def test_a_warning_is_shown_once(capsys):
    for _ in range(2):
        shift(fault=Fault.truncated)
    assert [(finding.code, finding.severity) for finding in aivsim.last_launch().findings] == [
        ("truncated-copy", "warning")
    ]
    assert capsys.readouterr().err.count("warning[truncated-copy]") == 1


def test_an_allowed_error_does_not_raise_unless_it_ends_the_launch():
    shift(fault=Fault.race, allow=[f"read-after-write@kernels.cpp:{line_of('store')}"])
    assert [finding.allowed for finding in aivsim.last_launch().findings] == [True]
    with pytest.raises(aivsim.Error, match="shift did not run to its end"):
        shift(fault=Fault.deadlock, allow="deadlock")


@pytest.mark.aivsim(allow=["read-after-write"])
def test_a_launchs_json_serves_as_a_baseline(tmp_path):
    with pytest.raises(aivsim.FindingError):
        shift(fault=Fault.race)
    aivsim.last_launch().write_json(tmp_path / "old.json")
    shift(fault=Fault.race, baseline=tmp_path / "old.json")
    assert aivsim.last_launch().findings[0].allowed


def test_options_hold_for_their_own_kernel_only():
    def launch_with(**options):
        shift(**options)
        return aivsim.last_launch()

    plain, other_chip, slow = launch_with(), launch_with(chip="Ascend910B4"), launch_with(set={"clock_mhz": 300})
    assert (plain.chip, other_chip.chip) == ("910B2", "910B4") and "910B4" in str(other_chip)
    assert slow.task_us > plain.task_us == launch_with().task_us


def test_the_page_is_shown_with_the_report_and_is_only_text_to_the_notebook(tmp_path):
    shift()
    with pytest.raises(aivsim.Error, match="timeline=True"):
        aivsim.last_launch().write_html(tmp_path / "page.html")
    shift(timeline=True)
    launch = aivsim.last_launch()
    shift()
    launch.write_html(tmp_path / "page.html")
    text, page = re.fullmatch(
        '<pre>([^<]*)</pre><iframe [^<>]*srcdoc="([^"]*)"[^<>]*></iframe>', launch._repr_html_()
    ).groups()
    assert html.unescape(text) == str(launch) and "no findings" in text
    assert html.unescape(page) == (
        tmp_path / "page.html"
    ).read_text() and "DataCopy(values, xGm, count)" in html.unescape(page)


def test_in_a_notebook_a_launch_is_its_cells_value_and_has_a_timeline(python):
    result = python(
        "import sys; sys.modules['ipykernel'] = sys\n"
        "from common import *\n"
        "x = np.ones(8, np.float32)\n"
        "print('<iframe' in aivsim.kernel(KERNELS, 'shift')[1](x, x, 1, 8, 0)._repr_html_())"
    )
    assert result.stdout == "True\n", result.stderr


def test_an_edit_takes_effect_and_earlier_reports_keep_their_text(tmp_path, monkeypatch):
    source = tmp_path / "a b 核.cpp"
    source.write_text('#include "kernel_operator.h"\n#include "store.h"\n')
    header = tmp_path / "store.h"
    text = "__global__ __aicore__ void store(__gm__ int* z) {{ z[0] = {}; }}\n"
    header.write_text(text.format(1))
    monkeypatch.chdir(tmp_path)
    store, z = aivsim.kernel(source.name)[1], np.zeros(1, np.int32)
    monkeypatch.chdir("/")
    store(z)
    before = aivsim.last_launch()
    header.write_text(text.format(2))
    store(z)
    assert z == 2
    assert "z[0] = 1" in json.dumps(before.report) and "z[0] = 2" in json.dumps(aivsim.last_launch().report)


def test_threads_take_turns():
    inputs = [np.full(64, value, np.float32) for value in range(200)]
    with ThreadPoolExecutor(4) as pool:
        assert_array_equal(list(pool.map(shift, inputs)), np.array(inputs) + 2)


def test_memory_does_not_grow_with_the_calls(python):
    result = python(
        "from common import *\n"
        "def resident(): return int(open('/proc/self/statm').read().split()[1]) * 4096\n"
        "def work(count):\n"
        "    for _ in range(count): shift(); aivsim.last_launch()\n"
        "work(200); before = resident(); work(3000); print(resident() - before)"
    )
    assert int(result.stdout) < 200_000


def test_the_exit_status_stays_pythons_and_a_report_is_written_on_request(python, tmp_path):
    script = "from common import *\ntry: shift(fault=Fault.race)\nexcept aivsim.FindingError: raise SystemExit({})"
    result = python(script.format(0))
    assert (result.returncode, result.stderr) == (0, "")
    assert python(script.format(7), AIVSIM_OPTIONS="--json r.json --chip 910B3").returncode == 7
    report = json.loads((tmp_path / "r.json").read_text())
    assert (report["chip"], report["launches"][0]["findings"][0]["code"]) == ("910B3", "read-after-write")


def test_ctrl_c_ends_only_the_launch(python):
    result = python(
        "import os, signal, threading\n"
        "from common import *\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "shift(max_cycles=1 << 60)\n"
        "threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()\n"
        "try: shift(fault=Fault.endless, max_cycles=1 << 60)\n"
        "except KeyboardInterrupt: print(shift(max_cycles=1 << 60)[1])"
    )
    assert result.stdout == "3.0\n", result.stderr


def test_a_forked_process_launches_and_raises(python):
    result = python(
        "import multiprocessing\n"
        "from common import *\n"
        "shift()\n"
        "with multiprocessing.get_context('fork').Pool(1) as pool:\n"
        "    print(pool.apply(shift)[1])\n"
        "    try: pool.apply(shift, (), {'fault': Fault.race})\n"
        "    except aivsim.FindingError as error: print(error.findings[0].code)"
    )
    assert result.stdout == "3.0\nread-after-write\n", result.stderr
