"""What a notebook shows, in a form that Jupyter displays and the report can collect."""

import os
from html import escape
from pathlib import Path
from typing import Any, Generic

import pandas as pd
from IPython.display import display
from matplotlib.figure import Figure

from decision_studies.core.study import AnyScenario, Study
from decision_studies.pipeline.store import read_outcomes
from decision_studies.presentation import export, prose
from decision_studies.presentation.parts import OUTCOMES_VARIABLE, OUTPUT_VARIABLE, PART_KEY
from decision_studies.presentation.published import compare_with_published
from decision_studies.settings import yaml_text

MOST_ROWS = 30


class Page(Generic[AnyScenario]):
    """One scenario's section of the report. All text given to it is plain, so users' names are safe in it.

    In the pipeline it tabulates the kept outcomes and saves every table and figure. Opened in Jupyter,
    it simulates for itself and writes nothing.
    """

    def __init__(self, study: Study[AnyScenario], settings: str, seed: int, folder: str) -> None:
        self.scenario = study.parse(yaml_text.load(settings), seed, Path(folder).resolve())
        self._output = os.environ.get(OUTPUT_VARIABLE)
        if self._output:
            self.result = study.result(self.scenario, read_outcomes(Path(os.environ[OUTCOMES_VARIABLE])))
        else:
            self.result = study.run(self.scenario)
        for name, table in self.result.tables.items():
            self._save(f"{name}.csv", export.csv_bytes(table))
        for note in self.result.notes:
            self.note(note)
        for row in compare_with_published(self.scenario.published, self.result):
            _show({"text/plain": "{source} gives {published} for {quantity}; we get {ours}".format(**row)},
                  role="published", **row)  # fmt: skip

    def question(self, text: str) -> None:
        """What the scenario asks, built from its settings."""
        self._say("question", text)

    def finding(self, text: str) -> None:
        """The answer, in one or two short computed sentences. It also opens the report."""
        self._say("finding", text)

    def text(self, text: str) -> None:
        """A paragraph of computed commentary. Empty text shows nothing."""
        self._say("text", text)

    def note(self, text: str) -> None:
        """Small print, shown at the end of the section."""
        self._say("note", text)

    def figure(self, figure: Figure, name: str, caption: str, data: str | pd.DataFrame) -> None:
        """`data` names the result's table behind the figure, or is a table to save beside it."""
        saved = export.figure_bytes(figure, ["svg", "pdf"] if self._output else ["svg"])
        for form, content in saved.items():
            self._save(f"figures/{name}.{form}", content)
        if isinstance(data, str):
            source = self._table_file(data)
        else:
            self._save(source := f"figures/{name}.csv", export.csv_bytes(data))
        _show(
            {"image/svg+xml": saved["svg"].decode()}, role="figure", name=name, caption=caption, data=source
        )
        display({"text/html": f"<p><small>{escape(caption)}</small></p>"}, raw=True)

    def table(self, table: pd.DataFrame, caption: str, data: str | None = None) -> None:
        """A table for reading, with headings in words. Pass uncertain numbers as text, made by `prose`."""
        shown = table.head(MOST_ROWS).map(_cell)
        if len(table) > MOST_ROWS:
            caption += f" The first {MOST_ROWS} of {len(table):,} rows are shown."
        _show(
            {"text/html": f"<p><small>{escape(caption)}</small></p>{shown.to_html(index=False)}"},
            role="table",
            caption=caption,
            columns=[str(column) for column in shown.columns],
            rows=shown.to_numpy().tolist(),
            data=data and self._table_file(data),
        )

    def _table_file(self, name: str) -> str:
        getattr(self.result, name)  # a link to a table that does not exist should fail here
        return f"{name}.csv"

    def _say(self, role: str, text: str) -> None:
        if text:
            _show({"text/html": f"<p>{escape(text)}</p>", "text/plain": text}, role=role, text=text)

    def _save(self, name: str, content: bytes) -> None:
        if self._output:
            Path(self._output, name).write_bytes(content)


def _cell(value: object) -> str:
    if pd.api.types.is_bool(value):
        return "yes" if value else "no"
    if pd.isna(value):
        return "–"
    return prose.number(float(value)) if isinstance(value, int | float) else str(value)


def _show(bundle: dict[str, str], **part: Any) -> None:
    display(bundle, raw=True, metadata={PART_KEY: part})
