"""Setting the loop up for a range of repeats, and collecting what it leaves."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from decision_studies.bandits.model.engine.lanes import GROUP, WIDTH, Rows, as_bits
from decision_studies.bandits.model.engine.lockstep import Group, lockstep
from decision_studies.bandits.model.engine.loop import Record, World, play
from decision_studies.bandits.model.engine.protocol import Dynamics, Seen
from decision_studies.bandits.policies.base import Policy, Problem, RunContext
from decision_studies.bandits.policies.custom import Custom
from decision_studies.core.streams import stream


class Runs(NamedTuple):
    """Arrays whose last axis is the repeat."""

    regret: np.ndarray
    """By recorded round, as is `on_best`."""
    on_best: np.ndarray
    pulls: np.ndarray
    """By arm, as are `averages` and `means`."""
    averages: np.ndarray
    """Of the rewards paid. NaN for an arm that was never pulled."""
    means: np.ndarray
    """The true ones, averaged over the rounds if they change."""
    earned: np.ndarray
    counts: np.ndarray
    """If they were asked for: [recorded round, arm, pulls or total], with totals in the rewards' own
    units."""
    records: list[np.ndarray]
    """What the loop left, from which all the above follow."""


@lru_cache(maxsize=64)
def recorded_rounds(horizon: int, points: int, early: bool) -> np.ndarray:
    """`points` evenly spaced rounds and, with `early`, half as many spaced evenly in their logarithm."""
    logarithmic = np.geomspace(1, horizon, points // 2 if early else 0).round().astype(int)
    return np.union1d(even_rounds(horizon, points), logarithmic)


def even_rounds(horizon: int, points: int) -> np.ndarray:
    return -(-horizon * np.arange(1, points + 1) // points)


def run(
    problem: Problem,
    policy: Policy,
    seed: int,
    repeats: range,
    rounds: np.ndarray,
    equal: bool = False,
    earlier: list[np.ndarray] | None = None,
    with_counts: bool = False,
) -> Runs:
    """Plays these repeats, but for those at their start whose records are in `earlier`.

    With `equal`, every arm has the lowest mean, and the luck is new.
    """
    bandit = problem.bandit
    played = earlier[0].shape[1] if earlier else 0
    left = max(len(repeats) - played, 0)
    lanes = played + -(-left // WIDTH) * WIDTH

    def generator(role: str, per_repeat: int) -> np.random.Generator:
        whole = stream(seed, f"{role} with equal arms" if equal else role, *bandit.luck)
        whole.bit_generator.advance(repeats.start * per_repeat)  # type: ignore[attr-defined]
        return whole

    keys = generator("play", 3).bit_generator.random_raw((lanes, 3)).view(float).T
    if callable(bandit.means):
        chances = generator("means", bandit.arms).random((lanes, bandit.arms))
        means = bandit.means(chances.clip(2.0**-54)).T
    else:
        means = np.broadcast_to(bandit.means[:, None], (bandit.arms, lanes))
    if equal:
        means = np.broadcast_to(means.min(axis=0), means.shape)
    size = GROUP if isinstance(policy, Custom) else WIDTH
    if policy.plays_together:
        size = max(left, 1)
    stage = _Stage(problem, policy, rounds, with_counts)
    batches = [earlier] if earlier else []
    for start in range(played, len(repeats), size):
        batches += stage.play(means[:, start:], keys[:, start:], min(size, len(repeats) - start))
    records = [np.concatenate(parts, axis=1)[:, : len(repeats)] for parts in zip(*batches, strict=True)]
    regret, on_best, pulls, totals, offered, earned, counts = records
    low, span = stage.scale
    averages = low + span * totals / np.where(pulls > 0, pulls, np.nan)
    means = means[:, : len(repeats)] if bandit.change == "none" else offered / problem.horizon
    counts = counts.reshape(-1, bandit.arms, 2, len(repeats))
    counts[:, :, 1] = low * counts[:, :, 0] + span * counts[:, :, 1]
    return Runs(regret, on_best, pulls, averages, means, earned[0], counts, records)


class _Stage(NamedTuple):
    problem: Problem
    policy: Policy
    rounds: np.ndarray
    with_counts: bool

    @property
    def scale(self) -> tuple[float, float]:
        payout = self.problem.bandit.payout
        return (payout.low, payout.span) if self.policy.rescaled else (0.0, 1.0)

    def play(self, means: np.ndarray, keys: np.ndarray, repeats: int) -> list[list[np.ndarray]]:
        """The records of the first so many repeats, for each group of lanes."""
        problem = self.problem
        places = [slice(start, start + WIDTH) for start in range(0, repeats, WIDTH)]
        dynamics = [problem.bandit.dynamics(problem.horizon) for _ in places]
        groups = [
            self._group(own, means[:, at], keys[:, at]) for own, at in zip(dynamics, places, strict=True)
        ]
        if isinstance(self.policy, Custom):
            python = self.policy.python_player(problem, as_bits(keys[2, :repeats]).tolist())
            advance = python.guarding(lockstep(python, repeats, dynamics[0], groups))
        else:
            [(seen, world, record)] = groups
            player = self.policy.player(problem, RunContext(Rows(1, keys[2, :WIDTH]), world.means))
            in_turn = max(world.in_turn, problem.arms * player.opening)
            world = world._replace(in_turn=in_turn, chances=player.chances or world.chances)
            advance = partial(play, player, dynamics[0], seen, world, record)
        self._feed(advance, dynamics, as_bits(keys[0, :repeats]).tolist())
        records = [record for _, _, record in groups]
        kept = [(r.regret, r.on_best, *r.paid, r.offered, r.earned, r.counts) for r in records]
        return [[rows.values for rows in own] for own in kept]

    def _feed(self, advance: Callable[[int, int], None], dynamics: list[Dynamics], keys: list[int]) -> None:
        """Plays to the horizon, in stretches if the environment has to draw each."""
        horizon = self.problem.horizon
        feeds = [own.feed(keys[place * WIDTH :][:WIDTH]) for place, own in enumerate(dynamics) if own.feed]
        played = 0
        while played < horizon:
            stretch = min([next(feed) for feed in feeds], default=horizon)
            advance(played + 1, played + stretch)
            played += stretch

    def _group(self, dynamics: Dynamics, means: np.ndarray, keys: np.ndarray) -> Group:
        problem = self.problem
        arms = problem.arms
        environment = problem.environment
        batch = min(environment.batch, problem.horizon)
        delay = min(environment.delay, problem.horizon)
        low, span = self.scale
        world = World(
            rules=dynamics.rules,
            means=Rows(arms, means),
            changing=problem.bandit.change != "none",
            keys=Rows(2, keys[:2]),
            in_turn=arms * environment.run_in,
            run_in=arms * environment.run_in,
            batch=batch,
            delay=delay,
            waiting=Rows(3 * (batch + delay)),
            chances=Rows(arms),
            floor=float(self.policy.floor),
            low=low,
            span=span,
            scores=Rows(arms),
            carried=Rows(3),
            places=np.zeros(2, np.intp),
        )
        seen = Seen(Rows(arms), Rows(arms))
        record = Record(
            self.rounds,
            regret=Rows(len(self.rounds)),
            on_best=Rows(len(self.rounds)),
            earned=Rows(1),
            offered=Rows(arms),
            paid=seen if batch + delay == 1 else Seen(Rows(arms), Rows(arms)),
            counts=Rows(2 * arms * len(self.rounds) if self.with_counts else 0),
        )
        return seen, world, record
