"""Random streams keyed by what they are for, never by name, position, shard or worker."""

import random
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np


def stream(seed: int, role: str, *indices: int) -> np.random.Generator:
    """The generator for one role, such as "starting design", in the repeat that `indices` names."""
    return np.random.default_rng(
        np.random.SeedSequence(seed, spawn_key=(zlib.crc32(role.encode()), *indices))
    )


@contextmanager
def seeded_globals(seed: int, repeat: int) -> Iterator[Callable[[], bool]]:
    """Makes a user's `np.random.normal()` or `random.random()` reproducible, and equal across rivals.

    It yields a function to call last, which tells whether either generator has been drawn from.
    """
    usual = np.random.get_state(), random.getstate()  # noqa: NPY002
    number = int(stream(seed, "user's code", repeat).integers(2**32))
    np.random.seed(number)  # noqa: NPY002
    random.seed(number)

    def drawn_from() -> bool:
        firsts = np.random.RandomState(number).random(), random.Random(number).random()
        return (np.random.random(), random.random()) != firsts  # noqa: NPY002

    try:
        yield drawn_from
    finally:
        np.random.set_state(usual[0])  # noqa: NPY002
        random.setstate(usual[1])
