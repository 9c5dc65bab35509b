"""From config.yaml to a plan. Only the scenarios that changed are validated."""

import json
import os
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from decision_studies.core.sources import changed, current_state, digest
from decision_studies.pipeline import fork_server, job
from decision_studies.pipeline.config import read_config
from decision_studies.pipeline.failures import cause_in
from decision_studies.pipeline.files import TICKETS
from decision_studies.pipeline.own_notebook import addresses_used
from decision_studies.pipeline.plan import Plan, Ticket
from decision_studies.pipeline.versions import all_code, report_code, versions
from decision_studies.report.images import images_in
from decision_studies.settings.errors import Mistake, placed
from decision_studies.studies import NOTEBOOKS


def make_plan(config: Path, home: Path) -> Plan:
    heading, sections = read_config(config)
    code = all_code(home)
    folder = str(config.parent)
    requests = {}
    addresses: list[str] = []
    for study, scenarios in sections.items():
        for name, settings in scenarios.items():
            request = {
                "study": study,
                "name": name,
                "settings": settings,
                "seed": heading.seed,
                "folder": folder,
            }
            if study == NOTEBOOKS:
                with placed(study, name):
                    request["uses"] = addresses_used(settings, addresses)
            addresses.append(f"{study}/{name}")
            requests[digest([json.dumps(request), code])] = request
    tickets = {key: ticket for key in requests if (ticket := _still_valid(key))}
    if unchecked := {key: request for key, request in requests.items() if key not in tickets}:
        tickets |= _validate(unchecked, home)
    top = heading.model_dump(mode="json", exclude_unset=True) | {"title": heading.title, "seed": heading.seed}
    report_key = digest(
        [json.dumps([top, sections]), report_code(home), *_image_states(top, sections, config.parent)]
    )
    return Plan(top, folder, versions(), report_key, [tickets[key] for key in requests])


def _image_states(heading: dict[str, Any], sections: dict[str, dict[str, Any]], folder: Path) -> list[str]:
    """Of the local images that the config's Markdown shows."""
    texts: dict[tuple[str, ...], Any] = {("abstract",): heading.get("abstract")}
    for study, scenarios in sections.items():
        for name, settings in scenarios.items():
            texts |= {(study, name, key): settings.get(key) for key in ("description", "discussion")}
    states: list[str] = []
    for place, text in texts.items():
        with placed(*place):
            states += map(current_state, images_in(text or "", folder))
    return states


def _still_valid(key: str) -> Ticket | None:
    with suppress(OSError, ValueError):  # there is none, or a crash cut it short
        ticket = Ticket.read(key)
        if not changed(ticket.files | ticket.loaded, Path(ticket.folder)):
            return ticket
    return None


def _validate(requests: dict[str, dict[str, Any]], home: Path) -> dict[str, Ticket]:
    """In another process, since it runs the user's code, which may crash."""
    fork_server.preload({f"decision_studies.{request['study']}" for request in requests.values()})
    with tempfile.NamedTemporaryFile("r") as finished:
        process = subprocess.run(
            [*job.command(home / "workflow" / "scripts" / "validate.py"), finished.name],
            input=json.dumps(requests),
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        passed = finished.read().split()
    for key, request in requests.items():
        if key not in passed:
            cause = cause_in(process.stderr, Path(request["folder"]), process.returncode)
            place = f"{request['study']}.{request['name']}"
            raise Mistake(cause if cause.startswith(place) else f"{place}: {cause}")
    return {key: Ticket.read(key) for key in requests}


def drop_other_tickets(plan: Plan) -> None:
    needed = {ticket.key for ticket in plan.tickets}
    for file in TICKETS.glob("*.json"):
        if file.stem not in needed:
            file.unlink(missing_ok=True)
