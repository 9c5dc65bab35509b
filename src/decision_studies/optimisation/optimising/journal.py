"""The CSV file that keeps every evaluation of a real search. docs/tuning.md states its format."""

import csv
import io
import json
import math
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from decision_studies.core.folders import SET_ASIDE, free_name, write_whole
from decision_studies.core.sources import digest
from decision_studies.core.spreadsheets import inert
from decision_studies.inputs.cells import as_text, comparable
from decision_studies.inputs.grids import text_grid
from decision_studies.optimisation.columns import search_columns
from decision_studies.optimisation.function import VALUE
from decision_studies.optimisation.model.axes import Axis, Categories
from decision_studies.optimisation.objectives.experiments import FAILED
from decision_studies.optimisation.optimising.provenance import SUFFIX, Provenance
from decision_studies.optimisation.optimising.session import Evaluation
from decision_studies.optimisation.scenario import Scenario
from decision_studies.settings.errors import Mistake, quote

Row = dict[str, str]
OUTPUT_PREFIX = "output: "  # sets the function's other outputs apart from any column that the user adds
_SEARCH_ID = re.compile(r"s[0-9a-f]{10}")
_LONGEST_ERROR = 500


def search_id(scenario: Scenario) -> str:
    """Stands for all that steers a search but its budget. It is part of the format, so it must never
    change."""
    assert scenario.optimise
    task = scenario.task
    strategy = scenario.strategies[0]
    axes = [
        list(map(str, axis.names))
        if isinstance(axis, Categories)
        else [axis.low, axis.high, axis.log, axis.step, axis.levels]
        for axis in task.domain.axes.values()
    ]
    constraints = [["".join(each.text.split()), each.constants] for each in task.constraints]
    keys = strategy.model_fields_set - {"label", "depends_on"}
    options = {key: getattr(value, "place", value) for key in keys for value in [getattr(strategy, key)]}
    settings = [scenario.optimise.goal, scenario.optimise.noisy, task.initial, scenario.entropy]
    return "s" + digest([json.dumps([axes, constraints, options, settings], sort_keys=True)])[:10]


class Journal:
    def __init__(self, path: Path, scenario: Scenario) -> None:
        assert scenario.optimise
        self._path = path
        self._axes = scenario.task.domain.axes
        self._output = scenario.optimise.output
        self._columns = search_columns(self._axes)
        self._id = search_id(scenario)
        self._provenance = Provenance(scenario.optimise, list(self._axes))
        if path.exists() and not self._provenance.adopt(path):
            _set_aside(path)
        self._rows = self._read(path) if path.exists() else []
        own = [row if row["search"] == self._id else {} for row in self._rows]
        self.resumed = _unless_all_failed(self._evaluations(path, own))
        """The evaluations of this very search."""
        if not self.resumed:
            self._rows = [row | {"search": ""} if row["search"] == self._id else row for row in self._rows]
        self.others = list(self._of_other_searches())
        """Those of other searches of the same function, in any journal in the folder."""

    def _of_other_searches(self) -> Iterator[Evaluation]:
        seen = {_key(each) for each in self.resumed}
        for record in sorted(self._path.parent.glob(f"*{SUFFIX}")):
            path = record.with_name(record.name.removesuffix(SUFFIX) + ".csv")
            if path.exists() and self._provenance.adopt(path):
                for each in _unless_all_failed(self._evaluations(path, self._read(path))):
                    if _key(each) not in seen:
                        seen.add(_key(each))
                        yield each

    def _read(self, path: Path) -> list[Row]:
        """A spreadsheet program may have saved it with another delimiter."""
        delimiter = re.search(rb"[,;\t]|$", path.read_bytes())
        assert delimiter
        header, *rows = text_grid(path, None, delimiter[0].decode() or ",").rows or [[]]
        needed = [*map(inert, self._columns.values()), VALUE, "search"]
        if rows and (missing := [name for name in needed if name not in header]):
            raise Mistake(
                f"{path.name} has lost its column {quote(missing[0])}; restore it, or move the file"
            )
        blank = dict.fromkeys(map(str, header), "")
        return [blank | dict(zip(map(str, header), map(str, row), strict=False)) for row in rows if any(row)]

    def _evaluations(self, path: Path, rows: list[Row]) -> Iterator[Evaluation]:
        """A row that was cut short has no whole search ID, and one of a category since dropped is of no
        use."""
        for number, row in enumerate(rows, start=2):
            if not _SEARCH_ID.fullmatch(row.get("search", "").strip()):
                continue
            try:
                setting = {
                    name: _value(row[inert(at)], self._axes[name]) for name, at in self._columns.items()
                }
                yield Evaluation(
                    setting, self._outputs(row), row.get("error", ""), _number(row.get("seconds"))
                )
            except KeyError:
                continue
            except ValueError as error:
                raise Mistake(f"{path.name}, row {number}: {error}") from None

    def _outputs(self, row: Row) -> dict[str, float]:
        if comparable(row[VALUE]) == FAILED:
            return {}
        others = {
            name.removeprefix(OUTPUT_PREFIX): cell
            for name, cell in row.items()
            if name.startswith(OUTPUT_PREFIX)
        }
        return {self._output: _finite(row[VALUE])} | {name: _number(cell) for name, cell in others.items()}

    def recall(self, setting: dict[str, Any]) -> Evaluation | None:
        """Each serves once, since a noisy function may be asked again."""
        for place, each in enumerate(self.others):
            if each.setting == setting:
                return self.others.pop(place)
        return None

    def write(self, evaluation: Evaluation) -> None:
        """The file is replaced whole, so that no crash can tear it."""
        outputs = dict(evaluation.outputs)
        cells = {
            "evaluation": len(self._rows) + 1,
            **{at: str(evaluation.setting[name]) for name, at in self._columns.items()},
            VALUE: outputs.pop(self._output, FAILED),
            **{OUTPUT_PREFIX + name: "" if math.isnan(value) else value for name, value in outputs.items()},
            "seconds": f"{evaluation.seconds:.3g}",
            "error": as_text(evaluation.error)[:_LONGEST_ERROR],
            "search": self._id,
        }
        self._rows.append({inert(name): inert(str(cell)) for name, cell in cells.items()})
        header = sorted(dict.fromkeys(name for row in self._rows for name in row), key="search".__eq__)
        writer = csv.DictWriter(text := io.StringIO(), header, lineterminator="\n")
        writer.writeheader()
        writer.writerows(self._rows)
        try:
            self._provenance.write(self._path)
        finally:
            write_whole(self._path, text.getvalue().encode(), self._path.parent)


def _unless_all_failed(evaluations: Iterable[Evaluation]) -> list[Evaluation]:
    """If nothing ever worked, the fault lay with a rig or a package, and may have been mended."""
    listed = list(evaluations)
    return listed if any(each.outputs for each in listed) else []


def _key(evaluation: Evaluation) -> tuple[Any, ...]:
    return *evaluation.setting.values(), next(iter(evaluation.outputs.values()), None)


def _number(cell: str | None) -> float:
    return _finite(cell) if cell and cell != "nan" else math.nan


def _finite(cell: str) -> float:
    try:
        if math.isfinite(number := float(cell.replace(",", "."))):
            return number
    except ValueError:
        pass
    raise ValueError(f"should hold a number; got {quote(cell)}")


def _value(cell: str, axis: Axis) -> Any:
    if not isinstance(axis, Categories):
        return axis.typed(_finite(cell))
    written = {inert(str(name)): name for name in axis.names}
    return (
        written[cell] if cell in written else {comparable(k): v for k, v in written.items()}[comparable(cell)]
    )


def _set_aside(path: Path) -> None:
    free = free_name(path, "earlier")
    path.rename(free)
    if (record := path.with_suffix(SUFFIX)).exists():
        record.rename(free.with_suffix(SUFFIX))
    print(
        f"{SET_ASIDE}{path.name} is not of the function as it is now, so it is kept as {free.name}.",
        file=sys.stderr,
    )
