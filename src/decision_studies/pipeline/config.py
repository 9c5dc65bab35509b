"""Reading config.yaml down to its scenarios, whose settings each study validates."""

import re
from pathlib import Path
from typing import Any

from decision_studies.inputs.text import decode
from decision_studies.settings import yaml_text
from decision_studies.settings.base import Settings
from decision_studies.settings.errors import (
    Mistake,
    placed,
    quote,
    refuse_above,
    refuse_unknown,
)
from decision_studies.settings.figures import Figures
from decision_studies.settings.scope import DEFAULT_SEED
from decision_studies.settings.values import AnyNumberOf, Seed
from decision_studies.studies import CHAPTERS, SECTIONS

MOST_MEGABYTES = 20
MOST_SCENARIOS = 2000
NAME_PATTERN = r"\w([\w .+-]{0,58}\w)?"  # a scenario's name is also its folder's


class Heading(Settings):
    """The top level of config.yaml. Beside these keys, each study has a section of named scenarios."""

    title: str = "Decision studies"
    """The report's title."""
    author: AnyNumberOf[str] = []
    """Who wrote it: a name, or a list."""
    date: str = ""
    """Shown as it is written. There is no default, so that a rebuild gives the same bytes."""
    abstract: str = ""
    """Markdown, shown under the title."""
    figures: Figures = Figures()
    """The width and font of the PDF figures."""
    seed: Seed = DEFAULT_SEED
    """The seed of every scenario that has none of its own."""


def read_config(path: Path) -> tuple[Heading, dict[str, dict[str, Any]]]:
    """The heading, and each study's scenarios by name, in the order of the report."""
    if path.stat().st_size > MOST_MEGABYTES * 2**20:
        raise Mistake(f"is larger than the limit of {MOST_MEGABYTES} MB; move its data into files")
    config = yaml_text.load(decode(path.read_bytes())[0]) or {}
    if not isinstance(config, dict):
        raise Mistake(f"should be a mapping of studies to their scenarios; got {quote(config)}")
    refuse_unknown("key", config, [*Heading.model_fields, *SECTIONS])
    with placed():
        heading = Heading(**{key: config[key] for key in Heading.model_fields if config.get(key)})
    sections = {study: _section(study, config[study]) for study in SECTIONS if config.get(study)}
    if paper := config.get("figures"):
        for settings in (settings for study in CHAPTERS for settings in sections.get(study, {}).values()):
            if isinstance(own := settings.get("figures") or {}, dict):
                settings["figures"] = paper | own
    refuse_above(MOST_SCENARIOS, sum(map(len, sections.values())), "scenarios")
    return heading, sections


def _section(study: str, scenarios: object) -> dict[str, Any]:
    if not isinstance(scenarios, dict):
        raise Mistake(f"should map scenario names to their settings; got {quote(scenarios)}", study)
    folders: dict[str, str] = {}
    for name, settings in scenarios.items():
        if not re.fullmatch(NAME_PATTERN, name):
            raise Mistake(
                f"the scenario name {quote(name)} also names a folder, so it takes up to 60 letters and "
                "digits, with spaces or . + - _ between them; put other text in `title`",
                study,
            )
        if (twin := folders.setdefault(name.casefold(), name)) != name:
            raise Mistake(f"{quote(twin)} and {quote(name)} would share a folder on some disks", study)
        if not isinstance(settings, dict):
            raise Mistake(
                f"should be a scenario, with its settings under it; got {quote(settings)}", study, name
            )
    return scenarios
