"""Blocks of simulation, grouped into jobs and kept on disk."""

import math
import pickle
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

from decision_studies.core.study import Block

SHARD_SECONDS = 4  # a few times what it costs to start a job
MOST_SHARDS = 256


def shard_bounds(blocks: Sequence[Block]) -> list[int]:
    """Where to cut the blocks into runs of about equal time. The core count plays no part."""
    if not blocks:
        return [0]
    elapsed = list(accumulate(block.seconds + 1e-9 for block in blocks))
    count = min(math.ceil(elapsed[-1] / SHARD_SECONDS), MOST_SHARDS)
    shares = [int(count * start / elapsed[-1]) for start in [0, *elapsed[:-1]]]
    return [0, *(i for i in range(1, len(blocks)) if shares[i] > shares[i - 1]), len(blocks)]


def read_outcomes(folder: Path) -> Iterator[Any]:
    """Every block's outcome in the order of the plan, one in memory at a time."""
    for shard in sorted(folder.glob("*.pickle"), key=lambda path: int(path.stem)):
        with shard.open("rb") as content:
            while content.peek(1):
                yield pickle.load(content)
