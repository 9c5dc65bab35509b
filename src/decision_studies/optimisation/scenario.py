"""The settings of an optimisation scenario: a comparison on `objectives`, or advice on `observations`."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from decision_studies.optimisation.columns import RESERVED, TRACE, input_columns
from decision_studies.optimisation.objectives import Objective
from decision_studies.optimisation.objectives.base import Evaluations
from decision_studies.optimisation.objectives.own import Table
from decision_studies.optimisation.observations import Observations, Situation, situation
from decision_studies.optimisation.strategies import Strategy
from decision_studies.settings.errors import Mistake, refuse_above
from decision_studies.settings.kinds import Labelled
from decision_studies.settings.swept import SweptScenario
from decision_studies.settings.values import Count, Many, Number

MOST_REPEATS = 10_000
MOST_SUGGESTIONS = 100
MOST_RUNS = 200_000
MOST_TRACE_CELLS = 40_000_000
MOST_CPU_DAYS = 30
USUAL_STRATEGIES = ["ei", "gp_ucb", "thompson", "random"]
_ONLY_FOR = {
    "objectives": ("initial", "budget", "repeats", "margin", "sweep"),
    "observations": ("bounds", "suggest"),
}


class Scenario(SweptScenario):
    """Strategies compared on `objectives`, or the next experiments given `observations`."""

    objectives: Labelled[Objective] = []
    """What to optimise. Every strategy meets every objective."""
    strategies: Labelled[Strategy] = []
    """By default ei, gp_ucb, thompson and random or, with `observations`, ei alone."""
    initial: Evaluations | None = None
    """The size of the starting design. The default is 5, or one more than the inputs if that is more."""
    budget: Evaluations = 40
    """The number of evaluations in a run, the initial ones included."""
    repeats: Annotated[Count, Field(le=MOST_REPEATS)] = 30
    """Runs of each strategy on each objective. All strategies share a repeat's luck."""
    margin: Annotated[Number, Field(gt=1)] = 2
    """Strategies perform similarly if their simple or recommended regrets are within this factor."""
    observations: Observations | None = None
    """The results of a real experiment so far. The scenario then advises what to try next."""
    bounds: dict[str, Many[str]] | None = None
    """Where suggestions may lie: [low, high] for a number, or a list of categories. An input left out keeps
    its range in the file. Without `bounds`, the rows with a blank output are the candidates."""
    suggest: Annotated[Count, Field(le=MOST_SUGGESTIONS)] = 5
    """How many distinct points each strategy suggests."""

    named_columns = {"strategy": "strategies", "versus": "strategies", "objective": "objectives"}
    standard_errors = {"mean_cumulative": "cumulative_se", "mean_rank": "se"}

    @model_validator(mode="before")
    @classmethod
    def _default_strategies(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            return given
        return {"strategies": "ei" if given.get("observations") else USUAL_STRATEGIES, **given}

    @model_validator(mode="after")
    def _check_keys(self) -> Self:
        if bool(self.objectives) == bool(self.observations):
            raise Mistake("needs either `objectives`, to compare strategies, or `observations`, for advice")
        other = "observations" if self.objectives else "objectives"
        for key in _ONLY_FOR[other]:
            if key in self.model_fields_set:
                raise Mistake(f"applies only to a scenario with `{other}`", key)
        for index, objective in enumerate(self.objectives):
            initial = objective.initial or self.initial or 1
            budget = objective.budget or self.budget
            if initial > budget:
                place = ("objectives", index) if objective.initial or objective.budget else ("initial",)
                cause = f"initial should be at most the budget of {budget}, which includes it; got {initial}"
                raise Mistake(cause, *place)
        return self

    def check(self) -> None:
        super().check()
        inputs = input_columns(self.input_names, TRACE).values()
        self.refuse_taken_names({*RESERVED, *inputs})
        if self.observations:
            self.situation  # noqa: B018  (checks the bounds against the file)
        self._check_size(len(inputs))

    def _check_size(self, inputs: int) -> None:
        pairs = [(case, o, s) for _, case in self.cases for o in case.objectives for s in case.strategies]
        runs = sum(case.repeats for case, _, _ in pairs)
        cells = sum(case.repeats * case.sizes(o)[1] for case, o, _ in pairs) * (inputs + len(self.sweep) + 7)
        days = sum(case.repeats * case.seconds(o, s) for case, o, s in pairs) / 86_400
        refuse_above(MOST_RUNS, runs, "runs")
        refuse_above(MOST_TRACE_CELLS, cells, "cells in its trace")
        refuse_above(MOST_CPU_DAYS, days, "days of CPU time, roughly")

    @property
    def job(self) -> str:
        return "advising" if self.observations else "comparing"

    @property
    def baseline(self) -> Strategy:
        """Expected improvement, if it competes, or else the first strategy."""
        return next((each for each in self.strategies if each.kind == "ei"), self.strategies[0])

    @property
    def input_names(self) -> list[str]:
        """Of all objectives, at all swept values."""
        return list(
            dict.fromkeys(name for _, case in self.cases for o in case.objectives for name in o.names)
        )

    @cached_property
    def situation(self) -> Situation:
        assert self.observations
        with self._scope.entered():
            return situation(self.observations, self.bounds)

    def sizes(self, objective: Objective) -> tuple[int, int]:
        """The starting design's size and the budget. A table's runs end when its designs are used up."""
        budget = objective.budget or self.budget
        if isinstance(objective, Table):
            budget = min(budget, len(objective.replay.means))
        return min(objective.initial or self.initial or max(5, len(objective.names) + 1), budget), budget

    def seconds(self, objective: Objective, strategy: Strategy) -> float:
        """A rough CPU time for one run."""
        (initial, budget) = self.sizes(objective)
        inputs = len(objective.names)
        designs = len(objective.replay.means) if isinstance(objective, Table) else 0
        step = 1.2e-3 + 2e-4 * inputs + 1.5e-7 * budget**2 + designs * (1e-7 + 5e-9 * budget)
        thinking = (budget - initial) * (step if strategy.uses_model else 1e-4 + 2e-8 * designs)
        return 1e-3 + thinking + budget * getattr(objective, "seconds", 0)
