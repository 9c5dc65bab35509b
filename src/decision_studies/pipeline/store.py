"""Finished blocks of simulation, kept by what they are and shared by all scenarios."""

import json
import os
import pickle
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from decision_studies.core.sources import changed, digest
from decision_studies.pipeline.files import CACHE, write_whole
from decision_studies.pipeline.plan import Work
from decision_studies.settings.errors import Mistake

OUTCOMES = CACHE / "outcomes"
INPUTS = CACHE / "inputs"
SPARE_BYTES = 500 * 2**20  # for what the config no longer asks for, unless it asks for more than this
_DISK_BLOCK = 4096
_NAME = re.compile(r"([0-9a-f]{20})\.(\d+)\.([0-9a-f]*)\.(done|failed)")


class Entry(NamedTuple):
    key: str
    repeats: int
    inputs: str
    """Names the list of files that the user's code read, and is empty if no such code ran."""
    status: str

    @property
    def path(self) -> Path:
        return OUTCOMES / ".".join(map(str, self))


class Store:
    def __init__(self, folder: Path) -> None:
        """`folder` is the config's, from which the user's files are found."""
        self._folder = folder
        self._entries: dict[str, list[Entry]] = defaultdict(list)
        self._inputs: dict[str, dict[str, str] | None] = {"": {}}
        self._holds: dict[str, bool] = {}
        for name in sorted(os.listdir(OUTCOMES)) if OUTCOMES.is_dir() else []:  # noqa: PTH208  (many names)
            if match := _NAME.fullmatch(name):
                self._entries[match[1]].append(Entry(match[1], int(match[2]), match[3], match[4]))

    def inputs(self, entry: Entry) -> dict[str, str] | None:
        """The state of each file that it was made from, or None if that record is lost."""
        if entry.inputs not in self._inputs:
            try:
                self._inputs[entry.inputs] = json.loads((INPUTS / entry.inputs).read_bytes())
            except (OSError, ValueError):
                self._inputs[entry.inputs] = None
        return self._inputs[entry.inputs]

    def _current(self, key: str) -> Iterator[Entry]:
        for entry in self._entries.get(key, []):
            if entry.inputs not in self._holds:
                inputs = self.inputs(entry)
                self._holds[entry.inputs] = inputs is not None and not changed(inputs, self._folder)
            if self._holds[entry.inputs]:
                yield entry

    def has(self, work: Work) -> bool:
        return any(
            entry.repeats == work.repeats and entry.status == "done" for entry in self._current(work.key)
        )

    def entry(self, work: Work) -> Entry:
        """The outcome that this run made or counted on."""
        if found := [entry for entry in self._current(work.key) if entry.repeats == work.repeats]:
            return min(found, key=lambda entry: entry.status != "done")
        for entry in self._entries.get(work.key, []):
            if edited := changed(self.inputs(entry) or {}, self._folder):
                raise Mistake(f"{edited[0]} changed during the run")
        raise Mistake(f"its simulation went missing from {CACHE} during the run")

    def nearest(self, work: Work) -> Entry | None:
        """The same block with other repeats, as many of them in common as possible."""
        others = [entry for entry in self._current(work.key) if entry.status == "done"]
        return max(others, key=lambda entry: (min(entry.repeats, work.repeats), -entry.repeats), default=None)

    def keep(self, work: Work, outcome: Any, inputs: dict[str, str], failed: bool, durable: bool) -> None:
        text = json.dumps(inputs)
        entry = Entry(
            work.key, work.repeats, digest([text]) if inputs else "", "failed" if failed else "done"
        )
        if self.inputs(entry) is None:
            write_whole(INPUTS / entry.inputs, text.encode())
            self._inputs[entry.inputs] = inputs
        write_whole(entry.path, pickle.dumps(outcome), durable=durable)
        self._entries[work.key].append(entry)

    def discard(self, work: Work) -> None:
        for entry in self._entries.pop(work.key, []):
            entry.path.unlink(missing_ok=True)

    def prune(self, needed: Iterable[Work]) -> None:
        """Drops what was needed longest ago. Runs of the user's own code go last, as they may be dear."""
        wanted = {(work.key, work.repeats) for work in needed}
        in_use = {entry for key, _ in wanted for entry in self._current(key) if entry[:2] in wanted}
        for entry in in_use:
            os.utime(entry.path)
        stats = {entry: entry.path.stat() for entries in self._entries.values() for entry in entries}
        sizes = {entry: stat.st_size + _DISK_BLOCK for entry, stat in stats.items()}
        room = max(SPARE_BYTES, sum(sizes[entry] for entry in in_use))
        listed = {entry.inputs for entry in in_use}
        spare = sorted(stats.keys() - in_use, key=lambda entry: (not entry.inputs, -stats[entry].st_mtime_ns))
        for entry in spare:
            room -= sizes[entry]
            if room < 0:
                entry.path.unlink()
            else:
                listed.add(entry.inputs)
        for file in INPUTS.glob("[0-9a-f]" * 20):
            if file.name not in listed:
                file.unlink()


def load(path: Path) -> Any:
    try:
        return pickle.loads(path.read_bytes())
    except (pickle.UnpicklingError, EOFError):
        path.unlink()
        raise Mistake(
            f"a file in {CACHE} was damaged, and has been dropped; run again to remake it"
        ) from None
