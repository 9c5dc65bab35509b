"""What changed is rerun, and nothing else."""

import os
import shutil
import time

import pandas as pd
import pytest

from tests.pipeline.project import FROM_FILE, SAMPLED, Project, jobs

pytestmark = pytest.mark.xdist_group("built")

RESAMPLED = {"simulate sampled", "notebook sampled", "report"}


def test_nothing_is_due_after_a_comment_a_touch_or_losing_the_caches(project):
    project.edit("config.yaml", "ratings:", "# a comment\nratings:")
    (project.folder / "r.csv").touch()
    for cache in (".cache", ".snakemake"):
        shutil.rmtree(project.folder / cache)
    assert "Nothing to be done" in project.run()


@pytest.mark.parametrize(
    ("file", "old", "new", "due"),
    [
        ("config.yaml", "kappa: 2, beta: 3", "kappa: 3, beta: 2", RESAMPLED),
        ("config.yaml", "First title", "Second title", {"report"}),
        ("config.yaml", FROM_FILE + SAMPLED, SAMPLED + FROM_FILE, {"report"}),
        ("config.yaml", FROM_FILE, FROM_FILE + FROM_FILE.replace("filed", "new"), {"notebook new", "report"}),
        ("config.yaml", "ratings:", "seed: 2\nratings:", RESAMPLED | {"notebook filed"}),
        ("r.csv", "1,2", "2,1", {"notebook filed", "report"}),
    ],
    ids=["values swap", "retitled", "reordered", "added", "seed", "data"],
)
def test_an_edit_reruns_what_it_touches_and_a_dry_run_changes_no_result(built, project, file, old, new, due):
    project.edit(file, old, new)
    assert project.due() == due
    assert project.contents() == built.contents()


def test_a_deleted_table_comes_back_without_simulating(built, project):
    (project.results / "ratings/sampled/summary.csv").unlink()
    assert jobs(project.run()) == {"notebook sampled", "report"}
    assert project.contents() == built.contents()


def test_a_removed_scenario_leaves_the_report_and_the_users_files_stay(project):
    project.write("results/ratings/sampled/my notes.txt", "mine")
    project.edit("config.yaml", SAMPLED, "")
    assert jobs(project.run()) == {"report"}
    assert "First title" not in project.report
    assert [file.name for file in (project.results / "ratings/sampled").iterdir()] == ["my notes.txt"]


def date_ahead(project):
    """As unzipping in another time zone does."""
    for path in project.folder.rglob("*"):
        os.utime(path, (time.time() + 7200,) * 2)


def test_no_clock_hides_an_edit_or_makes_work(built, project):
    date_ahead(project)
    assert "Nothing to be done" in project.run()
    date_ahead(project)
    project.edit("r.csv", "1,2", "2,1")
    os.utime(project.folder / "r.csv", (0, 0))
    assert jobs(project.run()) == {"notebook filed", "report"}
    assert project.contents()["ratings/filed/summary.csv"] != built.contents()["ratings/filed/summary.csv"]


def test_a_new_name_and_an_undone_edit_simulate_nothing(built, project):
    project.edit("config.yaml", "kappa: 2", "kappa: 3")
    assert jobs(project.run()) == RESAMPLED
    project.edit("config.yaml", "kappa: 3", "kappa: 2")
    project.edit("config.yaml", "sampled:", "renamed:")
    assert jobs(project.run()) == {"notebook renamed", "report"}
    assert project.contents()["ratings/renamed/trace.csv"] == built.contents()["ratings/sampled/trace.csv"]
    assert not (project.results / "ratings/sampled").exists()


WITH_A_WORKER = """\
import functools, multiprocessing
workers = functools.cache(lambda: multiprocessing.get_context("spawn").Pool(1))
def add(x, k): return x + k
def cost(x): return workers().apply(add, (float(x[0]), float(open("../k.txt").read())))
"""


def test_a_file_that_the_users_code_reads_reruns_its_scenario(tmp_path):
    objective = '{kind: custom, source: "model.py:cost", bounds: {x: [0, 1]}}'
    config = f"optimisation: {{own: {{objectives: {objective}, strategies: random, budget: 6, repeats: 2}}}}"
    project = Project(tmp_path / "first", config)
    project.write("model.py", WITH_A_WORKER)
    project.write("../k.txt", "0")
    project.run()
    (tmp_path / "deeper").mkdir()
    (tmp_path / "deeper/link").symlink_to(project.folder)
    project = Project(tmp_path / "deeper/link")
    assert project.due() == set()
    project.write("../k.txt", "100")
    assert jobs(project.run()) == {"simulate own", "notebook own", "report"}
    assert pd.read_csv(project.results / "optimisation/own/trace.csv").value.min() > 100


@pytest.mark.parametrize(
    ("file", "due"),
    [
        ("src/decision_studies/ratings/model/gibbs.py", RESAMPLED | {"notebook filed"}),
        ("src/decision_studies/show/style.py", {"notebook sampled", "notebook filed", "report"}),
        ("src/decision_studies/games/model/nash.py", set()),
        ("src/decision_studies/ratings/show/figures.py", {"notebook sampled", "notebook filed", "report"}),
        ("src/decision_studies/ratings/figure_tables.py", {"notebook sampled", "notebook filed", "report"}),
        ("src/decision_studies/show/section.html", {"notebook sampled", "notebook filed", "report"}),
        ("report/report.css", {"report"}),
    ],
)
def test_editing_the_library_reruns_what_depends_on_it(project, checkout, file, due):
    with (checkout / file).open("a") as source:
        source.write("\n")
    assert Project(project.folder, home=checkout, PYTHONPATH=str(checkout / "src")).due() == due
