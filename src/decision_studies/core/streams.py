"""Random streams keyed by what they are for, never by name, position, shard or worker."""

import zlib

import numpy as np


def stream(seed: int, role: str, *indices: int) -> np.random.Generator:
    """The generator for one role, such as "starting design", in the repeat that `indices` names."""
    return np.random.default_rng(
        np.random.SeedSequence(seed, spawn_key=(zlib.crc32(role.encode()), *indices))
    )
