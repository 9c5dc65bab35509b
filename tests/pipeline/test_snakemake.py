"""Targets, flags and profiles behave as Snakemake's manual says, or are refused in a line."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from decision_studies.pipeline.plan import Plan, Ticket
from decision_studies.pipeline.targets import outputs_for
from tests.pipeline.project import CHECKOUT, Project, jobs

pytestmark = pytest.mark.xdist_group("built")

PLAN = Plan(
    "",
    1,
    {},
    "",
    [
        Ticket("", study, name, {}, 1, "", {}, {}, [], ["summary"], "")
        for study, name in [("bandits", "gap"), ("bandits", "many arms"), ("games", "gap")]
    ],
)
GAP, MANY = "results/bandits/gap/notebook.ipynb", "results/bandits/many arms/notebook.ipynb"


@pytest.mark.parametrize(
    ("target", "outputs"),
    [
        ("bandits", [GAP, MANY]),
        ("bandits/many arms", [MANY]),
        ("./results/bandits/gap/", [GAP]),
        ("results/bandits/gap/summary.csv", [GAP]),
        ("results/bandits/gap/figures/curves.pdf", [GAP]),
        (str(Path("results/bandits/gap/summary.csv").absolute()), [GAP]),
        ("results/report.html", ["results/report.html"]),
    ],
    ids=lambda value: Path(str(value)).name,
)
def test_what_a_target_stands_for(target, outputs):
    assert list(map(str, outputs_for(target, PLAN))) == outputs


@pytest.mark.parametrize(
    ("target", "nearest"),
    [
        ("bandit", "bandits"),
        ("bandits.gap", "bandits/gap"),
        ("results/games/gpa/notebook.ipynb", "games/gap"),
        ("results/bandits/gap/sumary.csv", "summary.csv"),
    ],
)
def test_a_mistyped_target_gets_the_nearest_name(target, nearest):
    with pytest.raises(ValueError, match=f"did you mean '{nearest}'"):
        outputs_for(target, PLAN)


def test_a_target_builds_only_itself_and_leaves_no_stale_report(built, project):
    shutil.rmtree(project.results / "ratings")
    assert jobs(project.command("ratings/filed", "-n")) == {"notebook filed"}
    assert jobs(project.run("ratings", "-n")) == {"notebook filed", "notebook sampled"}
    assert jobs(project.run("results/ratings/filed/summary.csv")) == {"notebook filed"}
    assert not (project.results / "report.html").exists()
    assert jobs(project.run()) == {"notebook sampled", "report"}
    assert project.contents() == built.contents()


@pytest.mark.parametrize(
    ("options", "due"),
    [
        (["--forcerun", "simulate"], {"simulate sampled", "notebook sampled", "report"}),
        (["--forcerun", "ratings/filed"], {"notebook filed", "report"}),
        (["ratings/sampled", "--force"], {"notebook sampled"}),
        (["ratings/sampled", "--forceall"], {"simulate sampled", "notebook sampled"}),
    ],
)
def test_forcing(project, options, due):
    assert jobs(project.run(*options, "--dry-run")) == due


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--touch"], "--touch is refused"),
        (["--config", "seed=2"], "no --config"),
        (["ratings/sampeld"], "did you mean 'ratings/sampled'?"),
    ],
)
def test_a_refusal_is_one_line_and_changes_nothing(built, project, options, message):
    project.edit("config.yaml", "kappa: 2", "kappa: 3")
    assert message in project.command(*options, succeeds=False).splitlines()[-1]
    assert project.contents() == built.contents()


def test_profiles_are_heeded_and_make_nothing_stale(built, project):
    project.write("personal/config.yaml", "cores: 1\nsoftware-deployment-method: conda\n")
    project.write("default/notes.txt", "a folder that is no profile")
    (project.results / "report.html").unlink()
    assert "Provided cores: 1" in project.command("--profile=personal")

    project.write(
        "profiles/default/config.yaml", "printshellcmds: true\nrerun-triggers: code\ntrust-io-cache: true"
    )
    assert "Nothing to be done" in project.command("--dry-run")
    (project.results / "ratings/filed/summary.csv").unlink()
    output = project.command()
    assert jobs(output) == {"notebook filed", "report"} and "Shell command" in output
    assert "Nothing to be done" in project.command()
    assert project.contents() == built.contents()


def test_a_home_that_cannot_be_written_to(built, project):
    home = project.folder / "r.csv" / "home"  # below a file, where not even root can write
    project.environment = {name: value for name, value in os.environ.items() if "XDG" not in name}
    project.environment["HOME"] = str(home)
    (project.results / "ratings/filed/summary.csv").unlink()
    project.run()
    assert project.contents() == built.contents()
    assert "Nothing to be done" in project.command("--workflow-profile", "none")


# Stand-ins for Slurm's commands, which run each job at once. Snakemake's plugin and all else are real.
SLURM = {
    "sbatch": 'echo "$@" >> submitted.txt\n'
    'for word; do case "$word" in --wrap=*) SLURM_JOB_ID=$$ bash -c "${word#--wrap=}" >&2;; esac; done\n'
    'echo "$$|COMPLETED" >> finished.txt; echo $$',
    **dict.fromkeys(["sacct", "squeue"], "cat finished.txt"),
    "srun": 'while [[ "$1" == -* ]]; do shift; done; exec "$@"',
    "sinfo": 'echo "main*"',
    **dict.fromkeys(["sacctmgr", "scancel", "scontrol", "sshare"], ""),
}


PLUGIN = CHECKOUT / ".venv/slurm"
needs_slurm = pytest.mark.skipif(
    not PLUGIN.is_dir(), reason="needs Snakemake's Slurm plugin, which `make test` installs"
)


def run_on_slurm(folder, config, ratings):
    project = Project(folder, config, PATH=f"{folder}/bin:{os.environ['PATH']}")
    project.environment["PYTHONPATH"] = str(PLUGIN)
    project.write("r.csv", ratings)
    for name, script in SLURM.items():
        project.write(f"bin/{name}", f"#!/usr/bin/env bash\n{script}\n")
        (folder / "bin" / name).chmod(0o755)
    quickly = ["--slurm-init-seconds-before-status-checks", "1", "--seconds-between-status-checks", "1"]
    # Snakemake leaves Python's path unquoted in a cluster's jobs, and this checkout's may have a space.
    (folder / "venv").symlink_to(sys.prefix)
    project.command("--profile=slurm", *quickly, python=folder / "venv/bin/python")
    return project


@needs_slurm
def test_slurm_gives_the_same_bytes(built, tmp_path):
    project = run_on_slurm(tmp_path, built.read("config.yaml"), built.read("r.csv"))
    assert len(project.read("submitted.txt").splitlines()) == 3
    assert project.contents() == built.contents()


@needs_slurm
def test_a_job_asks_for_memory_to_read_its_data(tmp_path):
    a_megabyte = "a,b\n" + "1,5\n" * (2**18 - 1)
    project = run_on_slurm(tmp_path, "ratings: {shop: {data: r.csv, scale: [1, 5]}}", a_megabyte)
    assert "--mem 4080" in project.read("submitted.txt")
