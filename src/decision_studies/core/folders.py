"""Whether a folder can be written to, and writing that a crash cannot leave half done."""

import os
import tempfile
import uuid
from itertools import count
from pathlib import Path

SET_ASIDE = "Set aside: "  # opens the message on a file that had to make way


def is_writable(folder: Path) -> bool:
    """Makes the folder if it can. A home folder may be read-only, as in a container or on a cluster."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


def write_whole(path: Path, content: bytes, drafts: Path, durable: bool = True) -> None:
    """The file appears whole, or not at all. If `durable`, that holds through a power cut too."""
    for folder in (drafts, path.parent):
        folder.mkdir(parents=True, exist_ok=True)
    with (draft := drafts / f".{uuid.uuid4().hex}").open("wb") as file:
        file.write(content)
        if durable:
            file.flush()
            os.fsync(file.fileno())
    draft.replace(path)


def free_name(file: Path, word: str) -> Path:
    """Beside it, such as table.word.csv, or else table.word-2.csv."""
    marks = (word if number == 1 else f"{word}-{number}" for number in count(1))
    names = (file.with_stem(f"{file.stem}.{mark}") for mark in marks)
    return next(name for name in names if not os.path.lexists(name))
