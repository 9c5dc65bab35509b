"""The report as one self-contained page."""

from collections.abc import Mapping
from pathlib import Path

from decision_studies.pipeline.plan import Plan
from decision_studies.report.chapters import Chapter, read_chapters
from decision_studies.report.markdown import to_html
from decision_studies.settings import yaml_text
from decision_studies.show import html

FINDINGS_ON_A_SCREEN = 16


def render(plan: Plan, templates: Path, failures: Mapping[str, str]) -> str:
    """`failures` gives the cause for each scenario that has no results, by its address."""
    finished = [ticket for ticket in plan.tickets if ticket.address not in failures]
    chapters = read_chapters(finished)
    environment = html.templates(templates)
    environment.filters["markdown"] = to_html
    published = [
        (section, part)
        for chapter in chapters
        for section in chapter.sections
        for part in section.having("published")
    ]
    return environment.get_template("report.html").render(
        plan=plan,
        finished=finished,
        failed=[(ticket, failures[ticket.address]) for ticket in plan.tickets if ticket.address in failures],
        chapters=chapters,
        leading=_findings_per_chapter(chapters),
        published=published,
        agreeing=sum(part["agrees"] for _, part in published),
        config=_config(plan),
    )


def _findings_per_chapter(chapters: list[Chapter]) -> int:
    """As many as keep the opening to one screen. A chapter's later scenarios are linked by title."""
    return max(
        most
        for most in range(1, FINDINGS_ON_A_SCREEN + 1)
        if most == 1 or sum(min(most, len(chapter.sections)) for chapter in chapters) <= FINDINGS_ON_A_SCREEN
    )


def _config(plan: Plan) -> str:
    sections: dict[str, dict[str, object]] = {}
    for ticket in plan.tickets:
        sections.setdefault(ticket.study, {})[ticket.name] = ticket.settings
    return yaml_text.dump({"title": plan.title, "seed": str(plan.seed)} | sections, block_depth=3)
