"""The two things in this study that take random draws: Gibbs chains, and the categorical model's p_best."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from decision_studies.core.identity import Identity, identify
from decision_studies.core.streams import stream
from decision_studies.ratings.model.categorical import Draws
from decision_studies.ratings.model.gibbs import CHAINS_AT_ONCE, rank_rhat, run_chains
from decision_studies.ratings.scale import MOST_LEVELS
from decision_studies.ratings.scenario import Gibbs, Scenario

TRACED_CHAINS = 3
TRACED_STEPS = 200
_DIRICHLET_BUDGET = 5e7  # gamma variates, shared among the options and levels


class ChainBlock(NamedTuple):
    option: int
    first_chain: int
    seconds: float
    identity: Identity


class DrawBlock(NamedTuple):
    draws: int
    seconds: float
    identity: Identity


class ChainOutcome(NamedTuple):
    estimates: np.ndarray
    trace: np.ndarray
    rhat: tuple[float, ...]
    """Of μ and of σ², over the second half of the watched chains."""


def plan(scenario: Scenario) -> list[ChainBlock] | list[DrawBlock]:
    if draws := draw_count(scenario):
        sample = scenario.sample
        data = len(sample.options), sample.option, sample.rating, sample.count
        prior = "learned" if scenario.learns else scenario.beliefs
        identity = identify("draws", *data, prior, scenario.scale.ends, draws, scenario.entropy)
        return [DrawBlock(draws, 3e-8 * draws * _variates(scenario), identity)]
    return list(_chain_blocks(scenario, scenario.gibbs)) if scenario.gibbs else []


def _variates(scenario: Scenario) -> int:
    return len(scenario.sample.options) * (MOST_LEVELS if scenario.levels is None else len(scenario.levels))


def draw_count(scenario: Scenario) -> int:
    """Of posterior draws. Under a learned prior there are none if too few could be afforded to tell much."""
    affordable = int(round(_DIRICHLET_BUDGET / _variates(scenario), -3))
    if scenario.learns:
        return min(affordable, 20_000) if affordable >= 10_000 else 0
    return min(max(affordable, 2000), 100_000) if scenario.law == "categorical" else 0


def _chain_blocks(scenario: Scenario, gibbs: Gibbs) -> Iterator[ChainBlock]:
    sample = scenario.sample
    seconds = 3e-5 * gibbs.steps + 5e-6 * gibbs.draws
    method = scenario.beliefs, scenario.scale.ends, gibbs.steps, gibbs.draws, scenario.entropy
    for option, ratings in enumerate(zip(sample.n, sample.average, sample.squares, strict=True)):
        for first in range(0, gibbs.chains, CHAINS_AT_ONCE):
            count = min(gibbs.chains - first, CHAINS_AT_ONCE)
            yield ChainBlock(option, first, seconds, identify("chains", *ratings, *method, first, count))


def simulate(scenario: Scenario, block: ChainBlock | DrawBlock) -> ChainOutcome | Draws:
    if isinstance(block, DrawBlock):
        return scenario.categorical().draw_means(block.draws, stream(scenario.entropy, "posterior draws"))
    assert scenario.gibbs
    low, high = scenario.scale.ends
    start = (low + high) / 2, (high - low) ** 2 / 20  # (5, 5) on the slides' scale
    rng = stream(scenario.entropy, "gibbs", block.first_chain)
    steps = scenario.gibbs.steps
    wanted = scenario.gibbs.chains - block.first_chain
    chains = run_chains(
        scenario.sample, block.option, scenario.beliefs, start, steps, scenario.gibbs.draws, rng
    )
    paths = chains.paths[:, :wanted]
    rhat = tuple(map(rank_rhat, paths[:, :, steps // 2 + 1 :])) if block.first_chain == 0 else ()
    return ChainOutcome(chains.estimates[:wanted], paths[:, :TRACED_CHAINS, : TRACED_STEPS + 1], rhat)
