"""Each feature at a usual size and at ten times that, in units of CPU time, with kernels already compiled.
The pipeline's time runs from Snakemake's start to the report. Memory is the peak of its largest process.

Each is also built at the largest size that its limits allow, and held to the least that a rule declares."""

import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir
from importlib import import_module
from pathlib import Path

from benchmarks.features import FEATURES, Feature, Settings
from benchmarks.pipeline import Cost, build
from benchmarks.rows import Row, cpu_seconds, unit

MEGABYTES, MINUTES = 4000, 30


def _settings(feature: Feature, size: int, folder: str) -> Settings:
    with chdir(folder):
        return feature.settings(size)


def _library_seconds(feature: Feature, size: int) -> float:
    run = import_module(f"decision_studies.{feature.study}").run
    with tempfile.TemporaryDirectory() as folder:
        settings = _settings(feature, size, folder)
        return cpu_seconds(lambda: run(settings, progress=False))


def _pipeline_cost(feature: Feature, size: int, aside: ProcessPoolExecutor) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        settings = aside.submit(_settings, feature, size, folder).result()
        return build(Path(folder), {feature.study: {"sized": settings}})


def rows(what: str, feature: Feature) -> Iterator[Row]:
    sizes = [feature.usual, 10 * feature.usual]
    with ProcessPoolExecutor(1) as aside:  # a process's peak memory starts from its parent's
        aside.submit(_library_seconds, feature, feature.usual).result()  # compiles the kernels
        library = [aside.submit(_library_seconds, feature, size).result() / unit() for size in sizes]
        pipeline = [_pipeline_cost(feature, size, aside).cpu / unit() for size in sizes]
        measured = "library {:.2g}, {:.2g}; pipeline {:.1f}, {:.1f}".format(*library, *pipeline)
        yield Row(f"{sizes[0]:,} and {sizes[1]:,} {what}", measured)
        if feature.largest:
            cost = _pipeline_cost(feature, feature.largest, aside)
            yield Row(
                f"{feature.largest:,} {what}",
                f"{cost.megabytes:,.0f} MB, {cost.wall / 60:.1f} min",
                f"≤ {MEGABYTES:,} MB, {MINUTES} min",
                cost.megabytes <= MEGABYTES and cost.wall <= 60 * MINUTES,
            )


def measure() -> Iterator[Row]:
    for what, feature in FEATURES.items():
        yield from rows(what, feature)
