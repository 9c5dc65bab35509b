"""A job that is a fork behaves as a process of its own would."""

import json
import os
import signal
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only there are jobs forks")

RUN = """
import os, subprocess, sys
from pathlib import Path
from decision_studies.pipeline import fork_server, job
fork_server.preload(["colorsys", "no_such_module"])
command = job.command(Path("job.py").resolve())
"""
SLEEPER = "import os, time; print(os.getpid(), flush=True); time.sleep(60)"


def start(folder, job, run):
    (folder / "job.py").write_text(textwrap.dedent(job))
    command = [sys.executable, "-c", RUN + textwrap.dedent(run)]
    return subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True)


def ends(process_id):
    for _ in range(200):
        if not Path(f"/proc/{process_id}/cwd").exists():
            return True
        time.sleep(0.05)
    return False


@pytest.mark.parametrize(("before", "is_preloaded"), [("", True), ("fork_server.bypass()", False)])
def test_a_job_gets_its_own_arguments_folder_environment_and_streams(tmp_path, before, is_preloaded):
    (tmp_path / "inner").mkdir()
    job = """
        import json, os, sys
        print(json.dumps([sys.argv[1:], os.getcwd(), os.environ["MARK"], input(), "colorsys" in sys.modules]))
        sys.exit(7)
    """
    run = f"""
        {before}
        own = os.environ | {{"MARK": "é"}}
        sys.exit(subprocess.run([*command, "a b"], cwd="inner", env=own, input=b"told").returncode)
    """
    process = start(tmp_path, job, run)
    assert json.loads(process.communicate()[0]) == [
        ["a b"],
        str(tmp_path / "inner"),
        "é",
        "told",
        is_preloaded,
    ]
    assert process.returncode == 7


@pytest.mark.parametrize("sent", [signal.SIGKILL, signal.SIGTERM, signal.SIGABRT])
def test_a_job_ends_by_the_signal_that_ends_its_fork(tmp_path, sent):
    job = f"import os; os.kill(os.getpid(), {sent:d})"
    process = start(tmp_path, job, "print(subprocess.run(command, capture_output=True).returncode)")
    assert int(process.communicate()[0]) == -sent


def test_killing_a_job_kills_its_fork(tmp_path):
    run = """
        process = subprocess.Popen(command, stdout=subprocess.PIPE)
        print(int(process.stdout.readline()), flush=True)
        process.kill()
        import time; time.sleep(60)
    """
    with start(tmp_path, SLEEPER, run) as process:
        try:
            assert ends(int(process.stdout.readline()))
        finally:
            process.kill()


def test_a_killed_run_leaves_no_fork_or_socket(tmp_path):
    run = "print(os.environ[fork_server.ADDRESS_VARIABLE], flush=True); subprocess.run(command)"
    with start(tmp_path, SLEEPER, run) as process:
        address = Path(process.stdout.readline().strip())
        fork = int(process.stdout.readline())
        os.kill(process.pid, signal.SIGKILL)
        assert ends(fork)
        assert not process.stdout.read()
    time.sleep(0.2)
    assert not address.parent.exists()


def test_a_job_does_its_own_work_if_the_server_has_gone(tmp_path):
    run = 'subprocess.run(command, env=os.environ | {fork_server.ADDRESS_VARIABLE: "gone"})'
    assert start(tmp_path, "print('done')", run).communicate()[0] == "done\n"
