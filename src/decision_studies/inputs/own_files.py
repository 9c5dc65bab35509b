"""Which files are the user's own, and how a message points into one."""

import linecache
import os
import sysconfig
from collections.abc import Sequence
from pathlib import Path

from decision_studies.core.sources import PACKAGE

_INSTALLED = (Path(sysconfig.get_path("stdlib")), PACKAGE)
_SYSTEM = ("dev", "etc", "lib", "lib64", "proc", "sys", "usr", "System", "Library")


def is_users(path: Path, folder: Path) -> bool:
    """Whether a file is the user's own, and no part of Python, a package, the system or a program's cache."""
    if not path.is_absolute() or any(map(path.is_relative_to, _INSTALLED)):
        return False
    if {"site-packages", "dist-packages", "__pycache__", ".cache"} & set(_steps(path, folder)):
        return False
    if path.is_relative_to(folder) and folder != folder.parent:  # a container's folder may be the root
        return True
    in_hidden_home = str(path).startswith(os.path.expanduser("~/."))  # noqa: PTH111  (never raises)
    return not in_hidden_home and "".join(path.parts[1:2]) not in _SYSTEM


def _steps(path: Path, folder: Path) -> tuple[str, ...]:
    return Path(os.path.relpath(path, folder)).parts


def last_own_line(stack: Sequence[tuple[str, int | None]], folder: Path) -> str:
    """The innermost of these files and lines that is the user's own, or else nothing."""
    for file, line in reversed(stack):
        if is_users(Path(file), folder):
            linecache.checkcache(file)
            text = linecache.getline(file, line or 0).strip()
            return f"{shown_name(Path(file), folder)}, line {line}, at `{text}`"
    return ""


def shown_name(file: Path, folder: Path) -> str:
    return str(file.relative_to(folder)) if file.is_relative_to(folder) else file.name
