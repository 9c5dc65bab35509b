"""One run in the working directory: what is due, and what is done before its jobs and after them."""

import os
import shutil
import sys
import time
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from filelock import FileLock, Timeout

from decision_studies.pipeline import results
from decision_studies.pipeline.failures import cause_in
from decision_studies.pipeline.files import CACHE, LOGS, REPORT, RESULTS, THIS_RUN, UNFINISHED, write_whole
from decision_studies.pipeline.plan import Plan, Ticket
from decision_studies.pipeline.planner import drop_other_tickets, make_plan
from decision_studies.pipeline.schedule import Schedule, share_out
from decision_studies.pipeline.store import Store
from decision_studies.pipeline.upgrade import adopt_old_results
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
        return [ticket for ticket in self.plan.tickets if not results.is_current(ticket)]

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
        return Schedule(stamp, keys, shards, needs, afresh)

    def refuse_to_replace_everything(self) -> None:
        """Another config, or an emptied one, would cost all the results, and is usually a slip."""
        built = any(results.scenario_folders()) or any(RESULTS.glob("*/*/.manifest.json"))
        clear_first = "clear them first with --delete-all-output"
        if built and not self.plan.tickets:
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
            for edited in results.clear(output.parent):
                results.set_aside(edited)
        for ticket in self.plan.tickets:
            # Snakemake fails a job whose input is dated after its output.
            if ticket.notebook.exists() and ticket.notebook.stat().st_mtime > time.time():
                os.utime(ticket.notebook)
        write_whole(ORIGIN, os.fsencode(os.path.relpath(self.config)), UNFINISHED, durable=False)
        self.plan.write()
        schedule.write()

    def failures(self, schedule: Schedule, attempted: list[Ticket]) -> dict[str, tuple[str, Path | None]]:
        """The cause and the log of each scenario that did not finish, by its address."""
        found: dict[str, tuple[str, Path | None]] = {}
        for ticket in attempted:
            causes = (
                (cause_in(_read(log), Path(ticket.folder)), log) for log in schedule.logs(ticket.address)
            )
            if first := next((each for each in causes if each[0]), None):
                found[ticket.address] = first
            elif not results.is_current(ticket):
                found[ticket.address] = (
                    "it was stopped, by the user or by a cluster's limit on time or memory",
                    None,
                )
        return found

    def finish(self, schedule: Schedule) -> None:
        for log in sorted(LOGS.glob(f"**/{schedule.stamp}-*.log")):
            text = _read(log)
            for line in text.splitlines():
                if line.startswith(results.SET_ASIDE):
                    print(line, file=sys.stderr)
            if not text:
                log.unlink()
                _drop_empty_folders(log.parent)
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


def _read(log: Path) -> str:
    return log.read_text("utf-8", "replace") if log.exists() else ""


def _drop_empty_folders(folder: Path) -> None:
    with suppress(OSError):
        os.removedirs(folder)


def _clear_drafts() -> None:
    for folder in (UNFINISHED, THIS_RUN):
        shutil.rmtree(folder, ignore_errors=True)
