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
from decision_studies.pipeline.files import BRIEF_VARIABLE, UNFINISHED
from decision_studies.pipeline.plan import UNCOMPUTED_KEYS, Ticket
from decision_studies.pipeline.store import Store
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
        outcomes = [(work.identity, work.repeats, store.entry(work).path.absolute()) for work in ticket.work]
        executed = _execute(notebook, parameters, scratch, {"output": scratch, "outcomes": outcomes})
        nbformat.write(_tidied(executed), Path(scratch, ticket.notebook.name))
        ticket.check_files()
        results.move_in(Path(scratch), ticket.results, ticket.results_key, inputs)


def _execute(notebook: Any, parameters: dict[str, Any], folder: str, brief: dict[str, Any]) -> Any:
    # Sockets on disk cannot race for a port, but their paths must be short, as TMPDIR may not be.
    with tempfile.TemporaryDirectory(dir="/tmp") as private:
        os.environ[BRIEF_VARIABLE] = f"{private}/brief.json"
        Path(private, "brief.json").write_text(json.dumps(brief, default=str))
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


class _Readable(PythonTranslator):
    @classmethod
    def translate_str(cls, text: str) -> str:
        """Lines of YAML stay lines."""
        if not text.endswith("\n") or not text.replace("\n", "").isprintable():
            return json.dumps(text, ensure_ascii=False)
        return '"""\n' + text.replace("\\", "\\\\").replace('"""', r"\"\"\"") + '"""'

    @classmethod
    def codify(cls, parameters: dict[str, Any], comment: str = "Parameters") -> str:
        """Without black, which papermill uses if it finds it, so that the bytes would depend on that."""
        return super(PythonTranslator, cls).codify(parameters, comment)


papermill_translators.register("python", _Readable)


class _OwnKernel(AsyncKernelManager):
    """Runs this interpreter, whatever `python3` kernel the user has installed."""

    def __init__(self, **options: Any) -> None:
        super().__init__(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), **options)

    def format_kernel_cmd(self, extra_arguments: list[str] | None = None) -> list[str]:
        return [
            *job.command(Path(jupyter_kernel.__file__)),
            "-f",
            self.connection_file,
            "--ext=decision_studies.pipeline.extension",
            "--IPKernelApp.reraise_ipython_extension_failures=True",
            *(extra_arguments or []),
        ]


def _tidied(notebook: Any) -> Any:
    """With only the settings that were used, and no times, so that the same run gives the same bytes."""
    notebook.cells = [cell for cell in notebook.cells if "parameters" not in cell.metadata.get("tags", [])]
    record = notebook.metadata.papermill
    notebook.metadata.papermill = {key: record[key] for key in ("parameters", "version")}
    for index, cell in enumerate(notebook.cells):
        cell.id = f"cell-{index}"
        cell.metadata = {"tags": [tag.removeprefix("injected-") for tag in cell.metadata.get("tags", [])]}
    return notebook
