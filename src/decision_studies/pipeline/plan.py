"""What the config asks for: one ticket for each scenario, and the report."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self

from decision_studies.core.sources import changed
from decision_studies.pipeline.files import RESULTS, THIS_RUN, TICKETS, write_whole
from decision_studies.settings.errors import Mistake

UNCOMPUTED_KEYS = ("title", "description", "discussion", "featured")  # only the report reads these
_PLAN = THIS_RUN / "plan.json"


class Work(NamedTuple):
    """One block of simulation, as the store knows it."""

    key: str
    repeats: int
    seconds: float
    identity: str = ""
    """`key` without the version of the library."""


@dataclass(frozen=True)
class Ticket:
    """A validated scenario, with all that its jobs need."""

    key: str
    """Stands for what was validated and by which code, so that it is not validated again."""
    study: str
    name: str
    settings: dict[str, Any]
    seed: int
    folder: str
    """The config's, where all relative paths start."""
    files: dict[str, str]
    """The state of each file that the settings name."""
    loaded: dict[str, str]
    """The state of each file that the user's code read while it was checked."""
    work: list[Work]
    tables: list[str]
    results_key: str
    """Changes exactly when the settings, their files or the library would change the results."""
    uses: list[str] = field(default_factory=list)
    """The addresses whose results a notebook of the user's reads."""

    @classmethod
    def read(cls, key: str) -> Self:
        saved = json.loads((TICKETS / f"{key}.json").read_bytes())
        return cls(**saved | {"work": [Work(*work) for work in saved["work"]]})

    def write(self) -> None:
        write_whole(TICKETS / f"{self.key}.json", json.dumps(vars(self)).encode(), TICKETS, durable=False)

    @property
    def address(self) -> str:
        return f"{self.study}/{self.name}"

    @property
    def data_megabytes(self) -> float:
        files = (Path(self.folder, name) for name in self.files)
        return sum(file.stat().st_size for file in files if file.is_file()) / 2**20

    @property
    def results(self) -> Path:
        return RESULTS / self.address

    @property
    def notebook(self) -> Path:
        return self.results / "notebook.ipynb"

    @property
    def source_folder(self) -> Path:
        """Where the paths in its notebook's Markdown start."""
        return Path(self.folder, Path(self.settings.get("source", "none")).expanduser()).parent

    def check_files(self) -> None:
        """Work done on edited files must not be kept under the old files' key."""
        if edited := changed(self.files, Path(self.folder)):
            raise Mistake(f"{edited[0]} changed during the run")


@dataclass(frozen=True)
class Plan:
    heading: dict[str, Any]
    """The top level of the config."""
    folder: str
    versions: dict[str, str]
    report_key: str
    tickets: list[Ticket]

    @classmethod
    def read(cls) -> Self:
        saved = json.loads(_PLAN.read_bytes())
        return cls(**saved | {"tickets": list(map(Ticket.read, saved["tickets"]))})

    def write(self) -> None:
        saved = vars(self) | {"tickets": [ticket.key for ticket in self.tickets]}
        write_whole(_PLAN, json.dumps(saved).encode())
