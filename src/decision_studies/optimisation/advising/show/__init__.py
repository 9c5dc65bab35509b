"""The section of advice on a real experiment."""

from collections.abc import Iterator

from decision_studies.core.study import Result
from decision_studies.optimisation.advising.show import figures, findings
from decision_studies.optimisation.scenario import Scenario
from decision_studies.show.parts import Finding, Part, Question


def section(scenario: Scenario, result: Result) -> Iterator[Part]:
    yield Question(findings.question(scenario))
    yield Finding(findings.finding(scenario, result))
    yield findings.suggestions_table(scenario, result)
    if "slices" in result.tables:
        yield figures.slices(scenario.situation.file, result)
        yield findings.model_check(scenario, result)
        yield figures.left_out(scenario.situation.file, result)
