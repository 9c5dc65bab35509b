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
    earlier: dict[str, Ticket] = {}
    with suppress(OSError, ValueError, TypeError):  # a first run, or another version's plan
        earlier = {ticket.checked_key: ticket for ticket in Plan.read().tickets}
    tickets = []
    for study, scenarios in sections.items():
        for name, settings in scenarios.items():
            given = json.dumps([study, name, settings, heading.seed, str(config.parent)])
            key = digest([given, _notebook_code(study, home), code_digest(Path(__file__))])
            if key in earlier and not earlier[key].changed_files:
                tickets.append(earlier[key])
            else:
                tickets.append(_new_ticket(study, name, settings, heading.seed, config.parent, home, key))
    report_key = digest(
        [
            json.dumps([heading.title, heading.seed, sections, _versions()]),
            *(ticket.notebook_key for ticket in tickets),
            *map(file_digest, sorted(filter(Path.is_file, (home / "report").iterdir()))),
            code_digest(home / "workflow" / "scripts" / "report.py"),
        ]
    )
    return Plan(heading.title, heading.seed, _versions(), report_key, tickets)


def _new_ticket(
    study: str, name: str, settings: dict[str, Any], seed: int, folder: Path, home: Path, checked_key: str
) -> Ticket:
    try:
        scenario = load_study(study).scenario.parse(settings, seed, folder)
        blocks = load_study(study).plan(scenario)
    except Mistake as mistake:
        raise mistake.under(study, name) from None
    files, bounds = {str(file): file_digest(file) for file in sorted(scenario.files)}, shard_bounds(blocks)
    problem = {key: value for key, value in settings.items() if key not in PRESENTATION_KEYS}
    work = json.dumps([problem, scenario.entropy, bounds, list(files.values())])
    simulation_key = digest([work, _simulation_code(study, home)])
    return Ticket(
        study=study,
        name=name,
        settings=settings,
        seed=scenario.entropy,
        folder=str(folder),
        files=files,
        shard_bounds=bounds,
        seconds=sum(block.seconds for block in blocks),
        checked_key=checked_key,
        simulation_key=simulation_key,
        notebook_key=digest(
            [simulation_key, json.dumps(settings.get("published")), _notebook_code(study, home)]
        ),
    )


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
