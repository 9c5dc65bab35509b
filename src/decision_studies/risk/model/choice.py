"""What an agent makes of some lotteries, and how that changes as one number moves."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from decision_studies.core.sweeps import Switch, find_switches
from decision_studies.core.ties import tied_for_best
from decision_studies.core.utility import Lottery


class Judgement(NamedTuple):
    """By lottery."""

    equivalents: np.ndarray
    sizes: np.ndarray

    @property
    def chosen(self) -> np.ndarray:
        return tied_for_best(self.equivalents, self.sizes)

    def of(self, places: np.ndarray) -> "Judgement":
        return Judgement(self.equivalents[places], self.sizes[places])

    def chosen_within(self, menus: Sequence[np.ndarray]) -> np.ndarray:
        chosen = np.zeros(len(self.equivalents), bool)
        for menu in menus:
            chosen[menu] = self.of(menu).chosen
        return chosen


class Path(NamedTuple):
    """One agent's judgement as a function of one number."""

    parameter: str
    agent: str
    grid: Sequence[float]
    at: Callable[[float], Judgement]
    search_grid: Sequence[float] = ()
    """Where to look for switches, if not on `grid` alone."""

    def switches(self, menu: np.ndarray) -> list[Switch]:
        """Among the lotteries at these places, which it numbers afresh."""

        def scores(value: float) -> np.ndarray:
            # The shift keeps rounding from looking like a lead when all equivalents are near 0.
            judgement = self.at(value).of(menu)
            return judgement.equivalents + 2 * judgement.sizes.max()

        return find_switches(scores, self.search_grid or self.grid)


def judge(certainty_equivalent: Callable[[Lottery], float], lotteries: Sequence[Lottery]) -> Judgement:
    equivalents = np.array(
        [certainty_equivalent(one) if len(one.outcomes) > 1 else one.outcomes[0] for one in lotteries]
    )
    return Judgement(equivalents, abs(equivalents) + [lottery.expected_loss for lottery in lotteries])
