"""The pytest plugin, in a pytest of its own."""

import os
from xml.etree import ElementTree

import pytest
from common import KERNELS, line_of

SUITE = """
import contextlib, unittest
import pytest
from common import *

def race():
    with contextlib.suppress(aivsim.FindingError):
        shift(fault=Fault.race)

@pytest.fixture
def racing_before():
    race()

@pytest.fixture
def racing_after():
    yield
    race()

def test_raised(): shift(fault=Fault.race)
def test_caught(): race(); shift()
def test_wrong_too(): race(); assert False
def test_skipped_later(): race(); pytest.skip()
def test_before(racing_before): pass
def test_after(racing_after): pass
def test_clean(): shift(np.ones(8192, np.float32), blocks=4)
def test_warning(): shift(fault=Fault.truncated)
@pytest.mark.xfail(strict=True)
def test_expected(): race()
@pytest.mark.aivsim(allow=["read-after-write@kernels.cpp"])
def test_allowed(): race()
@pytest.mark.aivsim(allow=["read-after-write@other.cpp"])
def test_allowed_elsewhere(): race()
@pytest.mark.aivsim(allow=["read-after-wirte"])
def test_misspelt(): pass

class TestUnit(unittest.TestCase):
    def test_unit(self): race()
"""

OUTCOMES = {
    **dict.fromkeys(["raised", "caught", "wrong_too", "skipped_later", "allowed_elsewhere", "unit"], "failure"),
    **dict.fromkeys(["before", "after", "misspelt", "on_import"], "error"),
    **dict.fromkeys(["clean", "warning", "allowed"], ""),
    "expected": "skipped",
}


@pytest.mark.parametrize("options", [[], ["-n", "2"]], ids=["serial", "xdist"])
def test_findings_fail_their_tests_and_the_slowest_launches_are_listed(pytester, monkeypatch, options):
    monkeypatch.setenv("PYTHONPATH", str(KERNELS.parents[1]), os.pathsep)
    pytester.makepyfile(test_suite=SUITE, test_on_import="from test_suite import race\nrace()")
    arguments = ["--junitxml=tests.xml", "--continue-on-collection-errors", "--aivsim-slowest=1", *options]
    result = pytester.runpytest_subprocess(*arguments)
    assert result.ret == pytest.ExitCode.TESTS_FAILED

    cases = {case.get("name")[5:]: case for case in ElementTree.parse(pytester.path / "tests.xml").iter("testcase")}
    assert {name: "".join({part.tag for part in case}) for name, case in cases.items()} == OUTCOMES
    for name, outcome in OUTCOMES.items():
        if outcome in ("failure", "error") and name != "misspelt":
            text = cases[name][0].text
            assert text.count("error[read-after-write]") == 1 and f"kernels.cpp:{line_of('store')}" in text, name
    assert "read-after-wirte" in cases["misspelt"][0].text
    result.stdout.fnmatch_lines(["*warning[[]truncated-copy[]]*test_warning)"])
    result.stdout.re_match_lines(
        [r"=+ aivsim: the slowest of \d+ launches", r" +[\d.]+ us  shift +\[4\]  test_suite.py::test_clean$", "=+ "],
        consecutive=True,
    )


def test_a_suite_without_launches_loads_neither_numpy_nor_the_simulator(pytester):
    pytester.makepyfile(
        "import sys\n"
        "def test_plain():\n"
        "    assert 'aivsim.pytest_plugin' in sys.modules and 'aivsim._kernel' not in sys.modules\n"
        "    assert 'libaivsim' not in open('/proc/self/maps').read()"
    )
    result = pytester.runpytest_subprocess()
    result.assert_outcomes(passed=1)
    result.stdout.no_fnmatch_line("*aivsim:*")
