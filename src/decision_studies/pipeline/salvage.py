"""After a run in which jobs failed: a report of the rest, and what to tell the user."""

from pathlib import Path
from typing import NamedTuple

from decision_studies.pipeline import results
from decision_studies.pipeline.failures import cause_in, read_log
from decision_studies.pipeline.files import REPORT
from decision_studies.pipeline.run import Run
from decision_studies.pipeline.schedule import Schedule
from decision_studies.settings.errors import Mistake

_STOPPED = "it was stopped, by the user or by a cluster's limit on time or memory"


class Failure(NamedTuple):
    cause: str
    log: Path | None = None

    def __str__(self) -> str:
        return f"{self.cause}\n  Log: {self.log.absolute()}" if self.log else self.cause


def salvage(run: Run, schedule: Schedule, outputs: set[Path]) -> str:
    """`outputs` are those that the run was to make or keep."""
    failures = {}
    for ticket in run.plan.tickets:
        if ticket.notebook not in outputs:
            continue
        if failure := _first_failure(schedule.logs(ticket.address), run.folder):
            failures[ticket.address] = failure
        elif failed := [address for address in ticket.uses if address in failures]:
            failures[ticket.address] = Failure(f"it uses {failed[0]}, which did not finish")
        elif not results.is_current(ticket):
            failures[ticket.address] = Failure(_STOPPED)
    lines = [f"{address.replace('/', '.')} did not finish: {each}" for address, each in failures.items()]
    if failure := _first_failure([schedule.report_log], run.folder):
        lines.append(f"The report was not written: {failure}")
    elif failures and REPORT in outputs:
        lines.append(_write_the_rest(run, failures))
    return "\n".join([*lines, "Finished work is kept, and the next run takes up the rest."])


def _first_failure(logs: list[Path], folder: Path) -> Failure | None:
    for log in logs:
        if cause := cause_in(read_log(log), folder):
            return Failure(cause, log)
    return None


def _write_the_rest(run: Run, failures: dict[str, Failure]) -> str:
    from decision_studies.pipeline.report import write_report  # its libraries are slow to import

    try:
        write_report(run.plan, run.home, {address: each.cause for address, each in failures.items()})
    except (OSError, Mistake) as error:
        return f"The report was not written: {error}"
    return f"{REPORT} says so at its top, and holds the rest."
