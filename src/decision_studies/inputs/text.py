"""Bytes as text."""


def decode(content: bytes) -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    from bs4.dammit import UnicodeDammit  # slow to import, and most scenarios read no file

    if not content:
        return "", "utf-8"
    found = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"])
    return found.unicode_markup or "", found.original_encoding or "utf-8"
