"""A table as LaTeX, in which every cell stays text."""

import re

from decision_studies.show.html import numeric_columns
from decision_studies.show.lettering import is_formula
from decision_studies.show.parts import Display
from decision_studies.show.prose import FORMULA

_MATH = {"−": "-", "±": r"\pm", "×": r"\times", "≈": r"\approx", "∞": r"\infty", "≤": r"\le", "≥": r"\ge"}
_MATH |= {"α": r"\alpha", "β": r"\beta", "γ": r"\gamma", "δ": r"\delta", "ε": r"\varepsilon", "κ": r"\kappa"}
_MATH |= {"λ": r"\lambda", "μ": r"\mu", "σ": r"\sigma", "<": "<", ">": ">", "|": "|"}
_ESCAPES = str.maketrans(
    {mark: "\\" + mark for mark in "&%$#_{}"}
    | {mark: f"${command}$" for mark, command in _MATH.items()}
    | {mark: "{" + mark + "}" for mark in "[]*"}  # after \\ or a rule, these would be its options
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"“": "``", "”": "''", "’": "'", "–": "--", "…": r"\dots{}", "\n": " ", "\r": " "}
)
_RAISED = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
_LOWERED = str.maketrans(_RAISED, "-0123456789")


def escaped(text: str) -> str:
    """But for the formulas that it asks for."""
    pieces = FORMULA.split(text)
    if not all(map(is_formula, pieces[1::2])):
        return _as_text(text)
    pieces[::2] = map(_as_text, pieces[::2])
    return "$".join(pieces)


def _as_text(text: str) -> str:
    return re.sub(
        f"[{_RAISED}]+", lambda raised: f"$^{{{raised[0].translate(_LOWERED)}}}$", text.translate(_ESCAPES)
    )


def tabular(display: Display, most_rows: int | None = None) -> str:
    headings = list(map(str, display.table.columns))
    rows = display.cells(most_rows)
    alignments = "".join("r" if is_numeric else "l" for is_numeric in numeric_columns(rows or [headings]))
    head, *body = (" & ".join(map(escaped, row)) + r" \\" for row in [headings, *rows])
    lines = [rf"\begin{{tabular}}{{{alignments}}}", r"\toprule", head, r"\midrule", *body, r"\bottomrule"]
    if len(rows) < len(display.table):
        lines.append(f"% The first {len(rows):,} of {len(display.table):,} rows. The CSV file has all.")
    return "\n".join([*lines, r"\end{tabular}", ""])
