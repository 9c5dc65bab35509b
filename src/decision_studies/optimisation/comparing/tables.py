"""From the outcomes of a scenario's blocks to its tables and notes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations, groupby
from math import comb
from typing import Any

import numpy as np
import pandas as pd

from decision_studies.core.study import Columns, Result
from decision_studies.optimisation.columns import (
    COMPARISON,
    THEORY,
    TRACE,
    WALKTHROUGH,
    WHOLE_RUN,
    input_columns,
    log_notes,
    penalty_note,
    renaming_notes,
)
from decision_studies.optimisation.comparing import comparisons, summaries, theory
from decision_studies.optimisation.comparing.regrets import Regrets, Yardstick
from decision_studies.optimisation.comparing.runs import Run
from decision_studies.optimisation.comparing.simulation import (
    Block,
    Pairing,
    bound_checks,
    pairings,
    walkthroughs,
)
from decision_studies.optimisation.objectives.base import Objective
from decision_studies.optimisation.objectives.bbob import Bbob
from decision_studies.optimisation.objectives.own import Table
from decision_studies.optimisation.objectives.standard import GpSample
from decision_studies.optimisation.scenario import Scenario

Part = tuple[str, pd.DataFrame]  # some rows, and the name of the table that they belong to


def table_columns(scenario: Scenario) -> Columns:
    inputs = input_columns(scenario.input_names, TRACE).values()
    tables = COMPARISON | {name: [*COMPARISON[name], *inputs] for name in ("trace", "best")}
    if len(scenario.objectives) == 1:
        del tables["overall"], tables["suite"]
    if not _traits(scenario):
        del tables["traits"]
    tables = {name: [*own, *scenario.sweep] for name, own in tables.items()}
    if scenario.theory:
        tables |= THEORY if any(bound_checks(scenario)) else {"convergence": THEORY["convergence"]}
    return tables | WALKTHROUGH if any(walkthroughs(scenario)) else tables


def _traits(case: Scenario) -> dict[tuple[str, str], list[int]]:
    """The objectives at each level of each trait in which they differ."""
    groups: dict[tuple[str, str], list[int]] = defaultdict(list)
    sizes = sorted({len(objective.names) for objective in case.objectives})
    halves = (
        [sizes[: len(sizes) // 2], sizes[len(sizes) // 2 :]] if len(sizes) > 2 else [[size] for size in sizes]
    )
    for half in halves:
        level = (
            f"{half[0]} to {half[-1]} inputs" if half[1:] else f"{half[0]} input{'s' if half[0] > 1 else ''}"
        )
        groups["dimension", level] = [o for o, each in enumerate(case.objectives) if len(each.names) in half]
    for o, objective in enumerate(case.objectives):
        groups["noise", "noise" if objective.is_noisy else "no noise"].append(o)
    for o, objective in enumerate(case.objectives):
        if objective.is_rugged is not None:
            groups["ruggedness", "many minima" if objective.is_rugged else "few minima"].append(o)
    levels = Counter(trait for trait, _ in groups)
    return {key: own for key, own in groups.items() if levels[key[0]] > 1}


def tabulate(scenario: Scenario, outcomes: Iterable[tuple[Block, Any]]) -> Result:
    runs: dict[Pairing, list[Run]] = defaultdict(list)
    others: dict[str, pd.DataFrame] = {}
    for block, outcome in outcomes:
        if block.task == "run":
            runs[Pairing(block.case, block.objective, block.strategy)].append(outcome)
        else:
            label = scenario.objectives[block.objective].label
            others |= {name: _labelled(table, objective=label) for name, table in outcome.items()}
    study = _Comparison(scenario, runs)
    return Result(study.tables() | others, study.notes())


class _Comparison:
    def __init__(self, scenario: Scenario, runs: dict[Pairing, list[Run]]) -> None:
        self.scenario = scenario
        sources = pairings(scenario)
        self.runs = {pairing: runs[source] for pairing, source in sources.items()}
        self.columns = input_columns(scenario.input_names, TRACE)
        rivals = groupby(sources, lambda pairing: (pairing.case, pairing.objective))
        # The number of distinct comparisons: a sweep repeats those that it does not touch.
        self.family = len({pair for _, own in rivals for pair in combinations(map(sources.get, own), 2)})
        # An objective that a sweep leaves alone keeps one yardstick, from its runs at every swept value.
        pooled: dict[str, list[list[Run]]] = defaultdict(list)
        objectives: dict[str, Objective] = {}
        for pairing, own in runs.items():
            objective = scenario.cases[pairing.case][1].objectives[pairing.objective]
            objectives[repr(objective)] = objective
            pooled[repr(objective)].append(own)
        self.yardsticks = {key: Yardstick(objectives[key], pooled[key]) for key in pooled}

    def tables(self) -> dict[str, pd.DataFrame]:
        parts = defaultdict(list)
        for index, (point, case) in enumerate(self.scenario.cases):
            for name, rows in self._parts(index, case):
                parts[name].append(rows.assign(**point))
        tables = {name: pd.concat(rows, ignore_index=True) for name, rows in parts.items()}
        order = [*TRACE[:-1], *self.columns.values(), TRACE[-1], *self.scenario.sweep]
        firsts = [*COMPARISON["best"], *self.columns.values(), *self.scenario.sweep]
        return tables | {"trace": tables["trace"][order], "best": tables["best"][firsts]}

    def _parts(self, index: int, case: Scenario) -> Iterator[Part]:
        by_objective = []
        by_strategy: dict[str, list[Regrets]] = defaultdict(list)
        for o, objective in enumerate(case.objectives):
            yardstick = self.yardsticks[repr(objective)]
            finals = {}
            target = yardstick.target
            for s, strategy in enumerate(case.strategies):
                regrets = yardstick.regrets(self.runs[Pairing(index, o, s)])
                finals[strategy.label] = regrets.final
                labels = {"objective": objective.label, "strategy": strategy.label}
                yield "summary", _labelled(summaries.summary(regrets, target), **labels)
                yield "final", _labelled(summaries.final(regrets), **labels)
                trace = _labelled(summaries.trace(regrets, objective.sign, self.columns), **labels)
                yield "trace", trace
                yield "curves", _labelled(summaries.curves(regrets, target), **labels)
                yield "best", summaries.best(regrets, trace)
                if case.theory:
                    yield "convergence", _labelled(theory.convergence(regrets), **labels)
                by_strategy[strategy.label].append(regrets)
            by_objective.append(comparisons.FinalRegrets(finals, yardstick.resolution))
            logs = comparisons.log_ratios(by_objective[-1:], case.margin, self.family)
            for name, rows in {
                "comparisons": comparisons.differences(by_objective[-1], self.family),
                "ratios": comparisons.ratios(logs),
                "against_baseline": comparisons.against(case.baseline.label, logs).assign(is_overall=False),
                "objectives": _facts(case, objective, yardstick),
            }.items():
                yield name, _labelled(rows, objective=objective.label)
        yield "ranks", comparisons.ranks(by_objective)
        if len(by_objective) > 1:
            pairs = comb(len(case.strategies), 2) * len(self.scenario.cases)
            logs = comparisons.log_ratios(by_objective, case.margin, pairs)
            yield "overall", comparisons.ratios(logs)
            overall = comparisons.against(case.baseline.label, logs).assign(is_overall=True)
            yield "against_baseline", _labelled(overall, objective="All together")
            for label, own in by_strategy.items():
                yield "suite", _labelled(summaries.suite(own), strategy=label)
        traits = _traits(case)
        for (trait, level), places in traits.items():
            family = len(traits) * max(len(case.strategies) - 1, 1) * len(self.scenario.cases)
            logs = comparisons.log_ratios([by_objective[o] for o in places], case.margin, family, [WHOLE_RUN])
            rows = comparisons.against(case.baseline.label, logs)
            yield "traits", _labelled(rows, trait=trait, level=level, objectives=len(places))

    def notes(self) -> list[str]:
        notes = renaming_notes(self.columns)
        for _, case in self.scenario.cases:
            for objective in case.objectives:
                notes += _objective_notes(case, objective, self.yardsticks[repr(objective)])
        return list(dict.fromkeys(notes))


def _labelled(rows: pd.DataFrame, **labels: object) -> pd.DataFrame:
    for place, (column, label) in enumerate(labels.items()):
        rows.insert(place, column, label)
    return rows


def _facts(case: Scenario, objective: Objective, yardstick: Yardstick) -> pd.DataFrame:
    initial, budget = case.sizes(objective)
    row = {
        "inputs": len(objective.names),
        "initial_evaluations": initial,
        "evaluations": budget,
        "optimum": np.nan
        if isinstance(objective, GpSample | Bbob)
        else objective.sign * yardstick.optimum + 0.0,
        "optimum_known": yardstick.known,
        "target_regret": yardstick.target,
        "random_evaluations": objective.replay.random_evaluations(yardstick.target)
        if isinstance(objective, Table)
        else np.nan,
        "first_rung": yardstick.ladder[0],
        "last_rung": yardstick.ladder[-1],
    }
    return pd.DataFrame([row])


def _objective_notes(case: Scenario, objective: Objective, yardstick: Yardstick) -> Iterator[str]:
    name = objective.name
    best = f"{objective.sign * yardstick.optimum + 0.0:.10g}"
    if not yardstick.known:
        why = (
            "was beaten by a run, so it is wrong, unless the function is noisy and not declared so"
            if yardstick.beaten
            else "is unknown"
        )
        yield f"The optimum of {name} {why}; regret is against the best value seen by any run, {best}."
    if yardstick.doubt:
        yield (
            f"Since {name} is noisy, its regrets rest on one model of all the runs’ evaluations, and are "
            f"good to about {yardstick.doubt:.1g}."
        )
    if len(yardstick.penalties):
        yield penalty_note(objective.sign * yardstick.penalties, yardstick.evaluations, name)
    if yardstick.failures:
        yield (
            f"{yardstick.failures:,} of {yardstick.evaluations:,} evaluations of {name} failed. Each adds "
            f"the worst regret of its starting design to cumulative regret. The first: {yardstick.error}"
        )
    if isinstance(objective, Table):
        designs = len(objective.replay.means)
        outputs = objective.experiments.outputs
        aim = f"the goal is to {objective.goal} {objective.output}"
        assert objective.experiments.table
        read = objective.experiments.table.description([*objective.inputs, objective.output])
        yield f"{read} They hold {designs:,} distinct designs, and {aim}."
        yield from log_notes(objective.replay.domain.axes)
        if blank := np.isnan(outputs).sum():
            yield f"Rows of {objective.data.name} with no {objective.output} were left out: {blank:,}."
    if objective.designs < (objective.budget or case.budget):
        yield f"Runs on {name} end after {objective.designs:,} evaluations, when every design has been tried."
