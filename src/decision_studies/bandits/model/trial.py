"""What a trial declares, from each arm's pulls and totals as [repeat, look, arm]."""

from typing import NamedTuple, Protocol

import numpy as np
from scipy import special

from decision_studies.bandits.model.race import Betas, Students, race


class Verdicts(NamedTuple):
    look: np.ndarray
    """At which each repeat ends."""
    declared: np.ndarray
    """[repeat, arm]: whether it is declared better than the control, or the trial stops for it."""
    rejects: np.ndarray
    """Whether anything at all is declared."""


class Evidence(Protocol):
    def verdicts(self, threshold: float) -> Verdicts: ...

    def threshold(self, level: float) -> float:
        """The lowest that at most this share of the repeats pass."""


class AgainstControl:
    """A z-test of each arm at the end: pooled for wins and losses, and otherwise with the known `sds`."""

    def __init__(
        self, pulls: np.ndarray, totals: np.ndarray, sds: np.ndarray, control: int, sides: int
    ) -> None:
        pulls = pulls[:, -1]
        totals = totals[:, -1]
        with np.errstate(divide="ignore", invalid="ignore"):
            means = totals / pulls
            if len(sds):
                variance = sds**2 / pulls + sds[control] ** 2 / pulls[:, [control]]
            else:
                pooled = (totals + totals[:, [control]]) / (pulls + pulls[:, [control]])
                variance = pooled * (1 - pooled) * (1 / pulls + 1 / pulls[:, [control]])
            z = (means - means[:, [control]]) / np.sqrt(variance)
        self._z = np.where(np.isnan(z), 0, z)
        self._largest = (abs(self._z) if sides == 2 else self._z).max(axis=1)

    def verdicts(self, threshold: float) -> Verdicts:
        return Verdicts(np.zeros(len(self._z), int), self._z > threshold, self._largest > threshold)

    def threshold(self, level: float) -> float:
        return float(np.quantile(self._largest, 1 - level, method="inverted_cdf"))


def bonferroni(level: float, arms: int, sides: int) -> float:
    return max(float(-special.ndtri(level / (sides * (arms - 1)))), 0)


class Superiority:
    """The leading arm's chance of being best at each look, under flat priors.

    Quadrature at every look would cost more than the trials. So each chance is first bracketed from a normal
    approximation, with a wide allowance for its error, and worked out only if a threshold falls inside.
    """

    def __init__(self, pulls: np.ndarray, totals: np.ndarray, sds: np.ndarray) -> None:
        self._posteriors: Betas | Students
        if len(sds):
            known = pulls.clip(1e-12)
            self._posteriors = Students(totals / known, sds / np.sqrt(known))
            allowance = np.full(pulls.shape, 1e-6)
        else:
            self._posteriors = Betas(1 + totals, 1 + pulls - totals)
            allowance = 1 / np.sqrt(np.minimum(self._posteriors.a, self._posteriors.b))
        centres = self._posteriors.centres()
        variances = self._posteriors.spreads() ** 2
        self._leader = centres.argmax(axis=-1)

        def own(values: np.ndarray) -> np.ndarray:
            return np.take_along_axis(values, self._leader[..., None], -1)

        leads = (own(centres) - centres) / np.sqrt(own(variances) + variances)
        allowance = np.maximum(allowance, own(allowance))
        slack = allowance * (0.35 + 0.1 * leads + 0.05 * leads.clip(0, 8) ** 2) + allowance**2 * (
            0.4 + 0.2 * leads
        )
        is_leader = self._leader[..., None] == np.arange(leads.shape[-1])
        # Beating all is less likely than beating any one, and likelier than if those were independent.
        self._low = special.ndtr(leads - slack).prod(axis=-1, where=~is_leader)
        self._high = special.ndtr((leads + slack).min(axis=-1, where=~is_leader, initial=np.inf))

    def _settle(self, threshold: float) -> int:
        """Returns how many chances had to be worked out."""
        has_stopped = np.logical_or.accumulate(self._low > threshold, axis=1)
        is_open = (
            (self._low <= threshold) & (threshold <= self._high) & (self._low < self._high) & ~has_stopped
        )
        chances = race(self._posteriors.among(is_open), nodes=5).p_best
        self._low[is_open] = self._high[is_open] = chances.max(axis=1)
        self._leader[is_open] = chances.argmax(axis=1)
        return len(chances)

    def verdicts(self, threshold: float) -> Verdicts:
        self._settle(threshold)
        passes = self._low > threshold
        stops = passes.any(axis=1)
        look = np.where(stops, passes.argmax(axis=1), passes.shape[1] - 1)
        arms = np.arange(self._posteriors.centres().shape[-1])
        return Verdicts(
            look, stops[:, None] & (self._leader[np.arange(len(look)), look, None] == arms), stops
        )

    def threshold(self, level: float) -> float:
        while True:
            highest = ((self._low + self._high) / 2).max(axis=1)
            found = max(float(np.quantile(highest, 1 - level, method="inverted_cdf")), 0.5)
            if not self._settle(found):
                return found + 1e-9  # so that a run with the same counts does not pass it by rounding
