"""What can be asked for by name: the report, a study, a scenario, or any of a scenario's files."""

import os
from pathlib import Path

from decision_studies.pipeline.files import REPORT, RESULTS
from decision_studies.pipeline.plan import Plan, Ticket
from decision_studies.pipeline.results import MANIFEST, ROOMS
from decision_studies.settings.errors import Mistake, unknown


def outputs_for(target: str, plan: Plan) -> list[Path]:
    """The outputs of the jobs that make it. One job makes all of a scenario's files."""
    parts = _below_results(target)
    if parts in ((), (REPORT.name,)):
        return [REPORT]
    tickets = [ticket for ticket in plan.tickets if (ticket.study, ticket.name)[: len(parts)] == parts[:2]]
    if tickets and (len(parts) <= 2 or _may_write(tickets[0], parts[2:])):
        return [ticket.notebook for ticket in tickets]
    if tickets:
        name = "/".join(parts[2:])
        raise Mistake(f"{tickets[0].address}: {unknown('file', name, _files(tickets[0]))}")
    names = [name for ticket in plan.tickets for name in (ticket.study, ticket.address)]
    raise Mistake(unknown("target", "/".join(parts[:2]), dict.fromkeys([*names, REPORT.name])))


def check_built(targets: list[str]) -> None:
    """After a run, since only the results can say whether some tables and figures exist."""
    for parts in map(_below_results, targets):
        was_built = len(parts) > 2 and RESULTS.joinpath(*parts[:2], MANIFEST).exists()
        if was_built and not RESULTS.joinpath(*parts).exists():
            raise Mistake(f"{'/'.join(parts[:2])} was built, but has no {'/'.join(parts[2:])}.")


def _below_results(target: str) -> tuple[str, ...]:
    path = Path(os.path.normpath(target))
    if path.is_absolute() and path.resolve().is_relative_to(RESULTS.resolve()):
        return path.resolve().relative_to(RESULTS.resolve()).parts
    return path.relative_to(RESULTS).parts if path.is_relative_to(RESULTS) else path.parts


def _files(ticket: Ticket) -> list[str]:
    return [*(f"{table}.csv" for table in ticket.tables), ticket.notebook.name, "notebook.html"]


def _may_write(ticket: Ticket, parts: tuple[str, ...]) -> bool:
    """Which figures there are depends on the results, and a study need not list its tables."""
    return "/".join(parts) in _files(ticket) or parts[0] in ROOMS or not ticket.tables
