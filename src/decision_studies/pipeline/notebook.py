"""The job that runs one scenario through its study's notebook."""

import os
import re
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import jupytext
import nbformat
import papermill
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from traitlets.config import Config

from decision_studies.pipeline import results
from decision_studies.pipeline.files import UNFINISHED
from decision_studies.pipeline.plan import Ticket
from decision_studies.presentation.parts import OUTPUT_VARIABLE, SHARDS_VARIABLE
from decision_studies.settings import yaml_text
from decision_studies.settings.errors import Mistake

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def run_notebook(ticket: Ticket, source: Path) -> None:
    notebook = jupytext.read(source)
    notebook.metadata = nbformat.from_dict({"kernelspec": KERNEL})
    # The report prints the title and the description, so changing them runs no notebook.
    settings = {key: value for key, value in ticket.settings.items() if key not in ("title", "description")}
    parameters = {
        "settings": yaml_text.dump(settings),
        "seed": ticket.seed,
        "folder": os.path.relpath(Path(ticket.folder).resolve(), ticket.results.resolve()),
    }
    UNFINISHED.mkdir(parents=True, exist_ok=True)
    # As deep as the scenario's own folder, so that `folder` is right both here and there.
    with tempfile.TemporaryDirectory(dir=UNFINISHED.absolute()) as scratch:
        Path(scratch, "figures").mkdir()
        os.environ[OUTPUT_VARIABLE] = scratch
        os.environ[SHARDS_VARIABLE] = str(ticket.shard_folder.absolute())
        executed = _execute(notebook, parameters, scratch)
        nbformat.write(_without_times(executed), Path(scratch, ticket.notebook.name))
        ticket.check_files()
        results.move_in(Path(scratch), ticket)
    for shards in ticket.shard_folder.parent.glob("*"):
        if shards != ticket.shard_folder:
            shutil.rmtree(shards, ignore_errors=True)


def _execute(notebook: Any, parameters: dict[str, Any], folder: str) -> Any:
    # Sockets on disk cannot race for a port, but their paths must be short, as TMPDIR may not be.
    with tempfile.TemporaryDirectory(dir="/tmp") as private:
        os.environ["IPYTHONDIR"] = private  # no start-up files of the user's, and no shared history
        os.environ["MPLBACKEND"] = "Agg"
        config = Config(KernelManager={"transport": "ipc", "ip": f"{private}/kernel"})
        try:
            return papermill.execute_notebook(
                notebook,
                None,
                parameters,
                cwd=folder,
                progress_bar=False,
                start_timeout=600,
                kernel_manager_class=_OwnKernel,
                config=config,
                record_timing=False,
            )
        except papermill.PapermillExecutionError as error:
            if error.ename == Mistake.__name__:
                raise Mistake(error.evalue) from None
            sys.exit(re.sub(r"\x1b\[[\d;]*m", "", "\n".join(error.traceback)).strip())


class _OwnKernel(AsyncKernelManager):
    """Runs this interpreter, whatever `python3` kernel the user has installed."""

    def __init__(self, **options: Any) -> None:
        super().__init__(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), **options)


def _without_times(notebook: Any) -> Any:
    """So that the same run gives the same bytes."""
    record = notebook.metadata.papermill
    notebook.metadata.papermill = {key: record[key] for key in ("parameters", "version")}
    for index, cell in enumerate(notebook.cells):
        cell.id = f"cell-{index}"
        cell.metadata = {"tags": cell.metadata.get("tags", [])}
    return notebook
