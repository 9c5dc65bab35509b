"""The local images in a user's Markdown, which the report embeds."""

import re
from pathlib import Path
from urllib.parse import unquote

from decision_studies.settings.errors import Mistake, quote

KINDS = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp", ".svg": "svg+xml"}
MOST_MEGABYTES = 5


def images_in(text: str, folder: Path) -> list[Path]:
    if "![" not in text:
        return []
    from markdown_it import MarkdownIt  # slow to import, and few configs show an image

    tokens = [token for block in MarkdownIt().parse(text) for token in block.children or []]
    files = (local_image(str(token.attrs["src"]), folder) for token in tokens if token.type == "image")
    return list(filter(None, files))


def local_image(address: str, folder: Path) -> Path | None:
    """None for one on a network, which an offline page cannot show."""
    if re.match(r"\w[\w+.-]+:|//", address):
        return None
    name = unquote(address)
    file = folder / name
    if file.suffix.lower() not in KINDS:
        raise Mistake(f"the image {quote(name)} should be one of {', '.join(KINDS)}")
    if not file.is_file():
        raise Mistake(f"there is no image {quote(name)} in {folder}")
    if file.stat().st_size > MOST_MEGABYTES * 2**20:
        raise Mistake(f"the image {quote(name)} is larger than the limit of {MOST_MEGABYTES} MB")
    return file
