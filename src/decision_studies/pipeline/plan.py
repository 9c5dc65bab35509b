"""What a run has to build: one ticket for each scenario, and the report."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from decision_studies.core.sources import file_digest
from decision_studies.pipeline.files import CACHE, LOGS, PLAN, RESULTS
from decision_studies.settings.errors import Mistake


@dataclass(frozen=True)
class Ticket:
    """All that a scenario's jobs need. Its keys change exactly when what they stand for would."""

    study: str
    name: str
    settings: dict[str, Any]
    seed: int
    folder: str
    """Where the settings' relative paths start."""
    files: dict[str, str]
    """The user's files that it reads, each with a digest of what it held."""
    shard_bounds: list[int]
    seconds: float
    checked_key: str
    """Stands for this validation, so that an unchanged scenario is not validated again."""
    simulation_key: str
    notebook_key: str

    @classmethod
    def read(cls, path: str) -> Self:
        return cls(**json.loads(Path(path).read_bytes()))

    @property
    def path(self) -> Path:
        return CACHE / "tickets" / self.study / f"{self.name}.json"

    @property
    def shard_folder(self) -> Path:
        return CACHE / "shards" / self.study / self.name / self.simulation_key

    @property
    def shards(self) -> list[Path]:
        return [self.shard_folder / f"{shard}.pickle" for shard in range(len(self.shard_bounds) - 1)]

    @property
    def results(self) -> Path:
        return RESULTS / self.study / self.name

    @property
    def notebook(self) -> Path:
        return self.results / "notebook.ipynb"

    @property
    def logs(self) -> Path:
        return LOGS / self.study / self.name

    @property
    def changed_files(self) -> list[Path]:
        held = {Path(file): content for file, content in self.files.items()}
        return [file for file in held if not file.is_file() or file_digest(file) != held[file]]

    def check_files(self) -> None:
        """A job's last step: work done on edited files must not be kept under the old files' key."""
        for file in self.changed_files:
            raise Mistake(f"{file.name} changed during the run")

    def to_json(self) -> str:
        return json.dumps(vars(self))


@dataclass(frozen=True)
class Plan:
    title: str
    seed: int
    versions: dict[str, str]
    report_key: str
    tickets: list[Ticket]

    @classmethod
    def read(cls) -> Self:
        saved = json.loads(PLAN.read_bytes())
        return cls(**saved | {"tickets": [Ticket(**ticket) for ticket in saved["tickets"]]})

    def to_json(self) -> str:
        return json.dumps(self, default=vars)
