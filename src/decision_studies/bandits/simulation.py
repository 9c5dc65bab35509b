"""The blocks of work in a scenario, and how to do one."""

from collections.abc import Iterator
from contextlib import nullcontext
from typing import Any, Literal, NamedTuple

import numpy as np

from decision_studies.bandits.engine.lanes import WIDTH
from decision_studies.bandits.inference import z_statistics
from decision_studies.bandits.outcomes import outcome_of
from decision_studies.bandits.policies.custom import Custom
from decision_studies.bandits.runs import recorded_rounds, run
from decision_studies.bandits.scenario import CURVE_POINTS, Cell, Scenario
from decision_studies.core.streams import seeded_globals

BLOCK_SECONDS = 0.5
BLOCK_NUMBERS = 500_000  # in each of its arrays, which bounds memory


class Block(NamedTuple):
    cell: Cell
    work: Literal["runs", "null runs", "law"]
    repeats: range
    seconds: float


def plan(scenario: Scenario) -> list[Block]:
    return [block for cell in scenario.cells for block in _blocks(cell)]


def _blocks(cell: Cell) -> Iterator[Block]:
    """A cell's blocks depend on it alone, so other cells cannot move its numbers by even a rounding."""
    cost, preparing = cell.seconds_per_repeat, cell.policy.seconds_to_prepare(cell.problem)
    most = min((BLOCK_SECONDS + preparing) / cost, BLOCK_NUMBERS / (cell.problem.arms + 2 * CURVE_POINTS))
    size = WIDTH * max(int(most / WIDTH), 1)
    for start in range(0, cell.case.repeats, size):
        repeats = range(start, min(start + size, cell.case.repeats))
        yield Block(cell, "runs", repeats, 1e-3 + cost * max(len(repeats), WIDTH) + preparing * (start == 0))
    for start in range(0, cell.null_repeats, size):
        repeats = range(start, min(start + size, cell.null_repeats))
        yield Block(cell, "null runs", repeats, 1e-3 + cost * max(len(repeats), WIDTH))
    if cell.has_law:
        yield Block(cell, "law", range(0), cell.law_seconds)


def rounds_of(cell: Cell) -> np.ndarray:
    return recorded_rounds(cell.problem.horizon, cell.curve_points, early=cell.curve_points == CURVE_POINTS)


def simulate(scenario: Scenario, block: Block) -> Any:
    cell, problem = block.cell, block.cell.problem
    if block.work == "law":
        return cell.policy.law(np.asarray(problem.bandit.fixed_means).tolist(), problem.horizon)
    equal = block.work == "null runs"
    is_users = isinstance(cell.policy, Custom)
    with seeded_globals(scenario.entropy, block.repeats.start) if is_users else nullcontext():
        runs = run(problem, cell.policy, scenario.entropy, block.repeats, rounds_of(cell), equal)
    return z_statistics(runs.pulls, runs.averages) if equal else outcome_of(runs, problem)
