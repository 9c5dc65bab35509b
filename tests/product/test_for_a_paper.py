"""A small report with all that a paper asks for."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from tests.pipeline.project import Project
from tests.product.browsers import each, program, visit
from tests.product.paper import compiled, text_of

pytestmark = pytest.mark.xdist_group("paper")

CONFIG = r"""
title: Tea
author: [A lab, Another lab]
date: 2027-01-04
abstract: Which *tea*?
figures: {width: 3.25, font: serif}
ratings:
  teas:
    data: {抹茶: [5, 4], 龙井: [3, 4], "\U00013000": [1]}
    scale: [1, 5]
    figures: {width: 5}
    discussion: |
      Brewed at $80^\circ$.[^1] ![The pot](pot.png)

      [^1]: For two minutes.
bandits:
  greedy:
    environments: {kind: bernoulli, means: [0.4, 0.6]}
    policies:
      - {kind: epsilon_greedy, label: '\(\epsilon = 10^{-1}\)'}
      - {kind: ucb1, label: '$5 & 50% \input{x} #_^~'}
    horizons: 50
    repeats: 32
"""


@pytest.fixture(scope="module")
def paper(tmp_path_factory):
    paper = Project(tmp_path_factory.mktemp("paper"), CONFIG)
    Image.new("RGB", (40, 30)).save(paper.folder / "pot.png")
    paper.output = paper.run()
    return paper


def test_the_heading_footnotes_images_and_formulas_show(browser, paper):
    page = visit(browser, paper)
    assert page.inner_text(".byline") == "A lab, Another lab · 2027-01-04"
    assert page.inner_text(".abstract em") == "tea"
    assert each(page, ".discussion img", "[it.alt, it.naturalWidth]") == [["The pot", 40]]
    assert "For two minutes." in page.inner_text(page.get_attribute(".footnote-ref a", "href"))
    assert page.locator("#bandits-greedy td math msup").count() > 0
    assert r"$5 & 50% \input{x} #_^~" in page.inner_text("#bandits-greedy table")
    assert "Dodhia" not in page.inner_text("#bandits-greedy")


@pytest.mark.parametrize(
    ("figure", "inches", "font"),
    [
        ("bandits/greedy/figures/histograms", 3.25, b"DejaVuSerif"),
        ("ratings/teas/figures/overview", 5, b"DejaVuSerif"),
    ],
)
def test_pdf_figures_have_the_width_and_font_asked_for(paper, figure, inches, font):
    pdf = (paper.results / f"{figure}.pdf").read_bytes()
    assert float(re.search(rb"MediaBox \[ 0 0 ([\d.]+)", pdf)[1]) == 72 * inches
    assert font in pdf


def test_other_scripts_appear_in_a_pdf_or_the_run_names_what_is_missing(paper):
    if not subprocess.check_output([program("fc-list"), ":lang=zh"]):
        pytest.skip("needs a Chinese font; .ci/run installs one")
    text = text_of(paper.results / "ratings/teas/figures/overview.pdf")
    assert "抹茶" in text and "龙井" in text
    has_hieroglyphs = subprocess.check_output(["fc-list", ":charset=13000"])
    assert has_hieroglyphs or "No installed font has \U00013000, so" in paper.output


def test_labels_stay_text_in_latex_but_for_their_formulas(paper, tmp_path):
    table = paper.read("results/bandits/greedy/tables/summary.tex")
    assert r"$\epsilon = 10^{-1}$" in table
    assert r"$5 & 50% \input{x} #" in compiled([table], tmp_path)


def test_a_new_image_rewrites_the_report_and_a_missing_one_is_refused(paper, tmp_path):
    copy = paper.copy(tmp_path / "copy")
    Image.new("RGB", (41, 30)).save(copy.folder / "pot.png")
    assert copy.due() == {"report"}
    (copy.folder / "pot.png").unlink()
    assert "ratings.teas.discussion: there is no image 'pot.png'" in copy.run(succeeds=False)


def test_one_command_prints_the_whole_report_and_an_outdated_pdf_goes(paper, tmp_path):
    program("chromium")
    copy = paper.copy(tmp_path / "copy")
    subprocess.run([Path(sys.executable).with_name("decision-studies"), "pdf"], cwd=copy.folder, check=True)
    text = text_of(copy.results / "report.pdf")
    assert all(words in text for words in ("A lab", "Share on the best arm", "The normal model"))
    assert "Contents" not in text
    copy.edit("config.yaml", "title: Tea", "title: Teas")
    copy.run()
    assert not (copy.results / "report.pdf").exists()
