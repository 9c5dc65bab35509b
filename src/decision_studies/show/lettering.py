"""The text in a figure: formulas in labels, and fonts for scripts that the usual one lacks."""

import re
from functools import cache

from matplotlib import font_manager, mathtext
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from decision_studies.show.prose import FORMULA, listing

GENERIC_FONTS = {"sans-serif": "DejaVu Sans", "serif": "DejaVu Serif", "monospace": "DejaVu Sans Mono"}


@cache
def is_formula(latex: str) -> bool:
    """Whether it is plain mathematics, and so safe in a figure and in a LaTeX file."""
    try:
        mathtext.MathTextParser("path").parse(f"${latex}$")
    except ValueError:
        return False
    return not re.search(r"[$%#&]|\^\^", latex)


def as_mathtext(text: str) -> str | None:
    """None unless the text asks for a formula."""
    pieces = FORMULA.split(text)
    if len(pieces) == 1 or not all(map(is_formula, pieces[1::2])):
        return None
    pieces[::2] = [words.replace("$", r"\$") for words in pieces[::2]]
    return "$".join(pieces)


def letter(figure: Figure, font: str) -> list[str]:
    """Sets formulas and fallback fonts, and returns a notice for each font that is missing."""
    texts = [text for text in figure.findobj(Text) if isinstance(text, Text) and text.get_text()]
    for text in texts:
        if formula := as_mathtext(text.get_text()):
            text.set(text=formula, parse_math=True)
    notices = []
    if not is_installed(font):
        notices.append(f"The font “{font}” is not installed, so DejaVu Sans stands in for it.")
        font = "sans-serif"
    usual = font_manager.findfont(font_manager.FontProperties(family=[font]))
    lacking = {mark for text in texts for mark in text.get_text() if not mark.isspace()} - _letters(usual)
    if not lacking:
        return notices
    fallbacks, lacking = _covering(frozenset(lacking))
    for text in texts:
        text.set_fontfamily([*text.get_fontfamily(), *fallbacks])
    if lacking:
        notices.append(
            f"No installed font has {listing(sorted(lacking), 4)}, so the PDF figures show boxes there. "
            "Install a font for that script, such as Noto Sans CJK (fonts-noto-cjk) for Chinese, Japanese "
            "and Korean or fonts-noto-core for most others, and rerun this scenario with --force."
        )
    return notices


def is_installed(font: str) -> bool:
    return font in GENERIC_FONTS or font in font_manager.get_font_names() or font in _installed()


@cache
def _letters(file: str) -> frozenset[str]:
    return frozenset(map(chr, font_manager.get_font(file).get_charmap()))


@cache
def _installed() -> dict[str, str]:
    """A file for each family. matplotlib's own list misses fonts installed after its first run."""
    known = {entry.fname for entry in font_manager.fontManager.ttflist}
    for file in sorted(set(font_manager.findSystemFonts()) - known):
        try:
            font_manager.fontManager.addfont(file)
        except (OSError, RuntimeError, NotImplementedError):  # a bitmap or a damaged file
            continue
    entries = sorted(
        font_manager.fontManager.ttflist, key=lambda entry: ("Sans" not in entry.name, entry.name)
    )
    return {entry.name: entry.fname for entry in entries if not entry.name.startswith("Last Resort")}


@cache
def _covering(letters: frozenset[str]) -> tuple[list[str], set[str]]:
    """Families that have these letters between them, and the letters that none has."""
    lacking = set(letters)
    families = []
    for family, file in _installed().items():
        font = FT2Font(file)
        if found := {letter for letter in lacking if font.get_char_index(ord(letter))}:
            families.append(family)
            lacking -= found
        if not lacking:
            break
    return families, lacking
