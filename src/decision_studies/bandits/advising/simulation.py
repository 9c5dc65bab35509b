"""How the stopping rule fares when it is consulted every day, in tests like this one."""

from typing import NamedTuple

import numpy as np

from decision_studies.bandits.model.race import Betas, Students
from decision_studies.bandits.model.stopping import may_stop, means_and_errors
from decision_studies.bandits.scenario import Scenario
from decision_studies.core.identity import Identity, identify
from decision_studies.core.streams import stream

DAYS = 56
REPLAYS = 2000
MOST_ARMS = 10  # the leading ones are replayed


class Block(NamedTuple):
    seconds: float
    identity: Identity


class Replays(NamedTuple):
    day: np.ndarray
    """On which each stopped, or 0 if it never did."""
    loss: np.ndarray
    """The highest true mean less that of the arm that it stopped for, or else 0."""


def plan(scenario: Scenario) -> list[Block]:
    return [Block(0.5, identify("replays", scenario.observations, scenario.entropy))]


def simulate(scenario: Scenario, block: Block, earlier: None = None) -> Replays:
    """Each replay starts afresh with an even split, on true means drawn from today's posterior."""
    test = scenario.observations
    assert test
    rng = stream(scenario.entropy, "replays")
    means, errors = means_and_errors(test.posteriors)
    arms = np.lexsort((errors, -means))[:MOST_ARMS]
    truths = test.posteriors.among(arms).quantile(rng.random((REPLAYS, len(arms))))
    sds = (errors * np.sqrt(test.arms.trials))[arms]
    each = max(test.trials_a_day // len(means), 1)
    totals = np.zeros(truths.shape)
    replays = Replays(np.zeros(REPLAYS, int), np.zeros(REPLAYS))
    laws: Betas | Students
    for day in range(1, DAYS + 1):
        running = np.flatnonzero(replays.day == 0)
        trials = np.full((len(running), len(arms)), day * each)
        if test.value:
            totals += rng.normal(each * truths, sds * np.sqrt(each))
            laws = Students(totals[running] / trials, sds / np.sqrt(trials))
        else:
            totals += rng.binomial(each, truths)
            laws = Betas(test.prior[0] + totals[running], test.prior[1] + trials - totals[running])
        leader, stops = may_stop(laws, trials, test.tolerance)
        stopped = running[stops]
        replays.day[stopped] = day
        replays.loss[stopped] = truths[stopped].max(axis=1) - truths[stopped, leader[stops]]
    return replays
