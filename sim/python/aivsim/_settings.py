"""The keywords that `kernel` and `project` share, in the forms that the library takes."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Union

from ._native import Error, as_list, library, reply

PathName = Union[str, "os.PathLike[str]"]
Paths = Union[PathName, Iterable[PathName]]
Defines = Mapping[str, object]


def path_list(paths: Paths) -> bytes:
    """Absolute, since a later call may come from another folder."""
    several = [paths] if isinstance(paths, (str, os.PathLike)) else paths
    return as_list(os.path.join(os.getcwd(), path) for path in several)


def define_list(defines: Defines | None) -> bytes:
    def define(name: str, value: object) -> str:
        return name if value is None else f"{name}={int(value) if isinstance(value, bool) else value}"

    return as_list(define(name, value) for name, value in (defines or {}).items())


def keyword_list(options: Mapping[str, object]) -> bytes:
    """Checks them too. A list repeats its option, and a dict does so with KEY=VALUE."""
    words = []
    for name, value in options.items():
        if isinstance(value, Mapping):
            value = [f"{key}={item}" for key, item in value.items()]
        for item in value if isinstance(value, (list, tuple, set)) else [] if value is None else [value]:
            is_file = name == "baseline" or (name == "chip" and str(item).endswith(".toml"))
            words += [name, os.path.abspath(str(item)) if is_file else str(item)]
    keywords = as_list(words)
    if keywords and not library().aivsim_use(keywords):
        raise Error(reply())
    return keywords
