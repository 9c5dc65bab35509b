"""The tables of a trial, beside those of the comparison that it extends."""

from collections.abc import Iterable
from itertools import groupby, islice
from typing import Any

import numpy as np

from decision_studies.bandits.columns import TRIAL_COLUMNS
from decision_studies.bandits.comparing import simulation as comparing
from decision_studies.bandits.comparing import tables as comparing_tables
from decision_studies.bandits.designing.characteristics import Design, Played
from decision_studies.bandits.growing import Tables
from decision_studies.bandits.scenario import Cell, Scenario
from decision_studies.core.study import Columns, Result


def _names(scenario: Scenario) -> list[str]:
    trial = scenario.design
    optional = {"sample_size": trial.power, "power_curve": trial.power, "trial_runs": trial.save_runs}
    return [name for name in TRIAL_COLUMNS if optional.get(name, True)]


def table_columns(scenario: Scenario) -> Columns:
    own = {name: [*TRIAL_COLUMNS[name], *scenario.sweep] for name in _names(scenario)}
    return {**own, **comparing_tables.table_columns(scenario)}


def tabulate(scenario: Scenario, pairs: Iterable[tuple[Any, Any]]) -> Result:
    pairs = iter(pairs)
    compared = comparing_tables.tabulate(scenario, islice(pairs, len(comparing.plan(scenario))))
    tables = Tables(TRIAL_COLUMNS, scenario.sweep)
    for cell, own in groupby(pairs, lambda pair: pair[0].cell):
        played = {}
        for hypothesis, parts in groupby(own, lambda pair: getattr(pair[0], "hypothesis", None)):
            outcomes = [outcome for _, outcome in parts]
            if hypothesis is None:
                _add_search(tables, cell, *outcomes)
            else:
                played[hypothesis] = Played(cell.case.design, cell.problem, iter(outcomes))  # freed once read
        _add_design(tables, cell, played)
    notes = compared.notes
    if scenario.design.looks:
        notes = [
            *notes,
            "The files on regret, such as summary.csv, are of runs that are never stopped early.",
        ]
    return Result({name: tables.frame(name) for name in _names(scenario)} | compared.tables, notes)


def _add_design(tables: Tables, cell: Cell, played: dict[Any, Played]) -> None:
    design = Design(cell.case.design, cell.problem, *islice(played.values(), 3))
    row = design.characteristics()
    tables.add("trial", cell.keys, **row)
    by_arm = design.by_arm(row["threshold"])
    tables.add("trial_arms", cell.keys, **by_arm)
    for hypothesis in sorted(list(played)[2:], key=lambda each: (each.drift, each.common_mean)):
        runs = played.pop(hypothesis)  # so that one is in memory at a time
        errors = runs.error("family_wise_error", row["threshold"])
        errors |= runs.error("calibrated_error", row["calibrated_threshold"])
        tables.add("trial_errors", cell.keys, **hypothesis._asdict(), **errors)
    if design.trial.save_runs:
        _add_runs(tables, cell, design, row["threshold"], by_arm["arm"])


def _add_runs(tables: Tables, cell: Cell, design: Design, threshold: float, names: np.ndarray) -> None:
    for hypothesis, runs in {"given": design.given, "equal": design.confirming}.items():
        pulls, totals = runs.at_the_end(runs.evidence.verdicts(threshold))
        repeat, arm = np.indices(pulls.shape).reshape(2, -1)
        counts = {"pulls": pulls.ravel().astype(int), "total": totals.ravel()}
        tables.add(
            "trial_runs", cell.keys, hypothesis=hypothesis, repeat=repeat + 1, arm=names[arm], **counts
        )


def _add_search(tables: Tables, cell: Cell, curve: dict[int, dict[str, Any]]) -> None:
    horizons = sorted(curve)
    for horizon in horizons:
        tables.add("power_curve", cell.keys | {"horizon": horizon}, **curve[horizon])
    wanted = cell.case.design.power or 0

    def crossing(column: str) -> float:
        """Where the curve first reaches the power."""
        powers = np.maximum.accumulate([curve[horizon][column] for horizon in horizons])
        return np.ceil(np.interp(wanted, powers, horizons, right=np.nan))

    if least := next((horizon for horizon in horizons if curve[horizon]["power"] >= wanted), None):
        ends = {
            "horizon_low": min(crossing("power_high"), least),
            "horizon_high": np.maximum(crossing("power_low"), least),
        }
        tables.add("sample_size", cell.keys | {"horizon": least}, **ends, **curve[least])
    else:
        tables.add("sample_size", cell.keys, **dict.fromkeys(TRIAL_COLUMNS["sample_size"][2:], np.nan))
