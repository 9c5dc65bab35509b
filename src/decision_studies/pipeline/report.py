"""The job that writes the report."""

import tempfile
from collections.abc import Mapping
from pathlib import Path

from decision_studies.pipeline import results
from decision_studies.pipeline.files import REPORT, RESULTS, UNFINISHED
from decision_studies.pipeline.plan import Plan
from decision_studies.report.page import render
from decision_studies.settings.errors import Mistake


def write_report(plan: Plan, home: Path, failures: Mapping[str, str]) -> None:
    """A report with `failures` never counts as current."""
    for ticket in plan.tickets:
        if ticket.address not in failures and not results.is_current(ticket):
            raise Mistake(
                f"the results of {ticket.study}.{ticket.name}, or their files, changed during the run"
            )
    UNFINISHED.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=UNFINISHED) as scratch:
        Path(scratch, REPORT.name).write_bytes(render(plan, home / "report", failures).encode())
        results.move_in(Path(scratch), RESULTS, "" if failures else results.report_key(plan), {})
