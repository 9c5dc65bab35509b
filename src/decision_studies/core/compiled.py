"""Compile a numba kernel once for all processes, and again whenever its study's code changes."""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
from filelock import FileLock
from platformdirs import user_cache_path

from decision_studies.core.sources import code_digest, module_file

_CONFIG: Any = numba.config  # its names are made at import, out of mypy's sight


@cache
def _cache_folder(package: str) -> Path:
    # numba's own cache misses edits to a callee in another file, so the folder carries the code's digest.
    root = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("decision-studies")
    return Path(root, f"{package}-{code_digest(module_file(package))}")


def kernel(function: Callable[..., Any], **options: Any) -> Any:
    """`numba.njit` with a disk cache, for the functions that Python calls. Their callees use `njit`."""
    folder = _cache_folder(".".join(function.__module__.split(".")[:2]))
    usual, _CONFIG.CACHE_DIR = _CONFIG.CACHE_DIR, str(folder)
    try:
        dispatcher: Any = numba.njit(cache=True, error_model="numpy", **options)(function)
    finally:
        _CONFIG.CACHE_DIR = usual
    if _CONFIG.DISABLE_JIT:
        return dispatcher
    compile_or_load = dispatcher.compile
    lock = FileLock(folder / f"{function.__module__}.{function.__name__}.lock")

    def compile_in_turn(signature: Any) -> Any:
        # Jobs that start together wait for the first, then load its work.
        with lock:
            return compile_or_load(signature)

    dispatcher.compile = compile_in_turn
    return dispatcher
