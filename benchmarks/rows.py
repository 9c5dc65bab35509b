"""One line of the benchmark table, and the clock that fills it."""

import time
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from benchmarks.yardsticks import notebook_unit


class Row(NamedTuple):
    what: str
    measured: str
    target: str = ""
    met: bool | None = None


@cache
def unit() -> float:
    """CPU seconds of the smallest useful papermill notebook, on this machine in this run."""
    return notebook_unit.unit()


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def in_units(what: str, seconds: float, most: float | None = None) -> Row:
    units = seconds / unit()
    measured = f"{units:.3g} units"
    return Row(what, measured) if most is None else Row(what, measured, f"≤ {most:g}", units <= most)
