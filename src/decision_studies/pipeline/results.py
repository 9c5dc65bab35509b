"""The folders under results/: moving files in, telling whether they are current, and clearing them out.

A folder's manifest holds the digest of each file that the pipeline wrote there. Any other file, and any that
no longer matches, is the user's.
"""

import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from decision_studies.core.folders import SET_ASIDE, free_name
from decision_studies.core.sources import changed, current_state, digest
from decision_studies.pipeline.files import RESULTS, UNFINISHED, write_whole
from decision_studies.pipeline.plan import Plan, Ticket

MANIFEST = ".written.json"
ROOMS = ("figures", "tables")  # inside a scenario's folder
NOTICE = "Notice: "  # a run passes on the lines of its logs that start with either


@dataclass(frozen=True)
class Manifest:
    folder: str
    """Where it was written. A copy elsewhere is the user's, with all that it lists."""
    key: str = ""
    files: dict[str, str] = field(default_factory=dict)
    inputs: dict[str, str] = field(default_factory=dict)
    """The state of each file that the user's code read."""

    @classmethod
    def of(cls, folder: Path) -> Self:
        with suppress(OSError, ValueError, TypeError):
            found = cls(**json.loads((folder / MANIFEST).read_bytes()))
            stays_inside = not any(name.startswith("/") or ".." in name for name in found.files)
            if found.folder == folder.as_posix() and stays_inside:
                return found
        return cls(folder.as_posix())

    def write(self) -> None:
        write_whole(Path(self.folder, MANIFEST), json.dumps(vars(self)).encode(), UNFINISHED)

    def holds(self, key: str) -> bool:
        return self.key == key and not changed(self.files, Path(self.folder))


def is_current(ticket: Ticket) -> bool:
    manifest = Manifest.of(ticket.results)
    return manifest.holds(ticket.results_key) and not changed(manifest.inputs, Path(ticket.folder))


def report_key(plan: Plan) -> str:
    return digest(
        [plan.report_key, *(json.dumps(Manifest.of(ticket.results).files) for ticket in plan.tickets)]
    )


def report_is_current(plan: Plan) -> bool:
    return Manifest.of(RESULTS).holds(report_key(plan))


def scenario_folders() -> Iterator[Path]:
    """All that the pipeline has written to."""
    return (file.parent for file in sorted(RESULTS.glob(f"*/*/{MANIFEST}")) if Manifest.of(file.parent).files)


def move_in(finished: Path, folder: Path, key: str, inputs: dict[str, str]) -> None:
    """The manifest goes first, so a folder cut short holds no file that it does not know."""
    paths = sorted(filter(Path.is_file, finished.rglob("*")))
    files = {path.relative_to(finished).as_posix(): current_state(path) for path in paths}
    clear(folder)
    for name in changed(files, folder):
        set_aside(folder / name)
    Manifest(folder.as_posix(), key, files, inputs).write()
    for name in files:
        (folder / name).parent.mkdir(exist_ok=True)
        (finished / name).replace(folder / name)


def unchanged_files(folder: Path) -> list[Path]:
    return [
        folder / name
        for name, state in Manifest.of(folder).files.items()
        if current_state(folder / name) == state
    ]


def clear(folder: Path) -> list[Path]:
    """Deletes what is still the pipeline's, and returns what it wrote that has been edited since."""
    written = [folder / name for name in Manifest.of(folder).files]
    for file in unchanged_files(folder):
        file.unlink()
    if written:
        (folder / MANIFEST).unlink()
    return [file for file in written if file.exists()]


def drop_if_empty(folder: Path) -> None:
    for emptied in (*(folder / room for room in ROOMS), folder, folder.parent):
        with suppress(OSError):
            emptied.rmdir()


def set_aside(file: Path) -> None:
    """Beside where it was, so that its relative links still lead somewhere."""
    if not (file.exists() or file.is_symlink()):
        return
    free = free_name(file, "yours")
    file.rename(free)
    print(
        f"{SET_ASIDE}{file} is not as the pipeline wrote it, so it is kept as {free.name}.", file=sys.stderr
    )
