"""The settings of a running test."""

from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from decision_studies.bandits.environments.results_file import ResultsFile
from decision_studies.bandits.model.amounts import mean_posteriors
from decision_studies.bandits.model.race import Betas, Students
from decision_studies.settings.errors import Mistake, refuse_unknown
from decision_studies.settings.values import Count, Number

MOST_ARMS = 100


class Observations(ResultsFile):
    """The results so far of a test that is still running."""

    control: str | None = None
    """The arm that lift is measured from. By default the one called control, or else the first."""
    prior: tuple[Annotated[Number, Field(ge=0.5, le=1e9)], Annotated[Number, Field(ge=0.5, le=1e9)]] = (1, 1)
    """[a, b] for the Beta prior of every arm's rate."""
    tolerance: Number = Field(0.002, gt=0, le=1)
    """Stop once the expected loss of choosing the leader is under this share of its rate."""
    daily: Count | None = Field(None, le=10**12)
    """How many trials a day brings, in the simulation of daily looks. By default a seventh of those so
    far."""

    @model_validator(mode="after")
    def _check_arms(self) -> Self:
        arms = self.arms
        if not 2 <= len(arms.name) <= MOST_ARMS:
            raise Mistake(f"{self.data.name} should hold 2 to {MOST_ARMS} arms; got {len(arms.name):,}")
        refuse_unknown("arm", filter(None, [self.control]), list(arms.name), "control")
        if self.value and not arms.squares.any():
            raise Mistake(f"{self.data.name} has no arm whose amounts vary, so their spread is not yet known")
        if self.value and "prior" in self.model_fields_set:
            raise Mistake("is for rates, and does not apply to `value`", "prior")
        return self

    @property
    def control_arm(self) -> int:
        names = list(self.arms.name)
        default = next((name for name in names if name.casefold() == "control"), names[0])
        return names.index(self.control or default)

    @property
    def trials_a_day(self) -> int:
        return self.daily or max(round(self.arms.trials.sum() / 7), 10 * len(self.arms.name))

    @cached_property
    def posteriors(self) -> Betas | Students:
        arms = self.arms
        if self.value:
            return mean_posteriors(arms.trials, arms.totals, arms.squares, arms.kurtosis)
        return Betas(self.prior[0] + arms.totals, self.prior[1] + arms.trials - arms.totals)
