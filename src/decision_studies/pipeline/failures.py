"""Why a job failed: how it says so in its log, and how that is read back."""

import re
import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from decision_studies.inputs.own_files import last_own_line
from decision_studies.settings.errors import Mistake

EXIT_STATUS = "Exit status"  # the rules add this line to a failed job's log
LONGEST_CAUSE = 1000
_FAILED = "Failed: "
_CRASHED = "Fatal Python error: "  # then faulthandler lists each thread's stack, innermost first
_FRAME = re.compile(r'^  File "(.*)", line (\d+) in ', re.MULTILINE)


@contextmanager
def cause_logged() -> Iterator[None]:
    """Around the whole of a job."""
    try:
        yield
    except Mistake as mistake:
        sys.exit(f"\n{_FAILED}{mistake}")
    except Exception as error:
        traceback.print_exc()
        sys.exit(f"\n{_FAILED}{type(error).__name__}: {error}")


def read_log(log: Path) -> str:
    return log.read_text("utf-8", "replace") if log.exists() else ""


def cause_in(log: str, folder: Path, status: int = 0) -> str:
    """One line, which is empty if the log shows no failure. `folder` is the config's."""
    if ending := re.search(rf"{EXIT_STATUS} (\d+)\n\Z", log):
        log = log[: ending.start()]
        status = int(ending[1])
    if not status:
        return ""
    number = -status if status < 0 else status - 128  # as Python gives a signal, and as a shell does
    if number in set(signal.Signals):
        return _signalled(signal.Signals(number), log, folder)
    if f"\n{_FAILED}" not in log:
        return f"its process ended with status {status}, and gave no reason"
    cause = " ".join(log.rpartition(f"\n{_FAILED}")[2].split())
    return cause if len(cause) <= LONGEST_CAUSE else f"{cause[:LONGEST_CAUSE]}…"


def _signalled(received: signal.Signals, log: str, folder: Path) -> str:
    if received == signal.SIGKILL:
        return "it was killed by SIGKILL, as happens when memory runs out"
    if _CRASHED not in log:
        return f"it was stopped by {received.name}"
    threads = log.rpartition(_CRASHED)[2]
    frames = _FRAME.findall(threads.partition("Current thread")[2] or threads)
    stack = [(file.encode().decode("unicode_escape"), int(line)) for file, line in reversed(frames)]
    crash = f"it crashed with {received.name} ({signal.strsignal(received)})"
    return ": ".join(filter(None, [last_own_line(stack, folder), crash]))
