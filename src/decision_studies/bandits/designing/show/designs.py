"""A trial's result as its reader sees it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from decision_studies.bandits.comparing.show import phrases
from decision_studies.bandits.comparing.show.conditions import Condition
from decision_studies.bandits.scenario import Scenario
from decision_studies.core.study import Result
from decision_studies.show import prose


@dataclass(frozen=True)
class Designs:
    scenario: Scenario
    result: Result
    conditions: list[Condition]

    @cached_property
    def keys(self) -> list[str]:
        """The columns that tell one setting from another."""
        rows = self.result.trial
        return [key for key in ["environment", "horizon", *self.scenario.sweep] if rows[key].nunique() > 1]

    @cached_property
    def axis(self) -> str:
        """The number along which power is drawn, if one varies."""
        rows = self.result.trial
        varied = [
            key
            for key in [*self.scenario.sweep, "horizon"]
            if rows.groupby("environment")[key].nunique().max() > 1
        ]
        return next(iter(varied), "")

    @cached_property
    def leading(self) -> Condition:
        """The setting that the finding is about: the first environment, at the end of any range."""
        first = self.result.trial.environment[0]
        own = [each for each in self.conditions if each.keys["environment"] == first]
        return max(own, key=lambda each: (each.keys.get(self.axis, 0), each.horizon))

    def rows(self, table: str, *free: str) -> pd.DataFrame:
        """Of the leading setting, but for the `free` columns."""
        rows = self.result.tables[table]
        for key, value in self.leading.keys.items():
            rows = rows if key in free else rows[rows[key] == value]
        return rows

    @property
    def along(self) -> pd.DataFrame:
        """The leading setting's rows of `trial` along the axis. A swept number may set the horizon too."""
        is_set = self.axis and len(self.scenario.horizons or [0]) == 1
        return self.rows("trial", self.axis, "horizon" if is_set else "")

    @property
    def within(self) -> str:
        """To follow a claim about the leading setting."""
        return phrases.within(self.leading)

    @property
    def is_binary(self) -> bool:
        return self.leading.bandit.is_bernoulli

    def with_settings(self, rows: pd.DataFrame, cells: dict[str, Any], but: str = "") -> pd.DataFrame:
        """A table for reading, led by the columns that vary."""
        headings = {"environment": "Setting", "horizon": "Patients"}
        keys = {headings.get(key, key): rows[key] for key in self.keys if key != but}
        return pd.DataFrame({**keys, "Policy": rows.policy, **cells})


def share(row: Any, column: str) -> str:
    return prose.share(row[column], row[f"{column}_se"])


def estimate(row: Any, column: str) -> str:
    return prose.estimate(row[column], row[f"{column}_se"])
