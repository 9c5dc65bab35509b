"""From config.yaml to a plan: validate what changed, and key each job by all that it depends on."""

import json
import platform
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from decision_studies.core.sources import PACKAGE, code_digest, digest, file_digest, module_file
from decision_studies.pipeline.config import read_config
from decision_studies.pipeline.plan import Plan, Ticket
from decision_studies.pipeline.shards import shard_bounds
from decision_studies.settings.errors import Mistake
from decision_studies.settings.scenario import PRESENTATION_KEYS
from decision_studies.studies import load_study

NUMERICAL = ("numpy", "scipy", "numba")
LIBRARIES = ("decision-studies", *NUMERICAL, "pandas", "matplotlib", "papermill", "snakemake")


def make_plan(config: Path, home: Path) -> Plan:
    """`home` is the folder of the Snakefile, with the notebooks and the report's template."""
    heading, sections = read_config(config)
    earlier: dict[tuple[str, str], Ticket] = {}
    with suppress(OSError, ValueError, TypeError):  # a first run, or another version's plan
        earlier = {(ticket.study, ticket.name): ticket for ticket in Plan.read().tickets}
    tickets = []
    for study, scenarios in sections.items():
        for name, settings in scenarios.items():
            draft = _Draft(study, name, settings, heading.seed, config.parent, home)
            known = earlier.get((study, name))
            tickets.append(known if known and draft.matches(known) else draft.validate())
    report_key = digest(
        [
            heading.model_dump_json(),
            json.dumps([sections, _versions()]),
            *(ticket.notebook_key for ticket in tickets),
            *map(file_digest, sorted(filter(Path.is_file, (home / "report").iterdir()))),
            code_digest(home / "workflow" / "scripts" / "report.py"),
        ]
    )
    return Plan(heading.title, heading.seed, _versions(), report_key, tickets)


class _Draft:
    def __init__(
        self, study: str, name: str, settings: dict[str, Any], seed: int, folder: Path, home: Path
    ) -> None:
        self.study, self.name, self.settings, self.seed, self.folder = study, name, settings, seed, folder
        self.simulation_code = _simulation_code(study, home)
        self.notebook_code = _notebook_code(study, home)

    def matches(self, ticket: Ticket) -> bool:
        files = [Path(file) for file in ticket.files]
        return all(map(Path.is_file, files)) and ticket.checked_key == self._checked_key(_contents(files))

    def _checked_key(self, contents: str) -> str:
        given = json.dumps([self.settings, self.seed, str(self.folder)])
        return digest([given, contents, self.notebook_code, code_digest(Path(__file__))])

    def validate(self) -> Ticket:
        study = load_study(self.study)
        try:
            scenario = study.scenario.parse(self.settings, self.seed, self.folder)
            blocks = study.plan(scenario)
        except Mistake as mistake:
            raise mistake.under(self.study, self.name) from None
        files, bounds = sorted(scenario.files), shard_bounds(blocks)
        contents = _contents(files)
        problem = {key: value for key, value in self.settings.items() if key not in PRESENTATION_KEYS}
        simulation_key = digest(
            [json.dumps([problem, scenario.entropy, bounds]), contents, self.simulation_code]
        )
        return Ticket(
            study=self.study,
            name=self.name,
            settings=self.settings,
            seed=scenario.entropy,
            folder=str(self.folder),
            files=[str(file) for file in files],
            shard_bounds=bounds,
            seconds=sum(block.seconds for block in blocks),
            checked_key=self._checked_key(contents),
            simulation_key=simulation_key,
            notebook_key=digest(
                [simulation_key, json.dumps(self.settings.get("published")), self.notebook_code]
            ),
        )


def _contents(files: list[Path]) -> str:
    return digest(map(file_digest, files))


@cache
def _versions() -> dict[str, str]:
    return {"Python": platform.python_version()} | {name: version(name) for name in LIBRARIES}


@cache
def _simulation_code(study: str, home: Path) -> str:
    files = [module_file(f"decision_studies.{study}.{part}") for part in ("scenario", "simulation")]
    files.append(home / "workflow" / "scripts" / "simulate.py")
    wiring = file_digest(PACKAGE / study / "__init__.py")
    return digest([wiring, *map(code_digest, files), *(_versions()[name] for name in NUMERICAL)])


@cache
def _notebook_code(study: str, home: Path) -> str:
    files = [home / "notebooks" / f"{study}.py", home / "workflow" / "scripts" / "notebook.py"]
    return digest([_simulation_code(study, home), *map(code_digest, files), *_versions().values()])
