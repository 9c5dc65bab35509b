"""The start and the end of a run, as the Snakefile sees them."""

import os
import shutil
import sys
from pathlib import Path

from filelock import FileLock, Timeout

from decision_studies.pipeline import results
from decision_studies.pipeline.files import (
    CACHE,
    CONFIG_VARIABLE,
    LOGS,
    PLAN,
    REPORT,
    RESULTS,
    UNFINISHED,
    write_if_changed,
)
from decision_studies.pipeline.plan import Plan
from decision_studies.pipeline.planner import make_plan
from decision_studies.settings.errors import Mistake

_lock = FileLock(CACHE.absolute() / "lock", blocking=False)  # the system frees it however the run ends


def prepare(home: Path, config_files: list[Path], overrides: object) -> Plan:
    """Validate the config and write the tickets, or exit with one message. No result is touched."""
    if len(config_files) > 1 or overrides:
        sys.exit("Settings come from one config file: give --configfile once, and no --config.")
    config = Path(config_files[0] if config_files else os.environ.get(CONFIG_VARIABLE, home / "config.yaml"))
    try:
        _lock.acquire()
        plan = make_plan(config.absolute(), home)
        for ticket in plan.tickets:
            _post(ticket.path, ticket.to_json(), results.is_current(ticket))
        _post(PLAN, plan.to_json(), results.report_is_current(plan))
    except Timeout:
        sys.exit(f"Another run is using {Path.cwd()}. Run this again when it has finished.")
    except Mistake as mistake:
        sys.exit(f"{config}: {mistake}")
    except OSError as error:
        sys.exit(f"{error.filename or Path.cwd()}: {error.strerror}")
    return plan


def _post(path: Path, text: str, done: bool) -> None:
    """Snakemake reruns a job whose input is newer than its output, so a ticket's date says if it is due."""
    write_if_changed(path, text)
    os.utime(path, (0, 0) if done else None)


def clear_stale(plan: Plan) -> None:
    """Before any job starts, so that whatever a failed run leaves in results/ is current."""
    current = {ticket.results for ticket in plan.tickets if results.is_current(ticket)}
    if len(current) < len(plan.tickets) or not results.report_is_current(plan):
        REPORT.unlink(missing_ok=True)
    for manifest in list(RESULTS.glob(f"*/*/{results.MANIFEST}")):
        if manifest.parent not in current:
            results.remove(manifest.parent)
    for ticket in plan.tickets:
        if ticket.results not in current:
            shutil.rmtree(ticket.logs, ignore_errors=True)
    clear_unfinished()


def clear_unfinished() -> None:
    shutil.rmtree(UNFINISHED, ignore_errors=True)


def failures(plan: Plan) -> str:
    """Each scenario that did not finish, with its cause and its log."""
    lines = []
    for ticket in plan.tickets:
        if not results.is_current(ticket):
            logs = [log for log in ticket.logs.glob("*.log") if log.stat().st_size]
            log = max(logs, key=lambda log: log.stat().st_mtime, default=ticket.logs)
            cause = (
                log.read_text("utf-8", "replace").strip().rpartition("\n")[2] if logs else "it was stopped"
            )
            lines.append(f"{ticket.study}.{ticket.name} did not finish: {cause}\n  Log: {log.absolute()}")
    lines = lines or [f"See {LOGS.absolute() / 'report.log'}."]
    return "\n".join(
        [*lines, "No report was written. Finished work is kept, and the next run takes up the rest."]
    )
