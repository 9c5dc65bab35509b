"""Each feature at a usual size and at ten times that, in units of CPU time, with kernels already compiled.
The pipeline's time runs from Snakemake's start to the report.

Each is also built at the largest size that its limits allow. The row gives the job that came nearest to the
memory that its rule asks for, and the wall-clock time of the whole run against a notebook's."""

import re
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, suppress
from glob import glob
from importlib import import_module
from pathlib import Path

from benchmarks.features import FEATURES, Feature
from benchmarks.pipeline import build
from benchmarks.rows import Row, cpu_seconds, unit
from decision_studies.pipeline.schedule import MEMORY_FOR_DATA

MEGABYTES = {"shard": 2000, "notebook": 4000, "report": 2000}  # as the rules declare, by their logs' names
MINUTES = 30


def _library_units(feature: Feature, size: int) -> float:
    run = import_module(f"decision_studies.{feature.study}").run
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        settings = feature.settings(size)
        seconds = cpu_seconds(lambda: run(settings, progress=False))
    return seconds / unit()


def _config(feature: Feature, size: int, folder: str) -> dict[str, object]:
    with chdir(folder):
        return {feature.study: {"sized": feature.settings(size)}}


def _pipeline_units(feature: Feature, size: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        return build(Path(folder), _config(feature, size, folder)).cpu / unit()


def _peaks(folder: str) -> Iterator[tuple[str, float]]:
    """The job and peak megabytes of each process that has one of this folder's logs open."""
    for file in glob("/proc/[0-9]*/fd/*"):  # noqa: PTH207  Path.glob raises if a process ends
        with suppress(OSError, TypeError):  # it has just ended
            if job := re.fullmatch(f"{folder}/logs/.*-([a-z]+)[-0-9]*.log", str(Path(file).readlink())):
                status = Path(file).parents[1].joinpath("status").read_text()
                yield job[1], int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


def at_the_limit(what: str, feature: Feature) -> Row:
    peaks = dict.fromkeys(MEGABYTES, 0.0)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor() as aside:
        building = aside.submit(build, Path(folder), _config(feature, feature.largest, folder))
        while not building.done():
            for job, megabytes in _peaks(folder):
                peaks[job] = max(peaks[job], megabytes)
            time.sleep(0.2)
        for_data = MEMORY_FOR_DATA * sum(file.stat().st_size for file in Path(folder).glob("*.csv")) / 2**20
    allowed = {job: megabytes + for_data * (job != "report") for job, megabytes in MEGABYTES.items()}
    job = max(peaks, key=lambda job: peaks[job] / allowed[job])
    minutes = building.result().wall / 60
    return Row(
        f"{feature.largest:,} {what}",
        f"{job} {peaks[job]:,.0f} MB; {minutes:.1f} min",
        f"≤ {allowed[job]:,.0f} MB; {MINUTES} min",
        peaks[job] <= allowed[job] and minutes <= MINUTES,
    )


def tenfold(what: str, feature: Feature) -> Row:
    sizes = [feature.usual, 10 * feature.usual]
    _library_units(feature, feature.usual)  # compiles the kernels
    units = [timed(feature, size) for timed in (_library_units, _pipeline_units) for size in sizes]
    measured = "library {:.2g}, {:.2g}; pipeline {:.1f}, {:.1f}".format(*units)
    return Row(f"{sizes[0]:,} and {sizes[1]:,} {what}", measured)


def measure() -> Iterator[Row]:
    for what, feature in FEATURES.items():
        yield tenfold(what, feature)
        if feature.largest:
            yield at_the_limit(what, feature)
