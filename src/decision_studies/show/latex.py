"""A table as LaTeX, in which every cell stays text."""

import re
from collections.abc import Sequence

from decision_studies.show.html import numeric_columns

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
    return re.sub(
        f"[{_RAISED}]+", lambda raised: f"$^{{{raised[0].translate(_LOWERED)}}}$", text.translate(_ESCAPES)
    )


def tabular(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    alignments = "".join("r" if is_numeric else "l" for is_numeric in numeric_columns(rows or [headings]))
    head, *body = (" & ".join(map(escaped, row)) + r" \\" for row in [headings, *rows])
    lines = [rf"\begin{{tabular}}{{{alignments}}}", r"\toprule", head, r"\midrule", *body, r"\bottomrule"]
    return "\n".join([*lines, r"\end{tabular}", ""])
