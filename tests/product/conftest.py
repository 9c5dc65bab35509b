import pytest

from tests.pipeline.project import CHECKOUT, Project
from tests.product.browsers import chromium


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """The default config, built. Its users share an xdist group, so that it is built once."""
    project = Project(
        tmp_path_factory.mktemp("default"), (CHECKOUT / "config.yaml").read_text(encoding="utf-8")
    )
    project.run()
    return project


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser
