"""Fails each test during which an error finding arose, and ends the session with the slowest launches."""

from __future__ import annotations

import json
import os
from collections.abc import Generator, Sequence
from dataclasses import dataclass, field
from typing import Any

import pytest

from ._launch import Finding, FindingError, diagnostics_of
from ._native import Error, as_list, is_loaded, library, text_of


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("aivsim").addoption(
        "--aivsim-slowest", type=int, default=10, metavar="N", help="list the N slowest launches (default: 10)"
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "aivsim(allow=[CODE, ...]): these findings of aivsim do not fail the test")
    config.pluginmanager.register(_Summary(), "aivsim-summary")


def pytest_sessionstart() -> None:
    # An extension may launch without importing aivsim or torch_npu, as through ctypes.
    if "AIVSIM_EXEC" in os.environ:
        library()


@dataclass
class _News:
    """What has happened since the last report."""

    kernels: list[dict[str, Any]] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    @classmethod
    def take(cls, allow: Sequence[str] = ()) -> _News:
        if not is_loaded() and not allow:
            return cls()
        news = json.loads(text_of(library().aivsim_take_news(as_list(allow))))
        return cls(news["kernels"], [Finding.from_json(found) for found in news["findings"]])

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.fails]

    def attach_to(self, report: pytest.TestReport | pytest.CollectReport) -> None:
        """As plain data, which pytest-xdist sends on with the report."""
        lesser = [
            f"{finding.file}:{finding.line}: {finding.severity}[{finding.code}]: {finding.message}"
            for finding in self.findings
            if finding.severity != "error" and finding.diagnostic and not finding.allowed
        ]
        places = [line.split("]: ")[0] for line in lesser]
        if self.kernels or lesser:
            vars(report)["aivsim"] = {"kernels": self.kernels, "lesser": dict(zip(places, lesser))}


def _allowed_for(item: pytest.Item) -> list[str]:
    codes: list[str] = []
    for marker in item.iter_markers("aivsim"):
        if marker.args or set(marker.kwargs) != {"allow"}:
            raise Error("it takes only allow=[CODE, ...]")
        allow = marker.kwargs["allow"]
        codes += [allow] if isinstance(allow, str) else allow
    return codes


def _failure(message: str) -> pytest.ExceptionInfo[BaseException]:
    try:
        pytest.fail(message, pytrace=False)
    except pytest.fail.Exception:
        return pytest.ExceptionInfo.from_current()


def _add_to_failure(report: Any, text: str) -> None:
    if not report.failed:
        report.outcome, report.longrepr = "failed", text
    elif hasattr(report.longrepr, "addsection"):
        report.longrepr.addsection("aivsim", text)
    else:
        report.longrepr = f"{report.longrepr}\n\n{text}"


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item: pytest.Item, call: pytest.CallInfo[None]) -> Generator[None, Any, None]:
    try:
        news = _News.take(_allowed_for(item))
    except Error as fault:
        news = _News.take()
        if call.when == "setup":
            call.excinfo = _failure(f"@pytest.mark.aivsim: {fault}")
    errors = news.errors
    if errors and call.excinfo is not None and isinstance(call.excinfo.value, FindingError):
        raised = {(finding.code, finding.file, finding.line) for finding in call.excinfo.value.findings}
        errors = [finding for finding in errors if (finding.code, finding.file, finding.line) not in raised]
    ours = None
    # As an exception of the test, so that xfail and the like take it for one.
    if errors and call.excinfo is None:
        ours = call.excinfo = _failure(diagnostics_of(errors))
    report = (yield).get_result()
    if errors and call.excinfo is not ours and not hasattr(report, "wasxfail"):
        _add_to_failure(report, diagnostics_of(errors))
    news.attach_to(report)


@pytest.hookimpl(hookwrapper=True)
def pytest_make_collect_report() -> Generator[None, Any, None]:
    """A module may launch while it is imported."""
    report = (yield).get_result()
    news = _News.take()
    if news.errors:
        _add_to_failure(report, diagnostics_of(news.errors))
    news.attach_to(report)


class _Summary:
    """Under pytest-xdist, that of the controller hears of every worker's tests."""

    def __init__(self) -> None:
        self._slowest: dict[tuple[str, int, str], float] = {}
        self._launches = 0
        self._lesser: dict[str, str] = {}

    def pytest_runtest_logreport(self, report: pytest.TestReport | pytest.CollectReport) -> None:
        news = getattr(report, "aivsim", None)
        if news is None:
            return
        for kernel in news["kernels"]:
            key = (kernel["kernel"], kernel["block_dim"], report.nodeid)
            self._slowest[key] = max(self._slowest.get(key, 0), kernel["slowest_us"])
            self._launches += kernel["launches"]
        for place, line in news["lesser"].items():
            self._lesser.setdefault(place, f"{line} (first in {report.nodeid})")

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        self.pytest_runtest_logreport(report)

    def pytest_terminal_summary(self, terminalreporter: Any, config: pytest.Config) -> None:
        if self._lesser:
            terminalreporter.section("aivsim: warnings and advice")
            for line in self._lesser.values():
                terminalreporter.line(line)
        rows = sorted(self._slowest.items(), key=lambda row: (-row[1], row[0]))[: config.getoption("aivsim_slowest")]
        if rows:
            terminalreporter.section(f"aivsim: the slowest of {self._launches:,} launch{'es' * (self._launches > 1)}")
        width = max((len(kernel) for (kernel, _, _), _ in rows), default=0)
        for (kernel, blocks, test), task_us in rows:
            terminalreporter.line(f"{task_us:12,.2f} us  {kernel:{width}} {f'[{blocks}]':>7}  {test}")
