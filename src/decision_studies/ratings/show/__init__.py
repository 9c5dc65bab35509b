"""The section of a ratings scenario."""

from collections.abc import Iterator

from decision_studies.core.study import Result
from decision_studies.ratings.scenario import Scenario
from decision_studies.ratings.show import commentary, displays, figures, findings, names
from decision_studies.show.parts import Display, Finding, Part, Question


def section(scenario: Scenario, result: Result) -> Iterator[Part]:
    yield Question(findings.question(scenario, result))
    yield Finding(findings.finding(scenario, result))
    yield commentary.criteria(scenario, result)
    yield figures.overview(scenario, result)
    yield displays.summary(scenario, result)
    if names.has_many(result):
        yield from displays.short_list(scenario, result)
    if scenario.learns:
        yield displays.prior(result)
    yield figures.predictive(scenario, result)
    yield commentary.models(scenario, result)
    if scenario.agent:
        yield commentary.attitudes(scenario, result)
        yield figures.attitudes(result)
        if len(result.attitude_switches):
            yield displays.attitude_switches(result)
    if scenario.sweep:
        yield commentary.switches(scenario, result)
        yield from figures.sweeps(scenario, result)
    if scenario.cross:
        yield from figures.crossed(scenario, result)
    if len(result.switches):
        yield Display("switches", "Where the best option changes.", displays.switches_table(scenario, result))
    yield f"{commentary.fragility(scenario, result)} {commentary.one_more_rating(result)}".strip()
    if result.new_rating.on_scale.any():
        caption = (
            "The single new rating that would give another option the highest expected rating. Its worth is "
            "how much that highest is expected to rise."
        )
        yield Display("new_rating", caption, displays.fragility_table(result))
    if scenario.gibbs:
        yield commentary.gibbs(scenario, result)
        yield figures.traces(result)
        caption = (
            "The exact mean of the next rating, and its estimate by Gibbs sampling ± one standard error."
        )
        yield Display("summary", caption, displays.gibbs_table(result))
