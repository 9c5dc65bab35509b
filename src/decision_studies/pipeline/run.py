"""One run in the working directory: what is due, and what is done before its jobs and after them."""

import os
import shutil
import sys
import time
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from filelock import FileLock, Timeout

from decision_studies.core.folders import SET_ASIDE
from decision_studies.pipeline import results
from decision_studies.pipeline.failures import read_log
from decision_studies.pipeline.files import CACHE, LOGS, REPORT, RESULTS, THIS_RUN, UNFINISHED, write_whole
from decision_studies.pipeline.plan import Plan, Ticket
from decision_studies.pipeline.planner import drop_other_tickets, make_plan
from decision_studies.pipeline.schedule import Schedule, share_out
from decision_studies.pipeline.store import Store
from decision_studies.pipeline.upgrade import adopt_old_results, is_old_report
from decision_studies.settings.errors import Mistake

ORIGIN = RESULTS / ".config"  # names the config file that the results came from


class Run:
    """Only `start`, `finish` and `delete` change any result, and they need the lock."""

    def __init__(self, config: Path, home: Path) -> None:
        self.config = config
        self.folder = config.parent.resolve()
        self.home = home
        self._lock = FileLock(CACHE.absolute() / "lock", blocking=False)  # freed however the process ends

    def lock(self) -> None:
        try:
            self._lock.acquire()
        except Timeout:
            raise Mistake(
                f"Another run is using {Path.cwd()}. Run this again when it has finished."
            ) from None

    @cached_property
    def plan(self) -> Plan:
        try:
            return make_plan(self.folder / self.config.name, self.home)
        except Mistake as mistake:
            raise Mistake(f"{self.config}: {mistake}") from None

    @cached_property
    def stale(self) -> list[Ticket]:
        found: dict[str, Ticket] = {}
        for ticket in self.plan.tickets:
            if found.keys() & ticket.uses or not results.is_current(ticket):
                found[ticket.address] = ticket
        return list(found.values())

    @cached_property
    def due(self) -> list[Path]:
        """The outputs that are missing, stale or edited."""
        report = [REPORT] if self.stale or not results.report_is_current(self.plan) else []
        return [*(ticket.notebook for ticket in self.stale), *report]

    def schedule(self, stamp: str, cores: int, forced: bool, afresh: bool) -> Schedule:
        """If any job is `forced`, a current scenario too may need simulation that the store has lost."""
        tickets = self.plan.tickets if forced else self.stale
        store = Store(self.folder) if tickets and not afresh else None
        shards, needs = share_out(tickets, store.has if store else lambda work: False, cores)
        keys = {ticket.address: ticket.key for ticket in self.plan.tickets}
        uses = {ticket.address: ticket.uses for ticket in tickets if ticket.uses}
        data = {ticket.address: ticket.data_megabytes for ticket in tickets}
        return Schedule(stamp, keys, shards, needs, afresh, uses, data)

    def refuse_to_replace_everything(self) -> None:
        """Another config, or an emptied one, would cost all the results, and is usually a slip."""
        built = any(results.scenario_folders())
        clear_first = "clear them first with --delete-all-output"
        if not self.plan.tickets and (built or is_old_report()):
            raise Mistake(
                f"{self.config} holds no scenarios, but {RESULTS}/ has results. To mean it, {clear_first}."
            )
        origin = Path(os.fsdecode(ORIGIN.read_bytes())) if ORIGIN.is_file() else self.config
        if built and origin.is_file() and not origin.samefile(self.config):
            raise Mistake(
                f"{RESULTS}/ holds the results of {origin}. To build {self.config.name} beside them, add "
                f"--directory with another folder; to replace them, {clear_first}."
            )

    def start(self, schedule: Schedule) -> None:
        """Stale results go before any job starts, so that whatever a failed run leaves is current."""
        _clear_drafts()
        adopt_old_results(self.plan)
        for folder in set(results.scenario_folders()) - {ticket.results for ticket in self.plan.tickets}:
            results.clear(folder)
            results.drop_if_empty(folder)
        for output in self.due:
            _clear(output.parent)
        for ticket in self.plan.tickets:
            # Snakemake fails a job whose input is dated after its output.
            if ticket.notebook.exists() and ticket.notebook.stat().st_mtime > time.time():
                os.utime(ticket.notebook)
        write_whole(ORIGIN, os.fsencode(os.path.relpath(self.config)), UNFINISHED, durable=False)
        self.plan.write()
        schedule.write()

    def finish(self, schedule: Schedule) -> None:
        _tidy_logs(schedule.stamp)
        # A forced job can change a scenario under a report that was not asked for.
        if results.Manifest.of(RESULTS).key and not results.report_is_current(self.plan):
            _clear(RESULTS)
        if self.due:
            needed = (work for ticket in self.plan.tickets for work in ticket.work)
            Store(self.folder).prune(needed)
        for ticket in self.stale:
            results.drop_if_empty(ticket.results)
        drop_other_tickets(self.plan)
        _clear_drafts()

    def delete(self, outputs: list[Path], dry: bool) -> None:
        """The report stands for everything. Edited files stay, and so does the simulation in the store."""
        if not dry:
            self.lock()
            adopt_old_results(self.plan)
        folders = [*results.scenario_folders(), RESULTS] if REPORT in outputs else [o.parent for o in outputs]
        for folder in folders:
            for file in results.unchanged_files(folder):
                print(f"{'Would delete' if dry else 'Deleting'} {file}", file=sys.stderr)
            if not dry:
                for edited in results.clear(folder):
                    print(f"Keeping {edited}, which has been edited", file=sys.stderr)
                results.drop_if_empty(folder)
        if REPORT in outputs and not dry:
            ORIGIN.unlink(missing_ok=True)
            _clear_drafts()


def _clear(folder: Path) -> None:
    for edited in results.clear(folder):
        results.set_aside(edited)


def _tidy_logs(stamp: str) -> None:
    """Passes on what jobs had to tell the user, and deletes the logs that say nothing."""
    for log in sorted(LOGS.glob(f"**/{stamp}-*.log")):
        lines = read_log(log).splitlines()
        for line in lines:
            if line.startswith((SET_ASIDE, results.NOTICE)):
                print(line, file=sys.stderr)
        if not lines:
            log.unlink()
            with suppress(OSError):
                os.removedirs(log.parent)


def _clear_drafts() -> None:
    for folder in (UNFINISHED, THIS_RUN):
        shutil.rmtree(folder, ignore_errors=True)
