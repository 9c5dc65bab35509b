"""A result's section of the report, as Jupyter shows it and as the pipeline saves it."""

from collections.abc import Iterator
from functools import cached_property
from pkgutil import resolve_name
from typing import Any

from decision_studies.core.result import Result
from decision_studies.settings.errors import Mistake, refuse_unknown
from decision_studies.show import export, html, latex
from decision_studies.show.parts import Display, Finding, Note, Part, Plot
from decision_studies.show.published import compare_with_published

MOST_SHOWN_ROWS = 30
Record = dict[str, Any]  # a part as JSON, for the templates


class Section:
    def __init__(self, result: Result) -> None:
        self._result = result
        self._images: dict[str, dict[str, bytes]] = {}

    def _parts(self) -> Iterator[Part]:
        """Made one by one, so that the finding does not wait for the figures' data."""
        result = self._result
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

    def plot(self, name: str | None) -> Plot:
        if not self.plots:
            raise Mistake("this result has no figure, since one would show nothing")
        if name is None:
            return max(self.plots.values(), key=lambda plot: plot.is_main)
        refuse_unknown("figure", [name], self.plots)
        return self.plots[name]

    def latex(self, name: str) -> str:
        tables = self._result.tables
        refuse_unknown("table", [name], tables)
        shown = (part for part in self.parts if isinstance(part, Display) and part.name == name)
        display = next(shown, Display(name, "", tables[name]))
        return latex.tabular(list(map(str, display.table.columns)), display.cells())

    def html(self) -> str:
        images = {name: self._image(name, ["svg"])["svg"] for name in self.plots}
        return html.section(self.records(), images)

    def files(self) -> Iterator[tuple[str, bytes]]:
        """Each table, and each figure with its data, by its path in the scenario's folder."""
        for name, table in self._result.tables.items():
            yield f"{name}.csv", export.csv_bytes(table)
        for name, plot in self.plots.items():
            yield f"figures/{name}.csv", export.csv_bytes(plot.data)
            for form, content in self._image(name, ["svg", "pdf"]).items():
                yield f"figures/{name}.{form}", content

    def _image(self, name: str, formats: list[str]) -> dict[str, bytes]:
        if not set(formats) <= self._images.get(name, {}).keys():
            self._images[name] = export.figure_bytes(self.plots[name].figure(), formats)
        return self._images[name]

    def records(self) -> list[Record]:
        published = compare_with_published(self._result) if self._result.scenario else ()
        return [*map(record, self.parts), *({"role": "published", **row} for row in published)]


def record(part: Part) -> Record:
    if isinstance(part, str):
        return {"role": type(part).__name__.lower().replace("str", "text"), "text": part}
    if isinstance(part, Plot):
        return {"role": "figure", "name": part.name, "caption": part.caption}
    caption = part.caption
    if len(part.table) > MOST_SHOWN_ROWS:
        caption += f" The first {MOST_SHOWN_ROWS} of {len(part.table):,} rows are shown."
    return {
        "role": "table",
        "name": part.name,
        "caption": caption,
        "columns": list(map(str, part.table.columns)),
        "rows": part.cells(MOST_SHOWN_ROWS),
    }
