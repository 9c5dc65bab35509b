"""Simulating blocks on several cores."""

import multiprocessing
import sys
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from typing import Any

from decision_studies.core.threads import one_thread

FORKS = sys.platform == "linux"  # it is unsafe on macOS, and absent from Windows
TASK_SECONDS = 0.05  # far more than it costs to hand a task over
FEWEST_TASKS = 16  # to a core, since the user's code may be slower than its estimate

_work: Callable[[int], Any]  # set in each worker


def in_parallel(work: Callable[[int], Any], seconds: Sequence[float], cores: int) -> Generator[Any]:
    """`work(index)` for each index of `seconds`, which estimates their costs, in order."""
    usual = sum(seconds) / len(seconds)
    chunk = max(min(int(TASK_SECONDS / (usual or 1)), len(seconds) // (FEWEST_TASKS * cores)), 1)
    with _pool(min(cores, len(seconds)), initializer=_start, initargs=(work,)) as pool:
        yield from pool.map(_do, range(len(seconds)), chunksize=chunk)


def _pool(cores: int, **options: Any) -> Executor:
    """A fork starts at once, with all that is loaded. Elsewhere loky carries a notebook's functions."""
    if FORKS:
        return ProcessPoolExecutor(cores, multiprocessing.get_context("fork"), **options)
    import loky

    return loky.ProcessPoolExecutor(cores, **options)


def _start(work: Callable[[int], Any]) -> None:
    global _work
    _work = work


def _do(index: int) -> Any:
    with one_thread():
        return _work(index)
