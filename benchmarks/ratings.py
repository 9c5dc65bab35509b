"""A long-form CSV file of a million ratings of 10,000 options, with skewed popularity, from reading the file
to the last table. The pipeline's figure runs from Snakemake's start to the report."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.pipeline import build
from benchmarks.rows import Row, cpu_seconds, in_units
from decision_studies import ratings

RATINGS, OPTIONS = 1_000_000, 10_000


def measure() -> Iterator[Row]:
    rng = np.random.default_rng(0)
    option = np.concatenate([np.arange(OPTIONS), (OPTIONS * rng.random(RATINGS - OPTIONS) ** 2).astype(int)])
    stars = 1 + rng.binomial(4, rng.beta(6, 3, OPTIONS)[option])
    table = pd.DataFrame({"user": rng.integers(10**6, size=RATINGS), "item": option, "stars": stars})
    with tempfile.TemporaryDirectory() as folder:
        for model in ("normal", "categorical"):
            table.to_csv(path := Path(folder, f"{model}.csv"), index=False)
            columns = {"option": "item", "rating": "stars"}
            settings = {"data": str(path), "columns": columns, "scale": [1, 5], "model": model}
            yield in_units(
                f"{model} model, library", cpu_seconds(partial(ratings.run, settings, progress=False)), 10
            )
            yield in_units(
                f"{model} model, pipeline", build(Path(folder), {"ratings": {"big": settings}}).cpu, 10
            )
