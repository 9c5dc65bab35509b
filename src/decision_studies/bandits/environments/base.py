"""What every environment has, and the bandits that it stands for."""

from functools import cached_property
from typing import Annotated

from pydantic import Field

from decision_studies.bandits.model.bandit import Bandit
from decision_studies.settings.errors import Mistake, quote, refuse_repeats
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
    delay: Integer = Field(0, le=LONGEST_BATCH)
    """A round's reward is learned only after so many further rounds."""
    names: list[str] | None = None
    """What the arms are called. By default they count from 1."""

    not_simulated = ("label", "names")

    @property
    def is_plain(self) -> bool:
        """Whether the policy plays from the first round, and learns each reward at once."""
        return self.batch == 1 and not self.run_in and not self.delay

    def arm_names(self, bandit: Bandit) -> list[str]:
        return self.names or list(bandit.names) or [str(arm + 1) for arm in range(bandit.arms)]

    def check(self, horizon: int) -> None:
        """Raises `Mistake` if it cannot be played for so long."""
        for bandit in self.bandits:
            if bandit.rounds and horizon > bandit.rounds:
                raise Mistake(f"has {bandit.rounds:,} rounds, which is too few for a horizon of {horizon:,}")

    def check_names(self) -> None:
        refuse_repeats(self.names or [], "{count} arms are called {name}", "names")
        for bandit in self.bandits:
            if self.names is not None and len(self.names) != bandit.arms:
                raise Mistake(f"should name each of {bandit.arms} arms; got {quote(self.names)}", "names")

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
