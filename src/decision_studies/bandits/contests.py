"""A result as its reader sees it: one contest between the policies for each environment and horizon."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import numpy as np
import pandas as pd

from decision_studies.bandits.environments.base import Bandit
from decision_studies.bandits.scenario import Cell, Scenario
from decision_studies.core.study import Result
from decision_studies.presentation import prose


class Gap(NamedTuple):
    """One policy's mean regret minus another's, as in the table `comparisons`."""

    difference: float
    low: float
    high: float
    verdict: str
    repeats_needed: float
    margin: float


@dataclass(frozen=True, eq=False)
class Contest:
    """At one point of the sweep. A table of tests takes part as its total."""

    result: Result
    cells: list[Cell]
    label: str
    """Tells it from the others at its point. Empty if there are none."""
    summary: pd.DataFrame
    """By policy."""
    comparisons: pd.DataFrame

    @property
    def bandit(self) -> Bandit:
        return self.cells[0].problem.bandit

    @property
    def point(self) -> dict[str, float]:
        return self.cells[0].point

    @property
    def repeats(self) -> int:
        return self.cells[0].case.repeats

    @property
    def horizon(self) -> int:
        return int(self.summary["horizon"].iloc[0])

    @property
    def is_total(self) -> bool:
        return bool(self.cells[0].problem.environment.total_name)

    @cached_property
    def kinds(self) -> dict[str, str]:
        return {policy.label: policy.kind for policy in self.cells[0].case.policies}

    def name(self, policy: str) -> str:
        """As a sentence holds it: a user's own label goes in quotes."""
        return policy if self.kinds[policy] == policy else prose.quoted(policy)

    def names(self, policies: Iterable[str], most: int = 3, joiner: str = "and") -> str:
        return prose.listing(map(self.name, policies), most, joiner)

    @cached_property
    def ranking(self) -> list[str]:
        """From the lowest mean regret up. An oracle is no competitor, unless there is no other."""
        regrets = dict(zip(self.kinds, self.summary["mean_regret"], strict=True))
        ranked = sorted(regrets, key=regrets.__getitem__)
        return [policy for policy in ranked if self.kinds[policy] != "oracle"] or ranked

    @cached_property
    def _gaps(self) -> dict[tuple[str, str], Gap]:
        gaps = {}
        for row in self.comparisons.itertuples():
            gap = gaps[row.policy, row.versus] = Gap(*(getattr(row, name) for name in Gap._fields))
            verdict = {"lower": "higher", "higher": "lower"}.get(gap.verdict, gap.verdict)
            gaps[row.versus, row.policy] = Gap(-gap.difference, -gap.high, -gap.low, verdict, *gap[4:])
        return gaps

    def behind(self, policy: str) -> Gap:
        """Against the policy with the lowest mean regret."""
        return self._gaps[policy, self.ranking[0]]

    @cached_property
    def leaders(self) -> list[str]:
        """The policy with the lowest mean regret, and those that it does not clearly beat."""
        return self.ranking[:1] + [
            other for other in self.ranking[1:] if self.behind(other).verdict != "higher"
        ]

    def rows(self, table: str, policy: str | None = None) -> pd.DataFrame:
        """Its part of a table, which may be none."""
        found = self._own_rows.get(table)
        if found is None:
            found = self.result.tables.get(table, self.summary.iloc[:0].reset_index())
            for name in ["environment", "horizon", *self.point]:
                found = found[found[name] == self.summary[name].iloc[0]]
            self._own_rows[table] = found
        return found if policy is None else found[found["policy"] == policy]

    @cached_property
    def _own_rows(self) -> dict[str, pd.DataFrame]:
        return {}

    def tail(self, policy: str) -> tuple[float, float]:
        """The 95th percentile of regret, and its standard error from the order statistics around it."""
        regrets, reach = self.rows("final", policy)["regret"], np.sqrt(0.95 * 0.05 / self.repeats)
        low, high = np.quantile(regrets, np.clip([0.95 - reach, 0.95 + reach], 0, 1))
        error = max((high - low) / 2, high / 80)  # on a lattice, the order statistics can coincide
        return self.summary.loc[policy, "q95"], error if self.repeats >= 40 else np.nan


def contests_of(scenario: Scenario, result: Result) -> list[Contest]:
    groups = [list(cells) for _, cells in groupby(scenario.cells, lambda cell: cell.contest)]
    names = [_name(cells[0]) for cells in groups]
    summary, comparisons = (
        table[table["environment"].isin(names)] for table in (result.summary, result.comparisons)
    )
    summary = summary.set_index("policy")
    count, pairs = len(scenario.policies), len(comparisons) // len(groups)
    horizons = {cell.contest[2]: set[int]() for cell in scenario.cells}
    for cell in scenario.cells:
        horizons[cell.contest[2]].add(cell.problem.horizon)
    contests = []
    for place, cells in enumerate(groups):
        parts = [cells[0].problem.environment.label] if len(scenario.environments) > 1 else []
        if len(horizons) > 1:
            own = horizons[cells[0].contest[2]]
            parts.append(f"T = {min(own):,}" if len(own) == 1 else f"T from {min(own):,}")
        own_rows = summary.iloc[place * count :][:count], comparisons.iloc[place * pairs :][:pairs]
        contests.append(Contest(result, cells, ", ".join(parts), *own_rows))
    return contests


def _name(cell: Cell) -> str:
    return cell.problem.environment.total_name or cell.problem.bandit.name


def varied(contests: list[Contest]) -> list[str]:
    """The swept parameters that take more than one value."""
    return [name for name in contests[0].point if len({contest.point[name] for contest in contests}) > 1]
