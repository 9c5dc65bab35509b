"""The report's contents, read from the executed notebooks."""

import json
from dataclasses import dataclass, field
from itertools import count
from typing import Any
from urllib.parse import quote

from decision_studies.pipeline.files import PARTS_KEY
from decision_studies.pipeline.plan import Ticket
from decision_studies.settings import yaml_text
from decision_studies.show.html import data_address, embedded
from decision_studies.studies import NOTEBOOKS, SECTIONS

Part = dict[str, Any]
_BODY = ("text", "markdown", "printout", "image", "figure", "table")
_TRUE = ("true", "yes", "on", "y", "t", "1")  # as pydantic reads a truth value


@dataclass
class Section:
    number: str
    ticket: Ticket
    parts: list[Part]
    is_open: bool = True
    """Whether more than its finding shows before it is unfolded."""

    @property
    def anchor(self) -> str:
        return f"{self.ticket.study}-{quote(self.ticket.name)}"

    @property
    def title(self) -> str:
        return self.ticket.settings.get("title") or self.ticket.name

    @property
    def is_featured(self) -> bool:
        return str(self.ticket.settings.get("featured")).lower() in _TRUE

    @property
    def link(self) -> str:
        return f"{self.ticket.study}/{quote(self.ticket.name)}"

    @property
    def yaml(self) -> str:
        return yaml_text.dump({self.ticket.study: {self.ticket.name: self.ticket.settings}}, block_depth=3)

    def having(self, *roles: str) -> list[Part]:
        return [part for part in self.parts if part["role"] in roles]

    @property
    def main(self) -> list[Part]:
        """The main figure and then the main table, or all of a notebook of the user's."""
        if self.ticket.study == NOTEBOOKS:
            return self.having(*_BODY)
        return [part for role in ("figure", "table") for part in self.having(role) if part["is_main"]]

    @property
    def rest(self) -> list[Part]:
        return (
            []
            if self.ticket.study == NOTEBOOKS
            else [part for part in self.having(*_BODY) if not part["is_main"]]
        )


@dataclass
class Chapter:
    number: int
    study: str
    method: str
    sections: list[Section] = field(default_factory=list)

    @property
    def title(self) -> str:
        return SECTIONS[self.study]


def read_chapters(tickets: list[Ticket]) -> list[Chapter]:
    chapters: dict[str, Chapter] = {}
    counters = {"figure": count(1), "table": count(1)}
    counters["image"] = counters["figure"]
    for ticket in tickets:
        parts = json.loads(ticket.notebook.read_bytes())["metadata"][PARTS_KEY]
        if ticket.study not in chapters:
            method = "\n\n".join(part["text"] for part in parts if part["role"] == "method")
            chapters[ticket.study] = Chapter(len(chapters) + 1, ticket.study, method)
        chapter = chapters[ticket.study]
        section = Section(
            f"{chapter.number}.{len(chapter.sections) + 1}",
            ticket,
            [_complete(part, ticket) for part in parts],
        )
        for part in (*section.main, *section.rest):
            if part["role"] in counters:
                part["number"] = next(counters[part["role"]])
        chapter.sections.append(section)
    return list(chapters.values())


def _complete(part: Part, ticket: Ticket) -> Part:
    """With its images."""
    if part["role"] == "image":
        return part | {"source": data_address((ticket.results / part["file"]).read_bytes(), part["kind"])}
    if part["role"] == "figure":
        part |= embedded((ticket.results / "figures" / f"{part['name']}.svg").read_bytes())
        if (narrow := ticket.results / "figures" / f"{part['name']}.narrow.svg").exists():
            part["narrow"] = embedded(narrow.read_bytes())
    if ticket.study == NOTEBOOKS and part["role"] in ("question", "finding"):  # of a result that it shows
        return part | {"role": "text"}
    return part
