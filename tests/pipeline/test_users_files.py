"""The pipeline deletes or overwrites only what it wrote and what nobody has changed since."""

import json
import os
import shutil
import time

import pytest

from decision_studies.pipeline.results import MANIFEST
from tests.pipeline.project import FROM_FILE, Project, jobs

pytestmark = pytest.mark.xdist_group("built")


def test_copies_of_a_scenarios_folder_stay(project):
    for copy in ("archive/march", "ratings/march"):
        shutil.copytree(project.results / "ratings/sampled", project.results / copy)
    copies = {name: content for name, content in project.contents().items() if "march" in name}
    project.edit("config.yaml", "First title", "Second title")
    assert jobs(project.run()) == {"report"}
    assert copies.items() <= project.contents().items()
    project.run("--delete-all-output")
    assert project.contents() == copies


def test_edited_results_are_set_aside_and_the_true_ones_rebuilt(built, project):
    project.write("results/ratings/filed/summary.csv", "mine")
    project.write("results/ratings/filed/summary.yours.csv", "mine from before")
    project.edit("results/ratings/sampled/notebook.ipynb", "kappa: 2", "kappa: 9")
    project.edit("results/report.html", "First title", "My title")
    edited = project.contents()
    output = project.run()
    assert jobs(output) == {"notebook filed", "notebook sampled", "report"}
    aside = {
        "ratings/filed/summary.yours-2.csv": b"mine",
        "ratings/sampled/notebook.yours.ipynb": edited["ratings/sampled/notebook.ipynb"],
        "report.yours.html": edited["report.html"],
    }
    assert all(f"kept as {name.split('/')[-1]}" in output for name in aside)
    assert project.contents() == built.contents() | aside | {
        "ratings/filed/summary.yours.csv": b"mine from before"
    }


def test_own_files_from_before_the_first_run_are_kept(tmp_path):
    project = Project(tmp_path, "ratings:\n" + FROM_FILE)
    project.write("r.csv", "x,y\n1,2\n")
    logs = ["logs/report.log", "logs/ratings/filed/notebook.log", "logs/ratings/filed/notes.txt"]
    in_the_way = [
        "results/report.html",
        "results/ratings/filed/notebook.ipynb",
        "results/ratings/filed/summary.csv",
    ]
    for name in [*logs, *in_the_way]:
        project.write(name, name)
    assert project.run().count("Set aside: ") == len(in_the_way)
    assert [project.read(name) for name in logs] == logs
    assert [project.read(name.replace(".", ".yours.")) for name in in_the_way] == in_the_way
    assert 'id="ratings-filed"' in project.report


def test_another_config_or_an_empty_one_is_refused_until_it_is_meant(built, project):
    project.write("other.yaml", "title: Other\nratings:\n" + FROM_FILE.replace("filed", "other"))
    last_line = project.run(config="other.yaml", succeeds=False).splitlines()[-1]
    assert "results of config.yaml" in last_line and "--directory" in last_line
    project.write("config.yaml", "")
    assert "--delete-all-output" in project.command(succeeds=False).splitlines()[-1]
    assert project.contents() == built.contents()
    project.command("--delete-all-output")
    assert project.contents() == {}
    assert jobs(project.run("--dry-run", config="other.yaml")) == {"notebook other", "report"}


def test_delete_all_output_takes_a_target_and_a_dry_run_and_spares_an_edit(built, project):
    assert "Would delete results/ratings/filed/summary.csv" in project.run("--delete-all-output", "--dry-run")
    assert project.contents() == built.contents()
    project.write("results/ratings/filed/notebook.ipynb", "mine")
    project.run("ratings/filed", "--delete-all-output")
    others = {name: content for name, content in built.contents().items() if "filed" not in name}
    assert project.contents() == others | {"ratings/filed/notebook.ipynb": b"mine"}


def test_results_of_the_first_release_are_rebuilt_and_an_edit_among_them_is_kept(built, project):
    for manifest in project.results.glob(f"*/*/{MANIFEST}"):
        files = list(json.loads(manifest.read_bytes())["files"])
        (manifest.parent / "retired.csv").write_text("a table that is no longer made")
        manifest.with_name(".manifest.json").write_text(
            json.dumps({"key": "0", "files": [*files, "retired.csv"]})
        )
        manifest.unlink()
    for name in (MANIFEST, ".config"):
        (project.results / name).unlink()
    project.write("results/report.html", '<!doctype html>\n<meta name="build" content="0">')
    project.write("results/ratings/filed/summary.csv", "mine")
    os.utime(project.results / "ratings/filed/summary.csv", (time.time() + 5,) * 2)
    project.run()
    assert project.contents() == built.contents() | {"ratings/filed/summary.yours.csv": b"mine"}
