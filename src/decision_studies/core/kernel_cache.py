"""Where compiled kernels are kept: a folder for each version of a study's logic, and only the latest few."""

import ast
import os
import re
import shutil
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import numba
import numpy as np
from platformdirs import user_cache_path

from decision_studies.core.folders import is_writable
from decision_studies.core.sources import code_digest, dependencies, digest, module_file

VERSIONS_KEPT = 4
_NOTE = "last-served"
_TOOLS = [sys.version, numba.__version__, np.__version__, os.environ.get("NUMBA_BOUNDSCHECK", "")]


@cache
def cache_folder(package: str) -> Path:
    """numba's own cache misses edits to a callee in another file, so the folder stands for all the code."""
    root = _root()
    entry = module_file(package)
    # Reading the logic takes a quarter of a second, so a folder notes the exact text that it last served.
    text = digest([code_digest(entry), *_TOOLS])
    for note in root.glob(f"{package}-*/{_NOTE}"):
        with suppress(FileNotFoundError):  # another process may be pruning
            if note.read_text() == text:
                os.utime(note.parent)
                return note.parent
    folder = root / f"{package}-{digest([*sorted(map(_logic, dependencies(entry))), *_TOOLS])}"
    folder.mkdir(exist_ok=True)
    (folder / _NOTE).write_text(text)
    os.utime(folder)
    others = [other for other in root.glob(f"{package}-*") if other != folder]
    for unused in sorted(others, key=_last_used, reverse=True)[VERSIONS_KEPT - 1 :]:
        shutil.rmtree(unused, ignore_errors=True)
    return folder


def _root() -> Path:
    usual = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("decision-studies"))
    return usual if is_writable(usual) else Path(_for_this_process().name)


@cache
def _for_this_process() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="kernels-")


def _last_used(folder: Path) -> float:
    try:
        return folder.stat().st_mtime
    except FileNotFoundError:  # another process pruned it first
        return 0


def _logic(file: Path) -> str:
    """A file without its comments, layout, docstrings and messages, none of which a kernel holds."""
    text = file.read_text(encoding="utf-8")
    # Text that is handed to the compiler may be code, such as a signature.
    speaks_to_compiler = bool(re.search(r"(from|import) (numba|llvmlite)", text))
    return ast.dump(_WithoutProse(keep_text=speaks_to_compiler).visit(ast.parse(text)))


class _WithoutProse(ast.NodeTransformer):
    def __init__(self, keep_text: bool) -> None:
        self.keep_text = keep_text

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        is_docstring = isinstance(node.value, ast.Constant)
        return None if is_docstring else self.generic_visit(node)

    def visit_Raise(self, node: ast.Raise) -> ast.AST:
        return ast.Raise()

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        return node if self.keep_text else ast.Constant("")

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        is_prose = isinstance(node.value, str) and " " in node.value
        return ast.Constant("") if is_prose and not self.keep_text else node
