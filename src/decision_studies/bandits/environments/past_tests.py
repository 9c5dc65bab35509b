"""Arms from a user's table of successes and trials."""

import zlib
from collections import Counter
from functools import cached_property
from typing import Literal, NamedTuple, Self

import numpy as np
from pydantic import model_validator

from decision_studies.bandits.environments.base import MOST_ARMS, Environment
from decision_studies.bandits.model.bandit import Bandit
from decision_studies.bandits.model.shrinkage import posterior, spread_of_rates
from decision_studies.inputs.table_file import TableFile
from decision_studies.settings.errors import Mistake, quote

MOST_TESTS = 50_000


class _Counts(NamedTuple):
    successes: np.ndarray
    trials: np.ndarray
    rows: dict[str, list[int]]
    """Of each test, by name."""
    spread: float
    reading: str


class PastTests(Environment, TableFile):
    """Bernoulli arms from a table with a row for each arm, such as the results of past A/B tests.

    Raw rates overstate how far arms differ, so each repeat draws true rates from a shrunken posterior.
    Unless the scenario gives `horizons`, each test is played for as many pulls as it had trials.
    """

    kind: Literal["table"] = "table"
    successes: str = "successes"
    """The column that counts each arm's successes."""
    trials: str = "trials"
    """The column that counts each arm's trials."""
    group: str | None = None
    """The column that names each row's test. Each test is then a bandit, and a total is added."""

    @model_validator(mode="after")
    def _read_early(self) -> Self:
        self._counts  # noqa: B018  (so that a bad file is refused before any job starts)
        return self

    @cached_property
    def _counts(self) -> _Counts:
        columns = [self.successes, self.trials, *filter(None, [self.group])]
        table = self.read(*columns)
        successes = table.counts(self.successes)
        trials = table.counts(self.trials)
        cause = "should not exceed the {:.0f} trials; got {:.0f}"
        table.refuse(successes > trials, self.successes, cause, trials, successes)
        rows: dict[str, list[int]] = {}
        for row, name in enumerate(table.texts(self.group) if self.group else [""] * len(table)):
            rows.setdefault(str(name), []).append(row)
        self._check_tests(rows, trials)
        tests = np.empty(len(table), int)
        for number, own in enumerate(rows.values()):
            tests[own] = number
        return _Counts(
            successes, trials, rows, spread_of_rates(successes, trials, tests), table.description(columns)
        )

    def _check_tests(self, rows: dict[str, list[int]], trials: np.ndarray) -> None:
        if not 1 <= len(rows) <= MOST_TESTS:
            raise Mistake(f"{self.data.name} should hold from 1 to {MOST_TESTS:,} tests; got {len(rows):,}")
        for name, own in rows.items():
            test = f"{self.data.name}: the test {quote(name)}" if self.group else self.data.name
            if not 2 <= len(own) <= MOST_ARMS:
                raise Mistake(
                    f"{test} should have a row for each of 2 to {MOST_ARMS:,} arms; got {len(own):,}"
                )
            if not trials[own].any():
                raise Mistake(f"{test} has no trials")

    @cached_property
    def bandits(self) -> list[Bandit]:
        bandits = []
        twins = Counter[int]()
        for name, own in self._counts.rows.items():
            successes = self._counts.successes[own]
            trials = self._counts.trials[own]
            # Tests must be independent to be totalled. Their counts set them apart, whatever their order.
            twins[mark := zlib.crc32(successes.tobytes() + trials.tobytes())] += 1
            bandit = Bandit(
                f"{self.label}: {name}" if self.group else self.label,
                len(own),
                posterior(successes, trials, self._counts.spread),
                own_horizon=int(trials.sum()),
                luck=(mark, twins[mark]),
            )
            bandits.append(bandit)
        return bandits

    @property
    def total_name(self) -> str:
        return f"{self.label} (total)" if self.group else ""

    @property
    def notes(self) -> list[str]:
        if spread := self._counts.spread:
            shrinkage = (
                "are drawn from a posterior that pulls each arm toward its test's overall rate. Arms are "
                f"taken to differ with a standard deviation of {spread:.2g} in log odds, which is the lower "
                "95% confidence limit."
            )
        else:
            shrinkage = "are taken to be equal, since the observed ones differ no more than chance allows."
        return [self._counts.reading, f"The true rates of the arms in {self.data.name} {shrinkage}"]
