"""CPU time of the whole of `games.run`: dominance, maximin, every extreme Nash equilibrium in exact
fractions, and three correlated equilibria. Each figure is the slowest of three seeded games, and the first
includes importing HiGHS.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.rows import Row, cpu_seconds, in_units
from decision_studies import games

PAYOFFS = {
    "whole payoffs from 0 to 99": lambda rng, shape: rng.integers(0, 100, shape),
    "full-precision payoffs": lambda rng, shape: rng.normal(size=shape),
    "payoffs from 0 to 2 (degenerate)": lambda rng, shape: rng.integers(0, 3, shape),
}


def measure() -> Iterator[Row]:
    for size, most in (10, 1), (15, None):
        for name, draw in PAYOFFS.items():
            drawn = (draw(np.random.default_rng(seed), (size, size, 2)) for seed in range(3))
            seconds = max(cpu_seconds(partial(games.run, {"payoffs": payoffs})) for payoffs in drawn)
            yield in_units(f"Random {size}×{size} game, {name}", seconds, most)
    rng = np.random.default_rng(0)
    harsh = {"payoffs": np.where(rng.random((10, 10, 2)) < 0.08, -(10**9), rng.integers(0, 20, (10, 10, 2)))}
    yield in_units("10×10 game with 8% of its payoffs at −10⁹", cpu_seconds(partial(games.run, harsh)))
    identity = {"payoffs": np.dstack([np.eye(10)] * 2)}
    yield in_units("10×10 coordination game, 1,023 equilibria", cpu_seconds(partial(games.run, identity)))
