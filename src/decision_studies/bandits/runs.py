"""Setting the loop up for a range of repeats, and collecting what it leaves."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from decision_studies.bandits.model.engine.lanes import WIDTH, Rows
from decision_studies.bandits.model.engine.loop import Record, World, play
from decision_studies.bandits.model.engine.protocol import Seen
from decision_studies.bandits.policies.base import Policy, Problem, RunContext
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
    starts = range(played, len(repeats), WIDTH)
    lanes = played + len(starts) * WIDTH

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
    batches = [
        _batch(
            problem,
            policy,
            means[:, start : start + WIDTH],
            keys[:, start : start + WIDTH],
            rounds,
            len(repeats) - start,
            with_counts,
        )
        for start in starts
    ]
    if earlier:
        batches.insert(0, earlier)
    records = [np.concatenate(parts, axis=1)[:, : len(repeats)] for parts in zip(*batches, strict=True)]
    regret, on_best, pulls, totals, offered, earned, counts = records
    low, span = _scale(problem, policy)
    averages = low + span * totals / np.where(pulls > 0, pulls, np.nan)
    means = means[:, : len(repeats)] if bandit.change == "none" else offered / problem.horizon
    counts = counts.reshape(-1, bandit.arms, 2, len(repeats))
    counts[:, :, 1] = low * counts[:, :, 0] + span * counts[:, :, 1]
    return Runs(regret, on_best, pulls, averages, means, earned[0], counts, records)


def _scale(problem: Problem, policy: Policy) -> tuple[float, float]:
    return (problem.bandit.payout.low, problem.bandit.payout.span) if policy.rescaled else (0.0, 1.0)


def _batch(
    problem: Problem,
    policy: Policy,
    means: np.ndarray,
    keys: np.ndarray,
    rounds: np.ndarray,
    wanted: int,
    with_counts: bool,
) -> list[np.ndarray]:
    arms = problem.arms
    environment = problem.environment
    dynamics = problem.bandit.dynamics(problem.horizon)
    true_means = Rows(arms, means)
    batch = min(environment.batch, problem.horizon)
    delay = min(environment.delay, problem.horizon)
    player = policy.player(problem, RunContext(Rows(1, keys[2]), min(wanted, WIDTH), true_means))
    low, span = _scale(problem, policy)
    world = World(
        rules=dynamics.rules,
        means=true_means,
        changing=problem.bandit.change != "none",
        keys=Rows(2, keys[:2]),
        in_turn=arms * max(player.opening, environment.run_in),
        run_in=arms * environment.run_in,
        batch=batch,
        delay=delay,
        waiting=Rows(3 * (batch + delay)),
        chances=player.chances or Rows(arms),
        floor=float(policy.floor),
        low=low,
        span=span,
        scores=Rows(arms),
    )
    seen = Seen(Rows(arms), Rows(arms))
    record = Record(
        rounds,
        regret=Rows(len(rounds)),
        on_best=Rows(len(rounds)),
        earned=Rows(1),
        offered=Rows(arms),
        paid=seen if batch + delay == 1 else Seen(Rows(arms), Rows(arms)),
        counts=Rows(2 * arms * len(rounds) if with_counts else 0),
    )
    play(player, dynamics, seen, world, record)
    kept = record.regret, record.on_best, *record.paid, record.offered, record.earned, record.counts
    return [rows.values for rows in kept]
