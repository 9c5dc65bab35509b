"""Whether a folder can hold a cache."""

import tempfile
from pathlib import Path


def is_writable(folder: Path) -> bool:
    """Makes the folder if it can. A home folder may be read-only, as in a container or on a cluster."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True
