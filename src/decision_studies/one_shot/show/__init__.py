"""The section of a one-shot decision."""

from collections.abc import Iterator

from decision_studies.core.study import Result
from decision_studies.one_shot.scenario import Scenario
from decision_studies.one_shot.show import figures, findings
from decision_studies.show import style
from decision_studies.show.maps import choice_maps
from decision_studies.show.parts import Display, Finding, Part, Question


def section(scenario: Scenario, result: Result) -> Iterator[Part]:
    yield Question(findings.question(scenario))
    yield Finding(findings.finding(scenario, result))
    yield figures.policy(scenario, result)
    if scenario.blind:
        yield Display("prior_policy", "Each action's value on the prior.", findings.prior_table(result))
    else:
        yield Display("policy", "The policy and its values.", findings.policy_table(scenario, result))
    yield findings.impossible(scenario, result)
    yield from figures.beliefs(scenario, result)
    yield findings.information(scenario, result)
    if scenario.prior:
        yield Display(
            "information", "What information is worth.", findings.information_table(scenario, result)
        )
    yield findings.sweeps(scenario, result)
    if len(switches := findings.switches_table(scenario, result)):
        data = "switches" if len(result.switches) else "prior_switches"
        yield Display("switches", "Where the best action changes.", switches, data=data)
    yield from figures.action_values(scenario, result)
    yield from figures.information_values(scenario, result)
    if scenario.cross:
        rows = result.crossed[list(scenario.cross)].assign(
            panel=result.crossed.given, best=result.crossed.best
        )
        yield from choice_maps(rows, scenario.cross, scenario.cross, style.looks(scenario.actions))
    if findings.has_strict_case(scenario):
        yield findings.strict(scenario, result)
        yield Display("strict", "Each action at its worst, over all states.", findings.strict_table(result))
