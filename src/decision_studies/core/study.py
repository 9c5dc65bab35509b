"""The one seam of a study: plan blocks of work, simulate a block, tabulate the blocks.

`Study.run` composes the three in one process, and the pipeline maps them over jobs, so both give the
same tables.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from threadpoolctl import ThreadpoolController
from tqdm import tqdm

from decision_studies.core.identity import Identity
from decision_studies.settings.scenario import BaseScenario

if TYPE_CHECKING:
    import pandas as pd

AnyScenario = TypeVar("AnyScenario", bound=BaseScenario)
Columns = Mapping[str, Sequence[str]]


class Block(Protocol):
    """A fixed piece of simulation."""

    @property
    def seconds(self) -> float:
        """A rough CPU time, from the settings alone, for sizing jobs and progress bars."""

    @property
    def identity(self) -> Identity:
        """All that its outcome depends on. Blocks that share one are simulated once."""


@dataclass(frozen=True)
class Result:
    """Tidy tables, each also an attribute: `result.summary`."""

    tables: dict[str, "pd.DataFrame"]
    notes: list[str] = field(default_factory=list)
    """What a reader should know, in plain sentences, such as how each file was read."""

    def __getattr__(self, name: str) -> "pd.DataFrame":
        tables = self.__dict__.get("tables", {})
        if name not in tables:
            raise AttributeError(f"this result has no table {name!r}, only {', '.join(tables)}")
        return tables[name]

    def __repr__(self) -> str:
        return f"Result(tables: {', '.join(self.tables)})"


@dataclass(frozen=True)
class Study(Generic[AnyScenario]):
    """An exact study has no `plan` or `simulate`, and its `tabulate` gets no outcomes."""

    scenario: type[AnyScenario]
    tabulate: Callable[[AnyScenario, Iterable[tuple[Any, Any]]], Result]
    """Reduces (block, outcome) pairs, which arrive once each and in the order of the plan."""
    plan: Callable[[AnyScenario], Sequence[Block]] = lambda scenario: ()
    simulate: Callable[[AnyScenario, Any], Any] = lambda scenario, block: None
    columns: Callable[[AnyScenario], Columns] | None = None
    """The tables that a scenario can give, so that a name mistyped in `published` is refused at once."""
    extend: Callable[[AnyScenario, Any, Any], Any] | None = None
    """Gives what `simulate` would, starting from the outcome of the same block with other repeats."""
    failed: Callable[[Any], bool] = lambda outcome: False
    """Whether an outcome holds nothing but errors, and so is worth trying again another time."""

    def parse(self, settings: object, seed: int | None = None, folder: Path | None = None) -> AnyScenario:
        """Validate a mapping, with paths relative to `folder`, or raise one `Mistake`."""
        scenario = self.scenario.parse(settings, seed, folder)
        if self.columns and scenario.published:
            scenario.check_published(self.columns(scenario))
        return scenario

    def run(self, settings: object, seed: int | None = None, progress: bool = True) -> Result:
        """Compute a scenario's tables from a mapping or a `Scenario`, without writing any file.

        Bad settings raise `ValueError`. A run that lasts more than a few seconds shows a progress bar.
        """
        scenario = self.parse(settings, seed)
        return self.result(scenario, self.outcomes(scenario, self.plan(scenario), progress))

    def outcomes(self, scenario: AnyScenario, blocks: Sequence[Block], progress: bool) -> Iterator[Any]:
        """Simulate blocks in turn, each distinct one once. Consume this under `one_thread`."""
        identities = [block.identity for block in blocks]
        awaited, held = Counter(identities), {}
        style = "simulating {percentage:3.0f}%|{bar}| {elapsed}, {remaining} left"
        total = sum(block.seconds for block in dict(zip(identities, blocks, strict=True)).values())
        with tqdm(total=total, bar_format=style, delay=3, disable=not progress) as bar:
            for block, identity in zip(blocks, identities, strict=True):
                if identity not in held:
                    held[identity] = self.simulate(scenario, block)
                    bar.update(block.seconds)
                awaited[identity] -= 1
                yield held[identity] if awaited[identity] else held.pop(identity)

    def result(self, scenario: AnyScenario, outcomes: Iterable[Any]) -> Result:
        with one_thread():
            return self.tabulate(scenario, zip(self.plan(scenario), outcomes, strict=True))


def one_thread() -> AbstractContextManager[object]:
    """Threaded BLAS sums in an order that depends on the core count, and is slower at these sizes."""
    return _thread_pools(len(sys.modules)).limit(limits=1)


@lru_cache(maxsize=1)
def _thread_pools(imported_modules: int) -> ThreadpoolController:
    """Finding them takes as long as a small run, and only an import can add one."""
    return ThreadpoolController()
