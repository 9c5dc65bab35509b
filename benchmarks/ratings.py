"""A long-form CSV file of a million ratings of 10,000 options, with skewed popularity, from reading the file
to the last table. The pipeline's figure runs from Snakemake's start to the report.

The shops have the default, learned prior. Their products' shares of five levels are drawn from a Dirichlet
law, and their numbers of ratings from a log-normal one with a median of six."""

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
    yield from _named_models()
    with tempfile.TemporaryDirectory() as folder:
        yield from _shops(Path(folder))


def _shops(folder: Path) -> Iterator[Row]:
    rng = np.random.default_rng(1)
    shares = rng.dirichlet([1.5, 1.2, 2.4, 6, 18.9], 100_000)
    sizes = rng.lognormal(1.8, 1.3, len(shares)).round().clip(1).astype(int)

    def counted(counts: np.ndarray) -> dict[str, object]:
        path = folder / f"{counts.sum()}.csv"
        pd.DataFrame(counts, columns=range(1, 6)).to_csv(path, index_label="item")
        return {"data": str(path), "columns": {"option": "item", "counts": "*"}, "scale": [1, 5]}

    def seconds(settings: dict[str, object]) -> float:
        return cpu_seconds(partial(ratings.run, settings, progress=False))

    counts = rng.multinomial(sizes, shares)
    yield in_units("A shop of 100,000 options, as counts, library", seconds(counted(counts)), 5)
    yield in_units("The same, pipeline", build(folder, {"ratings": {"shop": counted(counts)}}).cpu)
    item, level = np.divmod(np.repeat(np.arange(counts.size), counts.ravel()), 5)
    pd.DataFrame({"item": item, "stars": level + 1}).to_csv(folder / "long.csv", index=False)
    long = {
        "data": str(folder / "long.csv"),
        "columns": {"option": "item", "rating": "stars"},
        "scale": [1, 5],
    }
    yield in_units(f"The same, as {len(item):,} rows, library", seconds(long), 5)
    busy = counted(rng.multinomial(1000 * sizes, shares))
    yield in_units("The same with 1,000 times the ratings, as counts, library", seconds(busy), 5)
    few, many = (seconds(counted(rng.multinomial(each, shares[:100]))) for each in (10, 10**7))
    what = "100 options whose counts sum to a billion, against a thousand"
    yield Row(what, f"{many / few:.2f}×", "≤ 1.2×", many <= 1.2 * few)


def _named_models() -> Iterator[Row]:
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
