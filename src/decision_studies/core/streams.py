"""Random streams keyed by what they are for, never by name, position, shard or worker."""

import random
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np


def stream(seed: int, role: str, *indices: int) -> np.random.Generator:
    """The generator for one role, such as "starting design", in the repeat that `indices` names."""
    return np.random.default_rng(
        np.random.SeedSequence(seed, spawn_key=(zlib.crc32(role.encode()), *indices))
    )


@contextmanager
def seeded_globals(seed: int, repeat: int) -> Iterator[None]:
    """Makes a user's `np.random.normal()` or `random.random()` reproducible, and equal across rivals."""
    usual = np.random.get_state(), random.getstate()  # noqa: NPY002
    number = int(stream(seed, "user's code", repeat).integers(2**32))
    np.random.seed(number)  # noqa: NPY002
    random.seed(number)
    try:
        yield
    finally:
        np.random.set_state(usual[0])  # noqa: NPY002
        random.setstate(usual[1])
