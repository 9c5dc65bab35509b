"""From the blocks' outcomes to tidy tables."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from decision_studies.bandits.columns import COLUMNS, PAST_COLUMNS, YARDSTICKS
from decision_studies.bandits.comparing import across, near_best, verdicts
from decision_studies.bandits.comparing.outcomes import Outcome, joined
from decision_studies.bandits.comparing.simulation import Block, rounds_recorded, rounds_shown
from decision_studies.bandits.environments.past_tests import PastTests
from decision_studies.bandits.growing import Tables
from decision_studies.bandits.model.exact.law import Law
from decision_studies.bandits.model.inference import TESTS, operating_characteristics
from decision_studies.bandits.model.theory import ucb1_bound
from decision_studies.bandits.policies.lookahead import BayesOptimal
from decision_studies.bandits.runs import even_rounds
from decision_studies.bandits.scenario import Cell, Scenario
from decision_studies.core.statistics import (
    mean_columns,
    mean_interval,
    quantile_error,
    share_interval,
    standard_error,
)
from decision_studies.core.study import Columns, Result

QUANTILES = {"q50": 0.5, "q95": 0.95, "q99": 0.99}
_RATES = ("favours_worse", "names_best")


class _Entry(NamedTuple):
    """One policy's runs on one bandit, or their total over a table's tests."""

    cell: Cell
    keys: dict[str, Any]
    by_repeat: dict[str, np.ndarray]
    curve: dict[str, np.ndarray]
    exact_mean: float = np.nan

    @property
    def regrets(self) -> verdicts.Regrets:
        return verdicts.Regrets(self.by_repeat["regret"], self.exact_mean)


def table_columns(scenario: Scenario) -> Columns:
    cells = scenario.cells
    optional = {
        "exact": scenario.exact,
        "exact_summary": scenario.exact,
        "inference": any(cell.problem.bandit.is_two_coins for cell in cells),
        "optimality": any(isinstance(cell.policy, BayesOptimal) for cell in cells),
        "overall": across.has_overall(scenario),
        "tuned": across.has_tuned(scenario),
    }
    tables = {name: [*own, *scenario.sweep] for name, own in COLUMNS.items() if optional.get(name, True)}
    if any(isinstance(each, PastTests) for each in scenario.environments):
        tables["past_results"] = PAST_COLUMNS
    return tables | {"near_best": own} if (own := near_best.columns(scenario)) else tables


def tabulate(scenario: Scenario, pairs: Iterable[tuple[Block, Any]]) -> Result:
    tables = Tables(COLUMNS, scenario.sweep)
    # The tests inside a table are one family of comparisons, and everything else is another.
    pairings = len(scenario.policies) * (len(scenario.policies) - 1) // 2
    family = pairings * len({cell.condition for cell in scenario.cells})
    tests = sum(bool(cell.problem.environment.total_name) for cell in scenario.cells) // len(
        scenario.policies
    )
    columns = table_columns(scenario)
    problems = {}
    for place, condition in groupby(_entries(tables, pairs), lambda entry: entry.cell.condition):
        entries = list(condition)
        count = len(scenario.policies)
        totalled = entries[0].cell.problem.environment.total_name
        for start in range(0, len(entries), count):
            _add_rivals(tables, entries[start : start + count], pairings * tests if totalled else family)
        if totalled:
            entries = [_total(entries[policy::count]) for policy in range(count)]
            _add_rivals(tables, entries, family)
        problems[place] = entries[0].keys, {entry.cell.policy.label: entry.regrets for entry in entries}
    if "overall" in columns:
        across.add_overall(tables, scenario, problems)
    if "tuned" in columns:
        across.add_tuned(tables, scenario, problems)
    frames = {name: tables.frame(name) for name in columns if name in COLUMNS}
    if past := [each for each in scenario.environments if isinstance(each, PastTests)]:
        frames["past_results"] = _past_results(past)
    if near_best.columns(scenario):
        import pandas as pd

        frames["near_best"] = pd.DataFrame([near_best.row(scenario, frames["summary"])])
    return Result(frames, _notes(scenario))


def _past_results(environments: list[PastTests]) -> Any:
    tables = Tables({"past": PAST_COLUMNS}, [])
    for environment in environments:
        arms = environment.arms
        rates = arms.rates
        for bandit, own in zip(environment.bandits, environment.tests.values(), strict=True):
            names = np.array(environment.arm_names(bandit))
            tables.add(
                "past", {"environment": bandit.name}, name=names, trials=arms.trials[own], rate=rates[own]
            )
    return tables.frame("past")


def _entries(tables: Tables, pairs: Iterable[tuple[Block, Any]]) -> Iterator[_Entry]:
    """Joins each cell's blocks, and adds the rows that concern that cell alone."""
    for cell, own in groupby(pairs, lambda pair: pair[0].cell):
        done = defaultdict(list)
        for block, outcome in own:
            done[block.work].append(outcome)
        outcome = joined(done["runs"])
        problem = cell.problem
        keys = cell.keys
        _add_arms(tables, keys, outcome, problem.environment.arm_names(problem.bandit))
        exact_mean = np.nan
        for law in done["law"]:
            exact_mean = _add_law(
                tables, keys, law, np.asarray(problem.bandit.fixed_means), outcome.by_repeat["regret"]
            )
        if problem.bandit.is_two_coins:
            _add_tests(tables, keys, outcome, done["null runs"])
        yield _Entry(cell, keys, outcome.by_repeat, _curve(cell, outcome), exact_mean)


def _add_tests(tables: Tables, keys: dict[str, Any], outcome: Outcome, null_runs: list[Outcome]) -> None:
    for test in TESTS:
        null = joined(null_runs).by_repeat[test] if null_runs else None
        tables.add("inference", keys, test=test, **operating_characteristics(outcome.by_repeat[test], null))


def _curve(cell: Cell, outcome: Outcome) -> dict[str, np.ndarray]:
    rounds = rounds_shown(cell)
    rows = np.searchsorted(rounds_recorded(cell), rounds)
    return {
        "round": rounds,
        "mean_regret": outcome.moments["regret"].mean[rows],
        "se": outcome.moments["regret"].se[rows],
        "best_arm_rate": outcome.moments["on_best"].mean[rows],
    }


def _add_arms(tables: Tables, keys: dict[str, Any], outcome: Outcome, names: list[str]) -> None:
    pulls, average, error, truth = (outcome.moments[name] for name in ("pulls", "average", "error", "truth"))
    estimates = {
        "mean_reward": average.mean,
        "bias": error.mean,
        "bias_se": error.se,
        "true_mean": truth.mean,
        "name": np.array(names),
        **mean_interval("bias", error.mean, error.se, error.size),
    }
    tables.add("arms", keys, arm=np.arange(len(pulls.size)) + 1, mean_pulls=pulls.mean, **estimates)


def _add_law(
    tables: Tables, keys: dict[str, Any], law: Law, means: np.ndarray, simulated: np.ndarray
) -> float:
    """Returns the exact mean."""
    horizon = len(law.first_arm_pulls) - 1
    gaps = means.max() - means
    first = np.flatnonzero(law.first_arm_pulls)
    regret, same = np.unique(gaps[0] * first + gaps[1] * (horizon - first), return_inverse=True)
    probability = np.bincount(same, law.first_arm_pulls[first])
    tables.add("exact", keys, regret=regret, probability=probability)
    mean = np.average(regret, weights=probability)
    quantiles = np.quantile(regret, list(QUANTILES.values()), weights=probability, method="inverted_cdf")
    sd = np.sqrt(np.average((regret - mean) ** 2, weights=probability))
    error = sd / np.sqrt(len(simulated))  # from the exact spread, since a sample can miss a rare tail
    tables.add(
        "exact_summary",
        keys | dict(zip(QUANTILES, quantiles, strict=True)),
        mean_regret=mean,
        sd=sd,
        total_reward=horizon * means.max() - mean,
        dropped=law.dropped,
        simulation_z=(simulated.mean() - mean) / error if error > 1e-9 else np.nan,
    )
    return float(mean)


def _total(entries: list[_Entry]) -> _Entry:
    """All of a table's tests run side by side. They are independent, so their variances add."""
    cell = entries[0].cell
    horizons = [entry.cell.problem.horizon for entry in entries]
    keys = entries[0].keys | {"environment": cell.problem.environment.total_name, "horizon": sum(horizons)}
    added = ["regret", *YARDSTICKS, *_RATES]
    by_repeat = {name: np.add.reduce([entry.by_repeat[name] for entry in entries]) for name in added}
    by_repeat |= {name: by_repeat[name] / len(entries) for name in _RATES}
    places = [
        np.searchsorted(entry.curve["round"], even_rounds(horizon, cell.curve_points))
        for entry, horizon in zip(entries, horizons, strict=True)
    ]
    stack = {
        name: np.array([entry.curve[name][own] for entry, own in zip(entries, places, strict=True)])
        for name in entries[0].curve
    }
    rounds, distinct = np.unique(stack["round"].sum(axis=0), return_index=True)
    curve = {
        "mean_regret": stack["mean_regret"].sum(axis=0),
        "se": np.sqrt(np.square(stack["se"]).sum(axis=0)),
        "best_arm_rate": np.average(stack["best_arm_rate"], axis=0, weights=horizons),
    }
    return _Entry(
        cell, keys, by_repeat, {"round": rounds} | {name: own[distinct] for name, own in curve.items()}
    )


def _add_rivals(tables: Tables, rivals: list[_Entry], family: int) -> None:
    """The rows of all policies on one problem."""
    competitors = [rival for rival in rivals if rival.cell.policy.kind != "oracle"] or rivals
    leader = min(competitors, key=lambda rival: rival.regrets.mean)
    for rival in rivals:
        repeats = rival.cell.case.runs
        tables.add("summary", rival.keys, **_summary(rival, leader))
        tables.add("rewards", rival.keys, **_rewards(rival, leader))
        tables.add("final", rival.by_repeat | rival.keys, repeat=np.arange(repeats) + 1)
        tables.add("curves", rival.keys, **_with_bands(rival.curve, repeats))
    if len(rivals) > 1:
        regrets = {rival.cell.policy.label: rival.regrets for rival in rivals}
        compared = verdicts.compared(regrets, rivals[0].cell.case.margin, family)
        tables.add("comparisons", rivals[0].keys, **{name: compared[name].to_numpy() for name in compared})
    _add_distances(tables, rivals)


def _summary(entry: _Entry, leader: _Entry) -> dict[str, Any]:
    regret = entry.by_repeat["regret"]
    error = float(standard_error(regret))
    exact_ratio = _ratio(entry.exact_mean, leader.exact_mean)
    simulated_ratio = _ratio(regret.mean(), leader.by_repeat["regret"].mean())
    return {
        "mean_regret": regret.mean(),
        "se": error,
        "sd": error * np.sqrt(len(regret)),
        **dict(zip(QUANTILES, np.quantile(regret, list(QUANTILES.values())), strict=True)),
        **{name: entry.by_repeat[name].mean() for name in [*YARDSTICKS, *_RATES]},
        **mean_interval("regret", regret.mean(), error, len(regret), floor=0),
        "q95_se": quantile_error(regret, QUANTILES["q95"]),
        "fixed_regret_se": float(standard_error(entry.by_repeat["fixed_regret"])),
        "uniform_share": _ratio(regret.mean(), entry.by_repeat["uniform_regret"].mean()),
        "regret_ratio": simulated_ratio if np.isnan(exact_ratio) else exact_ratio,
        "bound_share": _ratio(regret.mean(), _bound(entry.cell)),
    }


def _rewards(entry: _Entry, leader: _Entry) -> dict[str, Any]:
    """What a policy earns: in all, beyond uniform play, and beyond the policy with the least regret."""
    earned = entry.by_repeat["total_reward"]
    gains = entry.by_repeat["uniform_regret"] - entry.by_repeat["regret"]
    leaders = leader.by_repeat["total_reward"]
    return {
        **mean_columns("total_reward", earned.mean(), earned),
        **mean_columns("uniform_gain", gains.mean(), gains),
        "relative_gain": _ratio(gains.mean(), (earned - gains).mean()),
        "extra_share": _ratio((earned - leaders).mean(), leaders.mean()),
        "extra_share_se": _ratio(float(standard_error(earned - leaders)), leaders.mean()),
    }


def _bound(cell: Cell) -> float:
    """Auer's, on UCB1's mean regret, where it applies."""
    problem = cell.problem
    applies = cell.policy.kind == "ucb1" and cell.is_plain
    bound = ucb1_bound(problem.bandit, np.array([problem.horizon])) if applies else None
    return np.nan if bound is None else float(bound[0])


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole > 0 else np.nan


def _with_bands(curve: dict[str, np.ndarray], repeats: int) -> dict[str, np.ndarray]:
    per_round = curve["mean_regret"] / curve["round"]
    return {
        **curve,
        "regret_per_round": per_round,
        **mean_interval("regret", curve["mean_regret"], curve["se"], repeats, floor=0),
        **mean_interval("per_round", per_round, curve["se"] / curve["round"], repeats, floor=0),
        **share_interval("best_arm", curve["best_arm_rate"], repeats),
    }


def _add_distances(tables: Tables, rivals: list[_Entry]) -> None:
    for ideal in rivals:
        policy = ideal.cell.policy
        problem = ideal.cell.problem
        if isinstance(policy, BayesOptimal) and ideal.keys["environment"] == problem.bandit.name:
            wins = policy.solution(problem.horizon).expected_wins
            for rival in rivals:
                lost = ideal.by_repeat["total_reward"] - rival.by_repeat["total_reward"]
                distance = {"distance": lost.mean(), "se": float(standard_error(lost))}
                tables.add("optimality", rival.keys, versus=policy.label, **distance, wins_under_prior=wins)


def _notes(scenario: Scenario) -> list[str]:
    notes = [note for environment in scenario.environments for note in environment.notes]
    lacking = Counter(cell.why_no_law for cell in scenario.cells if cell.case.exact and cell.why_no_law)
    notes += [
        f"The exact law {reason}, so it is left out for {count:,} of {len(scenario.cells):,} combinations."
        for reason, count in lacking.items()
    ]
    notes += [
        f"The prior of “{cell.policy.name}” does not apply everywhere: {reason}."
        for cell in scenario.cells
        if (reason := cell.policy.why_prior_unused(cell.problem))
    ]
    if (
        scenario.null_repeats
        and scenario.job == "comparing"
        and not any(cell.null_repeats for cell in scenario.cells)
    ):
        notes.append("No test is calibrated, since that needs Bernoulli or normal arms with fixed means.")
    return list(dict.fromkeys(notes))
