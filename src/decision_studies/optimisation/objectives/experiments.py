"""A user's table of experiments, in the model's coordinates."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from pydantic import model_validator

from decision_studies.inputs.table_file import TableFile
from decision_studies.optimisation.model.problem import Problem
from decision_studies.optimisation.model.spaces import Pool
from decision_studies.optimisation.objectives.base import LARGEST_VALUE, MOST_INPUTS, Goal
from decision_studies.settings.errors import Mistake, quote, refuse_unknown
from decision_studies.settings.values import Many

MOST_EXPERIMENTS = 200_000
MOST_CATEGORIES = 1_000
TOP_SHARE = 0.01


@dataclass(frozen=True)
class Axis:
    """One input: numbers from `low` to `high`, scaled to [0, 1], or `categories`, coded 0, 1, 2, …"""

    low: float = 0.0
    high: float = 0.0
    categories: tuple[str, ...] = ()

    @classmethod
    def spanning(cls, cells: np.ndarray) -> Self:
        return (
            cls(categories=tuple(sorted(set(cells))))
            if cells.dtype == object
            else cls(min(cells), max(cells))
        )

    def encode(self, cells: np.ndarray) -> np.ndarray:
        if self.categories:
            return pd.Index(self.categories).get_indexer(cells).astype(float)
        return (cells - self.low) / (self.high - self.low or 1.0)

    def decode(self, codes: np.ndarray) -> np.ndarray:
        if self.categories:
            return np.array(self.categories, object)[codes.astype(int)]
        return self.low * (1 - codes) + self.high * codes


@dataclass(frozen=True)
class Experiments:
    inputs: dict[str, np.ndarray]
    """Each input's cells: floats, or else text for categories."""
    outputs: np.ndarray
    """NaN where blank."""
    description: str

    def axes(self) -> list[Axis]:
        return [Axis.spanning(cells) for cells in self.inputs.values()]

    def points(self, axes: list[Axis]) -> np.ndarray:
        return np.column_stack([a.encode(cells) for a, cells in zip(axes, self.inputs.values(), strict=True)])

    def rows(self, rows: np.ndarray) -> dict[str, np.ndarray]:
        return {name: cells[rows] for name, cells in self.inputs.items()}


def count_levels(axes: list[Axis]) -> np.ndarray:
    return np.array([len(axis.categories) for axis in axes])


class ExperimentFile(TableFile):
    inputs: Many[str]
    """The columns that were varied. A column of text is categorical."""
    output: str
    """The column that was measured."""
    goal: Goal = "minimise"
    """Whether lower or higher outputs are better."""
    categorical: Many[str] | None = None
    """Inputs to treat as categories although they are written as numbers."""

    @model_validator(mode="after")
    def _check_file(self) -> Self:
        if len(self.inputs) > MOST_INPUTS:
            raise Mistake(f"names {len(self.inputs)} columns; the limit is {MOST_INPUTS}", "inputs")
        refuse_unknown("input", self.categorical or [], self.inputs, "categorical")
        if np.isnan(self.experiments.outputs).all():
            raise Mistake(f"{self.data.name} has no value in the column {quote(self.output)}", "output")
        return self

    @cached_property
    def experiments(self) -> Experiments:
        names = [*self.inputs, self.output]
        table = self.read(*names)
        if len(table) > MOST_EXPERIMENTS:
            raise Mistake(f"{self.data.name} has {len(table):,} rows; the limit is {MOST_EXPERIMENTS:,}")
        if len({table.position(name) for name in names}) < len(names):
            raise Mistake(f"the inputs and the output should be different columns; got {quote(names)}")
        columns = {self.output: table.numbers(self.output, blanks=True)}
        for name in self.inputs:
            is_number = table.is_numeric(name) and name not in (self.categorical or [])
            columns[name] = table.numbers(name) + 0.0 if is_number else table.texts(name)
        for name, cells in columns.items():
            if cells.dtype != object:
                table.refuse(np.abs(cells) > LARGEST_VALUE, name, "is too large; got {:g}", cells)
            elif (count := len(set(cells))) > MOST_CATEGORIES:
                raise Mistake(f"{quote(name)} has {count:,} categories; the limit is {MOST_CATEGORIES:,}")
        outputs = columns.pop(self.output)
        return Experiments(columns, outputs, table.description(names))


class Replay:
    """The distinct designs of a finished experiment, whatever the order of its rows."""

    def __init__(self, experiments: Experiments, sign: float) -> None:
        self._experiments = experiments
        axes = experiments.axes()
        rows = np.flatnonzero(~np.isnan(experiments.outputs))
        rows = rows[np.argsort(sign * experiments.outputs[rows])]
        points, first, design, self._counts = np.unique(
            experiments.points(axes)[rows], axis=0, return_index=True, return_inverse=True, return_counts=True
        )
        self.pool = Pool(points, count_levels(axes))
        self._rows = rows[first]
        self._replicates = sign * experiments.outputs[rows[np.argsort(design, kind="stable")]]
        self._starts = self._counts.cumsum() - self._counts
        self.means = np.add.reduceat(self._replicates, self._starts) / self._counts
        self._designs = {point.tobytes(): index for index, point in enumerate(points)}

    def top_regret(self) -> float:
        """A regret midway between the worst design of the top 1% and the best of the rest."""
        regrets = np.sort(self.means - self.means.min())
        last = regrets[math.ceil(TOP_SHARE * len(regrets)) - 1]
        return float(last + regrets[regrets > last].min(initial=2 * regrets[-1] or 1.0)) / 2

    def random_evaluations(self, target: float) -> float:
        """The exact median number of designs that random search tries before one is within the target."""
        count = len(self.means)
        good = (self.means - self.means.min() <= target).sum()
        all_missed = np.cumprod(np.maximum(1 - good / np.arange(count, 0, -1), 0))
        return float(np.argmax(all_missed <= 0.5) + 1)

    def problem(self, rng: np.random.Generator) -> Problem:
        drawn = self._replicates[self._starts + rng.integers(self._counts)]
        return Problem(
            self.pool,
            lambda point: self.means[self._designs[point.tobytes()]],
            lambda points: self._experiments.rows(self._rows[[self._designs[p.tobytes()] for p in points]]),
            self.means.min(),
            self.pool.points[self.means == self.means.min()][:1000],
            lambda point: drawn[self._designs[point.tobytes()]],
        )
