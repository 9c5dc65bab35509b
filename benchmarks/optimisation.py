"""`optimisation.run` with expected improvement, beside egobox with its defaults (log EI), on one thread.

Both start from the same Latin hypercubes, and take turns ten seeds at a time. Times are CPU times for a whole
run, with compilation excluded. Regret is the median final simple regret, with anything below 10⁻⁵ counted as
10⁻⁵, and a run is stuck if it ends above 0.01. Branin and Hartmann-6 get 100 seeds. The other functions get
20, and go through the `custom` objective. Of those, only michalewicz and styblinski_tang played a part in
choosing the defaults.
"""

import os
import time
from collections import Counter
from collections.abc import Iterator

import numpy as np

from benchmarks.rows import Row, cpu_seconds, in_units
from decision_studies import optimisation
from decision_studies.core.threads import one_thread

FLOOR, STUCK, TURN = 1e-5, 0.01, 10


def himmelblau(x):
    return (x[0] ** 2 + x[1] - 11) ** 2 + (x[0] + x[1] ** 2 - 7) ** 2


def beale(x):
    return (([1.5, 2.25, 2.625] - x[0] * (1 - x[1] ** np.arange(1, 4))) ** 2).sum()


def michalewicz(x):
    return -np.sin(x) @ np.sin(np.arange(1, len(x) + 1) * x**2 / np.pi) ** 20


def styblinski_tang(x):
    return (x**4 - 16 * x**2 + 5 * x).sum() / 2


def zakharov(x):
    weighted = np.arange(1, len(x) + 1) @ x / 2
    return x @ x + weighted**2 + weighted**4


def dixon_price(x):
    return (x[0] - 1) ** 2 + np.arange(2, len(x) + 1) @ (2 * x[1:] ** 2 - x[:-1]) ** 2


def alpine(x):
    return np.abs(x * np.sin(x) + 0.1 * x).sum()


def shekel(x):
    centres = np.array([[4, 4], [1, 1], [8, 8], [6, 6], [3, 7]])[:, [0, 1, 0, 1]]
    return -(1 / (((x - centres) ** 2).sum(1) + np.array([0.1, 0.2, 0.2, 0.4, 0.4]))).sum()


# Each function's dimension, range and minimum.
OTHERS = {
    himmelblau: (2, [-5, 5], 0),
    beale: (2, [-4.5, 4.5], 0),
    michalewicz: (2, [0, np.pi], -1.8013034100985537),
    styblinski_tang: (3, [-5, 5], 3 * -39.16616570377142),
    zakharov: (3, [-5, 10], 0),
    dixon_price: (4, [-10, 10], 0),
    alpine: (3, [-10, 10], 0),
    shekel: (4, [0, 10], -10.153199679058231),
}


def egobox_run(function, bounds, start, budget, seed):
    os.environ["RAYON_NUM_THREADS"] = "1"
    import egobox

    def rows(points):
        return np.array([[function(point)] for point in points])

    with one_thread():
        found = egobox.Egor(bounds, x_doe=start, seed=seed).minimize(rows, max_iters=budget - len(start))
    return found.result.y_opt[0]


def race(objective, function, bounds, initial, budget, seeds, rivals=()):
    """CPU seconds a run, by competitor, then our final regrets and egobox's."""
    seconds, ours, theirs = Counter(), [], []
    settings = {"objectives": objective, "initial": initial, "budget": budget, "repeats": TURN}
    for turn in range(seeds // TURN):
        for strategy in [*rivals, "ei"]:
            began = time.process_time()
            result = optimisation.run(settings | {"strategies": strategy}, seed=turn, progress=False)
            seconds[strategy] += (time.process_time() - began) / seeds
        ours += list(result.final.simple_regret)
        for repeat, rows in result.trace.groupby("repeat"):
            start = rows.filter(regex=r"x\d").to_numpy()[:initial].copy()
            began = time.process_time()
            lowest = egobox_run(function, bounds, start, budget, turn * TURN + repeat)
            seconds["egobox"] += (time.process_time() - began) / seeds
            theirs.append(lowest - result.objectives.optimum.item())
    return seconds, np.maximum(ours, FLOOR), np.maximum(theirs, FLOOR)


def verdicts(name, seconds, ours, theirs, speedup):
    ratio = seconds["egobox"] / seconds["ei"]
    times = f"{ratio:.1f}× ({seconds['ei']:.3f} s against {seconds['egobox']:.2f} s)"
    yield Row(f"{name}: speed against egobox", times, f"≥ {speedup}×", ratio >= speedup)
    regrets = " against ".join(f"{np.median(own):.2g} ({np.mean(own > STUCK):.0%})" for own in (ours, theirs))
    yield Row(f"{name}: regret (stuck)", regrets, "no higher", bool(np.median(ours) <= np.median(theirs)))
    for strategy in [other for other in seconds if other not in ("ei", "egobox")]:
        ratio = seconds[strategy] / seconds["ei"]
        yield Row(f"{name}: time of {strategy} against ei", f"{ratio:.2f}×", "≤ 2×", ratio <= 2)


def standard() -> Iterator[Row]:
    for kind, initial, budget, speedup in [("branin", 5, 40, 3), ("hartmann6", 10, 60, 4)]:
        objective = optimisation.Scenario.parse({"objectives": kind}).objectives[0]
        bounds = [list(map(float, ends)) for ends in objective.domain]
        outcome = race(kind, objective.formula, bounds, initial, budget, 100, ["gp_ucb", "thompson"])
        yield from verdicts(f"{kind}, {initial} + {budget - initial}", *outcome, speedup)


def others() -> Iterator[Row]:
    for function, (dimension, ends, minimum) in OTHERS.items():
        bounds = {f"x{index}": list(map(float, ends)) for index in range(dimension)}
        source = f"{__file__}:{function.__name__}"
        objective = {"kind": "custom", "source": source, "bounds": bounds, "optimum": minimum}
        outcome = race(objective, function, list(bounds.values()), 5, 40, 20)
        yield from verdicts(f"{function.__name__} in {dimension} dimensions, 5 + 35", *outcome, 2)


def large() -> Iterator[Row]:
    settings = {"objectives": {"kind": "levy", "dimension": 20}, "initial": 40, "budget": 300, "repeats": 1}
    for strategy in ("ei", "gp_ucb", "thompson"):
        seconds = cpu_seconds(
            lambda s=strategy: optimisation.run(settings | {"strategies": s}, progress=False)
        )
        yield in_units(f"levy in 20 dimensions, 40 + 260: one run of {strategy}", seconds)


def measure() -> Iterator[Row]:
    optimisation.run({"objectives": "branin", "budget": 7, "repeats": 1}, progress=False)  # compiles
    egobox_run(himmelblau, [[0.0, 1.0]] * 2, np.random.default_rng(0).random((5, 2)), 6, 0)
    yield from standard()
    yield from others()
    yield from large()
