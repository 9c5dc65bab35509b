"""Snakemake is run as a user runs it, and the CPU time of all its processes is added up. The cold build
starts with no results and no compiled kernels. The rows on cores compare wall-clock times.

A policy's own simulation is the CPU time of `bandits.run` with that policy alone, compilation excluded. The
three rows on it are medians of three tries, each against a unit timed just before it."""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from benchmarks.rows import Row, cpu_seconds, in_units, unit
from benchmarks.yardsticks import notebook_unit
from decision_studies import bandits
from decision_studies.settings import yaml_text

CHECKOUT = Path(__file__).parent.parent
TWO_ARMS = {"environments": {"kind": "bernoulli", "means": [0.4, 0.6]}, "policies": ["ucb1", "thompson"]}
SMALL = {
    "risk": {"lotteries": {"sure": [[4, 1]], "bet": [[9, 0.5], [0, 0.5]]}, "agents": ["linear", "prospect"]},
    "one_shot": {"states": ["a", "b"], "actions": ["x", "y"], "rewards": [{"action": "x", "value": 1}]},
    "ratings": {"data": {"a": [4, 5], "b": [6]}, "scale": [0, 10]},
    "games": {"players": {"A": ["x", "y"], "B": ["x", "y"]}, "payoffs": [[[3, 3], [0, 2]], [[2, 0], [2, 2]]]},
    "bandits": TWO_ARMS | {"horizons": 1000, "repeats": 200},
    "optimisation": {"objectives": "branin", "strategies": ["ei", "random"], "budget": 20, "repeats": 5},
}
LARGE = TWO_ARMS | {"horizons": 1_000_000, "repeats": 6400}
TWELVE = [
    *("uniform", "greedy", "epsilon_greedy", "explore_then_commit", "ucb1", "moss", "kl_ucb", "imed"),
    *("thompson", "exp3", "tsallis_inf", "sliding_window_ucb"),
]
THIRTEENTH = "discounted_thompson"
TEN_ARMS = {
    "environments": {"kind": "bernoulli", "means": [0.2 + 0.05 * arm for arm in range(10)]},
    "horizons": 100_000,
    "repeats": 700,
}


class Cost(NamedTuple):
    cpu: float
    wall: float


def build(folder: Path, config: dict[str, Any], cores: int = 2, **environment: str) -> Cost:
    folder.mkdir(exist_ok=True)
    (folder / "config.yaml").write_text(json.dumps(config))
    options = ["--cores", str(cores), "--directory", folder, "--configfile", folder / "config.yaml"]
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    command = [sys.executable, "-m", "snakemake", *options]
    subprocess.run(command, cwd=CHECKOUT, env=os.environ | environment, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return Cost(
        after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, time.perf_counter() - start
    )


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        kernels = {"NUMBA_CACHE_DIR": f"{scratch}/kernels"}
        yield from _edit_loop(Path(scratch, "default"), kernels)
        yield from _work_done_once(Path(scratch, "twelve"), kernels)
        yield from _scaling(Path(scratch), kernels)


def _edit_loop(folder: Path, kernels: dict[str, str]) -> Iterator[Row]:
    config = yaml_text.load((CHECKOUT / "config.yaml").read_text(encoding="utf-8"))
    yield in_units("The default config, from cold", build(folder, config, **kernels).cpu, 130)
    megabytes = (folder / "results/report.html").stat().st_size / 1e6
    yield Row("The default report's size", f"{megabytes:.1f} MB", "< 10", megabytes < 10)
    yield in_units("Nothing to do", build(folder, config, **kernels).cpu, 1.5)
    for study, scenario in SMALL.items():
        config[study]["added"] = scenario
        yield in_units(f"One small {study} scenario added", build(folder, config, **kernels).cpu, 3)


def _work_done_once(folder: Path, kernels: dict[str, str]) -> Iterator[Row]:
    def cost(*others: dict[str, Any], **changes: int) -> float:
        scenario = TEN_ARMS | {"policies": [*TWELVE, *others]} | changes
        return build(folder, {"bandits": {"twelve": scenario}}, **kernels).cpu

    def alone(policy: dict[str, Any]) -> float:
        return cpu_seconds(lambda: bandits.run(TEN_ARMS | {"policies": policy}, progress=False))

    cost({"kind": THIRTEENTH}, horizons=100)  # compiles the kernels
    alone({"kind": THIRTEENTH})
    whole = cost()
    owns, added, relabelled, undone = [], [], [], []
    for discount in (0.997, 0.998, 0.999):
        policy = {"kind": THIRTEENTH, "discount": discount}
        beside = notebook_unit.unit()  # these rows are short enough for the machine's mood to matter
        owns.append(alone(policy))
        added.append((cost(policy) - owns[-1]) / beside)
        relabelled.append(cost(policy | {"label": "new"}) / beside)
        undone.append(cost() / beside)
    rows = {
        f"A 13th policy added to twelve that take {whole:.0f} s, beyond its own {median(owns):.0f} s": added,
        "That policy relabelled": relabelled,
        "Both edits undone": undone,
    }
    for what, units in rows.items():
        yield in_units(what, median(units) * unit(), 4)


def _scaling(scratch: Path, kernels: dict[str, str]) -> Iterator[Row]:
    one, two = (
        build(scratch / f"{n} cores", {"bandits": {"large": LARGE}}, n, **kernels).wall for n in (1, 2)
    )
    what = f"Two cores against one, on a bandit scenario that takes {one:.0f} s on one"
    yield Row(what, f"{one / two:.2f}×", "≥ 1.7", one / two >= 1.7)
    few, many = (
        build(scratch / f"{n} games", {"games": {f"g{i}": SMALL["games"] for i in range(n)}}, **kernels).cpu
        / n
        for n in (4, 40)
    )
    yield Row("Cost per scenario, 40 scenarios against 4", f"{many / few:.2f}×", "≤ 1", many <= few)
