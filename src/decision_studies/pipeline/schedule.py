"""The simulation that the store lacks, grouped into jobs."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby
from pathlib import Path
from typing import NamedTuple, Self

from decision_studies.pipeline.files import LOGS, THIS_RUN, write_whole
from decision_studies.pipeline.plan import Ticket, Work

SHORTEST_SHARD = 4  # seconds: a few times what it costs to start a job
USUAL_SHARD = 12  # once every core has one
MOST_SHARDS = 256
MEMORY_FOR_DATA = 80  # times a file's size, which is what a table of very short rows takes
MOST_FOR_DATA = 16_000  # MB, for two tables at their limit; a larger file is no table
_SCHEDULE = THIS_RUN / "schedule.json"


class Shard(NamedTuple):
    address: str
    """Of the scenario whose blocks these are, by their places in its plan."""
    blocks: list[int]
    seconds: float


@dataclass(frozen=True)
class Schedule:
    stamp: str
    """Names this run's logs and marks, so that none can be taken for another run's or for the user's."""
    tickets: dict[str, str]
    """The key of each scenario's ticket, by its address."""
    shards: list[Shard]
    needs: dict[str, list[int]]
    """The shards that each scenario waits for."""
    afresh: bool
    """Whether the user asked to simulate again even what is kept."""
    uses: dict[str, list[str]]
    """The addresses that each notebook of the user's waits for, if it is to run."""
    data_megabytes: dict[str, float]
    """Of the files that each scenario names."""

    @classmethod
    def read(cls) -> Self:
        saved = json.loads(_SCHEDULE.read_bytes())
        return cls(**saved | {"shards": [Shard(*shard) for shard in saved["shards"]]})

    def write(self) -> None:
        write_whole(_SCHEDULE, json.dumps(vars(self)).encode())

    def marks(self, address: str) -> list[Path]:
        """The files that say that a scenario's shards are done."""
        return [
            THIS_RUN / self.stamp / self.shards[n].address / f"{n}.done" for n in self.needs.get(address, [])
        ]

    def megabytes(self, address: str, without_data: int) -> int:
        """The memory that one of a scenario's jobs asks for."""
        return without_data + min(int(MEMORY_FOR_DATA * self.data_megabytes.get(address, 0)), MOST_FOR_DATA)

    @property
    def report_log(self) -> Path:
        return LOGS / f"{self.stamp}-report.log"

    def logs(self, address: str) -> list[Path]:
        names = [f"{self.shards[n].address}/{self.stamp}-shard-{n}.log" for n in self.needs.get(address, [])]
        return [LOGS / name for name in [*names, f"{address}/{self.stamp}-notebook.log"]]


def share_out(
    tickets: list[Ticket], is_kept: Callable[[Work], bool], cores: int
) -> tuple[list[Shard], dict[str, list[int]]]:
    """Shards that hold each missing block once, and which of them each scenario needs.

    The same scenarios need every block of a shard, so one that fails holds up no scenario that could finish.
    """
    asked: dict[tuple[str, int], dict[str, int]] = defaultdict(dict)
    for ticket in tickets:
        for place, work in enumerate(ticket.work):
            if not is_kept(work):
                asked[work.key, work.repeats].setdefault(ticket.address, place)
    shared: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for places in asked.values():
        shared[tuple(places)].append(next(iter(places.values())))
    by_address = {ticket.address: ticket for ticket in tickets}
    shards: list[Shard] = []
    needs: dict[str, list[int]] = defaultdict(list)
    for addresses, blocks in shared.items():
        for shard in _cut(by_address[addresses[0]], blocks, cores):
            for address in addresses:
                needs[address].append(len(shards))
            shards.append(shard)
    return shards, needs


def _cut(ticket: Ticket, blocks: list[int], cores: int) -> Iterator[Shard]:
    """Into runs about as long as those of a clean build. Where the cuts fall changes no result."""
    seconds = [work.seconds + 1e-9 for work in ticket.work]
    rounds = max(round(sum(seconds) / USUAL_SHARD / cores), 1)
    length = max(sum(seconds) / min(rounds * cores, MOST_SHARDS), SHORTEST_SHARD)
    *starts, total = accumulate((seconds[block] for block in blocks), initial=0.0)
    count = max(round(total / length), 1)
    shares = {block: int(count * start / total) for block, start in zip(blocks, starts, strict=True)}
    for _, group in groupby(blocks, shares.get):
        own = list(group)
        yield Shard(ticket.address, own, sum(seconds[block] for block in own))
