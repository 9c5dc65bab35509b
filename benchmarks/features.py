"""A seeded scenario for each feature, at any size. Its files are written to the working folder."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from benchmarks import exact_studies

Settings = dict[str, Any]
RIDGE = "def f(x):\n    return float(((x - 0.3) ** 2).sum() + abs(x[0] - x[1]))\n"
TWO_POLICIES = {"policies": ["ucb1", "thompson"]}


class Feature(NamedTuple):
    study: str
    settings: Callable[[int], Settings]
    usual: int
    largest: int  # that the stated limits allow; 0 where only a scenario's estimated time limits it


def _rng() -> np.random.Generator:
    return np.random.default_rng(18)


def _saved(table: pd.DataFrame) -> str:
    table.to_csv("data.csv", index=False, float_format="%.5g")
    return str(Path("data.csv").resolve())


def _numbers(rows: int, columns: int, mean: float = 0, sd: float = 1) -> pd.DataFrame:
    return pd.DataFrame(_rng().normal(mean, sd, (rows, columns))).add_prefix("x")


def shop(options: int) -> Settings:
    rng = _rng()
    counts = rng.multinomial(rng.geometric(0.03, options), rng.dirichlet([2, 1, 3, 5, 9], options))
    table = pd.DataFrame(counts, columns=range(1, 6)).reset_index(names="item")
    return {"data": _saved(table), "columns": {"option": "item", "counts": "*"}, "scale": [1, 5]}


def careful_shop(options: int) -> Settings:
    return shop(options) | {"agent": {"kind": "cara", "a": 0.5}}


def crossed(points: int) -> Settings:
    steps = {"from": 0, "to": 1, "steps": round(points**0.5)}
    return {
        "lotteries": {"sure": 40, "bet": [[100, "p"], [0, "rest"]]},
        "agents": {"kind": "crra", "r": "3 * r", "wealth": 50},
        "parameters": {"p": 0.5, "r": 0.5},
        "sweep": {"p": steps, "r": steps},
        "cross": ["p", "r"],
    }


def lotteries(outcomes: int) -> Settings:
    return exact_studies.lotteries(2, outcomes // 2)


def portfolio(returns: int) -> Settings:
    return {"portfolio": {"data": _saved(_numbers(2500, returns // 2500, 0.001, 0.02)), "max_weight": 0.3}}


def backtest(periods: int) -> Settings:
    return {"portfolio": {"data": _saved(_numbers(periods, 20, 0.005, 0.05)), "backtest": {"window": 120}}}


def draws(rows: int) -> Settings:
    rewards = {"a": "x0 + x1 * x2", "b": "x3 - abs(x4)", "c": 0}
    return {"draws": {"data": _saved(_numbers(rows, 5))}, "rewards": rewards}


def priced_test(states: int) -> Settings:
    careful = {"agent": {"kind": "cara", "a": 0.3}, "observation_cost": 0.05}
    return exact_studies.model(states, 2, observations=20) | careful


def zero_sum(cells: int) -> Settings:
    side = round(cells**0.5)
    return {"data": _saved(_numbers(side, side).round(2).rename(index="r{}".format).reset_index())}


def swept_game(points: int) -> Settings:
    payoffs = _rng().integers(100, size=(5, 5, 2)).tolist()
    payoffs[0][0] = ["p", "100 - p"]
    players = {player: list("vwxyz") for player in "AB"}
    return {"players": players, "payoffs": payoffs, "sweep": {"p": {"from": 0, "to": 100, "steps": points}}}


def many_arms(arms: int) -> Settings:
    drawn = {"kind": "bernoulli", "means": {"kind": "beta", "a": 2, "b": 8}, "arms": arms}
    return TWO_POLICIES | {"environments": drawn, "horizons": 20_000, "repeats": 64}


def delayed(rounds: int) -> Settings:
    late = {"kind": "gaussian", "means": [0, 0.2, 0.3], "delay": rounds}
    return TWO_POLICIES | {"environments": late, "horizons": 5 * rounds, "repeats": 64}


def series(rounds: int) -> Settings:
    data = _saved(_numbers(rounds, 10, 0.5, 0.1).clip(0, 1))
    return TWO_POLICIES | {"environments": {"kind": "series", "data": data}, "repeats": 64}


def past_tests(tests: int) -> Settings:
    table = pd.DataFrame({"test": np.arange(3 * tests) // 3, "views": 300})
    table["clicks"] = _rng().binomial(300, 0.05, len(table))
    columns = {"successes": "clicks", "trials": "views", "group": "test"}
    return TWO_POLICIES | {"environments": {"kind": "table", "data": _saved(table)} | columns, "repeats": 100}


def repeats(count: int) -> Settings:
    arms = {"kind": "bernoulli", "means": [0.3, 0.4, 0.45]}
    return TWO_POLICIES | {"environments": arms, "horizons": 100, "repeats": count}


def looks(count: int) -> Settings:
    arms = {"kind": "bernoulli", "means": [0.2, 0.2, 0.3], "delay": 1}
    trial = {"looks": list(range(102, 102 + 3 * count, 3))}
    return {"environments": arms, "policies": "uniform", "repeats": 3000, "trial": trial}


def visitors(rows: int) -> Settings:
    rng = _rng()
    table = pd.DataFrame({"variant": rng.integers(10, size=rows), "spent": rng.gamma(0.2, 30, rows).round()})
    return {"observations": {"data": _saved(table), "arm": "variant", "value": "spent"}}


def campaign(results: int) -> Settings:
    table = _numbers(results, 6)
    inputs = list(table)
    table["y"] = np.sin(table.x0) + table.x1 * table.x2 + _rng().permutation(table.x5) / 5
    observations = {"data": _saved(table), "inputs": inputs, "output": "y", "goal": "maximise"}
    return {"observations": observations, "bounds": {}}


def candidates(rows: int) -> Settings:
    settings = campaign(rows)
    table = pd.read_csv("data.csv")
    _saved(table.assign(y=table.y.head(50)))
    return {"observations": settings["observations"]}


def search(budget: int) -> Settings:
    Path("ridge.py").write_text(RIDGE)
    bounds = {f"x{i}": [-1, 1] for i in range(8)}
    source = f"{Path('ridge.py').resolve()}:f"
    return {"optimise": {"source": source}, "bounds": bounds, "budget": budget}


def comparison(count: int) -> Settings:
    strategies = ["ei", "mes", {"kind": "gp_ucb", "batch": 5}]
    return {"objectives": "six_hump_camel", "strategies": strategies, "budget": 20, "repeats": count}


FEATURES = {
    "options in a shop": Feature("ratings", shop, 2_000, 200_000),
    "options, for a careful agent": Feature("ratings", careful_shop, 2_000, 200_000),
    "points of a crossed sweep": Feature("risk", crossed, 400, 10_201),
    "outcomes of lotteries": Feature("risk", lotteries, 2_000, 400_000),
    "returns of a portfolio": Feature("risk", portfolio, 50_000, 5_000_000),
    "periods of a backtest": Feature("risk", backtest, 400, 250_000),
    "draws of a decision": Feature("one_shot", draws, 10_000, 2_000_000),
    "states, with a test to price": Feature("one_shot", priced_test, 100, 5_000),
    "cells of a zero-sum game": Feature("games", zero_sum, 2_500, 1_000_000),
    "points of a game's sweep": Feature("games", swept_game, 51, 10_201),
    "arms with drawn means": Feature("bandits", many_arms, 20, 10_000),
    "rounds of delay": Feature("bandits", delayed, 2_000, 1_000_000),
    "rounds of a series": Feature("bandits", series, 5_000, 1_000_000),
    "past tests": Feature("bandits", past_tests, 100, 50_000),
    "repeats of a bandit": Feature("bandits", repeats, 10_000, 5_000_000),
    "looks at a trial": Feature("bandits", looks, 10, 1_000),
    "visitors of a running test": Feature("bandits", visitors, 100_000, 22_000_000),
    "results of a campaign": Feature("optimisation", campaign, 40, 2_000),
    "candidates of a campaign": Feature("optimisation", candidates, 2_000, 200_000),
    "evaluations of a search": Feature("optimisation", search, 50, 1_000),
    "repeats of a comparison": Feature("optimisation", comparison, 10, 0),
}
