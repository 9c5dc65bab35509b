"""The settings of a bandit scenario, and the cells that they cross into."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field, model_validator

from decision_studies.bandits.columns import COLUMNS, TRIAL_COLUMNS
from decision_studies.bandits.environments import Environment
from decision_studies.bandits.model.engine.lanes import GROUP
from decision_studies.bandits.model.exact.law import LONGEST_HORIZONS, Cost, law_cost
from decision_studies.bandits.observations import Observations
from decision_studies.bandits.policies import Policy
from decision_studies.bandits.policies.base import Problem
from decision_studies.bandits.trial import OWN_POLICY_REPEATS, TRIAL_REPEATS, Trial, can_be_a_trial
from decision_studies.inputs.user_code import OwnCode
from decision_studies.settings.errors import (
    Mistake,
    placed,
    quote,
    refuse_above,
    refuse_repeats,
    refuse_unknown,
)
from decision_studies.settings.kinds import Labelled, kinds_of
from decision_studies.settings.scenario import BaseScenario
from decision_studies.settings.swept import SweptScenario
from decision_studies.settings.values import Count, Integer, Many, Probability

DEFAULT_HORIZON = 1000
LONGEST_HORIZON = 10**9
MOST_CELLS = 100_000
MOST_TABLE_ROWS = 10_000_000  # of any one table
MOST_CPU_DAYS = 30
CURVE_POINTS = 100
FEW_CURVE_POINTS = 20
COSTLY_SECONDS = 1e-4
TRIAL_COST = 10  # the hypotheses under which it is played, roughly


@dataclass(frozen=True, eq=False)
class Cell:
    """One policy on one problem, at one point of the sweep."""

    point: dict[str, float]
    case: "Scenario"
    problem: Problem
    policy: Policy
    condition: tuple[int, ...]
    """Which point, environment and horizon it belongs to."""

    @property
    def keys(self) -> dict[str, Any]:
        """The columns that pick out its rows."""
        problem = self.problem
        return {
            "environment": problem.bandit.name,
            "policy": self.policy.label,
            "horizon": problem.horizon,
        } | self.point

    @property
    def seconds_per_repeat(self) -> float:
        moving = 0 if self.problem.bandit.change == "none" else 1e-9 * self.problem.arms
        moving *= 40 if isinstance(self.problem.environment, OwnCode) else 1
        return 1e-5 + self.problem.horizon * (self.policy.seconds_per_pull(self.problem) + moving)

    @property
    def is_costly(self) -> bool:
        """Whether its runs take far longer to play than to save in full."""
        return self.seconds_per_repeat > COSTLY_SECONDS or self.runs_own_code

    @property
    def runs_own_code(self) -> bool:
        return isinstance(self.policy, OwnCode) or isinstance(self.problem.environment, OwnCode)

    @property
    def is_plain(self) -> bool:
        """Whether it is played as theory assumes: each reward at once, and no run-in or floor."""
        return self.problem.environment.is_plain and not self.policy.floor

    @property
    def has_law(self) -> bool:
        """Whether the exact law of regret is wanted and within reach."""
        return self.case.exact and not self.why_no_law

    @property
    def why_no_law(self) -> str:
        bandit = self.problem.bandit
        if not bandit.is_two_coins or bandit.fixed_means is None:
            return "needs two Bernoulli arms with fixed means"
        if not self.is_plain:
            return "needs each reward at once, and no run-in or floor"
        if self.policy.kind not in LONGEST_HORIZONS:
            *others, last = (kinds_of(Policy)[kind].known_as for kind in LONGEST_HORIZONS)
            return f"is known only for {', '.join(others)} and {last}"
        if self.problem.horizon > LONGEST_HORIZONS[self.policy.kind]:
            return f"stops at a horizon of {LONGEST_HORIZONS[self.policy.kind]:,}"
        return (
            ""
            if self._law_cost.is_affordable
            else "would cost too much for arms this close over so many rounds"
        )

    @cached_property
    def _law_cost(self) -> Cost:
        weight = np.sum(getattr(self.policy, "prior", [[0]]), axis=1).max()
        return law_cost(
            self.policy.kind, np.asarray(self.problem.bandit.fixed_means), self.problem.horizon, weight
        )

    @property
    def law_seconds(self) -> float:
        return self._law_cost.seconds if self.has_law else 0.0

    @property
    def null_repeats(self) -> int:
        """How many runs with equal arms calibrate its test."""
        return self.case.null_repeats if self.problem.bandit.is_two_coins else 0

    @property
    def curve_points(self) -> int:
        """Evenly spaced ones. Where cells are many, their curves are coarser."""
        return FEW_CURVE_POINTS if self.point or self.problem.environment.total_name else CURVE_POINTS


class Scenario(SweptScenario):
    """Every environment meets every policy at every horizon, on the same luck."""

    environments: Labelled[Environment] = []
    """The bandits to play. Either these or `observations` are required."""
    policies: Labelled[Policy] = Field(["ucb1", "thompson"], validate_default=True)
    """Who plays them."""
    horizons: Many[Annotated[Count, Field(le=LONGEST_HORIZON)]] | None = None
    """How many rounds a run lasts. The default is 1,000, or a trial's last look, or for a `table` as many as
    its test had trials, or all of a `series`."""
    repeats: Count = Field(500, le=MOST_TABLE_ROWS)
    """How many runs of each policy, in each environment and at each horizon. In a `trial` the default is
    10,000, or 1,000 with a policy of your own."""
    baseline: str | None = None
    """The label of the policy that the others are set against over all environments. The default is the
    first."""
    exact: bool = False
    """Also find the exact law of regret, for each combination that has one within the limits."""
    null_repeats: Integer = Field(0, le=MOST_TABLE_ROWS)
    """Further runs in which all arms have one mean, to find a test's error. This makes the scenario a trial,
    in which the default is as many as `repeats`."""
    margin: Probability = 0.05
    """A difference is too small to matter if it is under this share of the best policy's mean regret."""
    trial: Trial | None = None
    """Judge each policy as the design of a trial."""
    observations: Observations | None = None
    """In place of all the above, the results so far of a running test, to get advice on it."""

    named_columns = {"policy": "policies", "versus": "policies"}
    standard_errors = {"mean_regret": "se", "distance": "se"}

    @property
    def job(self) -> str:
        if self.observations:
            return "advising"
        is_tested = self.null_repeats and any(can_be_a_trial(problem) for _, problem in self._problems())
        return "designing" if self.trial or is_tested else "comparing"

    @property
    def design(self) -> Trial:
        return self.trial or Trial()

    @property
    def runs(self) -> int:
        """The repeats in force."""
        if "repeats" in self.model_fields_set or not self.trial:
            return self.repeats
        return (
            OWN_POLICY_REPEATS if any(isinstance(each, OwnCode) for each in self.policies) else TRIAL_REPEATS
        )

    @model_validator(mode="after")
    def _check_job(self) -> Self:
        if self.observations:
            others = self.model_fields_set - {"observations", *BaseScenario.model_fields}
            self.refuse_given(others, "does not go with `observations`, which need no simulated environment")
        elif not self.environments:
            raise Mistake("this is required, but is missing", "environments")
        for place, environment in enumerate(self.environments):
            with placed("environments", place):
                environment.check_names()
        return self

    @model_validator(mode="after")
    def _check_trial(self) -> Self:
        if self.job != "designing":
            return self
        trial = self.design
        problems = [problem for _, problem in self._problems() if self.trial or can_be_a_trial(problem)]
        with placed("trial"):
            for problem in problems:
                trial.check(problem)
                counted = 2 * (len(trial.looks) + 1) * problem.arms * max(self.runs, self.null_repeats)
                refuse_above(2 * MOST_TABLE_ROWS, counted, "for looks × arms × repeats × 2")
            if max(trial.looks, default=0) > (longest := max(problem.horizon for problem in problems)):
                raise Mistake(f"should end by the horizon, {longest:,}; got {trial.looks[-1]:,}", "looks")
        return self

    @model_validator(mode="after")
    def _check_fit(self) -> Self:
        refuse_unknown(
            "policy", filter(None, [self.baseline]), [each.label for each in self.policies], "baseline"
        )
        if self.horizons and len(set(self.horizons)) < len(self.horizons):
            raise Mistake(f"repeats a value; got {quote(self.horizons)}", "horizons")
        refuse_above(MOST_CELLS, self._cell_count, "combinations of bandit, policy and horizon")
        for place, environment in enumerate(self.environments):
            with placed("environments", place):
                environment.check(max(each.horizon for at, each in self._problems() if at[0] == place))
        for _, problem in self._problems():
            if problem.horizon > LONGEST_HORIZON:
                trials = f"{quote(problem.bandit.name)} had {problem.horizon:,} trials"
                raise Mistake(f"is needed, since {trials} and the limit is {LONGEST_HORIZON:,}", "horizons")
            for place, policy in enumerate(self.policies):
                with placed("policies", place):
                    policy.check(problem)
        for place, policy in enumerate(self.policies if self.environments else []):
            if all(reasons := [policy.why_prior_unused(problem) for _, problem in self._problems()]):
                raise Mistake(f"{reasons[0]}, so leave the prior out", "policies", place, "prior")
        return self

    def check(self) -> None:
        tables = COLUMNS | TRIAL_COLUMNS if self.job == "designing" else COLUMNS
        self.refuse_taken_names({column for columns in tables.values() for column in columns})
        names = [bandit.name for each in self.environments for bandit in each.bandits]
        names += [each.total_name for each in self.environments if each.total_name]
        refuse_repeats(names, "{count} bandits are called {name}; change a label", "environments")
        # The sweep is sized before it is spelt out, which takes time.
        points = self.point_count
        refuse_above(
            MOST_CELLS, points * self._cell_count, "combinations of bandit, policy, horizon and sweep"
        )
        refuse_above(
            MOST_TABLE_ROWS // 10,
            points * sum(bandit.arms for each in self.environments for bandit in each.bandits),
            "arms, over the whole sweep",
        )
        super().check()
        self._check_sizes()

    def _check_sizes(self) -> None:
        rows = {
            "final": sum(cell.case.runs for cell in self.cells),
            "curves": sum(min(2 * cell.curve_points, cell.problem.horizon) for cell in self.cells),
            "arms": sum(cell.problem.arms for cell in self.cells),
            "comparisons": len(self.cells) * (len(self.policies) - 1) // 2,
            "exact": sum(cell.problem.horizon + 1 for cell in self.cells if cell.has_law),
        }
        if self.design.save_runs:
            rows["trial_runs"] = sum(
                2 * max(cell.case.runs, self.null_repeats) * cell.problem.arms for cell in self.cells
            )
        for table, count in rows.items():
            refuse_above(MOST_TABLE_ROWS, count, f"rows in the table `{table}`")
        refuse_above(
            10 * MOST_TABLE_ROWS, sum(cell.null_repeats for cell in self.cells), "runs with equal arms"
        )
        seconds = sum(
            cell.seconds_per_repeat * max(cell.case.runs + cell.null_repeats, GROUP) + cell.law_seconds
            for cell in self.cells
        )
        seconds *= TRIAL_COST if self.job == "designing" else 1
        refuse_above(MOST_CPU_DAYS, math.ceil(seconds / 86_400), "days of CPU time, roughly")

    @property
    def _cell_count(self) -> int:
        bandits = sum(len(environment.bandits) for environment in self.environments)
        return bandits * len(self.horizons or [0]) * len(self.policies)

    def _problems(self) -> Iterator[tuple[tuple[int, int], Problem]]:
        for place, environment in enumerate(self.environments):
            for step, given in enumerate(self.horizons or [0]):
                for bandit in environment.bandits:
                    horizon = (
                        given
                        or bandit.own_horizon
                        or bandit.rounds
                        or max(self.design.looks, default=DEFAULT_HORIZON)
                    )
                    yield (place, step), Problem(environment, bandit, horizon)

    @cached_property
    def cells(self) -> list[Cell]:
        """In the order of the tables: by point, environment, horizon, bandit and policy."""
        return [
            Cell(point, case, problem, policy, (number, *places))
            for number, (point, case) in enumerate(self.cases)
            for places, problem in case._problems()
            for policy in case.policies
        ]
