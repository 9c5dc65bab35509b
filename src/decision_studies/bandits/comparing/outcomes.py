"""What is kept of a block of runs: a few numbers for each repeat, and moments of the rest."""

from typing import NamedTuple, Self

import numpy as np

from decision_studies.bandits.model.inference import z_statistics
from decision_studies.bandits.policies.base import Problem
from decision_studies.bandits.runs import Runs


class Moments(NamedTuple):
    """Of each row of samples, leaving out NaN."""

    size: np.ndarray
    centre: np.ndarray
    squares: np.ndarray
    """Summed, about the centre."""

    @classmethod
    def of(cls, samples: np.ndarray) -> Self:
        if not np.isnan(centre := samples.mean(axis=1)).any():
            spread = samples - centre[:, None]
            return cls(np.full(len(samples), samples.shape[1]), centre, np.einsum("ij,ij->i", spread, spread))
        size = (samples == samples).sum(axis=1)
        centre = np.nansum(samples, axis=1) / np.maximum(size, 1)
        return cls(size, centre, np.nansum((samples - centre[:, None]) ** 2, axis=1))

    def joined(self, other: "Moments") -> "Moments":
        """By the update of Chan, Golub and LeVeque (1979)."""
        size = self.size + other.size
        gap = other.centre - self.centre
        share = other.size / np.maximum(size, 1)
        return Moments(
            size, self.centre + share * gap, self.squares + other.squares + gap**2 * self.size * share
        )

    @property
    def mean(self) -> np.ndarray:
        return np.where(self.size > 0, self.centre, np.nan)

    @property
    def se(self) -> np.ndarray:
        return np.sqrt(self.squares / np.where(self.size > 1, self.size * (self.size - 1.0), np.nan))


class Outcome(NamedTuple):
    by_repeat: dict[str, np.ndarray]
    moments: dict[str, Moments]
    """By recorded round, or by arm."""
    records: list[np.ndarray] | None = None
    """The runs themselves, if more repeats could join them. Moments joined in parts round differently."""


def outcome_of(runs: Runs, problem: Problem) -> Outcome:
    bandit = problem.bandit
    top = runs.means.max(axis=0)
    gaps = top - runs.means
    if bandit.change == "none":
        # From counts, regret has no rounding error to speak of, and falls on the exact law's values.
        runs.regret[-1] = fixed_regret = _over_arms(gaps * runs.pulls)
    else:
        fixed_regret = problem.horizon * top - runs.earned
    regret = runs.regret[-1].copy()
    uniform_regret = regret - fixed_regret + problem.horizon * _over_arms(gaps) / bandit.arms
    by_repeat = {
        "regret": regret,
        "fixed_regret": fixed_regret,
        # Against an adversary, uniform play would have met other means.
        "uniform_regret": uniform_regret * (np.nan if bandit.change == "adaptive" else 1),
        "total_reward": runs.earned,
        "favours_worse": _share_of_leaders(runs.pulls, gaps > 0),
        "names_best": _share_of_leaders(np.nan_to_num(runs.averages, nan=-np.inf), gaps == 0),
    }
    if bandit.change != "none":  # no arm is the best throughout
        by_repeat["favours_worse"] = by_repeat["names_best"] = regret * np.nan
    if bandit.is_two_coins:
        by_repeat |= z_statistics(runs.pulls, runs.averages)
    rows = {
        "regret": runs.regret,
        "on_best": runs.on_best,
        "pulls": runs.pulls,
        "average": runs.averages,
        "error": runs.averages - runs.means,
        "truth": runs.means,
    }
    return Outcome(by_repeat, {name: Moments.of(samples) for name, samples in rows.items()})


def _over_arms(values: np.ndarray) -> np.ndarray:
    """Sums in order. `sum` picks its order by the array's shape, which would tie a repeat to the others."""
    return values.cumsum(axis=0)[-1]


def _share_of_leaders(values: np.ndarray, counted: np.ndarray) -> np.ndarray:
    """The chance that the arm with the highest value, drawn at random among ties, is a counted one."""
    leads = values == values.max(axis=0)
    return (leads & counted).sum(axis=0) / leads.sum(axis=0)


def joined(outcomes: list[Outcome]) -> Outcome:
    moments = outcomes[0].moments
    for outcome in outcomes[1:]:
        moments = {name: own.joined(outcome.moments[name]) for name, own in moments.items()}
    names = outcomes[0].by_repeat
    return Outcome(
        {name: np.concatenate([each.by_repeat[name] for each in outcomes]) for name in names}, moments
    )
