"""Arms from a user's table of past results."""

import zlib
from collections import Counter
from dataclasses import replace
from functools import cached_property
from typing import Literal, Self

import numpy as np
from pydantic import model_validator

from decision_studies.bandits.environments.base import MOST_ARMS, Environment
from decision_studies.bandits.environments.results_file import ResultsFile
from decision_studies.bandits.environments.stationary import normal_bandit
from decision_studies.bandits.model import shrinkage
from decision_studies.bandits.model.amounts import steadied_variances
from decision_studies.bandits.model.bandit import Bandit
from decision_studies.settings.errors import Mistake, quote

MOST_TESTS = 50_000


class PastTests(Environment, ResultsFile):
    """Arms from a table of results, such as those of past A/B tests: Bernoulli, or normal if there is a
    `value`.

    Raw rates overstate how far arms differ, so each repeat draws true rates from a shrunken posterior.
    Unless the scenario gives `horizons`, each test is played for as many pulls as it had trials.
    """

    kind: Literal["table"] = "table"
    group: str | None = None
    """The column that names each row's test. Each test is then a bandit, and a total is added."""

    @property
    def test_column(self) -> str | None:
        return self.group

    @model_validator(mode="after")
    def _check_tests(self) -> Self:
        if len(self.tests) > MOST_TESTS:
            raise Mistake(
                f"{self.data.name} should hold from 1 to {MOST_TESTS:,} tests; got {len(self.tests):,}"
            )
        for name, own in self.tests.items():
            test = f"{self.data.name}: the test {quote(name)}" if self.group else self.data.name
            if not 2 <= len(own) <= MOST_ARMS:
                raise Mistake(
                    f"{test} should have a row for each of 2 to {MOST_ARMS:,} arms; got {len(own):,}"
                )
            if not self.arms.trials[own].any():
                raise Mistake(f"{test} has no trials")
            if self.value and not self.arms.squares[own].any():
                raise Mistake(f"{test} has no arm whose amounts vary, so their spread is unknown")
        return self

    @cached_property
    def tests(self) -> dict[str, list[int]]:
        """Each one's arms."""
        tests: dict[str, list[int]] = {}
        for arm, name in enumerate(self.arms.test):
            tests.setdefault(name, []).append(arm)
        return tests

    @cached_property
    def _variances(self) -> np.ndarray:
        variances = np.empty(len(self.arms.test))
        for own in self.tests.values():
            variances[own] = steadied_variances(
                self.arms.trials[own], self.arms.squares[own], self.arms.kurtosis
            )
        return variances

    @cached_property
    def _spread(self) -> float:
        arms = self.arms
        tests = np.empty(len(arms.test), int)
        for number, own in enumerate(self.tests.values()):
            tests[own] = number
        if self.value:
            return shrinkage.spread_of_means(arms.totals / arms.trials, self._variances / arms.trials, tests)
        return shrinkage.spread_of_rates(arms.totals, arms.trials, tests)

    @cached_property
    def bandits(self) -> list[Bandit]:
        bandits = []
        twins = Counter[int]()
        for test, own in self.tests.items():
            totals = self.arms.totals[own]
            trials = self.arms.trials[own]
            name = f"{self.label}: {test}" if self.group else self.label
            if self.value:
                means = shrinkage.normal_posterior(
                    totals / trials, self._variances[own] / trials, self._spread
                )
                bandit = normal_bandit(name, len(own), means, np.sqrt(self._variances[own]).tolist())
            else:
                bandit = Bandit(name, len(own), shrinkage.posterior(totals, trials, self._spread))
            # Tests must be independent to be totalled. Their counts set them apart, whatever their order.
            twins[mark := zlib.crc32(totals.tobytes() + trials.tobytes())] += 1
            names = tuple(self.arms.name[own])
            bandits.append(
                replace(bandit, own_horizon=int(trials.sum()), luck=(mark, twins[mark]), names=names)
            )
        return bandits

    @property
    def total_name(self) -> str:
        return f"{self.label} (total)" if self.group else ""

    @property
    def notes(self) -> list[str]:
        if self._spread:
            note = (
                f"The true means of the arms in {self.data.name} are drawn from a posterior that pulls each "
                "arm toward its test's overall one. Arms are taken to differ with a standard deviation of "
                f"{self._spread:.2g}{'' if self.value else ' in log odds'}, which is the lower 95% "
                "confidence limit."
            )
        else:
            note = (
                f"Chance could explain the differences between the arms in {self.data.name}, so none is "
                "simulated. They may still differ: `observations` gives each arm's chance of being the best."
            )
        return [*self.arms.notes, note]
