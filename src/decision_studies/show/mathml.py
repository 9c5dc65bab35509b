"""A formula as MathML, which needs no script, font or network."""

import html
from typing import Any
from xml.etree import ElementTree


def to_mathml(latex: str, options: dict[str, Any]) -> str:
    from latex2mathml.converter import convert_to_element  # slow to import, and few labels hold a formula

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
