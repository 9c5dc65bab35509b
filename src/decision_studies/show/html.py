"""The parts of a section as HTML, for Jupyter and for the report."""

import base64
import html
import math
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
from markupsafe import Markup

from decision_studies.show import prose
from decision_studies.show.mathml import to_mathml

_PIXELS_A_POINT = 1.45  # so that a full-width figure fills the column
_SVG_SIZE = re.compile(rb'width="([\d.]+)pt" height="([\d.]+)pt"')
_FONT_SIZE = re.compile(rb"font(?:-size)?: (?:[a-z]+ |\d00 )*([\d.]+)px")
_UNSAFE_IN_AN_ADDRESS = re.compile(r"[^\w '/:;=,()%.~-]+", re.ASCII)
_LEAST_PIXELS = 10  # a figure scrolls sideways rather than let its text shrink below this
_NUMERIC = re.compile(r"(?:under |over |about )?[−+<>≤≥]? ?[\d∞–](?![\d.]*-[a-z])")
_ONE_QUANTITY = re.compile(r"[\w.,−]{1,12}(?: [=±×≈] [\w.,−⁻]{1,14}){1,3}")
_UNBROKEN = re.compile(rf"{_ONE_QUANTITY.pattern}%?|\S+")
_PHONE_LETTERS = 42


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
    environment.tests["wide"] = is_wide
    return environment


def section(records: list[dict[str, Any]], images: Mapping[str, bytes]) -> str:
    parts = [part | embedded(images[part["name"]]) if part["role"] == "figure" else part for part in records]
    return templates().get_template("section.html").render(parts=parts)


def embedded(svg: bytes) -> dict[str, Any]:
    """As an image, not inline, since the ids of inline SVGs would collide."""
    width, height = map(float, _SVG_SIZE.findall(svg)[0])
    smallest_text = min(map(float, _FONT_SIZE.findall(svg)), default=_LEAST_PIXELS)
    return {
        "source": _compact(svg.decode()),
        "width": round(width * _PIXELS_A_POINT),
        "height": round(height * _PIXELS_A_POINT),
        "phone_width": math.ceil(width * _LEAST_PIXELS / smallest_text),
        # On a wide screen a formula's exponent may stay small, or the figure would not fit.
        "least_width": math.ceil(width * min(_LEAST_PIXELS / smallest_text, _PIXELS_A_POINT)),
    }


def _compact(svg: str) -> str:
    """An address shorter than base64's, with few escapes."""
    svg = re.sub(r">\s+<", "><", svg[svg.index("<svg") :])
    svg = re.sub(r"<[^>]*>", lambda tag: tag[0].replace("'", "&apos;").replace('"', "'"), svg)
    for mark in "%<>#":  # far quicker for these, which are everywhere
        svg = svg.replace(mark, quote(mark))
    return Markup("data:image/svg+xml," + _UNSAFE_IN_AN_ADDRESS.sub(lambda marks: quote(marks[0]), svg))


def data_address(content: bytes, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def numeric_columns(rows: Sequence[Sequence[str]]) -> list[bool]:
    return [all(_NUMERIC.match(cell) or not cell for cell in column) for column in zip(*rows, strict=True)]


def is_wide(table: Mapping[str, Any]) -> bool:
    """Whether its columns cannot stand side by side on a phone, even with their lines broken."""
    columns = zip(table["columns"], *table["rows"], strict=True)
    widths = [max(map(len, _UNBROKEN.findall("\n".join(column))), default=0) + 2 for column in columns]
    return len(widths) > 3 and sum(widths) > _PHONE_LETTERS


def plain(text: str) -> Markup:
    """Text as it is, but for the formulas asked for, and no line break inside 12.4 ± 0.5 or T = 1,000."""
    pieces = prose.FORMULA.split(text)
    pieces[::2] = [
        _ONE_QUANTITY.sub(r'<span class="whole">\g<0></span>', html.escape(words)) for words in pieces[::2]
    ]
    pieces[1::2] = [to_mathml(formula, {"display_mode": False}) for formula in pieces[1::2]]
    return Markup("".join(pieces))
