"""The settings of a trial."""

from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from decision_studies.bandits.policies.base import Problem
from decision_studies.settings.base import Settings
from decision_studies.settings.errors import Mistake, quote, refuse_above, refuse_unknown
from decision_studies.settings.values import AnyNumberOf, Count, Many, NonNegative, Number

MOST_LOOKS = 1000
MOST_ARMS_WITH_LOOKS = 50
TRIAL_REPEATS = 10_000
OWN_POLICY_REPEATS = 1000


class Trial(Settings):
    """Judge each policy as the design of a trial, by its power, its error and the patients that it helps."""

    control: str | None = None
    """The arm that the others are tested against, by its name or number. By default, that with the lowest
    mean."""
    alpha: Number = Field(default=0.05, ge=1e-6, le=0.5)
    """The family-wise error to hold."""
    sides: Count = Field(default=2, le=2)
    """Whether the tests against the control are one-sided or two-sided."""
    looks: Annotated[AnyNumberOf[Count], Field(max_length=MOST_LOOKS)] = []
    """After how many outcomes the trial may stop for an arm that is very likely the best. Its end is a look
    too."""
    superiority: Annotated[Number, Field(ge=0.5, lt=1)] | None = None
    """The chance of being best above which it stops. By default, the one that holds `alpha`, found by
    simulation."""
    power: Annotated[Number, Field(gt=0, le=0.999)] | None = None
    """Also find the least horizon that reaches this power."""
    common_means: Many[Number] | None = None
    """Further means, shared by all arms, at which to find the error. By default 0.1, 0.3, …, 0.9, or for
    normal outcomes one and two standard deviations either side."""
    drift: NonNegative | None = None
    """How far all the means rise over the trial, in one more such case. By default, a quarter of an outcome's
    standard deviation."""
    save_runs: bool = False
    """Also give each repeat's pulls and totals by arm, as the table `trial_runs`."""

    @model_validator(mode="after")
    def _check_keys(self) -> Self:
        if (np.diff(self.looks) <= 0).any():
            raise Mistake(f"should rise; got {quote(self.looks)}", "looks")
        if self.superiority and not self.looks:
            raise Mistake("needs `looks`, at which to stop", "superiority")
        if self.power and self.power <= self.alpha:
            raise Mistake(f"should be above alpha, {self.alpha:g}; got {self.power:g}", "power")
        return self

    def check(self, problem: Problem) -> None:
        bandit = problem.bandit
        if not can_be_a_trial(problem):
            raise Mistake(
                f"needs Bernoulli or normal arms with fixed means, which {quote(bandit.name)} has not"
            )
        refuse_unknown("arm", filter(None, [self.control]), problem.environment.arm_names(bandit), "control")
        if self.looks:
            refuse_above(MOST_ARMS_WITH_LOOKS, bandit.arms, "arms in a trial with looks")
        if bandit.is_bernoulli and not all(
            0 <= mean <= 1 for mean in [*(self.common_means or []), self.drift or 0]
        ):
            raise Mistake("`common_means` and `drift` should be from 0 to 1, for Bernoulli arms")

    def control_of(self, problem: Problem) -> int:
        if self.control:
            return problem.environment.arm_names(problem.bandit).index(self.control)
        return int(np.asarray(problem.bandit.fixed_means).argmin())

    def looks_within(self, horizon: int) -> np.ndarray:
        return np.array([*(look for look in self.looks if look < horizon), horizon])


def can_be_a_trial(problem: Problem) -> bool:
    bandit = problem.bandit
    return bandit.fixed_means is not None and (bandit.is_bernoulli or bandit.payout.family == "normal")
