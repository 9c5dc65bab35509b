"""The blocks of work in a scenario, and how to do one."""

from collections.abc import Iterator
from contextlib import nullcontext
from typing import Any, Literal, NamedTuple

import numpy as np

from decision_studies.bandits.comparing.outcomes import Outcome, outcome_of
from decision_studies.bandits.model.engine.lanes import GROUP
from decision_studies.bandits.model.inference import z_statistics
from decision_studies.bandits.runs import recorded_rounds, run
from decision_studies.bandits.scenario import CURVE_POINTS, Cell, Scenario
from decision_studies.core.identity import Identity, identify
from decision_studies.core.streams import seeded_globals

BLOCK_SECONDS = 0.5
TOGETHER = 1024
MOST_AWAITED = 30_000_000  # rewards on their way at once, over all the repeats of a block
BLOCK_NUMBERS = 500_000  # in each of its arrays, which bounds memory


class Block(NamedTuple):
    cell: Cell
    work: Literal["runs", "null runs", "law"]
    repeats: range
    seconds: float

    @property
    def identity(self) -> Identity:
        case = self.cell.case
        problem = self.cell.problem
        policy = self.cell.policy
        condition = self.work, problem.environment, problem.bandit.luck, policy, problem.horizon
        if self.work == "law":
            return identify(*condition)
        runs = case.entropy, self.repeats.start, _is_recorded_finely(self.cell)
        return identify(*condition, *runs, repeats=len(self.repeats))


def plan(scenario: Scenario) -> list[Block]:
    return [block for cell in scenario.cells for block in _blocks(cell)]


def _blocks(cell: Cell) -> Iterator[Block]:
    """A cell's blocks depend on it alone, so other cells cannot move its numbers by even a rounding."""
    cost = cell.seconds_per_repeat
    preparing = cell.policy.seconds_to_prepare(cell.problem)
    size = full_size(cell)
    for start in range(0, cell.case.runs, size):
        repeats = range(start, min(start + size, cell.case.runs))
        yield Block(cell, "runs", repeats, 1e-3 + cost * max(len(repeats), GROUP) + preparing * (start == 0))
    for start in range(0, cell.null_repeats, size):
        repeats = range(start, min(start + size, cell.null_repeats))
        yield Block(cell, "null runs", repeats, 1e-3 + cost * max(len(repeats), GROUP))
    if cell.has_law:
        yield Block(cell, "law", range(0), cell.law_seconds)


def full_size(cell: Cell) -> int:
    if cell.policy.plays_together:  # however long, since NumPy's calls cost as much for few
        environment = cell.problem.environment
        awaited = min(environment.batch + environment.delay, 2 * cell.problem.horizon)
        together = min(TOGETHER, BLOCK_NUMBERS // cell.problem.arms, MOST_AWAITED // awaited)
        return GROUP * max(together // GROUP, 1)
    in_time = (BLOCK_SECONDS + cell.policy.seconds_to_prepare(cell.problem)) / cell.seconds_per_repeat
    in_memory = BLOCK_NUMBERS / (cell.problem.arms + 2 * CURVE_POINTS)
    return GROUP * max(int(min(in_time, in_memory) / GROUP), 1)


def _is_recorded_finely(cell: Cell) -> bool:
    """Costly runs are, even in a sweep, so that they serve a scenario with no sweep too."""
    return cell.curve_points == CURVE_POINTS or (cell.is_costly and not cell.problem.environment.total_name)


def rounds_recorded(cell: Cell) -> np.ndarray:
    if _is_recorded_finely(cell):
        return recorded_rounds(cell.problem.horizon, CURVE_POINTS, early=True)
    return rounds_shown(cell)


def rounds_shown(cell: Cell) -> np.ndarray:
    return recorded_rounds(cell.problem.horizon, cell.curve_points, early=cell.curve_points == CURVE_POINTS)


def simulate(scenario: Scenario, block: Block, earlier: Outcome | None = None) -> Any:
    cell = block.cell
    problem = block.cell.problem
    seed = scenario.entropy
    if block.work == "law":
        return cell.policy.law(np.asarray(problem.bandit.fixed_means).tolist(), problem.horizon)
    equal = block.work == "null runs"
    is_users = cell.runs_own_code
    records = earlier.records if earlier else None
    with seeded_globals(seed, block.repeats.start) if is_users else nullcontext(lambda: False) as drawn_from:
        runs = run(problem, cell.policy, seed, block.repeats, rounds_recorded(cell), equal, records)
        # Repeats that take turns at one generator would each have gone differently beside more.
        can_grow = cell.is_costly and len(block.repeats) < full_size(cell) and not drawn_from()
        can_grow &= not cell.policy.plays_together
    outcome = Outcome(z_statistics(runs.pulls, runs.averages), {}) if equal else outcome_of(runs, problem)
    return outcome._replace(records=runs.records) if can_grow else outcome
