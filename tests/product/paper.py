"""What pdflatex and poppler make of our files."""

import subprocess

from tests.product.browsers import program


def text_of(pdf):
    return subprocess.check_output([program("pdftotext"), pdf, "-"], text=True)


def compiled(tables, folder):
    """The text of a document that holds these tables."""
    lines = [
        r"\documentclass{article}",
        r"\usepackage{booktabs}",
        r"\begin{document}",
        *tables,
        r"\end{document}",
    ]
    (folder / "paper.tex").write_text("\n\n".join(lines), encoding="utf-8")
    command = [program("pdflatex"), "-halt-on-error", "-no-shell-escape", "paper.tex"]
    process = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)
    assert process.returncode == 0, process.stdout.decode(errors="replace")[-1500:]
    return text_of(folder / "paper.pdf")
