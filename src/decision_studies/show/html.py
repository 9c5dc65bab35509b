"""The parts of a section as HTML, for Jupyter and for the report."""

import base64
import html
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from decision_studies.show import prose

_PIXELS_A_POINT = 1.45  # so that a full-width figure fills the column
_SVG_SIZE = re.compile(rb'width="([\d.]+)pt" height="([\d.]+)pt"')
_NUMERIC = re.compile(r"(?:under |over |about )?[−+<>≤≥]? ?[\d∞–](?![\d.]*-[a-z])")
_ONE_QUANTITY = re.compile(r"[\w.,−]{1,12}(?: [=±×≈] [\w.,−⁻]{1,14}){1,3}")


def templates(*folders: Path) -> jinja2.Environment:
    """Those in this package, and in the folders."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([Path(__file__).parent, *folders]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"plain": plain, "counted": prose.counted, "numeric_columns": numeric_columns}
    return environment


def section(records: list[dict[str, Any]], images: Mapping[str, bytes]) -> str:
    parts = [part | embedded(images[part["name"]]) if part["role"] == "figure" else part for part in records]
    return templates().get_template("section.html").render(parts=parts)


def embedded(svg: bytes) -> dict[str, Any]:
    """As an image, not inline, since the ids of inline SVGs would collide."""
    width, height = (round(float(size) * _PIXELS_A_POINT) for size in _SVG_SIZE.findall(svg)[0])
    return {"source": data_address(svg, "image/svg+xml"), "width": width, "height": height}


def data_address(content: bytes, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def numeric_columns(rows: Sequence[Sequence[str]]) -> list[bool]:
    return [all(_NUMERIC.match(cell) or not cell for cell in column) for column in zip(*rows, strict=True)]


def plain(text: str) -> Markup:
    """Text as it is, except that a line does not break inside 12.4 ± 0.5 or T = 1,000."""
    return Markup(_ONE_QUANTITY.sub(r'<span class="whole">\g<0></span>', html.escape(text)))
