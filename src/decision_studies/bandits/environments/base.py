"""What every environment has, and the bandits that it stands for."""

from functools import cached_property
from typing import Annotated

from pydantic import Field

from decision_studies.bandits.model.bandit import Bandit
from decision_studies.settings.kinds import Kind
from decision_studies.settings.values import Count, Integer, Probability

MOST_ARMS = 10_000
LONGEST_BATCH = 1_000_000

Means = Annotated[list[Probability], Field(min_length=2, max_length=MOST_ARMS)]


class Environment(Kind):
    batch: Count = Field(1, le=LONGEST_BATCH)
    """Feedback reaches the policy after every so many rounds, as at a trial's interim analyses."""
    run_in: Integer = Field(0, le=10**9)
    """How often every arm is pulled, in turn, before the policy takes over."""

    @cached_property
    def bandits(self) -> list[Bandit]:
        """One, unless the environment is a table of several."""
        return [self.bandit()]

    def bandit(self) -> Bandit:
        raise NotImplementedError

    @property
    def total_name(self) -> str:
        """What the sum over its bandits is called, or nothing if it has no such sum."""
        return ""

    @property
    def notes(self) -> list[str]:
        """What a reader of the results should know."""
        return []
