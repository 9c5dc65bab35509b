"""A real experiment so far, and where its next points may lie."""

from dataclasses import dataclass

import numpy as np

from decision_studies.inputs.cells import as_text
from decision_studies.inputs.names import Lookalikes, spellings
from decision_studies.optimisation.model.spaces import Box, Pool, Space
from decision_studies.optimisation.objectives.base import SIGNS, check_interval
from decision_studies.optimisation.objectives.experiments import (
    Axis,
    ExperimentFile,
    Experiments,
    count_levels,
)
from decision_studies.settings.errors import Mistake, quote, refuse_unknown
from decision_studies.settings.values import to_number

MOST_OBSERVATIONS = 2_000


class Observations(ExperimentFile):
    """The experiments done so far."""

    @property
    def sign(self) -> float:
        return SIGNS[self.goal]


@dataclass(frozen=True)
class Situation:
    """The measured points and the space to choose from, in the model's coordinates."""

    file: Observations
    axes: list[Axis]
    """These span the data as well as the bounds."""
    allowed: list[Axis]
    points: np.ndarray
    values: np.ndarray
    """With the sign that makes lower better."""
    space: Space
    candidate_rows: np.ndarray

    @property
    def experiments(self) -> Experiments:
        return self.file.experiments

    def inputs(self, points: np.ndarray) -> dict[str, np.ndarray]:
        """Points of the space as the user would write them: a candidate's own cells, or within the bounds."""
        if isinstance(self.space, Pool):
            found = [(self.space.points == point).all(1).argmax() for point in points]
            return self.experiments.rows(self.candidate_rows[found])
        cells = {}
        for name, axis, allowed, codes in zip(
            self.experiments.inputs, self.axes, self.allowed, points.T, strict=True
        ):
            decoded = axis.decode(codes)
            cells[name] = decoded if axis.categories else np.clip(decoded, allowed.low, allowed.high)
        return cells


def situation(observations: Observations, bounds: dict[str, list[str]] | None) -> Situation:
    experiments = observations.experiments
    measured = ~np.isnan(experiments.outputs)
    values = observations.sign * experiments.outputs[measured]
    if len(values) > MOST_OBSERVATIONS:
        raise Mistake(f"has {len(values):,} results; the limit is {MOST_OBSERVATIONS:,}", "observations")
    if len(values) < 2:
        raise Mistake(f"needs at least two results; got {len(values)}", "observations")
    seen = experiments.axes()
    named = dict(zip(experiments.inputs, seen, strict=True))
    allowed = seen if bounds is None else _allowed(named, bounds, observations.lookalikes)
    axes = list(map(_joined, allowed, seen))
    points = experiments.points(axes)
    levels = count_levels(axes)
    if bounds is None:
        rows = _candidates(points, measured)
        return Situation(
            observations, axes, allowed, points[measured], values, Pool(points[rows], levels), rows
        )
    ends = np.array(
        [
            [0, len(inner.categories) - 1]
            if inner.categories
            else axis.encode(np.array([inner.low, inner.high]))
            for inner, axis in zip(allowed, axes, strict=True)
        ],
        float,
    )
    box = Box(ends[:, 0], ends[:, 1], levels)
    return Situation(observations, axes, allowed, points[measured], values, box, np.empty(0, int))


def _allowed(seen: dict[str, Axis], bounds: dict[str, list[str]], lookalikes: Lookalikes) -> list[Axis]:
    """An input without bounds keeps the range, or the categories, that it has in the file."""
    allowed = dict(seen)
    refuse_unknown("input", bounds, seen, "bounds")
    for name, given in bounds.items():
        try:
            if seen[name].categories:
                listed = list(map(as_text, given))
                # Where they merge, the file's spelling wins.
                spelt = spellings(
                    dict.fromkeys(listed, 0) | dict.fromkeys(seen[name].categories, 1), lookalikes
                )
                allowed[name] = Axis(categories=tuple(sorted({spelt[text] for text in listed})))
            else:
                low, high = check_interval([to_number(text) for text in given])
                allowed[name] = Axis(low, high)
        except Mistake as mistake:
            raise mistake.under("bounds", name) from None
    return list(allowed.values())


def _joined(allowed: Axis, seen: Axis) -> Axis:
    """The allowed categories come first, so that their codes form an interval."""
    categories = tuple(dict.fromkeys(allowed.categories + seen.categories))
    return Axis(min(allowed.low, seen.low), max(allowed.high, seen.high), categories)


def _candidates(points: np.ndarray, measured: np.ndarray) -> np.ndarray:
    """One row for each design that has no result yet."""
    _, first, design = np.unique(points, axis=0, return_index=True, return_inverse=True)
    rows = np.delete(first, design[measured])
    if not len(rows):
        cause = "is needed, since no untried row has a blank output to mark it as a candidate"
        raise Mistake(f"{cause}; {quote({})} searches the ranges in the file", "bounds")
    return rows
