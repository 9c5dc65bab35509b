"""Which of the library's files a module depends on, read from the source without importing it."""

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent.parent
_IMPORT = re.compile(r"^\s*from (decision_studies[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


def module_file(module: str) -> Path:
    path = PACKAGE.joinpath(*module.split(".")[1:])
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


@cache
def _imported_by(file: Path) -> list[Path]:
    files = []
    for module, names in _IMPORT.findall(file.read_text(encoding="utf-8")):
        for name in re.findall(r"(\w+)(?: as \w+)?", names):
            submodule = module_file(f"{module}.{name}")
            files.append(submodule if name.islower() and submodule.is_file() else module_file(module))
    return files


def dependencies(file: Path) -> set[Path]:
    """The file, and every library file that it imports, directly or not."""
    found, waiting = set(), [file]
    while waiting:
        if (file := waiting.pop()) not in found and file.is_file():
            found.add(file)
            waiting += _imported_by(file)
    return found


def file_digest(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def digest(parts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:20]


@cache
def code_digest(file: Path) -> str:
    """Changes whenever the file, or library code that it depends on, does."""
    return digest(sorted(map(file_digest, dependencies(file))))
