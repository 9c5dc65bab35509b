"""The one loop that plays every policy in every environment."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numba
import numpy as np
from numba import types

from decision_studies.bandits.model.engine.elementary import highest, minimum
from decision_studies.bandits.model.engine.lanes import (
    Lanes,
    Rows,
    as_bits,
    as_float,
    largest,
    spread,
    where,
    whole,
)
from decision_studies.bandits.model.engine.protocol import Dynamics, Feedback, Player, Seen, helper
from decision_studies.bandits.model.engine.samplers import draw, part, uniform
from decision_studies.bandits.model.engine.simd.pointers import PointerType, address_of
from decision_studies.bandits.model.engine.simd.types import FLOATS, INTEGERS, ROWS
from decision_studies.core.compiled import kernel

Step = Callable[..., Any]
_PAST_ANY_HORIZON = 2**40
_NOTHING = np.uint64(0)
_TIE_BITS = np.uint64(32)
_A_TIE = np.uint64(1) << _TIE_BITS  # above the sum of all the arms' numbers
_ARM_BITS = _A_TIE - np.uint64(1)
_TWO_TIES = (_A_TIE + _A_TIE).view(float)


class World(NamedTuple):
    """What the loop knows and the policy does not."""

    rules: np.ndarray
    means: Rows
    changing: bool
    keys: Rows
    """One row for the rewards, and one for breaking ties and for the floor."""
    in_turn: int
    """The opening rounds, in which the arms take turns."""
    run_in: int
    """The rounds before batches of feedback begin."""
    batch: int
    delay: int
    waiting: Rows
    """Feedback on its way, in a ring of `batch` + `delay` rounds: each one's arm, reward and chance."""
    chances: Rows
    """The player's."""
    floor: float
    low: float
    span: float
    """The policy is told (reward − low)/span."""
    scores: Rows
    carried: Rows
    """From one stretch of rounds to the next: the last arm, the regret, and the best mean."""
    places: np.ndarray
    """Likewise: how many rows the record has, and how many rounds' feedback has arrived."""


class Record(NamedTuple):
    rounds: np.ndarray
    """Those at which `regret` and `on_best` get a row. The last is the horizon."""
    regret: Rows
    on_best: Rows
    earned: Rows
    """One row: the sum of the pulled arms' means."""
    offered: Rows
    """Each arm's means summed over the rounds, where means change."""
    paid: Seen
    """All the pulls so far. Where feedback comes at once, these are the very rows that the policy sees."""
    counts: Rows
    """Empty, or at each of `rounds`, each arm's pulls and then its total."""


@helper
def play_rounds(
    score: Step,
    learn: Step,
    pay: Step,
    move: Step,
    state: Any,
    seen: Seen,
    world: World,
    record: Record,
    first: int,
    last: int,
) -> None:
    arms = len(world.means)
    horizon = record.rounds[-1]
    arm = whole(world.carried[0])
    regret = world.carried[1]
    best = highest(world.means) if first == 1 else world.carried[2]
    earned = record.earned[0]
    mark = world.places[0]
    learned = world.places[1]
    ring = world.batch + world.delay
    for t in range(first, last + 1):
        if world.changing:
            move(world.rules, t, arm, world.means)
            best = highest(world.means)
            for each in range(arms):
                record.offered[each] += world.means[each]

        if t <= world.in_turn:
            arm = whole(spread((t - 1) % arms))
        else:
            score(state, seen, t, world.scores)
            arm = _choose(world.scores, as_bits(world.keys[1]), t)
            if world.floor > 0:
                arm = _or_at_random(arm, world, t)

        mean = world.means[arm]
        regret = regret + (best - mean)
        earned = earned + mean
        pulls = record.paid.pulls[arm] + 1
        # An arm's nth pull is equally lucky for every policy, in whichever round it comes.
        luck = draw(as_bits(world.keys[0]), whole(pulls * arms) + arm)
        reward = pay(world.rules, arm, mean, luck)
        if world.low != 0 or world.span != 1:
            reward = (reward - world.low) / world.span
        total = record.paid.totals[arm] + reward
        record.paid.pulls[arm] = pulls
        record.paid.totals[arm] = total

        if t == record.rounds[mark]:
            record.regret[mark] = regret
            record.on_best[mark] = mean == best
            for each in range(arms if len(record.counts) else 0):
                record.counts[2 * (mark * arms + each)] = record.paid.pulls[each]
                record.counts[2 * (mark * arms + each) + 1] = record.paid.totals[each]
            mark += 1

        if ring == 1:
            learn(state, Feedback(arm, reward, pulls, total))
            continue
        _send(world, 3 * (t % ring), arm, reward)
        if t <= world.run_in or t == horizon or (t - world.run_in) % world.batch == 0:
            while learned < t - world.delay:
                learned += 1
                learn(state, _receive(world, 3 * (learned % ring), seen))
    record.earned[0] = earned
    world.carried[0] = arm
    world.carried[1] = regret
    world.carried[2] = best
    world.places[0] = mark
    world.places[1] = learned


@helper
def _send(world: World, row: int, arm: Lanes, reward: Lanes) -> None:
    world.waiting[row] = arm
    world.waiting[row + 1] = reward
    world.waiting[row + 2] = world.chances[arm]


@helper
def _receive(world: World, row: int, seen: Seen) -> Feedback:
    arm = whole(world.waiting[row])
    reward = world.waiting[row + 1]
    world.chances[arm] = world.waiting[row + 2]
    seen.pulls[arm] += 1
    seen.totals[arm] += reward
    return Feedback(arm, reward, seen.pulls[arm], seen.totals[arm])


@helper
def _or_at_random(arm: Lanes, world: World, t: int) -> Lanes:
    """Each arm has the chance `floor`, and the policy's choice has the rest."""
    arms = len(world.means)
    ticket = uniform(part(as_bits(world.keys[1]), t + _PAST_ANY_HORIZON)) / world.floor
    arm = where(ticket < arms, whole(minimum(ticket, spread(arms))), arm)
    world.chances[arm] = (1 - arms * world.floor) * world.chances[arm] + world.floor
    return arm


@helper
def _choose(scores: Rows, key: Lanes, t: int) -> Lanes:
    """The arm with the highest score, uniformly at random among ties."""
    top = highest(scores)
    tally = whole(spread(0))  # one sum holds both how many arms tie and, if only one does, which
    for arm in range(len(scores)):
        tally = tally + where(scores[arm] == top, _A_TIE + np.uint64(arm), _NOTHING)
    chosen = tally & _ARM_BITS
    if largest(as_float(tally)) >= _TWO_TIES:  # floats order as their bits do, and compare faster
        to_pass = uniform(part(key, t)) * (tally >> _TIE_BITS)
        chosen = whole(spread(0))
        for arm in range(len(scores) - 1):
            to_pass = where(scores[arm] == top, to_pass - 1, to_pass)
            chosen = chosen + (to_pass > 0)
    return chosen


_KERNEL = kernel(play_rounds, _nrt=False)
_compiled: dict[tuple[Any, ...], tuple[Step, list[PointerType]]] = {}


def play(
    player: Player, dynamics: Dynamics, seen: Seen, world: World, record: Record, first: int, last: int
) -> None:
    """Plays one repeat in each lane from one round to another, filling in `seen` and `record`."""
    steps: list[Any] = [player.score, player.learn, dynamics.pay, dynamics.move]
    data = player.state, seen, world, record, first, last
    key = type(player.state), player.score
    if key not in _compiled:
        kinds = list(map(numba.typeof, data))
        pointers = step_types(*kinds[:2])
        _compiled[key] = _KERNEL.compile((*pointers, *kinds)), pointers
    loop, pointers = _compiled[key]
    loop(*map(address_of, steps, pointers), *data)


def step_types(state: Any, seen: Any) -> list[PointerType]:
    """Steps are passed by address, so that nothing is compiled for a pair of policy and environment."""
    rules = types.float64[:, ::1]
    feedback = types.NamedTuple([INTEGERS, FLOATS, FLOATS, FLOATS], Feedback)
    return [
        PointerType(types.none(state, seen, types.intp, ROWS)),
        PointerType(types.none(state, feedback)),
        PointerType(FLOATS(rules, INTEGERS, FLOATS, INTEGERS)),
        PointerType(types.none(rules, types.intp, INTEGERS, ROWS)),
    ]
