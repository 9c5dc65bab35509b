"""Whole calls of `risk.run` and `one_shot.run`, validation included, on seeded random inputs.

Lotteries are judged by all six kinds of agent, each also tried at 61 wealths or reference points where it has
one. One-shot models have 10 actions and a reward rule for every state and action. In the swept model the
parameter is the chance that a move succeeds, so the policy changes in most states.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.rows import Row, cpu_seconds, in_units
from decision_studies import one_shot, risk

AGENTS = [
    "linear",
    {"kind": "log", "wealth": 200},
    {"kind": "crra", "r": 2, "wealth": 200},
    "cara",
    "prospect",
    {"kind": "elicited", "worst": -100, "best": 100, "answers": [[0, 0.7]]},
]
SWEEP = {"parameters": {"p": 0.5}, "sweep": {"p": {"from": 0, "to": 1, "steps": 101}}}


def lotteries(count: int, outcomes: int) -> dict[str, Any]:
    rng = np.random.default_rng(1)
    draws = ([rng.uniform(-100, 100, outcomes), rng.dirichlet(np.ones(outcomes))] for _ in range(count))
    return {"lotteries": dict(enumerate(np.column_stack(draw).tolist() for draw in draws)), "agents": AGENTS}


def model(size: int, successors: int, observations: int = 0, swept: bool = False) -> dict[str, Any]:
    rng = np.random.default_rng(1)
    states, actions = [f"s{i}" for i in range(size)], [f"a{i}" for i in range(10)]

    def chances(names: list[str]) -> dict[str, float]:
        return dict(zip(names, rng.dirichlet(np.ones(len(names))).tolist(), strict=True))

    def move() -> dict[str, Any]:
        reached = [states[i] for i in rng.choice(size, successors, replace=False)]
        return dict(zip(reached, ["p", "rest"], strict=True)) if swept else chances(reached)

    transitions = {state: {action: move() for action in actions} for state in states}
    rewards = [{"next": state, "value": rng.normal()} for state in states] + [
        {"state": state, "action": action, "next": next(iter(row)), "value": rng.normal()}
        for state, moves in transitions.items()
        for action, row in moves.items()
    ]
    settings = {"states": states, "actions": actions, "transitions": transitions, "rewards": rewards}
    if observations:
        seen = [f"o{i}" for i in range(observations)]
        return settings | {
            "prior": chances(states),
            "observations": {state: chances(seen) for state in states},
        }
    return settings | (SWEEP if swept else {})


def market(**settings: Any) -> dict[str, Any]:
    """Five common factors, for two agents and eleven further risk aversions."""
    rng = np.random.default_rng(1)
    common = rng.normal(0.002, 0.02, (1000, 5)) @ rng.uniform(0, 1, (5, 500))
    returns = pd.DataFrame(common + rng.normal(0.002, 0.05, (1000, 500))).add_prefix("a")
    return {"portfolio": {"data": returns, **settings}}


def draws() -> dict[str, Any]:
    table = pd.DataFrame(np.random.default_rng(1).normal(size=(100_000, 20))).add_prefix("x")
    rewards = {"a": " + ".join(table.columns), "b": "x0 * x1 + x2 ** 2", "c": "exp(x3) - x4", "d": 0}
    return {"draws": {"data": table}, "rewards": rewards}


def measure() -> Iterator[Row]:
    swept = {"agents": {"kind": "crra", "r": "p", "wealth": 200}} | SWEEP
    for what, run, settings, most in [
        ("Two lotteries of 10,000 outcomes", risk.run, lambda: lotteries(2, 10_000), 0.5),
        ("The same, one agent, 101-point sweep", risk.run, lambda: lotteries(2, 10_000) | swept, None),
        ("Two lotteries of 100,000 outcomes", risk.run, lambda: lotteries(2, 100_000), None),
        ("200 lotteries of 10 outcomes", risk.run, lambda: lotteries(200, 10), None),
        ("A portfolio of 500 assets over 1,000 periods", risk.run, lambda: market(), 2),
        ("The same, no weight above 1%", risk.run, lambda: market(max_weight=0.01), 2),
        (
            "The same, uncapped, backtest over 880 periods",
            risk.run,
            lambda: market(backtest={"window": 120}),
            None,
        ),
        ("100,000 draws, 20 parameters to learn", one_shot.run, draws, 5),
        ("1,000 states, 5 successors a move", one_shot.run, lambda: model(1000, 5), 0.5),
        ("1,000 states, 100 observations", one_shot.run, lambda: model(1000, 5, observations=100), 0.5),
        ("1,000 states, 101-point sweep", one_shot.run, lambda: model(1000, 2, swept=True), None),
        ("1,000 states, 100 successors a move", one_shot.run, lambda: model(1000, 100), None),
        ("10,000 states, 5 successors a move", one_shot.run, lambda: model(10_000, 5), None),
    ]:
        yield in_units(what, cpu_seconds(partial(run, settings())), most)
