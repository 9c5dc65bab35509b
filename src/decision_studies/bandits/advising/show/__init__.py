"""The section of a running test."""

from collections.abc import Iterator

from decision_studies.bandits.advising.show import figures, findings
from decision_studies.bandits.scenario import Scenario
from decision_studies.core.study import Result
from decision_studies.show.parts import Finding, Part, Question


def section(scenario: Scenario, result: Result) -> Iterator[Part]:
    test = scenario.observations
    assert test
    yield Question(findings.question(test, result))
    yield Finding(findings.finding(result))
    yield figures.arms(test, result)
    yield findings.advice_table(test, result)
    yield findings.decision_table(result)
    yield findings.daily_looks(test, result)
    yield figures.daily_looks(result)
    yield findings.looks_table(result)
