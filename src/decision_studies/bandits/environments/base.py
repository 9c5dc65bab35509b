"""What every environment has, and the bandits that it stands for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from decision_studies.bandits.engine.lanes import Lanes, where
from decision_studies.bandits.engine.protocol import Machines, step
from decision_studies.bandits.engine.samplers import uniform
from decision_studies.settings.kinds import Kind
from decision_studies.settings.values import Count, Integer, Probability

MOST_ARMS = 10_000
LONGEST_BATCH = 1_000_000

Means = Annotated[list[Probability], Field(min_length=2, max_length=MOST_ARMS)]


@dataclass(frozen=True)
class Payout:
    """What a player knows of the rewards before playing.

    Built-in policies are told (reward − low)/span. That lies in [0, 1], or else is normal with a standard
    deviation of at most ½, which is as spread out as a reward in [0, 1] can be.
    """

    family: Literal["binary", "prizes", "normal"] = "binary"
    low: float = 0.0
    span: float = 1.0
    sds: tuple[float, ...] = ()
    """Each arm's, if rewards are normal."""
    prizes: tuple[tuple[float, ...], ...] = ()
    """What each arm can pay, if rewards are prizes."""


@step
def win_or_lose(rules: np.ndarray, arm: Lanes, mean: Lanes, luck: Lanes) -> Lanes:
    return where(uniform(luck) < mean, 1.0, 0.0)


@dataclass(frozen=True, eq=False)
class Bandit:
    name: str
    arms: int
    means: np.ndarray | Callable[[np.ndarray], np.ndarray]
    """At the start: the same in every repeat, or a function of uniform draws, both [repeat, arm]."""
    machines: Callable[[int], Machines] = lambda horizon: Machines(np.zeros((1, 1)), win_or_lose)
    payout: Payout = Payout()
    change: Literal["none", "planned", "adaptive"] = "none"
    own_horizon: int | None = None
    """Used where the scenario gives no horizons."""
    luck: tuple[int, ...] = ()
    """Sets its random streams apart from those of the bandits that it is totalled with."""

    @property
    def fixed_means(self) -> np.ndarray | None:
        """The means, if they are the same in every round of every repeat."""
        return None if callable(self.means) or self.change != "none" else self.means

    @property
    def is_two_coins(self) -> bool:
        """Whether this is two Bernoulli arms whose means hold still."""
        return self.arms == 2 and self.payout == Payout() and self.change == "none"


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
