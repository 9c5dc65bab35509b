"""The report's contents, read from the executed notebooks."""

import json
import re
from dataclasses import dataclass, field
from itertools import count
from typing import Any
from urllib.parse import quote

from decision_studies.pipeline.files import PARTS_KEY
from decision_studies.pipeline.plan import Ticket
from decision_studies.pipeline.results import Manifest
from decision_studies.settings import yaml_text
from decision_studies.show.html import data_address, embedded
from decision_studies.studies import SECTIONS

Part = dict[str, Any]


@dataclass
class Section:
    number: str
    ticket: Ticket
    parts: list[Part]

    @property
    def anchor(self) -> str:
        return f"{self.ticket.study}-{quote(self.ticket.name)}"

    @property
    def title(self) -> str:
        return self.ticket.settings.get("title") or self.ticket.name

    @property
    def link(self) -> str:
        return f"{self.ticket.study}/{quote(self.ticket.name)}"

    @property
    def tables(self) -> list[str]:
        return [name for name in Manifest.of(self.ticket.results).files if re.fullmatch(r"\w+\.csv", name)]

    @property
    def yaml(self) -> str:
        return yaml_text.dump({self.ticket.study: {self.ticket.name: self.ticket.settings}}, block_depth=3)

    def having(self, *roles: str) -> list[Part]:
        return [part for part in self.parts if part["role"] in roles]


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
        for part in parts:
            if part["role"] in counters:
                part["number"] = next(counters[part["role"]])
            if part["role"] == "figure":
                part |= embedded((ticket.results / "figures" / f"{part['name']}.svg").read_bytes())
            if part["role"] == "image":
                part["source"] = data_address((ticket.results / part["file"]).read_bytes(), part["kind"])
        chapter = chapters[ticket.study]
        chapter.sections.append(Section(f"{chapter.number}.{len(chapter.sections) + 1}", ticket, parts))
    return list(chapters.values())
