"""The software that a result depends on."""

import platform
from functools import cache
from importlib.metadata import version
from pathlib import Path

from decision_studies.core.sources import PACKAGE, code_digest, digest, file_digest

NUMERICAL = ("numpy", "scipy", "numba", "pandas")
LIBRARIES = ("decision-studies", *NUMERICAL, "matplotlib", "papermill", "snakemake")
_SECTION = PACKAGE / "show" / "section.html"


@cache
def versions() -> dict[str, str]:
    return {"Python": platform.python_version()} | {name: version(name) for name in LIBRARIES}


@cache
def simulation_code(study: str) -> str:
    rooms = [PACKAGE / study / "scenario.py", *sorted((PACKAGE / study).rglob("simulation.py"))]
    files = [*rooms, PACKAGE / "pipeline" / "simulate.py"]
    wiring = [file for name in ("__init__.py", "study.py") for file in (PACKAGE / study).glob(name)]
    return digest([*map(file_digest, wiring), *map(code_digest, files), *map(version, NUMERICAL)])


@cache
def notebook_code(study: str, home: Path) -> str:
    """`home` is the folder of the Snakefile, with the notebooks and the report's template."""
    files = [
        home / "notebooks" / f"{study}.py",
        home / "workflow" / "scripts" / "notebook.py",
        PACKAGE / "pipeline" / "extension.py",
        PACKAGE / "pipeline" / "jupyter_kernel.py",
        PACKAGE / "show" / "section.py",
        *sorted((PACKAGE / study).rglob("show/__init__.py")),
    ]
    return digest(
        [
            simulation_code(study),
            *map(code_digest, files),
            file_digest(_SECTION),
            file_digest(home / "report" / "notebook.html"),
            *versions().values(),
        ]
    )


def report_code(home: Path) -> str:
    templates = [_SECTION, *sorted(filter(Path.is_file, (home / "report").iterdir()))]
    script = home / "workflow" / "scripts" / "report.py"
    return digest([*map(file_digest, templates), code_digest(script), *versions().values()])


def all_code(home: Path) -> str:
    """Changes whenever any of the above could, and is far quicker to find."""
    folders = [PACKAGE, home / "notebooks", home / "workflow"]
    files = sorted(file for folder in folders for file in folder.rglob("*.py"))
    return digest(
        [*map(file_digest, [_SECTION, home / "report" / "notebook.html", *files]), *versions().values()]
    )
