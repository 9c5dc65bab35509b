"""Checking a scenario, and keying its work by all that it depends on."""

import json
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from decision_studies.core.sources import digest
from decision_studies.inputs.trail import Trail
from decision_studies.pipeline.files import JOURNALS
from decision_studies.pipeline.own_notebook import OwnNotebook
from decision_studies.pipeline.plan import UNCOMPUTED_KEYS, Ticket
from decision_studies.pipeline.simulate import inputs_of, work_of
from decision_studies.pipeline.versions import all_code, notebook_code
from decision_studies.settings.errors import placed
from decision_studies.settings.scope import Scope
from decision_studies.studies import NOTEBOOKS, load_study


def validate(
    key: str,
    home: Path,
    study: str,
    name: str,
    settings: dict[str, Any],
    seed: int,
    folder: str,
    uses: Sequence[str] = (),
) -> Ticket:
    Trail.kept = True
    blank = Ticket(key, study, name, settings, seed, folder, {}, {}, [], [], "", list(uses))
    with placed(study, name):
        ticket, code = (_notebook if study == NOTEBOOKS else _scenario)(blank, home)
    computed = {key: value for key, value in settings.items() if key not in UNCOMPUTED_KEYS}
    # An executed notebook finds the config's folder from its own.
    given = json.dumps([computed, ticket.seed, list(ticket.files.values()), os.path.relpath(folder), uses])
    return replace(ticket, results_key=digest([given, code, *(each.key for each in ticket.work)]))


def _scenario(ticket: Ticket, home: Path) -> tuple[Ticket, str]:
    """The ticket filled in, and a digest of the code that will make its results."""
    study = load_study(ticket.study)
    journal = Path(os.path.relpath(JOURNALS.resolve() / ticket.name, Path(ticket.folder).resolve()))
    ticket = replace(ticket, settings=study.with_journal(ticket.settings, journal))
    scenario = study.parse(ticket.settings, ticket.seed, Path(ticket.folder))
    filled = replace(
        ticket,
        seed=scenario.entropy,
        files=_by_name(scenario.files, ticket.folder),
        work=[work_of(ticket.study, block) for block in study.plan(scenario)],
        loaded=inputs_of(scenario.code),
        tables=list(study.columns(scenario)) if study.columns else [],
    )
    return filled, notebook_code(ticket.study, home)


def _notebook(ticket: Ticket, home: Path) -> tuple[Ticket, str]:
    scope = Scope(Path(ticket.folder))
    OwnNotebook.validated(ticket.settings, scope)
    return replace(ticket, files=_by_name(scope.used_files, ticket.folder)), all_code(home)


def _by_name(states: dict[Path, str], folder: str) -> dict[str, str]:
    return {_from(folder, file): state for file, state in sorted(states.items())}


def _from(folder: str, file: Path) -> str:
    return str(file.relative_to(folder) if file.is_relative_to(folder) else file)
