"""One process that imports the libraries for all of a run's jobs, each of which is then a fork of it.

Snakemake still starts a process for each job. That one only hands over its arguments, folder, environment and
streams, and ends as the fork does. Where no server listens, as on a cluster's node, it does the work itself.
"""

import atexit
import gc
import json
import os
import select
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from pathlib import Path

ADDRESS_VARIABLE = "DECISION_STUDIES_SERVER"
_MODULES_VARIABLE = "DECISION_STUDIES_MODULES"
_STREAMS = [0, 1, 2]
_LIFELINE = 0  # the server's input, which closes however the run ends
_ONE_THREAD = {f"{name}_NUM_THREADS": "1" for name in ("OPENBLAS", "OMP", "MKL")}  # a fork loses all others


def preload(modules: Iterable[str]) -> None:
    """Jobs started from now on find these imported."""
    os.environ[_MODULES_VARIABLE] = " ".join(modules)
    if sys.platform != "linux" or ADDRESS_VARIABLE in os.environ:  # elsewhere a fork is unsafe
        return
    address = str(Path(tempfile.mkdtemp(dir="/tmp"), "server"))  # private, and short enough for a socket
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(address)
        listener.listen()
        server = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.job", "--serve", str(listener.fileno())],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            pass_fds=[listener.fileno()],
            env=os.environ | _ONE_THREAD,
        )
    atexit.register(server.communicate)
    os.environ[ADDRESS_VARIABLE] = address


def bypass() -> None:
    """Jobs started from now on begin afresh."""
    os.environ.pop(ADDRESS_VARIABLE, None)


def hand_over() -> None:
    """Has a fork do this process's job, and ends as that does. It returns only if no server listens."""
    connection = socket.socket(socket.AF_UNIX)
    if not (address := os.environ.get(ADDRESS_VARIABLE)) or connection.connect_ex(address):
        connection.close()
        return
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the fork gets its own, and tidies up
    socket.send_fds(connection, [b" "], _STREAMS)
    connection.sendall(json.dumps([sys.argv, str(Path.cwd()), dict(os.environ)]).encode() + b"\n")
    status = int(connection.recv(16) or -signal.SIGKILL)
    if status < 0:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.raise_signal(-status)
    sys.exit(status)


def serve(listener: socket.socket) -> None:
    """Returns in each fork, in the place of the process that asked for it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    while _LIFELINE not in select.select([_LIFELINE, listener.fileno()], [], [])[0]:
        connection, _ = listener.accept()
        with connection, connection.makefile("rb") as request:
            streams = socket.recv_fds(connection, 1, len(_STREAMS))[1]
            with suppress(ValueError):  # it was killed as it asked
                arguments, folder, environment = json.loads(request.readline())
                _import(environment.get(_MODULES_VARIABLE, "").split())
                if not os.fork():
                    listener.close()
                    _fork_and_watch(connection)
                    _take_place(streams, arguments, folder, environment)
                    return
        for stream in streams:
            os.close(stream)
        _reap(os.WNOHANG)
    shutil.rmtree(Path(listener.getsockname()).parent)
    listener.close()
    _reap(0)
    os._exit(0)


def _import(modules: list[str]) -> None:
    for module in modules:
        with suppress(Exception):  # the job meets it again, and reports it
            import_module(module)
    gc.freeze()


def _reap(options: int) -> None:
    with suppress(ChildProcessError):
        while os.waitpid(-1, options)[0]:
            pass


def _fork_and_watch(connection: socket.socket) -> None:
    """Returns in the fork. Its parent says how it ends, and kills it if the asker or the run goes first."""
    if not (fork := os.fork()):
        return

    def kill_if_abandoned() -> None:
        select.select([connection.fileno(), _LIFELINE], [], [])
        os.kill(fork, signal.SIGKILL)

    threading.Thread(target=kill_if_abandoned, daemon=True).start()
    with suppress(OSError):
        connection.send(b"%d" % os.waitstatus_to_exitcode(os.waitpid(fork, 0)[1]))
    os._exit(0)


def _take_place(streams: list[int], arguments: list[str], folder: str, environment: dict[str, str]) -> None:
    for number, stream in zip(_STREAMS, streams, strict=True):
        os.dup2(stream, number)
        os.close(stream)
    sys.argv = arguments
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    tempfile.tempdir = None  # to be found again, in this environment
    signal.signal(signal.SIGINT, signal.default_int_handler)
