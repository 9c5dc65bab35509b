"""Markdown with formulas as HTML that needs no script, font or network."""

import html
import re
from typing import Any
from xml.etree import ElementTree

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin


def _formula(latex: str, options: dict[str, Any]) -> str:
    try:
        math = convert_to_element(latex, display="block" if options["display_mode"] else "inline")
    except Exception:  # latex2mathml's errors share no base class
        return f"<code>{html.escape(latex)}</code>"
    # Its own serialiser unescapes everything, which would let \text{<b>} out as markup.
    for element in math.iter():
        element.text = element.text and html.unescape(element.text)
        element.attrib = {
            name: html.unescape(value)
            for name, value in element.attrib.items()
            if name not in ("href", "style", "xmlns")
        }
        if element.text == "~":  # its spelling of \sim, which would get no space around it
            element.tag = "mo"
            element.text = "∼"
        if element.tag == "mi" and element.text in ("ln", "log", "exp"):
            element.tag = "mo"
            element.attrib = {"lspace": "0.17em", "rspace": "0.17em"}
        # TeX stretches a bracket only after \left or \right; browsers stretch them all.
        if element.tag == "mo" and element.text in tuple("()[]|{}") and "fence" not in element.attrib:
            element.attrib.setdefault("stretchy", "false")
    return ElementTree.tostring(math, encoding="unicode", short_empty_elements=False)


_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False, "typographer": True})
    .enable(["table", "smartquotes"])
    .disable("image")
    .use(dollarmath_plugin, allow_digits=False, allow_space=False, allow_labels=False, renderer=_formula)
)


_BEFORE_PUNCTUATION = re.compile(r"(</math>)(</span>)([.,;:)]+)")


def to_html(text: str, depth: int = 0) -> Markup:
    """`depth` is the level of the heading that the text stands under."""
    page = re.sub(
        r"<(/?)h(\d)>", lambda tag: f"<{tag[1]}h{min(int(tag[2]) + depth, 6)}>", _MARKDOWN.render(text)
    )
    return Markup(_BEFORE_PUNCTUATION.sub(r"\1\3\2", page))
