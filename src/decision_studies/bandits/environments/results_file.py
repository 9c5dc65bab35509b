"""A file of a test's results: counts, daily rows, or a row for each visitor."""

import re
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from decision_studies.inputs.cells import comparable
from decision_studies.inputs.grids import Cell
from decision_studies.inputs.table import Table, factorised
from decision_studies.inputs.table_file import TableFile
from decision_studies.settings.errors import Mistake, quote

LARGEST_AMOUNT = 1e50
_TRUTHS = {"true": 1.0, "false": 0.0, "yes": 1.0, "no": 0.0}
_NAMES_AN_ARM = re.compile(
    r"(.*[ _])?(arm|variant|variation|version|treatment|bucket|condition|creative)([ _]\w+)?"
)


class Arms(NamedTuple):
    """An entry for each arm of each test, in the order of the file."""

    test: np.ndarray
    name: np.ndarray
    trials: np.ndarray
    totals: np.ndarray
    squares: np.ndarray
    """Of amounts about their arm's mean, summed."""
    kurtosis: float
    """Of all amounts about their arms' means."""
    notes: list[str]

    @property
    def rates(self) -> np.ndarray:
        """NaN for an arm with no trials."""
        return self.totals / np.where(self.trials > 0, self.trials, np.nan)


class ResultsFile(TableFile):
    arm: Literal[False] | str | None = None
    """The column that names each row's arm. Rows of one name are pooled. With `false`, every row is an
    arm."""
    successes: str = "successes"
    """The column that counts successes or, where a row is one trial, holds 0 and 1, or TRUE and FALSE."""
    trials: str = "trials"
    """The column that counts trials. If the file has none, a row is one trial."""
    value: str | None = None
    """In place of those two, the column that holds an amount, such as revenue, for each trial."""

    @property
    def test_column(self) -> str | None:
        return None

    @cached_property
    def arms(self) -> Arms:
        if self.value and {"successes", "trials"} & self.model_fields_set:
            raise Mistake("stands in place of `successes` and `trials`, with a row for each trial", "value")
        named = None if str(self.arm).lower() == "false" else self.arm or None
        used = list(filter(None, [self.value or self.successes, self.test_column, named]))
        table = self.read(*used)
        if not self.value and ("trials" in self.model_fields_set or table.has(self.trials)):
            used.append(self.trials)
        tests = table.texts(self.test_column) if self.test_column else np.full(len(table), "", object)
        if self.arm is None and (named := _column_of_names(table, table.unused(used), tests)):
            used.append(named)
        if not named and self.trials not in used:
            raise Mistake(f"{table.name} has a row for each trial, so `arm` must name the column of its arm")
        names = table.texts(named) if named else _numbered(tests)
        _, arm = factorised(list(zip(tests, names, strict=True)) if self.test_column else names.tolist())
        first = np.unique(arm, return_index=True)[1]
        trials, totals = self._outcomes(table, self.trials in used)
        notes = [table.description(used)]
        if blanks := int(np.isnan(totals).sum()):
            notes.append(f"Blank amounts, {blanks:,} in all, were taken as 0.")
        totals = np.nan_to_num(totals)
        sizes = np.bincount(arm, trials)
        sums = np.bincount(arm, totals)
        gaps = totals - (sums / sizes.clip(1))[arm] if self.value else np.zeros(len(arm))
        kurtosis = float(np.mean(gaps**4) / np.mean(gaps**2) ** 2) if gaps.any() else 3.0
        return Arms(tests[first], names[first], sizes, sums, np.bincount(arm, gaps**2), kurtosis, notes)

    def _outcomes(self, table: Table, has_trials: bool) -> tuple[np.ndarray, np.ndarray]:
        if self.value:
            amounts = table.numbers(self.value, blanks=True)
            table.refuse(abs(amounts) > LARGEST_AMOUNT, self.value, "is too large; got {:g}", amounts)
            # Without the zeros, blanks could as well be outcomes that are not yet known.
            if (amounts == 0).any():
                table.refuse(
                    np.isnan(amounts),
                    self.value,
                    "is blank, where others are 0; fill it in, or delete its row",
                )
            return np.ones(len(table)), amounts
        if not has_trials:
            successes = table.numbers(self.successes, meaning=_truth)
            cause = (
                "should be 0 or 1; got {:g}. For counts, name the column of `trials`; for amounts, use "
                "`value`"
            )
            table.refuse((successes != 0) & (successes != 1), self.successes, cause, successes)
            return np.ones(len(table)), successes
        successes = table.counts(self.successes)
        trials = table.counts(self.trials)
        cause = "should not exceed the {:.0f} trials; got {:.0f}"
        table.refuse(successes > trials, self.successes, cause, trials, successes)
        return trials, successes


def _truth(cell: Cell) -> Cell:
    return _TRUTHS.get(comparable(cell), cell)


def _numbered(tests: np.ndarray) -> np.ndarray:
    counts: dict[str, int] = {}
    numbers = []
    for test in tests:
        counts[test] = counts.get(test, 0) + 1
        numbers.append(str(counts[test]))
    return np.array(numbers, object)


def _column_of_names(table: Table, unused: list[str], tests: np.ndarray) -> str | None:
    """One that tells every row of a test apart. Rows that look like the same arms again are refused."""
    cells = {
        name: table.cells(name)
        for name in unused
        if unused.count(name) == 1
        and (_NAMES_AN_ARM.fullmatch(comparable(name)) or not table.is_numeric(name))
    }
    repeating = [name for name, own in cells.items() if len(set(zip(tests, own, strict=True))) < len(table)]
    suspects = [name for name in repeating if _NAMES_AN_ARM.fullmatch(comparable(name))]
    varied = [name for name in repeating if len(set(zip(tests, cells[name], strict=True))) > len(set(tests))]
    telling = [name for name in cells if name not in repeating and all(cells[name])]
    if suspects or (len(varied) > 1 and not telling):
        raise Mistake(
            f"{table.name}: the column {quote((suspects or varied)[-1])} repeats its names. If rows of one "
            "name are one arm, set `arm` to that column, and if every row is an arm, `arm: false`"
        )
    return min(telling, key=lambda name: not _NAMES_AN_ARM.fullmatch(comparable(name)), default=None)
