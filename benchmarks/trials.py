"""CPU time of `bandits.run` on a trial and on a running test, with kernels already compiled.

The trial has three arms and 2,000 patients, looks every 100 from 300, and finds its own threshold. Its runs
with equal arms are counted: 20,000 at the lowest mean, and 15,000 at other means and with a drift. The
visitors' file is read from disk, and has three arms.
"""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.pipeline import build
from benchmarks.rows import Row, cpu_seconds, in_units
from decision_studies import bandits

VISITORS = 1_000_000


def _seconds(settings: dict[str, object]) -> float:
    return cpu_seconds(partial(bandits.run, settings, progress=False))


def measure() -> Iterator[Row]:
    arms = {"kind": "bernoulli", "means": [0.25, 0.2, 0.3]}
    trial = {"environments": arms, "policies": "thompson", "trial": {"looks": list(range(300, 2001, 100))}}
    _seconds(trial | {"repeats": 32})
    yield in_units("10,000 Thompson trials with 18 looks, library", _seconds(trial), 5)
    four = {"environments": arms | {"means": [0.3, 0.3, 0.3, 0.5]}, "policies": "thompson", "horizons": 423}
    yield in_units(
        "The least size of a four-arm Thompson trial, library", _seconds(four | {"trial": {"power": 0.8}})
    )
    rng = np.random.default_rng(0)
    visitors = pd.DataFrame({"user": range(VISITORS), "variant": rng.choice(list("ABC"), VISITORS)})
    visitors["bought"] = rng.random(VISITORS) < 0.05
    visitors["revenue"] = (visitors.bought * rng.lognormal(3, 1, VISITORS)).round(2)
    visitors["seconds"] = rng.lognormal(3, 1, VISITORS)
    with tempfile.TemporaryDirectory() as folder:
        yield in_units(
            "The trials with 18 looks, pipeline", build(Path(folder), {"bandits": {"a": trial}}).cpu
        )
        for key, column in [("successes", "bought"), ("value", "revenue"), ("value", "seconds")]:
            visitors[["user", "variant", column]].to_csv(path := Path(folder, f"{column}.csv"), index=False)
            test = {"observations": {"data": str(path), "arm": "variant", key: column}}
            yield in_units(f"Advice from a million visitors' `{column}`, library", _seconds(test), 2)
        yield in_units("The last of those, pipeline", build(Path(folder), {"bandits": {"b": test}}).cpu)
