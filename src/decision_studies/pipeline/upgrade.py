"""Taking over a results folder from release 0.1.0, whose manifests list files but not their digests."""

import json
import shutil
from contextlib import suppress
from pathlib import Path

from decision_studies.core.sources import state_of
from decision_studies.pipeline.files import CACHE, LOGS, REPORT, RESULTS
from decision_studies.pipeline.plan import Plan
from decision_studies.pipeline.results import Manifest

# Only a date can show an edit there. These are the seconds by which a file may follow the record of it.
_TABLE_LAG = 1
_JOB_LAG = 60


def adopt_old_results(plan: Plan) -> None:
    """Gives them manifests with no key, so that they are rebuilt. A folder that no scenario names is left."""
    for ticket in plan.tickets:
        old = ticket.results / ".manifest.json"
        with suppress(OSError, ValueError, KeyError, TypeError):
            names = json.loads(old.read_bytes())["files"]
            files = {name: _as_written(ticket.results / name, old) for name in names}
            Manifest(ticket.results.as_posix(), files=files).write()
            old.unlink()
    if is_old_report():
        Manifest(RESULTS.as_posix(), files={REPORT.name: _as_written(REPORT, LOGS / "report.log")}).write()
    if (CACHE / "tickets").is_dir() and (CACHE / "plan.json").is_file():
        for name in ("shards", "tickets"):
            shutil.rmtree(CACHE / name, ignore_errors=True)
        (CACHE / "plan.json").unlink()


def is_old_report() -> bool:
    with suppress(OSError), REPORT.open("rb") as page:
        return b'<meta name="build"' in page.read(1000)
    return False


def _as_written(file: Path, record: Path) -> str:
    lag = _JOB_LAG if file.suffix in (".ipynb", ".html") else _TABLE_LAG
    edited = file.exists() and record.exists() and file.stat().st_mtime > record.stat().st_mtime + lag
    return "unknown" if edited else state_of(file) or "absent"
