"""The section of a ratings scenario."""

from collections.abc import Iterator

from decision_studies.core.study import Result
from decision_studies.ratings.scenario import Scenario
from decision_studies.ratings.show import figures, findings
from decision_studies.show.parts import Display, Finding, Part, Question


def section(scenario: Scenario, result: Result) -> Iterator[Part]:
    yield Question(findings.question(scenario, result))
    yield Finding(findings.finding(scenario, result))
    yield findings.criteria(scenario, result)
    yield figures.overview(scenario, result)
    yield Display("summary", findings.summary_caption(scenario), findings.summary_table(scenario, result))
    yield figures.predictive(scenario, result)
    yield findings.models(scenario, result)
    if scenario.sweep:
        yield findings.switches(scenario, result)
        yield from figures.sweeps(scenario, result)
    if scenario.cross:
        yield from figures.crossed(scenario, result)
    if len(result.switches):
        yield Display("switches", "Where the best option changes.", findings.switches_table(scenario, result))
    yield findings.fragility(scenario, result)
    if result.new_rating.on_scale.any():
        caption = "The single new rating that would give another option the highest expected rating."
        yield Display("new_rating", caption, findings.fragility_table(result))
    if scenario.gibbs:
        yield findings.gibbs(scenario, result)
        yield figures.traces(result)
        caption = (
            "The exact mean of the next rating, and its estimate by Gibbs sampling ± one standard error."
        )
        yield Display("summary", caption, findings.gibbs_table(result))
