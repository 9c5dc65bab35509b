"""The paths along which each agent is tried: its wealth or reference point, and the user's sweeps."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from decision_studies.core.utility import Lottery
from decision_studies.risk.model.choice import Judgement, Path, judge
from decision_studies.risk.scenario import SITUATION_STEPS, Scenario
from decision_studies.settings.agents import Agent, PowerUtility, Prospect


def situations(scenario: Scenario) -> Iterator[Path]:
    """Each agent at other wealths or reference points, if it has one."""
    lotteries = list(scenario.laws.values())
    outcomes = np.unique(np.concatenate([lottery.outcomes for lottery in lotteries]))
    if all(len(lottery.outcomes) == 1 for lottery in lotteries):
        return

    def path(agent: Agent, key: str, grid: np.ndarray) -> Path:
        values = sorted({getattr(agent, key), *(float(f"{value:.15g}") for value in grid)})
        return Path(
            key,
            agent.label,
            values,
            cache(lambda x: judge(agent.model_copy(update={key: x}).certainty_equivalent, lotteries)),
        )

    for agent in scenario.agents:
        if isinstance(agent, PowerUtility):
            yield path(agent, "wealth", _wealths(lotteries, outcomes))
        elif isinstance(agent, Prospect):
            yield path(agent, "reference", _references(outcomes))


def _wealths(lotteries: Sequence[Lottery], outcomes: np.ndarray) -> np.ndarray:
    """From barely able to bear the worst loss, to so rich that the stakes hardly matter."""
    narrowest = min(_stake(lottery) for lottery in lotteries if len(lottery.outcomes) > 1)
    debt = max(-outcomes[0], 0)
    return debt + np.geomspace(max(narrowest / 100, debt / 1e12), 100 * abs(outcomes).max(), SITUATION_STEPS)


def _stake(lottery: Lottery) -> float:
    """Its range, unless remote outcomes dwarf the range of the middle 98%."""
    whole = np.ptp(lottery.outcomes)
    usual = np.ptp(lottery.outcomes[np.searchsorted(lottery.below, [0.01, 0.99]) - 1])
    return usual if 0 < usual < whole / 100 else whole


def _references(outcomes: np.ndarray) -> np.ndarray:
    """From where all outcomes are gains to where all are losses. A few outcomes are included, as kinks."""
    margin = np.ptp(outcomes) / 2
    grid = np.linspace(outcomes[0] - margin, outcomes[-1] + margin, SITUATION_STEPS)
    return np.concatenate([grid, outcomes]) if len(outcomes) <= SITUATION_STEPS else grid


def sweeps(scenario: Scenario) -> Iterator[Path]:
    """Each agent along each of the user's sweeps."""
    for parameter in scenario.sweep:
        yield from (_linear_sweep if scenario.is_linear(parameter) else _any_sweep)(scenario, parameter)


def _any_sweep(scenario: Scenario, parameter: str) -> Iterator[Path]:
    @cache
    def judgements(value: float) -> list[Judgement]:
        case = scenario.where_valid({parameter: value})
        if case is None:
            return [Judgement(*np.full((2, len(scenario.laws)), np.nan))] * len(scenario.agents)
        return [judge(agent.certainty_equivalent, list(case.laws.values())) for agent in case.agents]

    def path(place: int) -> Path:
        label = scenario.agents[place].label
        between = scenario.search_grid(parameter)
        return Path(
            parameter, label, scenario.sweep[parameter], lambda value: judgements(value)[place], between
        )

    return map(path, range(len(scenario.agents)))


def _linear_sweep(scenario: Scenario, parameter: str) -> Iterator[Path]:
    origin, near, step, far = scenario.anchors(parameter)
    moving: dict[str, tuple[np.ndarray, np.ndarray]] = {
        name: (np.array(pairs), np.array(far.lotteries[name]))
        for name, pairs in near.lotteries.items()
        if pairs != far.lotteries[name]
    }

    def between(start: object, end: object, value: float) -> np.ndarray:
        first = np.asarray(start)
        last = np.asarray(end)
        share = (value - origin) / step
        return last if share == 1 else first + share * (last - first)

    def path(start: Agent, end: Agent) -> Path:
        keys = [key for key in type(start).model_fields if getattr(start, key) != getattr(end, key)]

        @cache
        def at(value: float) -> Judgement:
            changes = {key: between(getattr(start, key), getattr(end, key), value).tolist() for key in keys}
            laws = near.laws | {name: Lottery.of(between(*ends, value)) for name, ends in moving.items()}
            return judge(start.model_copy(update=changes).certainty_equivalent, list(laws.values()))

        return Path(parameter, start.label, scenario.sweep[parameter], at)

    return map(path, near.agents, far.agents)
