"""The report as one self-contained page."""

import base64
import hashlib
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from markupsafe import Markup

from decision_studies.pipeline.plan import Plan
from decision_studies.report.chapters import read_chapters
from decision_studies.report.folding import fold
from decision_studies.report.markdown import to_html
from decision_studies.settings import yaml_text
from decision_studies.show import html


def render(plan: Plan, templates: Path, failures: Mapping[str, str]) -> str:
    """`failures` gives the cause for each scenario that has no results, by its address."""
    chapters = read_chapters([ticket for ticket in plan.tickets if ticket.address not in failures])
    fold(chapters)
    sections = [section for chapter in chapters for section in chapter.sections]
    texts = count(1)

    def markdown(text: str | None, depth: int = 0, folder: Path = Path(plan.folder)) -> Markup:
        return to_html(text or "", depth, folder, key=str(next(texts)))

    environment = html.templates(templates)
    environment.filters["markdown"] = markdown
    script = (templates / "report.js").read_text(encoding="utf-8")
    return environment.get_template("report.html").render(
        plan=plan,
        failed=[(ticket, failures[ticket.address]) for ticket in plan.tickets if ticket.address in failures],
        chapters=chapters,
        featured=[section for section in sections if section.is_featured],
        published=[(section, part) for section in sections for part in section.having("published")],
        config=_config(plan),
        script=Markup(script),
        script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _config(plan: Plan) -> str:
    sections: dict[str, dict[str, object]] = {}
    for ticket in plan.tickets:
        sections.setdefault(ticket.study, {})[ticket.name] = ticket.settings
    heading = {key: value for key, value in plan.heading.items() if key != "figures"}  # scenarios carry those
    return yaml_text.dump(heading | {"seed": str(heading["seed"])} | sections, block_depth=3)
