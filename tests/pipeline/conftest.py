"""One small project, built once. Tests that use it are in the xdist group "built"."""

import shutil

import pytest

from tests.pipeline.project import CHECKOUT, FROM_FILE, SAMPLED, Project


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("built"), "ratings:\n" + FROM_FILE + SAMPLED)
    project.write("r.csv", "x,y\n1,2\n")
    project.run()
    return project


@pytest.fixture
def project(built, tmp_path):
    return built.copy(tmp_path / "moved")


@pytest.fixture
def checkout(tmp_path):
    """A copy of the library and the workflow, to edit."""
    for name in ("src", "workflow", "notebooks", "report", "profiles"):
        shutil.copytree(CHECKOUT / name, tmp_path / "copy" / name)
    shutil.copy(CHECKOUT / "Snakefile", tmp_path / "copy")
    return tmp_path / "copy"
