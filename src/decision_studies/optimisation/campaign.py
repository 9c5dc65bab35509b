"""A real experiment so far, and where its next points may lie, in the model's coordinates."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from decision_studies.inputs.cells import as_text
from decision_studies.inputs.names import spellings
from decision_studies.optimisation.bounds import to_bound
from decision_studies.optimisation.columns import log_notes
from decision_studies.optimisation.constraints import Constraint, checked_domain, excesses, read_constraints
from decision_studies.optimisation.model.axes import Axis, Categories
from decision_studies.optimisation.model.domain import Domain
from decision_studies.optimisation.model.mixed import space_of
from decision_studies.optimisation.model.mixtures import constant_sums
from decision_studies.optimisation.model.spaces import Pool, Space
from decision_studies.optimisation.objectives.experiments import FAILED, RUNNING, one_spelling_a_number
from decision_studies.optimisation.observations import Observations
from decision_studies.optimisation.screening import screened
from decision_studies.settings.errors import Mistake, placed, quote, refuse_above, refuse_unknown

MOST_DESIGNS = 2_000


@dataclass(frozen=True)
class Campaign:
    domain: Domain
    space: Space
    cells: dict[str, np.ndarray]
    """The inputs of the rows that count. Each array below has an entry for each of them."""
    points: np.ndarray
    values: np.ndarray
    """With the sign that makes lower better, and NaN where there is none."""
    excesses: np.ndarray | None
    is_failed: np.ndarray
    is_under_way: np.ndarray
    limits: list[Constraint]
    notes: list[str]
    doubts: list[str]
    """The rows that were not taken at their word."""

    @property
    def is_measured(self) -> np.ndarray:
        return ~np.isnan(self.values)

    @property
    def constraint_texts(self) -> list[str]:
        return [each.text for each in self.domain.constraints] + [each.text for each in self.limits]

    def inputs(self, points: np.ndarray) -> dict[str, np.ndarray]:
        """Points as the user would write them: a row's own cells, where they are a row's."""
        rows = {point.tobytes(): row for row, point in enumerate(self.points)}
        found = [rows.get(point.tobytes()) for point in points]
        if None in found:
            return self.domain.decode(points)
        return {name: column[np.array(found, int)] for name, column in self.cells.items()}


def campaign(file: Observations, bounds: Mapping[str, Any] | None, texts: list[str]) -> Campaign:
    experiments = file.experiments
    refuse_unknown("input", bounds or {}, experiments.inputs, "bounds")
    is_kept, is_penalised, doubts = screened(file, bounds)
    cells = {name: column[is_kept] for name, column in experiments.inputs.items()}
    axes = {name: _axis(file, name, column, bounds) for name, column in cells.items()}
    table = experiments.table
    between, limits = read_constraints(texts, axes, table.columns if table else None)
    notes = [table.description([*cells, file.output, *_outputs(limits, axes)])] if table else []
    notes += _scale_notes(axes, cells, bounds)
    if bounds is not None and file.keep_sums:
        for text, note in _sums(cells, between):
            between += read_constraints([text], axes, ())[0]
            notes.append(note)
    outputs = {name: experiments.measured(name)[is_kept] for name in _outputs(limits, axes)}
    values = file.sign * np.where(is_penalised, np.nan, experiments.outputs)[is_kept]
    is_failed = (is_penalised | (experiments.states == FAILED))[is_kept]
    is_running = experiments.states[is_kept] == RUNNING
    is_blank = np.isnan(values) & ~is_failed & ~is_running
    domain = Domain(axes, between) if bounds is None else checked_domain(axes, between)
    points = domain.encode(cells)
    refuse_above(MOST_DESIGNS, len(np.unique(points[~is_blank], axis=0)), "distinct designs", "observations")
    excess = excesses(limits, cells | outputs)
    if bounds is None:
        is_allowed = domain.is_met(cells) if between else np.ones(len(points), bool)
        if excess is not None:  # such as a price, which is known before the experiment
            is_allowed &= ~(excess > 0).any(1)
        space: Space = Pool(_candidates(points, is_blank, is_allowed), domain.levels)
    else:
        space = space_of(domain)
        is_running |= is_blank
        refuse_above(MOST_DESIGNS, is_running.sum(), "experiments under way, as blank rows are", "bounds")
    return Campaign(
        domain, space, cells, points, values, excess, is_failed, is_running, limits, notes, doubts
    )


def _outputs(limits: list[Constraint], axes: Mapping[str, Axis]) -> list[str]:
    return list(dict.fromkeys(name for limit in limits for name in limit.names if name not in axes))


def _axis(file: Observations, name: str, cells: np.ndarray, bounds: Mapping[str, Any] | None) -> Axis:
    """An input without bounds keeps the range, or the categories, that it has in the file."""
    is_categorical = cells.dtype == object if len(cells) else (name in (file.categorical or []) or None)
    with placed("bounds", name):
        if name not in (bounds or {}) and not len(cells):
            raise Mistake("is needed, since no row of data shows which values it may take")
        usual = sorted(set(cells)) if is_categorical else {}
        bound = to_bound((bounds or {}).get(name, usual), is_categorical)
        if is_categorical is None:
            is_categorical = bool(bound.categories)
        if not is_categorical:
            if bound.categories:
                raise Mistake(f"has categories, but holds numbers; add {quote(name)} to `categorical`")
            return bound.numbers(cells).spanning(cells)
        if not (listed := bound.categories or bound.levels):
            raise Mistake("should list categories, since the input is categorical")
        texts = [as_text(each if isinstance(each, float) else str(each)) for each in listed]
        uses = dict.fromkeys(texts, 0) | dict.fromkeys(cells, 1)  # where they merge, the file's spelling wins
        same_number = one_spelling_a_number(uses)
        spelt = spellings({same_number[text]: uses[same_number[text]] for text in uses}, file.lookalikes)
        return Categories(tuple(sorted({spelt[same_number[text]] for text in texts}))).spanning(cells)


def _scale_notes(
    axes: Mapping[str, Axis], cells: Mapping[str, np.ndarray], bounds: Mapping[str, Any] | None
) -> Iterator[str]:
    yield from log_notes(axes)
    for name, axis in axes.items():
        is_continuous = bounds is not None and axis.size == np.inf
        if is_continuous and len(set(cells[name])) > 1 and not (cells[name] % 1).any():
            yield (
                f"Every {name} so far is a whole number. If it must be one, give it `step: 1` in `bounds`."
            )


def _sums(cells: Mapping[str, np.ndarray], stated: list[Constraint]) -> Iterator[tuple[str, str]]:
    """Each sum that all rows share and that no stated constraint covers: as a constraint, and in words."""
    names = [name for name, column in cells.items() if column.dtype != object and "`" not in name]
    if len(names) < 2:
        return
    for places, total in constant_sums(np.column_stack([cells[name] for name in names])):
        parts = [names[place] for place in places]
        if not any(set(parts) <= set(constraint.names) for constraint in stated):
            text = " + ".join(part if part.isidentifier() else f"`{part}`" for part in parts)
            note = f"In every row {' + '.join(parts)} sum to {total:.15g}, so the suggestions keep that sum."
            yield f"{text} == {total:.15g}", note


def _candidates(points: np.ndarray, is_blank: np.ndarray, is_allowed: np.ndarray) -> np.ndarray:
    """Each design that has only blank rows."""
    _, first, design = np.unique(points, axis=0, return_index=True, return_inverse=True)
    rows = np.delete(first, design[~is_blank])
    if not len(rows):
        cause = "is needed, since no untried row has a blank output to mark it as a candidate"
        raise Mistake(f"{cause}; {quote({})} searches the ranges in the file", "bounds")
    if not is_allowed[rows].any():
        raise Mistake(f"none of the {len(rows):,} candidates meets them", "constraints")
    return points[rows[is_allowed[rows]]]
