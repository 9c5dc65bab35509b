"""The same config gives the same bytes, however and wherever it is run."""

import json
import os
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from tests.pipeline.project import CHECKOUT, Project

AWKWARD = """\
optimisation:
  010: {objectives: branin, strategies: [ei, thompson], budget: 10, repeats: 3}
  no:
    title: <b>x</b> for $5 and $10
    description: <script>1</script> $\\text{<i>y</i>}$ ![picture](http://localhost/p.png)
    objectives: {kind: forrester, label: _x}
    strategies: [{kind: random, label: NA}, {kind: ei, label: $5 and $10}]
    budget: 7
    repeats: 2
"""


def install_wheel(folder):
    """Into an environment of its own, which borrows this one's libraries but not its checkout."""
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=CHECKOUT, check=True
    )
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    install = [
        "pip",
        "install",
        "--no-deps",
        "--offline",
        "--python",
        folder / "bin/python",
        *folder.glob("*.whl"),
    ]
    subprocess.run([sys.executable, "-m", "uv", *install], check=True)
    return folder / "bin/decision-studies"


def test_a_wheel_on_eight_cores_in_a_hostile_setting_matches_the_checkout_on_one(tmp_path):
    command = install_wheel(tmp_path / "an environment")
    subprocess.run([command, "init", tmp_path / "my study"], check=True)
    installed = Project(tmp_path / "my study")
    config = (installed.folder / "config.yaml").read_text() + AWKWARD
    installed.write("config.yaml", config)
    assert subprocess.run([command, "init"], cwd=installed.folder).returncode == 1
    assert (installed.folder / "config.yaml").read_text() == config

    Project(tmp_path / "jupyter/kernels/python3").write(
        "kernel.json", json.dumps({"argv": ["false"], "display_name": "other", "language": "python"})
    )
    Project(tmp_path / "settings").write("matplotlibrc", "font.size: 30")
    hostile = {
        "MPLBACKEND": "Agg",
        "MATPLOTLIBRC": str(tmp_path / "settings"),
        "JUPYTER_DATA_DIR": str(tmp_path / "jupyter"),
        "TMPDIR": str(Project(tmp_path / ("long" * 40)).folder),
    }
    subprocess.run(
        [command, "run", "--cores", "8"], cwd=installed.folder, env=os.environ | hostile, check=True
    )

    plain = Project(tmp_path / "plain", config)
    plain.run(cores=1)
    ours, theirs = plain.contents(), installed.contents()
    assert "optimisation/010/summary.csv" in ours
    assert [name for name in ours | theirs if ours.get(name) != theirs.get(name)] == []
    assert "&lt;b&gt;x&lt;/b&gt; for $5 and $10" in plain.report
    assert not any(markup in plain.report for markup in ("<script>1", "<i>y", 'src="http'))
