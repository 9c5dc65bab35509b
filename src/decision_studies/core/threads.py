"""One thread for all numerical work."""

import sys
from contextlib import AbstractContextManager
from functools import lru_cache

from threadpoolctl import ThreadpoolController


def one_thread() -> AbstractContextManager[object]:
    """Threaded BLAS sums in an order that depends on the core count, and is slower at these sizes."""
    return _thread_pools(len(sys.modules)).limit(limits=1)


@lru_cache(maxsize=1)
def _thread_pools(imported_modules: int) -> ThreadpoolController:
    """Finding them takes as long as a small run, and only an import can add one."""
    return ThreadpoolController()
