"""The blocks of work in a scenario, and what each yields."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import pandas as pd

from decision_studies.core.streams import seeded_globals
from decision_studies.optimisation.advice import Advice, advise
from decision_studies.optimisation.objectives import GpSample
from decision_studies.optimisation.problem import SIGNS, Formula
from decision_studies.optimisation.runs import Run, Trial
from decision_studies.optimisation.scenario import Scenario
from decision_studies.optimisation.walkthrough import walk_through


class Block(NamedTuple):
    """Cases, objectives and strategies stand by their index, and repeats count from 1."""

    task: Literal["run", "walkthrough", "advice"]
    seconds: float
    case: int = 0
    objective: int = 0
    strategy: int = 0
    repeat: int = 1


class Pairing(NamedTuple):
    case: int
    objective: int
    strategy: int


def pairings(scenario: Scenario) -> dict[Pairing, Pairing]:
    """Each pairing, and the one whose runs it takes: a sweep of GP-UCB's β need not rerun EI."""
    first: dict[tuple[object, ...], Pairing] = {}
    sources = {}
    for c, (_, case) in enumerate(scenario.cases):
        for o, objective in enumerate(case.objectives):
            for s, strategy in enumerate(case.strategies):
                key = repr(objective), repr(strategy), case.sizes(objective), case.repeats
                sources[Pairing(c, o, s)] = first.setdefault(key, Pairing(c, o, s))
    return sources


def plan(scenario: Scenario) -> list[Block]:
    if scenario.observations:
        seconds = 0.1 + 3e-6 * len(scenario.situation.values) ** 2
        return [Block("advice", seconds, strategy=index) for index in range(len(scenario.strategies))]
    runs = sorted(_runs(scenario), key=lambda block: (block.objective, block.repeat))
    simple = [
        Block("walkthrough", 0.02, objective=index)
        for index, objective in enumerate(scenario.objectives)
        if isinstance(objective, Formula | GpSample) and len(objective.names) == 1 and not scenario.sweep
    ]
    return [*runs, *simple[:1]]


def _runs(scenario: Scenario) -> Iterator[Block]:
    for pairing in dict.fromkeys(pairings(scenario).values()):
        case = scenario.cases[pairing.case][1]
        seconds = case.seconds(case.objectives[pairing.objective], case.strategies[pairing.strategy])
        yield from (Block("run", seconds, *pairing, repeat) for repeat in range(1, case.repeats + 1))


def simulate(scenario: Scenario, block: Block) -> Run | Advice | dict[str, pd.DataFrame]:
    case, seed = scenario.cases[block.case][1], scenario.entropy
    strategy = case.strategies[block.strategy]
    with seeded_globals(seed, block.repeat):
        if case.observations:
            return advise(case.situation, strategy, case.suggest, SIGNS[case.observations.goal], seed)
        objective = case.objectives[block.objective]
        if block.task == "walkthrough":
            return walk_through(objective, *case.sizes(objective), seed)
        return Trial(objective, strategy, *case.sizes(objective), seed, block.repeat).finish()
