"""How every process of the pipeline starts: `python -m decision_studies.pipeline.job SCRIPT ARGUMENTS`."""

import atexit
import faulthandler
import gc
import runpy
import socket
import sys
from pathlib import Path

from decision_studies.pipeline import fork_server


def command(script: Path) -> list[str]:
    """-P keeps the working directory out of the way of imports."""
    return [sys.executable, "-P", "-m", "decision_studies.pipeline.job", str(script)]


def spare_the_collector() -> None:
    """Walking over freshly imported libraries, again and again and at exit, is a third of a short job."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


if __name__ == "__main__":
    spare_the_collector()
    if sys.argv[1] == "--serve":
        fork_server.serve(socket.socket(fileno=int(sys.argv[2])))
    else:
        fork_server.hand_over()

    from decision_studies.pipeline.failures import cause_logged  # only now, so that handing over is quick

    faulthandler.enable()  # so that the log shows where a crash was
    del sys.argv[0]
    with cause_logged():
        runpy.run_path(sys.argv[0], run_name="__main__")
