"""An executed notebook as a page that any browser opens from disk."""

from functools import partial
from pathlib import Path
from typing import Any

from decision_studies.pipeline.plan import Ticket
from decision_studies.report.markdown import to_html
from decision_studies.show import html


def readable(notebook: Any, ticket: Ticket, templates: Path) -> str:
    environment = html.templates(templates)
    environment.filters["markdown"] = partial(to_html, folder=ticket.source_folder)
    return environment.get_template("notebook.html").render(cells=notebook.cells, title=ticket.address)
