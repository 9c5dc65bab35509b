"""Bytes as text."""

from bs4.dammit import UnicodeDammit


def decode(content: bytes) -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    if not content:
        return "", "utf-8"
    found = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"])
    return found.unicode_markup or "", found.original_encoding or "utf-8"
