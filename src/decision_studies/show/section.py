"""A result's section of the report, as Jupyter shows it and as the pipeline saves it."""

import warnings
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pkgutil import resolve_name
from typing import Any

import pandas as pd

from decision_studies.core.result import Result
from decision_studies.settings.errors import Mistake, refuse_unknown
from decision_studies.show import export, html, latex
from decision_studies.show.parts import Display, Finding, Note, Part, Plot
from decision_studies.show.published import compare_with_published
from decision_studies.show.style import WIDTH, StyledFigure

MOST_SHOWN_ROWS = 30
MOST_LATEX_ROWS = 1000  # in a saved file
PHONE_WIDTH = 3.9  # inches, at which the smallest text is 10 pixels high on a screen of 390
Record = dict[str, Any]  # a part as JSON, for the templates


class Section:
    def __init__(self, result: Result) -> None:
        self._result = result
        self._svgs: dict[str, bytes] = {}
        self._notices: dict[str, None] = {}
        columns = result.scenario.named_columns if result.scenario else {}
        self._names = {column: result.scenario.names(key) for column, key in columns.items()}

    @cached_property
    def named(self) -> Result:
        """With the literature's names in place of the config's labels."""
        tables = {name: _renamed(table, self._names) for name, table in self._result.tables.items()}
        return replace(self._result, tables=tables)

    def _parts(self) -> Iterator[Part]:
        """Made one by one, so that the finding does not wait for the figures' data."""
        result = self.named
        yield from map(Note, result.notes)
        if result.show:
            yield from filter(None, resolve_name(result.show)(result.scenario, result))
        else:
            yield from (Display(name, f"{name}.", table) for name, table in result.tables.items())

    @cached_property
    def parts(self) -> list[Part]:
        return list(self._parts())

    @cached_property
    def finding(self) -> str:
        return "".join(next((part for part in self._parts() if isinstance(part, Finding)), ""))

    @cached_property
    def plots(self) -> dict[str, Plot]:
        return {part.name: part for part in self.parts if isinstance(part, Plot)}

    @property
    def main_plot(self) -> Plot | None:
        return max(self.plots.values(), key=lambda plot: plot.is_main, default=None)

    def figure(self, name: str | None) -> StyledFigure:
        if self.main_plot is None:
            raise Mistake("this result has no figure, since one would show nothing")
        refuse_unknown("figure", [name or self.main_plot.name], self.plots)
        figure = self.plots[name or self.main_plot.name].figure(*self._for_paper)
        for notice in figure.notices:
            warnings.warn(notice, stacklevel=3)
        return figure

    @property
    def _for_paper(self) -> tuple[float, str]:
        options = self._result.scenario.figures
        return options.width, options.font

    def latex(self, name: str) -> str:
        tables = self._result.tables
        refuse_unknown("table", [name], tables)
        shown = (part for part in self.parts if isinstance(part, Display) and part.name == name)
        return latex.tabular(next(shown, Display(name, "", _renamed(tables[name], self._names))))

    def html(self) -> str:
        for name, plot in self.plots.items():
            if name not in self._svgs:
                self._svgs[name] = export.figure_bytes(plot.figure(), ["svg"])["svg"]
        return html.section(self.records(), self._svgs)

    def files(self) -> Iterator[tuple[str, bytes]]:
        """Each table and figure, in each of its forms, by its path in the scenario's folder."""
        for name, table in self._result.tables.items():
            yield f"{name}.csv", export.csv_bytes(table)
        for name, display in self._displays.items():
            yield f"tables/{name}.tex", latex.tabular(display, MOST_LATEX_ROWS).encode()
        labels = {column: {name: label for label, name in own.items()} for column, own in self._names.items()}
        for name, plot in self.plots.items():
            yield f"figures/{name}.csv", export.csv_bytes(_renamed(plot.data, labels))
            for suffix, content in self._images(plot).items():
                yield f"figures/{name}.{suffix}", content

    def _images(self, plot: Plot) -> dict[str, bytes]:
        for_paper = plot.figure(*self._for_paper)
        self._notices |= dict.fromkeys(for_paper.notices)
        if self._for_paper == (WIDTH, "sans-serif"):
            images = export.figure_bytes(for_paper, ["svg", "pdf"])
        else:
            images = export.figure_bytes(plot.figure(), ["svg"]) | export.figure_bytes(for_paper, ["pdf"])
        if plot is self.main_plot and plot.reflows:
            images["narrow.svg"] = export.figure_bytes(plot.figure(PHONE_WIDTH), ["svg"])["svg"]
        self._svgs[plot.name] = images["svg"]
        return images

    @cached_property
    def _displays(self) -> dict[str, Display]:
        """By the name of each one's file."""
        named = {}
        uses = Counter[str]()
        for part in self.parts:
            if isinstance(part, Display):
                uses[part.name] += 1
                named[part.name if uses[part.name] == 1 else f"{part.name}_{uses[part.name]}"] = part
        return named

    def records(self) -> list[Record]:
        main_table = max(self._displays.values(), key=lambda display: display.is_main, default=None)
        files = {id(display): name for name, display in self._displays.items()}
        records = [
            record(part, files.get(id(part), "")) | {"is_main": part is self.main_plot or part is main_table}
            for part in self.parts
        ]
        records += [{"role": "notice", "text": notice} for notice in self._notices]
        records += [
            {"role": "file", "data": name} for name, table in self._result.tables.items() if len(table)
        ]
        published = compare_with_published(self._result) if self._result.scenario else ()
        return records + [{"role": "published", **row} for row in published]


def record(part: Part, file: str = "") -> Record:
    """`name` and `data` are the stems of the part's files."""
    if isinstance(part, str):
        return {"role": "text" if type(part) is str else type(part).__name__.lower(), "text": part}
    if isinstance(part, Plot):
        return {"role": "figure", "name": part.name, "caption": part.caption}
    caption = part.caption
    if len(part.table) > MOST_SHOWN_ROWS:
        caption += f" The first {MOST_SHOWN_ROWS} of {len(part.table):,} rows are shown."
    return {
        "role": "table",
        "name": file or part.name,
        "data": part.data or part.name,
        "caption": caption,
        "columns": list(map(str, part.table.columns)),
        "rows": part.cells(MOST_SHOWN_ROWS),
    }


def _renamed(table: pd.DataFrame, names: Mapping[str, Mapping[str, str]]) -> pd.DataFrame:
    """`names` maps the cells of some columns."""
    return table.assign(
        **{column: table[column].replace(own) for column, own in names.items() if column in table and own}
    )
