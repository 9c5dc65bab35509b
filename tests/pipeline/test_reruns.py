"""What changed is rerun, and nothing else."""

import shutil
import subprocess
import sys

import pytest

from tests.pipeline.project import CHECKOUT, Project, jobs

pytestmark = pytest.mark.xdist_group("reruns")

FROM_FILE = "  filed: {data: r.csv, scale: [0, 10]}\n"
SAMPLED = """\
  sampled:
    title: First title
    data: {a: [4, 5], b: [6]}
    scale: [0, 10]
    prior: {kappa: 2, beta: 3}
    gibbs: {chains: 10, steps: 10, draws: 10}
"""
RESAMPLED = {"simulate sampled", "notebook sampled", "report"}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("built"), "ratings:\n" + FROM_FILE + SAMPLED)
    project.write("r.csv", "x,y\n1,2\n")
    project.run()
    return project


@pytest.fixture
def project(built, tmp_path):
    shutil.copytree(built.folder, tmp_path / "moved")
    return Project(tmp_path / "moved")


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


@pytest.fixture
def checkout(tmp_path):
    """A copy of the library and the workflow, to edit."""
    for name in ("src", "workflow", "notebooks", "report", "profiles"):
        shutil.copytree(CHECKOUT / name, tmp_path / "copy" / name)
    shutil.copy(CHECKOUT / "Snakefile", tmp_path / "copy")
    return tmp_path / "copy"


@pytest.mark.parametrize(
    ("file", "due"),
    [
        ("src/decision_studies/ratings/gibbs.py", RESAMPLED | {"notebook filed"}),
        ("src/decision_studies/presentation/style.py", {"notebook sampled", "notebook filed", "report"}),
        ("src/decision_studies/games/nash.py", set()),
        ("report/report.css", {"report"}),
    ],
)
def test_editing_the_library_reruns_what_depends_on_it(project, checkout, file, due):
    with (checkout / file).open("a") as source:
        source.write("\n")
    assert Project(project.folder, home=checkout, PYTHONPATH=str(checkout / "src")).due() == due


def test_a_kernel_compiles_once_and_again_when_its_callee_is_edited(checkout, tmp_path):
    toy = Project(checkout / "src/decision_studies/toy", PYTHONPATH=str(checkout / "src"))
    toy.write("callee.py", "import numba\n@numba.njit\ndef value(): return 1\n")
    toy.write(
        "__init__.py",
        "from decision_studies.core.compiled import kernel\nfrom decision_studies.toy.callee import value\n"
        "@kernel\ndef answer(): return value()\n",
    )
    program = "from decision_studies.toy import answer; print(answer(), len(answer.stats.cache_hits))"
    environment = toy.environment | {"NUMBA_CACHE_DIR": str(tmp_path / "kernels")}

    def start():
        return subprocess.Popen(
            [sys.executable, "-B", "-c", program], env=environment, stdout=subprocess.PIPE
        )

    assert sorted(process.communicate()[0] for process in [start(), start()]) == [b"1 0\n", b"1 1\n"]
    toy.edit("callee.py", "return 1", "return 2")
    assert start().communicate()[0] == b"2 0\n"
