"""A user's folder, and Snakemake run on it as they would run it."""

import os
import re
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]


class Project:
    def __init__(self, folder, config=None, home=CHECKOUT, **environment):
        self.folder, self.home, self.environment = folder, home, os.environ | environment
        self.results = folder / "results"
        folder.mkdir(parents=True, exist_ok=True)
        if config is not None:
            self.write("config.yaml", config)

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")

    def edit(self, name, old, new):
        text = (self.folder / name).read_text(encoding="utf-8")
        assert old in text
        self.write(name, text.replace(old, new))

    def start(self, *options, cores=2, **popen):
        where = ["--directory", self.folder, "--configfile", self.folder / "config.yaml"]
        return subprocess.Popen(
            [sys.executable, "-m", "snakemake", *options, "--cores", str(cores), *where],
            cwd=self.home,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            **popen,
        )

    def run(self, *options, succeeds=True, **more):
        process = self.start(*options, **more)
        output = process.communicate()[0]
        assert (process.returncode == 0) == succeeds, output
        return output

    def due(self):
        """The jobs that a run would start."""
        return jobs(self.run("--dry-run"))

    def contents(self):
        files = filter(Path.is_file, self.results.rglob("*"))
        return {file.relative_to(self.results).as_posix(): file.read_bytes() for file in files}

    @property
    def report(self):
        return (self.results / "report.html").read_text(encoding="utf-8")


def jobs(output):
    return {
        *(f"simulate {name}" for name in re.findall(r"Simulating \w+\.(.+), shard", output)),
        *(f"notebook {name}" for name in re.findall(r"Running the notebook of \w+\.(.+)", output)),
        *(["report"] if "Writing results/report.html" in output else []),
    }
