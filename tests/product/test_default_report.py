"""The default config, built by Snakemake and read in a real browser."""

import shutil
from importlib import import_module
from urllib.parse import unquote

import pandas as pd
import pytest
from playwright.sync_api import sync_playwright

from decision_studies.settings import yaml_text
from decision_studies.studies import CHAPTERS, load_study
from tests.pipeline.project import CHECKOUT, Project

pytestmark = pytest.mark.xdist_group("default report")

CONFIG = (CHECKOUT / "config.yaml").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("default"), CONFIG)
    project.run()
    return project


@pytest.fixture(scope="module")
def visit(project):
    """The open page, and the addresses that it asked for."""
    chromium = shutil.which("chromium")
    if not chromium:
        pytest.skip("needs chromium on PATH; .ci/run installs it")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(bypass_csp=True)
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((project.results / "report.html").as_uri())
        yield page, requests


def each(page, selector, expression):
    return page.eval_on_selector_all(selector, f"all => all.map(it => {expression})")


def test_it_is_small_and_asks_for_nothing(project, visit):
    page, requests = visit
    assert (project.results / "report.html").stat().st_size < 10_000_000
    assert [url for url in requests if not url.startswith("data:")] == [page.url]
    assert str(project.folder) not in project.report


def test_chapters_follow_the_argument_and_each_scenario_has_a_finding(visit):
    page, _ = visit
    assert each(page, ".chapter", "it.id") == [*CHAPTERS, "record"]
    scenarios = sum(len(yaml_text.load(CONFIG)[study]) for study in CHAPTERS)
    assert each(page, ".scenario", "it.querySelectorAll('.finding').length") == [1] * scenarios
    assert page.locator("#published tbody tr").count() > 0
    assert page.locator("#published .differs").count() == 0
    assert all(name in page.inner_text("#record") for name in ("Dodhia", "Sanner", "numpy"))


def test_figures_and_formulas_render(visit):
    page, _ = visit
    figures = each(page, "figure img", "it.naturalWidth > 0 && it.alt.length > 20")
    assert len(figures) > 50 and all(figures)
    assert all(each(page, ".method", "it.querySelector('math') !== null"))
    assert all(each(page, "math", "it.getBoundingClientRect().width > 0"))
    assert not any(mark in text for text in each(page, ".method", "it.textContent") for mark in "\\$")
    assert "<span" not in page.inner_text("body")
    assert not {"nan", "None", "inf"} & set(page.inner_text("body").replace(",", " ").split())


def test_every_link_leads_somewhere(project, visit):
    page, _ = visit
    anchors = each(page, "[id]", "it.id")
    assert len(anchors) == len(set(anchors))
    for link in each(page, "a", "it.getAttribute('href')"):
        assert link[1:] in anchors if link.startswith("#") else (project.results / unquote(link)).is_file(), (
            link
        )


def test_findings_fill_one_screen_and_a_phone_scrolls_only_down(visit):
    page, _ = visit
    page.set_viewport_size({"width": 1440, "height": 900})
    assert page.locator("header").bounding_box()["height"] <= 900
    page.set_viewport_size({"width": 375, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_each_scenario_shows_the_yaml_that_made_it(visit):
    shown = {study: {} for study in CHAPTERS}
    for text in each(visit[0], ".scenario pre", "it.textContent"):
        for study, scenario in yaml_text.load(text).items():
            shown[study] |= scenario
    assert shown == {study: yaml_text.load(CONFIG)[study] for study in CHAPTERS}


@pytest.mark.parametrize("study", CHAPTERS)
def test_the_library_gives_the_same_tables(project, study):
    config = yaml_text.load(CONFIG)
    engine = load_study(study)
    seconds = {
        name: sum(block.seconds for block in engine.plan(engine.parse(settings)))
        for name, settings in config[study].items()
    }
    name = min(seconds, key=seconds.get)
    result = import_module(f"decision_studies.{study}").run(config[study][name], seed=int(config["seed"]))
    for title, table in result.tables.items():
        texts = dict.fromkeys(table.select_dtypes(exclude=["number", "bool"]), str)
        saved = pd.read_csv(project.results / study / name / f"{title}.csv", dtype=texts)
        pd.testing.assert_frame_equal(saved, table, check_dtype=False, check_exact=True)


@pytest.mark.parametrize("study", CHAPTERS)
def test_each_study_knows_its_tables_and_columns_beforehand(project, study):
    engine = load_study(study)
    for name, settings in yaml_text.load(CONFIG)[study].items():
        declared = {table: set(columns) for table, columns in engine.columns(engine.parse(settings)).items()}
        files = (project.results / study / name).glob("*.csv")
        written = {file.stem: set(pd.read_csv(file, nrows=0).columns) for file in files}
        declared.pop("utility", None)  # only preferences that hold together have one
        assert written == declared
