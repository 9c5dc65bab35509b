"""Wall-clock times of `run`, on a scenario sized to take about ten seconds on one core, with kernels already
compiled. Each ratio is the median of three pairs of runs."""

import time
from collections.abc import Callable, Iterator
from statistics import median
from typing import Any

from benchmarks.rows import Row
from decision_studies import bandits, optimisation, ratings

SECONDS = 10
ARMS = {"kind": "bernoulli", "means": [0.1, 0.2, 0.3, 0.4, 0.5]}
SCENARIOS: dict[str, tuple[Any, Callable[[int], dict[str, Any]]]] = {
    "bandits": (bandits, lambda size: {"environments": ARMS, "horizons": 20_000, "repeats": 256 * size}),
    "optimisation": (optimisation, lambda size: {"objectives": "hartmann3", "repeats": size}),
    "Gibbs sampling": (
        ratings,
        lambda size: {"data": {"a": [4, 5], "b": [6]}, "scale": [0, 10], "gibbs": {"chains": 1000 * size}},
    ),
}


def wall_seconds(study: Any, settings: dict[str, Any], cores: int = 1) -> float:
    start = time.perf_counter()
    study.run(settings, progress=False, cores=cores)
    return time.perf_counter() - start


def measure() -> Iterator[Row]:
    for name, (study, sized) in SCENARIOS.items():
        wall_seconds(study, sized(1))
        settings = sized(round(10 * SECONDS / wall_seconds(study, sized(10))))
        pairs = [(wall_seconds(study, settings), wall_seconds(study, settings, cores=2)) for _ in range(3)]
        ratio = median(one / two for one, two in pairs)
        what = f"`cores=2` against one core: {name}, {median(one for one, _ in pairs):.0f} s"
        yield Row(what, f"{ratio:.2f}×", "≥ 1.7×", ratio >= 1.7)
