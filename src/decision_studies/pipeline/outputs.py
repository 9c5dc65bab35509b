"""What the report shows of an executed notebook."""

import base64
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from decision_studies.pipeline.files import PARTS_KEY

METHOD_TAG = "method"  # on a Markdown cell of a study: shown once, at the head of its chapter
LONGEST_PRINTOUT = 5000
_IMAGES = {"image/svg+xml": "svg", "image/png": "png", "image/jpeg": "jpeg"}
Part = dict[str, Any]


def parts_of(notebook: Any, folder: Path, is_own: bool) -> list[Part]:
    """Of a study's notebook, its method and its result. Of the user's, all but the code. Saves its images."""
    parts: list[Part] = []
    for number, cell in enumerate(notebook.cells, start=1):
        if cell.cell_type == "markdown" and (is_own or METHOD_TAG in cell.metadata.tags):
            parts.append({"role": "markdown" if is_own else "method", "text": cell.source})
        for place, output in enumerate(cell.get("outputs", []), start=1):
            shown = output.get("metadata", {}).pop(PARTS_KEY, [])
            if is_own:
                shown = shown or _untagged(output, cell, folder / "figures" / f"cell-{number}-{place}")
                shown = [
                    part | {"caption": cell.metadata.get("caption", "")}
                    if part.get("caption") == ""
                    else part
                    for part in shown
                ]
            for part in shown:
                if part["role"] == "printout" and place > 1 and parts and parts[-1]["role"] == "printout":
                    part["text"] = parts.pop()["text"] + part["text"]  # timing decides where a stream is cut
                parts.append(part)
    return [_cut_short(part) if part["role"] == "printout" else part for part in parts]


def _untagged(output: Any, cell: Any, stem: Path) -> Iterator[Part]:
    """Never HTML, which could bring scripts or a network into the report."""
    data = output.get("data", {})
    if kind := next((kind for kind in _IMAGES if kind in data), None):
        form = _IMAGES[kind]
        content = data[kind].encode() if form == "svg" else base64.b64decode(data[kind])
        stem.with_suffix(f".{form}").write_bytes(content)
        size = output.metadata.get(kind, {})
        yield {
            "role": "image",
            "file": f"figures/{stem.name}.{form}",
            "kind": kind,
            "caption": "",
            "width": size.get("width"),
        }
    elif text := data.get("text/markdown") or data.get("text/latex"):
        yield {"role": "markdown", "text": text}
    elif output.get("name") == "stdout":
        yield {"role": "printout", "text": output.text}
    elif "text/plain" in data and not _draws(cell) and not data["text/plain"].startswith("<"):
        yield {"role": "printout", "text": data["text/plain"] + "\n"}


def _draws(cell: Any) -> bool:
    """The last value of such a cell is whatever matplotlib returned."""
    return any(output.get("data", {}).keys() & _IMAGES for output in cell.outputs)


def _cut_short(part: Part) -> Part:
    text = part["text"]
    return part | {"text": text if len(text) <= LONGEST_PRINTOUT else f"{text[:LONGEST_PRINTOUT]}…"}
