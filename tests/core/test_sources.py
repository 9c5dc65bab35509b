import subprocess
import sys
from pathlib import Path

import pytest

from decision_studies.core.sources import PACKAGE, dependencies, module_file
from decision_studies.studies import CHAPTERS

LOADED = """
import sys, decision_studies.{study}
for name, module in sys.modules.items():
    if name.startswith("decision_studies."):
        print(module.__file__)
assert "matplotlib" not in sys.modules
"""


def test_the_source_shows_every_file_that_a_study_loads_and_no_other_study():
    for study in CHAPTERS:
        printed = subprocess.check_output([sys.executable, "-c", LOADED.format(study=study)], text=True)
        with_code = {
            file for file in map(Path, printed.splitlines()) if len(file.read_bytes().splitlines()) > 1
        }
        found = dependencies(module_file(f"decision_studies.{study}"))
        assert with_code <= found
        assert {file.relative_to(PACKAGE).parts[0] for file in found} & set(CHAPTERS) == {study}


def test_no_simulation_depends_on_how_results_are_shown():
    for simulation in PACKAGE.rglob("simulation.py"):
        parts = {part for file in dependencies(simulation) for part in file.relative_to(PACKAGE).parts}
        assert not parts & {"show", "figure_tables.py", "tables.py"}


@pytest.mark.parametrize(
    "source",
    [
        "import decision_studies.core.ties",
        "import os, decision_studies.core.ties as ties",
        "from decision_studies.core import (\n    folders,\n\n    ties,\n)",
        "def f():\n    try:\n        pass\n\n    finally: from decision_studies.core.ties import leaders",
    ],
)
def test_an_import_is_found_however_it_is_written(tmp_path, source):
    (file := tmp_path / "notebook.py").write_text(source)
    assert PACKAGE / "core/ties.py" in dependencies(file)
