"""The user's own objectives: a function, or a finished experiment."""

import math
from functools import cached_property
from typing import Literal, Self

import numpy as np
from pydantic import Field, model_validator

from decision_studies.core.streams import stream
from decision_studies.inputs.user_code import OwnCode, Source
from decision_studies.optimisation.model.problem import Problem, box_problem
from decision_studies.optimisation.objectives.base import (
    LARGEST_VALUE,
    MOST_INPUTS,
    Goal,
    Interval,
    Objective,
)
from decision_studies.optimisation.objectives.experiments import ExperimentFile, Replay
from decision_studies.settings.errors import Mistake, quote
from decision_studies.settings.values import NonNegative, Number


class Custom(OwnCode, Objective):
    """Your own function. It takes one NumPy vector, in the order of `bounds`, and returns a number.

    An exception, NaN or an infinite value is a failed evaluation.
    """

    kind: Literal["custom"] = "custom"
    source: Source
    """The function, as "file.py:name" or, in Python, itself."""
    bounds: dict[str, Interval] = Field(min_length=1, max_length=MOST_INPUTS)
    """Each input's [low, high]. Equal ends hold it fixed."""
    goal: Goal = "minimise"
    """Whether lower or higher values are better."""
    optimum: Number | None = None
    """The best possible value. Without it, regret is against the best value that any run saw."""
    seconds: NonNegative = 0
    """Roughly how long one call takes, so that a slow function is spread over more jobs."""

    not_simulated = (*Objective.not_simulated, "optimum", "seconds")

    @model_validator(mode="after")
    def _check_source(self) -> Self:
        if not callable(self.source.definition):
            raise Mistake(f"should name a function; got {quote(self.source.definition)}", "source")
        return self

    @property
    def names(self) -> list[str]:
        return list(self.bounds)

    def problem(self, seed: int, repeat: int) -> Problem:
        return box_problem(self.names, np.array(list(self.bounds.values())), self._call)

    def _call(self, x: np.ndarray) -> float:
        with self.source.running(), np.errstate(all="ignore"):
            returned = self.source.definition(x)
        try:
            value = float(np.asarray(returned).item())
        except (TypeError, ValueError, OverflowError):
            value = math.nan
        if not abs(value) <= LARGEST_VALUE:
            raise Mistake(f"{self.source.place} should return one finite number; got {quote(returned)}")
        return self.sign * value


class Table(ExperimentFile, Objective):
    """A finished experiment, replayed. Rows with equal inputs are replicates of one design.

    A design's true value is the mean of its replicates, and an evaluation returns one of them at random.
    Each design is evaluated at most once in a run.
    """

    kind: Literal["table"] = "table"

    @property
    def names(self) -> list[str]:
        return self.inputs

    @cached_property
    def replay(self) -> Replay:
        return Replay(self.experiments, self.sign)

    def problem(self, seed: int, repeat: int) -> Problem:
        return self.replay.problem(stream(seed, "replicates", repeat))
