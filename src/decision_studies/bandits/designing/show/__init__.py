"""The section of a trial."""

from collections.abc import Iterator

from decision_studies.bandits.comparing.show import commentary, regret
from decision_studies.bandits.comparing.show import displays as regret_displays
from decision_studies.bandits.comparing.show.conditions import conditions_of
from decision_studies.bandits.comparing.show.question import question
from decision_studies.bandits.designing.show import displays, figures, findings
from decision_studies.bandits.designing.show.designs import Designs
from decision_studies.bandits.scenario import Scenario
from decision_studies.core.study import Result
from decision_studies.show.parts import Finding, Part, Question


def section(scenario: Scenario, result: Result) -> Iterator[Part]:
    conditions = conditions_of(scenario, result)
    designs = Designs(scenario, result, conditions)
    yield Question(question(conditions, findings.terms(designs)))
    yield Finding(findings.finding(designs))
    yield from figures.power_curve(designs)
    yield from figures.trade(designs)
    yield from displays.sample_size(designs)
    yield displays.characteristics(designs)
    yield displays.calibration(designs)
    yield findings.errors(designs)
    yield from figures.errors(designs)
    yield displays.errors(designs)
    yield displays.arms(designs)
    if not (scenario.design.looks or scenario.sweep):
        yield from regret.histograms(conditions)
        yield commentary.exact(conditions)
        yield next(regret_displays.tables(conditions))
