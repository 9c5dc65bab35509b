"""Markdown with formulas, footnotes and local images, as HTML that needs no script, font or network."""

import html
import re
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from decision_studies.report.images import KINDS, local_image
from decision_studies.show.html import data_address
from decision_studies.show.mathml import to_mathml

_BEFORE_PUNCTUATION = re.compile(r"(</math>)(</span>)([.,;:)]+)")


def _image(renderer: Any, tokens: Any, index: int, options: Any, environment: dict[str, Any]) -> str:
    token = tokens[index]
    words = html.escape(renderer.renderInlineAsText(token.children, options, environment))
    if not (file := local_image(token.attrs["src"], environment["folder"])):
        return f'<a href="{html.escape(token.attrs["src"])}">{words}</a>'
    source = data_address(file.read_bytes(), f"image/{KINDS[file.suffix.lower()]}")
    return f'<img src="{source}" alt="{words}">'


_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False, "typographer": True})
    .enable(["table", "smartquotes"])
    .use(dollarmath_plugin, allow_digits=False, allow_space=False, allow_labels=False, renderer=to_mathml)
    .use(footnote_plugin)
)
_MARKDOWN.add_render_rule("image", _image)


def to_html(text: str, depth: int = 0, folder: Path = Path(), key: str = "text") -> Markup:
    """`depth` is the level of the heading above it, and `key` keeps its footnotes apart from any other's."""
    page = _MARKDOWN.render(text, {"folder": folder, "docId": key})
    page = re.sub(r"<(/?)h(\d)>", lambda tag: f"<{tag[1]}h{min(int(tag[2]) + depth, 6)}>", page)
    return Markup(_BEFORE_PUNCTUATION.sub(r"\1\3\2", page))
