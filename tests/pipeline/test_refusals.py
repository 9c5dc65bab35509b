"""Bad configs are refused before any job starts."""

import os
import resource
import subprocess
import sys
from pathlib import Path

import pytest

from decision_studies.pipeline.config import read_config
from decision_studies.studies import load_study
from tests.pipeline.project import Project
from tests.settings.test_yaml_text import BOMB

BANDIT = "bandits: {a: {environments: {kind: bernoulli, means: [0.1, 0.2]}, policies: ucb1, %s}}"


def cap_memory_and_time():
    resource.setrlimit(resource.RLIMIT_AS, (2 * 2**30, 2 * 2**30))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


@pytest.mark.parametrize(
    ("config", "message"),
    [
        (BANDIT % "horizon: 10", "config.yaml: bandits.a: unknown key 'horizon'; did you mean 'horizons'?"),
        (BANDIT % "horizons: 10, repeats: 1e15", "config.yaml: bandits.a.repeats: "),
        (BANDIT % "published: {source: s, table: sumary, column: se, value: 1}", "did you mean 'summary'?"),
        (BOMB, "passes the limit of 2,000,000 values"),
    ],
    ids=["misspelt", "huge", "published", "aliases"],
)
def test_one_message_no_traceback_and_no_job(tmp_path, config, message):
    Project(tmp_path, config)
    run = subprocess.run(
        [Path(sys.executable).with_name("decision-studies"), "run"],
        cwd=tmp_path,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # each thread reserves address space
        capture_output=True,
        text=True,
        preexec_fn=cap_memory_and_time,
    )
    assert run.returncode == 1
    assert message in run.stderr.splitlines()[-1]
    assert "Traceback" not in run.stderr
    assert not (tmp_path / "results").exists()


@pytest.mark.parametrize(
    ("config", "message"),
    [
        *(
            (f"games: {{'{name}': {{}}}}", "also names a folder")
            for name in ["../up", "..", "/etc", "a/b", "{x}"]
        ),
        ("games: {a: {}, A: {}}", "would share a folder"),
        ("bandit: {}", "did you mean 'bandits'"),
        ("seed: -1", "seed: .* got -1"),
        ("games: [a]", "games: should map scenario names"),
        ("ratings: {scale: [0, 10]}", "ratings.scale: should be a scenario"),
    ],
)
def test_the_top_level(tmp_path, config, message):
    Project(tmp_path, config)
    with pytest.raises(ValueError, match=message):
        read_config(tmp_path / "config.yaml")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_config_as_windows_saves_it(tmp_path, encoding):
    (tmp_path / "c.yaml").write_bytes("title:\xa0Crème\r\nrisk:\r\ngames:\r\n  010: {}\r\n".encode(encoding))
    heading, sections = read_config(tmp_path / "c.yaml")
    assert (heading.title, sections) == ("Crème", {"games": {"010": {}}})


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ({"table": "sumary"}, r"published\[0\].table: unknown table 'sumary'; did you mean 'summary'"),
        ({"table": "exact"}, "unknown table 'exact'"),
        ({"column": "mean_regrets"}, "unknown column 'mean_regrets'; did you mean 'mean_regret'"),
        ({"where": {"polcy": "ucb1"}}, "unknown column 'polcy'; did you mean 'policy'"),
    ],
)
def test_a_slip_in_a_published_value_is_refused_before_any_work(slip, message):
    published = {"source": "s", "table": "summary", "column": "mean_regret", "value": 1} | slip
    with pytest.raises(ValueError, match=message):
        load_study("bandits").parse(
            {"environments": {"kind": "bernoulli", "means": [0, 1]}, "published": published}
        )
