"""Whether advice is honest, over many data sets of uniform points under default settings.

Coverage is the chance that a new measurement at one of the five suggestions falls inside its 95% interval,
± one standard error over 60 data sets. “Own check” is what the report says that its intervals cover. Noise is
the median fitted standard deviation as a multiple of the true one, with how often its own 95% interval holds
that. The priors were chosen among five sets, on these truths.

The barrels are the 600 printed designs of Gongora et al. (2020), as published by Liang et al. (2021). That
row is measured if the variable BARRELS names their CSV file. A data set is one replicate of each of n
designs, and the others are the candidates.
"""

import os
from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from scipy import stats

from benchmarks.rows import Row
from decision_studies import optimisation
from decision_studies.core.workers import in_parallel
from decision_studies.optimisation.objectives.standard import Branin, Hartmann3, Hartmann6

DATA_SETS = 60
# Each truth, with its inputs, its noise, the sizes of data set, and the least coverage that will do.
TRUTHS = {
    "sin 3a + b in 3 inputs": (lambda x: np.sin(3 * x[0]) + x[1], 3, 0.5, [10, 20, 40], 0.85),
    "no signal in 3 inputs": (lambda x: 0.0, 3, 1, [10, 20], 0.85),
    "Hartmann-6": (Hartmann6().formula, 6, 0.2, [10, 20, 30], 0.75),
    "Branin": (lambda x: Branin().formula(15 * x - [5, 0]), 2, 10, [10, 30], 0.85),
    "a bowl in 5 inputs": (lambda x: ((x - 0.4) ** 2).sum(), 5, 0.05, [12, 40], 0.85),
    "no signal in 8 inputs": (lambda x: 0.0, 8, 1, [15], 0.85),
    "Hartmann-3": (Hartmann3().formula, 3, 0.3, [12, 30], 0.85),
    "a slope in 4 inputs": (lambda x: x @ [2, -1, 0.5, 0], 4, 0.3, [10, 25], 0.85),
    "a peak in 1 input": (lambda x: np.exp(-20 * (x[0] - 0.6) ** 2), 1, 0.1, [10], 0.85),
    "no signal in 5 inputs": (lambda x: 0.0, 5, 1, [12], 0.85),
    "a saddle in 3 inputs": (lambda x: (x[0] - 0.3) * (x[1] - 0.6) + x[2] / 5, 3, 0.03, [10, 25], 0.85),
    "a saturating dose in 2 inputs": (lambda x: x[0] / (x[0] + 0.2) * (1 + x[1]), 2, 0.2, [12], 0.85),
    "no signal in 2 inputs": (lambda x: 0.0, 2, 1, [14], 0.85),
}


def scores(result, coverage):
    model = result.model.iloc[0]
    is_claimed = model.has_effect and model.explained >= 0.3
    return (
        coverage,
        model.covered,
        model.noise_sd,
        model.noise_low,
        model.noise_high,
        is_claimed,
        model.has_effect,
    )


def simulated(truth, inputs, noise_sd, count, seed):
    rng = np.random.default_rng([seed, count])
    rows = pd.DataFrame(rng.random((count, inputs))).add_prefix("x")
    names = list(rows)
    rows["y"] = rows.apply(truth, axis=1, raw=True) + rng.normal(0, noise_sd, count)
    file = {"data": rows, "inputs": names, "output": "y"}
    result = optimisation.run({"observations": file, "bounds": {name: [0, 1] for name in names}}, seed, False)
    chosen = result.suggestions
    law = stats.norm(chosen[names].apply(truth, axis=1, raw=True), noise_sd)
    return scores(result, np.mean(law.cdf(chosen.high) - law.cdf(chosen.low)))


def barrels(table, count, seed):
    *names, output = table.columns
    rows = table.sample(frac=1, random_state=seed).drop_duplicates(names)
    rows.iloc[count:, -1] = np.nan
    file = {"data": rows, "inputs": names, "output": output, "goal": "maximise"}
    result = optimisation.run({"observations": file}, seed, False)
    measured = result.suggestions.merge(table.astype(float), on=names)
    return scores(result, measured[output].between(measured.low, measured.high).mean())


def rows_of(name, trial, least, noise_sd=None):
    outcomes = np.array(list(in_parallel(trial, [1] * DATA_SETS, os.cpu_count())), float)
    coverage, own, noise, low, high, claimed, effect = outcomes.T
    measured = f"{coverage.mean():.0%} ± {stats.sem(coverage):.0%}; own check {own.mean():.0%}"
    is_met = least <= coverage.mean() <= 0.99
    if noise_sd:
        held = np.mean((low <= noise_sd) & (noise_sd <= high))
        measured += f"; noise {np.median(noise) / noise_sd:.2f}×, held in {held:.0%}"
        is_met &= 1 / 1.5 <= np.median(noise) / noise_sd <= 1.5
    yield Row(name, measured, f"{least:.0%} to 99%" + ("; within 1.5×" if noise_sd else ""), bool(is_met))
    if name.startswith("no signal"):
        measured = f"{claimed.sum():.0f} of {DATA_SETS}; any effect, {effect.sum():.0f}"
        yield Row(f"{name}: said to have 30% explained", measured, "≤ 1 in 20", bool(claimed.mean() <= 0.05))


def measure() -> Iterator[Row]:
    for name, (truth, inputs, noise_sd, counts, least) in TRUTHS.items():
        for count in counts:
            trial = partial(simulated, truth, inputs, noise_sd, count)
            yield from rows_of(f"{name}, {count} results", trial, least, noise_sd)
    for count in (10, 20, 40) if "BARRELS" in os.environ else ():
        trial = partial(barrels, pd.read_csv(os.environ["BARRELS"]), count)
        yield from rows_of(f"the barrels, {count} results", trial, 0.75)
