import pytest

from decision_studies.report.markdown import to_html
from decision_studies.show.html import plain


def test_plain_text_stays_text_and_a_quantity_stays_whole():
    assert plain("<b>x</b> is 12.4 ± 0.5") == '&lt;b&gt;x&lt;/b&gt; is <span class="whole">12.4 ± 0.5</span>'


def test_money_is_no_formula():
    assert to_html("$5 and $10") == "<p>$5 and $10</p>\n"


def test_a_formula_becomes_mathml_and_keeps_its_full_stop():
    assert to_html("So $x^2$.").endswith("<msup><mi>x</mi><mn>2</mn></msup></mrow></math>.</span></p>\n")


@pytest.mark.parametrize(
    "text",
    [
        "<img src=a>",
        "![a](https://example.org/b.png)",
        r"$\text{<img src=a>}$",
        r"$\href{a}{b}$",
        "$x^$ <img>",
    ],
)
def test_a_description_cannot_load_anything(text):
    page = to_html(text)
    assert "<img" not in page and not ("<math" in page and "href" in page)
