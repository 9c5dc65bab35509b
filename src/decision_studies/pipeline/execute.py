"""Running a notebook with papermill, in a kernel that no setting of the user's can change."""

import json
import os
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

import nbformat
import papermill
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from papermill.translators import PythonTranslator, papermill_translators
from traitlets.config import Config

from decision_studies.pipeline import fork_server, job
from decision_studies.pipeline.files import BRIEF_VARIABLE
from decision_studies.settings.errors import Mistake

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def execute(notebook: Any, parameters: dict[str, Any], folder: str, brief: dict[str, Any]) -> Any:
    """`brief` is for `extension.py`, and `folder` is the working directory."""
    notebook.metadata = nbformat.from_dict({"kernelspec": KERNEL})
    # Sockets on disk cannot race for a port, but their paths must be short, as TMPDIR may not be.
    with tempfile.TemporaryDirectory(dir="/tmp") as private:
        os.environ[BRIEF_VARIABLE] = f"{private}/brief.json"
        Path(private, "brief.json").write_text(json.dumps(brief, default=str))
        os.environ["IPYTHONDIR"] = private  # no start-up files of the user's, and no shared history
        os.environ.pop("MPLBACKEND", None)  # so that pyplot's figures become outputs
        if "source" in brief:  # which matplotlib must learn as it is imported
            fork_server.bypass()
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
            first_line = error.source.strip().partition("\n")[0]
            place = f"{Path(brief['source']).name}, in the cell `{first_line}`: " if "source" in brief else ""
            raise Mistake(f"{place}{error.ename}: {error.evalue}") from None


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
            *job.command(Path(__file__).with_name("jupyter_kernel.py")),
            "-f",
            self.connection_file,
            "--InlineBackend.figure_formats=retina",
            "--ext=decision_studies.pipeline.extension",
            "--IPKernelApp.reraise_ipython_extension_failures=True",
            *(extra_arguments or []),
        ]
