"""A scenario's folder of results: moving it in, telling whether it is current, and clearing it out.

A manifest lists what the pipeline wrote there, so nothing else in the folder is ever deleted.
"""

import json
from contextlib import suppress
from pathlib import Path

from decision_studies.pipeline.files import REPORT, UNFINISHED, atomically
from decision_studies.pipeline.plan import Plan, Ticket

MANIFEST = ".manifest.json"


def _manifest(folder: Path) -> tuple[str, list[str]]:
    try:
        saved = json.loads((folder / MANIFEST).read_bytes())
    except FileNotFoundError:
        return "", []
    return saved["key"], saved["files"]


def is_current(ticket: Ticket) -> bool:
    key, files = _manifest(ticket.results)
    return key == ticket.notebook_key and all((ticket.results / name).exists() for name in files)


def report_is_current(plan: Plan) -> bool:
    if not REPORT.exists():
        return False
    with REPORT.open("rb") as page:
        return plan.report_key.encode() in page.read(1000)


def move_in(finished: Path, ticket: Ticket) -> None:
    """The manifest goes first and the notebook last, so a folder cut short never counts as current."""
    files = sorted(path.relative_to(finished).as_posix() for path in finished.rglob("*") if path.is_file())
    clear(ticket.results)
    (ticket.results / "figures").mkdir(parents=True, exist_ok=True)
    with atomically(ticket.results / MANIFEST, UNFINISHED) as manifest:
        manifest.write(json.dumps({"key": ticket.notebook_key, "files": files}).encode())
    for name in sorted(files, key=lambda name: name == ticket.notebook.name):
        (finished / name).replace(ticket.results / name)


def clear(folder: Path) -> None:
    for name in [*_manifest(folder)[1], MANIFEST]:
        (folder / name).unlink(missing_ok=True)


def remove(folder: Path) -> None:
    clear(folder)
    for emptied in (folder / "figures", folder, folder.parent):
        with suppress(OSError):
            emptied.rmdir()
