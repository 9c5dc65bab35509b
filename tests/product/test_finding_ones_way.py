"""The default report's contents, folds and widths, in Chromium."""

import re
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from tests.product.browsers import PHONE, UNFOLD, each, visit

pytestmark = pytest.mark.xdist_group("default report")

HEIGHT = "document.documentElement.scrollHeight"


def test_the_contents_stay_in_view_and_follow_the_reader(browser, project):
    page = visit(browser, project)
    here = page.locator("nav .side [aria-current]")
    expect(here).to_have_text("The findings")
    page.click("nav .side >> text=Many arms")
    expect(page.locator("#bandits-many_arms h3")).to_be_in_viewport()
    expect(here).to_contain_text("Many arms")
    page.mouse.move(900, 400)
    page.mouse.wheel(0, 100_000)
    expect(here).to_have_text("Sources and record")
    expect(here).to_be_in_viewport()


def test_the_keyboard_reaches_the_contents_and_the_folds(browser, project):
    page = visit(browser, project)
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#published h2")).to_be_in_viewport()
    page.focus("#bandits-regret summary")
    page.keyboard.press("Enter")
    expect(page.locator("#bandits-regret pre")).to_be_visible()


def test_a_phone_has_the_contents_in_a_bar(browser, project):
    page = visit(browser, project, PHONE, has_touch=True)
    page.tap("nav summary")
    page.tap("nav details >> text=The hardest gap")
    expect(page.locator("#bandits-gap h3")).to_be_in_viewport()
    expect(page.locator("nav summary")).to_be_in_viewport()
    expect(page.locator("nav summary")).to_contain_text("The hardest gap")
    expect(page.locator("nav details > ol")).to_be_hidden()


def test_folded_it_shows_each_finding_figure_and_table_and_print_unfolds_it(browser, project):
    page = visit(browser, project)
    shown = "[...it.querySelectorAll('.finding, figure, table')].filter(it => it.checkVisibility()).length"
    counts = each(page, ".scenario", shown)
    assert set(counts) <= {1, 3} and counts.count(3) >= 20
    assert page.evaluate(HEIGHT) < 36_000
    page.emulate_media(media="print")
    assert all(each(page, "figure, table, math", "it.checkVisibility()"))


def test_it_reads_without_javascript(browser, project):
    page = visit(browser, project, java_script_enabled=False)
    page.click("nav .side >> text=Many arms")
    page.click("#bandits-many_arms summary")
    assert page.url.endswith("#bandits-many_arms")
    assert page.locator("#bandits-many_arms figure:visible").count() > 1


def test_on_a_phone_nothing_is_cut_off_and_no_figure_text_is_under_ten_pixels(browser, project):
    page = visit(browser, project, PHONE)
    page.evaluate(UNFOLD)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert max(each(page, ".table .scrolls, .math.block, pre", "it.scrollWidth - it.clientWidth")) <= 1
    for source, pixels in each(page, "figure img", "[it.currentSrc, it.getBoundingClientRect().width]"):
        svg = unquote(source)
        points = float(re.search(r"viewBox='0 0 ([\d.]+)", svg)[1])
        sizes = re.findall(r"font[^;>]*?([\d.]+)px", svg)
        assert min(map(float, sizes)) * pixels / points >= 9.99


def test_more_scenarios_fold_further_and_do_not_lengthen_the_page(browser, project, tmp_path):
    longer = project.copy(tmp_path / "longer")
    more = "".join(f"  bet{n}: {{lotteries: {{sure: {n}, bet: {{0: 0.5, 50: 0.5}}}}}}\n" for n in range(6))
    longer.edit("config.yaml", "\nrisk:\n", f"\nrisk:\n{more}")
    longer.run()
    page = visit(browser, longer)
    assert page.evaluate(HEIGHT) < 36_000
    assert all(each(page, ".finding", "it.checkVisibility()"))
    assert all(
        page.locator(f"{link} figure").first.is_visible() for link in each(page, ".featured h2 a", "it.hash")
    )
