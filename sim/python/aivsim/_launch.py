"""What a launch did: its time, its findings and its reports."""

from __future__ import annotations

import html
import json
import os
import sys
import weakref
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from ._native import Error, is_loaded, library, text_of


@dataclass(frozen=True)
class Finding:
    code: str
    severity: str
    """One of "error", "warning" and "advice"."""
    file: str
    line: int
    message: str
    allowed: bool = False
    """Accepted by `allow` or `baseline`."""
    diagnostic: str = field(default="", repr=False)
    """As the command draws it. Empty if another finding's diagnostic shows it too."""

    @classmethod
    def from_json(cls, found: dict[str, Any]) -> Finding:
        place = found["at"]
        diagnostic = "" if "follows" in found else found["diagnostic"]
        allowed = found.get("allowed", False)
        return cls(
            found["code"], found["severity"], place["file"], place["line"], found["message"], allowed, diagnostic
        )

    @property
    def fails(self) -> bool:
        return self.severity == "error" and not self.allowed

    def __str__(self) -> str:
        return self.diagnostic or f"{self.file}:{self.line}: {self.severity}[{self.code}]: {self.message}\n"


def diagnostics_of(findings: list[Finding]) -> str:
    return "\n".join(map(str, [finding for finding in findings if finding.diagnostic] or findings))


class Launch:
    """One run of a kernel. It prints as the usual report, and in a notebook also shows its timeline."""

    def __init__(self, handle: int) -> None:
        self._handle = handle
        self._serial: int = library().aivsim_record_serial(handle)
        self.task_us: float = library().aivsim_record_task_us(handle)
        """The simulated time, in microseconds."""
        weakref.finalize(self, library().aivsim_release_record, handle)
        _alive.add(self)

    @cached_property
    def report(self) -> dict[str, Any]:
        """The launch as it stands in the report of --json."""
        return {**self._json["launch"], **self._json["extra"]}

    @property
    def chip(self) -> str:
        return str(self._json["run"]["chip"])

    @cached_property
    def findings(self) -> list[Finding]:
        return [Finding.from_json(found) for found in self._json["findings"]]

    def write_json(self, path: str | os.PathLike[str]) -> None:
        """Writes a whole report with this one launch, as for `aivsim compare` or a baseline."""
        Path(path).write_text(json.dumps({**self._json["run"], "launches": [self.report]}) + "\n")

    def write_html(self, path: str | os.PathLike[str]) -> None:
        """Writes the timeline page."""
        if not self._page:
            raise Error("this launch has no timeline; pass timeline=True to aivsim.kernel or aivsim.project")
        Path(path).write_text(self._page, encoding="utf-8")

    @cached_property
    def _json(self) -> dict[str, Any]:
        return dict(json.loads(text_of(library().aivsim_record_json(self._handle))))

    @cached_property
    def _text(self) -> str:
        return text_of(library().aivsim_record_text(self._handle)).strip("\n")

    @cached_property
    def _page(self) -> str:
        return text_of(library().aivsim_record_page(self._handle))

    def _write_all_forms(self) -> None:
        for form in ("_json", "_text", "_page"):
            getattr(self, form)

    def __getstate__(self) -> dict[str, Any]:
        self._write_all_forms()
        return {**vars(self), "_handle": None}

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<aivsim.Launch of {self.report['kernel']}: {self.task_us:.2f} us, {len(self.findings)} findings>"

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(self._text)

    def _repr_html_(self) -> str:
        text = f"<pre>{html.escape(self._text)}</pre>"
        if not self._page:
            return text
        # The frame keeps the page's styles, keys and scripts apart from the notebook's.
        return (
            f'{text}<iframe title="aivsim timeline" sandbox="allow-scripts" srcdoc="{html.escape(self._page)}" '
            'style="width: 100%; height: 760px; border: 1px solid #8884; resize: vertical"></iframe>'
        )


class FindingError(Error):
    """A launch had an error finding. The message is the usual diagnostic."""

    __module__ = "aivsim"

    def __init__(self, launch: Launch) -> None:
        super().__init__(launch)
        self.launch = launch
        self.findings = [finding for finding in launch.findings if finding.fails]

    def __str__(self) -> str:
        return f"in a launch of {self.launch.report['kernel']}\n{diagnostics_of(self.findings)}"


_alive: weakref.WeakSet[Launch] = weakref.WeakSet()
_last: Launch | None = None
_shown: set[tuple[str, str, int]] = set()


def _launch_for(handle: int) -> Launch:
    global _last
    launch = Launch(handle)
    if _last is None or _last._serial < launch._serial:
        _last = launch
    return _last if _last._serial == launch._serial else launch


def last_launch() -> Launch:
    """The latest launch of this process, also if it raised or came from a torch operator."""
    handle = library().aivsim_last_record() if is_loaded() else None
    if handle is None:
        raise Error("no kernel has been launched yet")
    return _launch_for(handle)


def before_compiling() -> None:
    """Reports quote the sources, so those of earlier launches are written before an edited file is read again."""
    if handle := library().aivsim_last_record():
        _launch_for(handle)
    for launch in list(_alive):
        launch._write_all_forms()
    _shown.clear()


def judge(handle: int) -> None:
    """Raises for a launch with an error, and shows each lesser finding once."""
    __tracebackhide__ = True
    launch = _launch_for(handle)
    if any(finding.fails for finding in launch.findings):
        raise FindingError(launch)
    if not launch.report["completed"]:
        raise Error(f"{launch.report['kernel']} did not run to its end\n{diagnostics_of(launch.findings)}")
    for finding in launch.findings:
        key = (finding.code, finding.file, finding.line)
        if finding.diagnostic and not finding.allowed and key not in _shown:
            _shown.add(key)
            print(finding, file=sys.stderr)
