"""Where the pipeline keeps things, and writing that a crash cannot leave half done."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

CONFIG_VARIABLE = "DECISION_STUDIES_CONFIG"
RESULTS = Path("results")
REPORT = RESULTS / "report.html"
UNFINISHED = RESULTS / ".unfinished"  # on the same disk as the results, so that moving in is atomic
LOGS = Path("logs")
CACHE = Path(".cache")
PLAN = CACHE / "plan.json"


@contextmanager
def atomically(path: Path, scratch: Path | None = None) -> Iterator[BinaryIO]:
    """The file appears whole, or not at all."""
    scratch = scratch or path.parent
    scratch.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=scratch, prefix=".") as folder:
        with (draft := Path(folder, path.name)).open("wb") as content:
            yield content
            content.flush()
            os.fsync(content.fileno())
        draft.replace(path)


def write_if_changed(path: Path, text: str) -> None:
    if not path.exists() or path.read_bytes() != text.encode():
        with atomically(path) as content:
            content.write(text.encode())
