"""CPU time of the whole of `games.run`: dominance, maximin, every extreme Nash equilibrium in exact
fractions, and three correlated equilibria. Each figure is the slowest of three seeded games, and the first
includes importing HiGHS.

Against lrsnash, from Debian's lrslib, only the listing is timed, with the removal of dominated actions. Each
ratio is the highest of five seeded games with payoffs from 0 to 99, and both find equally many equilibria.
"""

import re
import resource
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.rows import Row, cpu_seconds, in_units
from decision_studies import games
from decision_studies.games.model.rational import fractions
from decision_studies.games.model.solution import Solution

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
    harsher = np.where(rng.random((5, 15, 15, 2)) < 0.08, -(10**6), rng.integers(0, 20, (5, 15, 15, 2)))
    yield in_units("15×15 game with 8% of its payoffs at −10⁶, the slowest of five", _slowest(harsher), 5)
    yield in_units("Random 3×3×3 game", _slowest(rng.normal(size=(3, 3, 3, 3, 3))), 1)
    yield in_units("Random 2×2×2×2 game", _slowest(rng.normal(size=(3, 2, 2, 2, 2, 4))))
    yield in_units("Random 5×5×5 game", _slowest(rng.normal(size=(1, 5, 5, 5, 3))))
    for size in 200, 1000:
        yield in_units(f"Random {size:,}×{size:,} zero-sum game", _slowest(rng.normal(size=(1, size, size))))
    for size in (12, 15) if shutil.which("lrsnash") else ():
        ratio = max(
            _against_lrsnash(np.random.default_rng(seed).integers(0, 100, (size, size, 2)))
            for seed in range(5)
        )
        yield Row(
            f"Listing the equilibria of a {size}×{size} game, against lrsnash",
            f"{ratio:.2f}×",
            "≤ 0.5×",
            ratio <= 0.5,
        )


def _slowest(drawn: np.ndarray) -> float:
    return max(cpu_seconds(partial(games.run, {"payoffs": payoffs})) for payoffs in drawn)


def _against_lrsnash(payoffs: np.ndarray) -> float:
    with tempfile.NamedTemporaryFile("w") as file:
        print(*payoffs.shape[:2], file=file)
        np.savetxt(file, np.vstack(np.moveaxis(payoffs, -1, 0)), "%d")
        file.flush()
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        listing = subprocess.check_output(["lrsnash", file.name], text=True, stderr=subprocess.DEVNULL)
        theirs = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    found: list[object] = []
    ours = cpu_seconds(lambda: found.extend(Solution(fractions(payoffs)).equilibria))
    assert [str(len(found))] == re.findall(r"equilibria found: (\d+)", listing)
    return ours / theirs
