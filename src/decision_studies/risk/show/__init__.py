"""The section of a choice among lotteries."""

from collections.abc import Iterator

from decision_studies.core.study import Result
from decision_studies.risk.scenario import Scenario
from decision_studies.risk.show import figures, findings
from decision_studies.show.maps import choice_maps
from decision_studies.show.parts import Display, Finding, Note, Part, Question


def section(scenario: Scenario, result: Result) -> Iterator[Part]:
    yield Question(findings.question(scenario))
    yield Finding(findings.finding(scenario, result))
    yield Note(findings.omissions(scenario))
    if scenario.preferences:
        yield findings.conflict(result)
        yield from figures.triangle(scenario, result)
        if result.axioms.consistent[0]:
            yield figures.utility(result)
        yield Display("preferences", "The stated preferences.", findings.preferences_table(result))
    yield figures.equivalents(scenario, result)
    yield Display(
        "summary", "Each agent's judgement, in the units of the outcomes.", findings.summary_table(result)
    )
    if scenario.preferences:  # they are the subject, and the agents are not
        yield findings.dominance(scenario, result)
    else:
        yield from figures.attitudes(scenario)
        yield findings.dominance(scenario, result)
        yield from figures.distributions(scenario, result)
        yield findings.changes(result, "situations")
        yield from figures.along(scenario, result, "situations")
    if scenario.sweep:
        yield findings.changes(result, "sweep")
        yield from figures.along(scenario, result, "sweep")
    if scenario.cross:
        rows = result.crossed[list(scenario.cross)].assign(
            panel="Choice of " + result.crossed.agent, best=result.crossed.best
        )
        yield from choice_maps(
            rows, scenario.cross, scenario.cross, figures.shown_lotteries(scenario, result)
        )
