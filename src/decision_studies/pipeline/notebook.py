"""The job that runs one scenario through its study's notebook."""

import json
import os
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

import jupytext
import nbformat
import papermill
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from papermill.translators import PythonTranslator, papermill_translators
from traitlets.config import Config

from decision_studies.pipeline import job, jupyter_kernel, results
from decision_studies.pipeline.files import UNFINISHED
from decision_studies.pipeline.plan import UNCOMPUTED_KEYS, Ticket
from decision_studies.pipeline.store import Store
from decision_studies.presentation.parts import OUTCOMES_VARIABLE, OUTPUT_VARIABLE
from decision_studies.settings import yaml_text
from decision_studies.settings.errors import Mistake

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def run_notebook(ticket: Ticket, source: Path) -> None:
    notebook = jupytext.read(source)
    notebook.metadata = nbformat.from_dict({"kernelspec": KERNEL})
    settings = {key: value for key, value in ticket.settings.items() if key not in UNCOMPUTED_KEYS}
    parameters = {
        "settings": yaml_text.dump(settings),
        "seed": ticket.seed,
        "folder": os.path.relpath(Path(ticket.folder).resolve(), ticket.results.resolve()),
    }
    store = Store(Path(ticket.folder))
    entries = [store.entry(work) for work in ticket.work]
    lists = {entry.inputs: store.inputs(entry) or {} for entry in entries}
    inputs = dict(sorted(item for files in lists.values() for item in files.items()))
    UNFINISHED.mkdir(parents=True, exist_ok=True)
    # As deep as the scenario's own folder, so that `folder` is right both here and there.
    with tempfile.TemporaryDirectory(dir=UNFINISHED.absolute()) as scratch:
        Path(scratch, "figures").mkdir()
        os.environ[OUTPUT_VARIABLE] = scratch
        executed = _execute(notebook, parameters, scratch, [entry.path.absolute() for entry in entries])
        nbformat.write(_without_times(executed), Path(scratch, ticket.notebook.name))
        ticket.check_files()
        results.move_in(Path(scratch), ticket.results, ticket.results_key, inputs)


def _execute(notebook: Any, parameters: dict[str, Any], folder: str, outcomes: list[Path]) -> Any:
    # Sockets on disk cannot race for a port, but their paths must be short, as TMPDIR may not be.
    with tempfile.TemporaryDirectory(dir="/tmp") as private:
        os.environ[OUTCOMES_VARIABLE] = f"{private}/outcomes.json"
        Path(private, "outcomes.json").write_text(json.dumps(outcomes, default=str))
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
                shutdown_kernel="immediate",
            )
        except papermill.PapermillExecutionError as error:
            if error.ename == Mistake.__name__:
                raise Mistake(error.evalue) from None
            print(re.sub(r"\x1b\[[\d;]*m", "", "\n".join(error.traceback)), file=sys.stderr)
            raise Mistake(f"{error.ename}: {error.evalue}") from None


class _Unformatted(PythonTranslator):
    """papermill formats parameters with black if it finds it, so a notebook's bytes would depend on that."""

    @classmethod
    def codify(cls, parameters: dict[str, Any], comment: str = "Parameters") -> str:
        return super(PythonTranslator, cls).codify(parameters, comment)


papermill_translators.register("python", _Unformatted)


class _OwnKernel(AsyncKernelManager):
    """Runs this interpreter, whatever `python3` kernel the user has installed."""

    def __init__(self, **options: Any) -> None:
        super().__init__(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), **options)

    def format_kernel_cmd(self, extra_arguments: list[str] | None = None) -> list[str]:
        return [
            *job.command(Path(jupyter_kernel.__file__)),
            "-f",
            self.connection_file,
            *(extra_arguments or []),
        ]


def _without_times(notebook: Any) -> Any:
    """So that the same run gives the same bytes."""
    record = notebook.metadata.papermill
    notebook.metadata.papermill = {key: record[key] for key in ("parameters", "version")}
    for index, cell in enumerate(notebook.cells):
        cell.id = f"cell-{index}"
        cell.metadata = {"tags": cell.metadata.get("tags", [])}
    return notebook
