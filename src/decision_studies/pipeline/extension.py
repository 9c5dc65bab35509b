"""Runs inside a notebook's kernel: lends it the store, saves what it shows, and follows what it reads."""

import json
import os
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import pandas as pd
from ipykernel.compiler import get_tmp_directory

from decision_studies.core.study import Result, Study
from decision_studies.inputs.trail import Trail
from decision_studies.inputs.workspace import Workspace
from decision_studies.pipeline.files import BRIEF_VARIABLE, PARTS_KEY, TRAIL
from decision_studies.pipeline.store import load
from decision_studies.settings.errors import Mistake

Bundle = tuple[dict[str, Any], dict[str, Any]]  # what IPython adds to an output, and to its metadata


def load_ipython_extension(shell: Any) -> None:
    brief = json.loads(Path(os.environ[BRIEF_VARIABLE]).read_bytes())
    if "source" in brief:
        _serve_own(shell, **{key: Path(value) for key, value in brief.items()})
        return
    pd.set_option("display.max_columns", 20)  # as pandas chooses in a kernel, unless it was imported before
    for identity, repeats, path in brief["outcomes"]:
        Study.kept[identity, repeats] = partial(load, Path(path))
    shell.display_formatter.mimebundle_formatter.for_type(Result, partial(_save, Path(brief["output"]), ""))


def _save(folder: Path, prefix: str, result: Result) -> Bundle:
    for name, content in result.section.files():
        (folder / name).with_name(prefix + Path(name).name).write_bytes(content)
    records = result.section.records()
    for record in records:
        record |= {key: prefix + record[key] for key in ("name", "data") if key in record}
    return {}, {PARTS_KEY: records}


def _serve_own(shell: Any, output: Path, source: Path, folder: Path, results: Path) -> None:
    numbers = count(1)
    formatter = shell.display_formatter.mimebundle_formatter
    formatter.for_type(Result, lambda result: _save(output, f"result_{next(numbers)}_", result))
    for kind in (pd.DataFrame, pd.Series):
        formatter.for_type(
            kind, lambda table: _save_table(output, f"table_{next(numbers)}", pd.DataFrame(table))
        )
    formatter.for_type_by_name(
        "pandas.io.formats.style",
        "Styler",
        lambda styled: _save_table(output, f"table_{next(numbers)}", styled.data),
    )
    Trail.kept = True
    workspace = Workspace(source, folder)
    trail = workspace.trail = _NotebookTrail(folder, results)

    def after_cell(outcome: object) -> None:
        workspace.__exit__()
        (output / TRAIL).write_text(json.dumps(trail.report()))

    shell.events.register("pre_run_cell", lambda cell: workspace.__enter__())
    shell.events.register("post_run_cell", after_cell)


def _save_table(folder: Path, name: str, table: Any) -> Bundle:
    from decision_studies.show.export import csv_bytes  # these load matplotlib, which not every notebook does
    from decision_studies.show.latex import tabular
    from decision_studies.show.parts import Display
    from decision_studies.show.section import MOST_LATEX_ROWS, record

    is_numbered = table.index.names == [None] and table.index.dtype.kind == "i"
    flat = table if is_numbered else table.reset_index(allow_duplicates=True)
    headings = [
        " ".join(map(str, each)).strip() if isinstance(each, tuple) else each for each in flat.columns
    ]
    flat = flat.set_axis(headings, axis="columns")
    (folder / f"{name}.csv").write_bytes(csv_bytes(flat))
    display = Display(name, "", flat)
    (folder / "tables" / f"{name}.tex").write_bytes(tabular(display, MOST_LATEX_ROWS).encode())
    return {}, {PARTS_KEY: [record(display)]}


class _NotebookTrail(Trail):
    """Notes results by their scenario, since other jobs are writing there, and skips the kernel's files."""

    def __init__(self, folder: Path, results: Path) -> None:
        super().__init__(folder)
        self._results = results.resolve()
        self._kernels = [Path(get_tmp_directory()), Path(os.environ[BRIEF_VARIABLE]).parent]
        self._addresses: set[str] = set()

    def _own(self, name: Any) -> Path | None:
        path = super()._own(name)
        if path is None or any(map(path.is_relative_to, self._kernels)):
            return None
        if not path.resolve().is_relative_to(self._results):
            return path
        if len(steps := path.resolve().relative_to(self._results).parts) > 2:
            self._addresses.add("/".join(steps[:2]))
        return None

    def report(self) -> dict[str, Any]:
        try:
            return {"addresses": sorted(self._addresses), "inputs": self.inputs()}
        except Mistake as mistake:
            return {"mistake": str(mistake)}
