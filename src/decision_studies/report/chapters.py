"""The report's contents, read from the executed notebooks."""

import base64
import json
import re
from dataclasses import dataclass, field
from itertools import count
from typing import Any
from urllib.parse import quote

from decision_studies.pipeline.plan import Ticket
from decision_studies.pipeline.results import Manifest
from decision_studies.presentation.parts import METHOD_TAG, PART_KEY
from decision_studies.settings import yaml_text
from decision_studies.studies import CHAPTERS

Part = dict[str, Any]

_PIXELS_A_POINT = 1.45  # so that a full-width figure fills the column
_SVG_SIZE = re.compile(r'width="([\d.]+)pt" height="([\d.]+)pt"')
_NUMERIC = re.compile(r"(?:under |over |about )?[−+<>≤≥]? ?[\d∞–](?![\d.]*-[a-z])")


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
        return CHAPTERS[self.study]


def read_chapters(tickets: list[Ticket]) -> list[Chapter]:
    chapters: dict[str, Chapter] = {}
    counters = {"figure": count(1), "table": count(1)}
    for ticket in tickets:
        cells = json.loads(ticket.notebook.read_bytes())["cells"]
        if ticket.study not in chapters:
            method = ["".join(cell["source"]) for cell in cells if METHOD_TAG in cell["metadata"]["tags"]]
            chapters[ticket.study] = Chapter(len(chapters) + 1, ticket.study, "\n\n".join(method))
        outputs = [output for cell in cells for output in cell.get("outputs", [])]
        parts = [_part(output) for output in outputs if PART_KEY in output.get("metadata", {})]
        for part in parts:
            if part["role"] in counters:
                part["number"] = next(counters[part["role"]])
        chapter = chapters[ticket.study]
        chapter.sections.append(Section(f"{chapter.number}.{len(chapter.sections) + 1}", ticket, parts))
    return list(chapters.values())


def _part(output: dict[str, Any]) -> Part:
    part = output["metadata"][PART_KEY]
    if part["role"] == "figure":
        # As an image, not inline, since the ids of inline SVGs would collide.
        svg = "".join(output["data"]["image/svg+xml"])
        part["source"] = "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
        part["width"], part["height"] = (
            round(float(size) * _PIXELS_A_POINT) for size in _SVG_SIZE.findall(svg)[0]
        )
    if part["role"] == "table":
        part["numeric"] = [
            all(_NUMERIC.match(row[column]) or not row[column] for row in part["rows"])
            for column in range(len(part["columns"]))
        ]
    return part
