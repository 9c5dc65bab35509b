"""The section of a one-shot decision."""

from collections.abc import Iterator

from decision_studies.core.study import Result
from decision_studies.one_shot.scenario import Scenario
from decision_studies.one_shot.show import displays, draws, figures, findings
from decision_studies.show import style
from decision_studies.show.maps import choice_maps
from decision_studies.show.parts import Display, Finding, Part, Question


def section(scenario: Scenario, result: Result) -> Iterator[Part]:
    yield from (draws.section if scenario.draws else _with_states)(scenario, result)
    if scenario.cross:
        rows = result.crossed[list(scenario.cross)].assign(
            panel=result.crossed.given, best=result.crossed.best
        )
        yield from choice_maps(rows, scenario.cross, scenario.cross, style.looks(scenario.actions))


def _with_states(scenario: Scenario, result: Result) -> Iterator[Part]:
    yield Question(findings.question(scenario))
    yield Finding(findings.finding(scenario, result))
    yield figures.policy(scenario, result)
    if scenario.blind:
        yield Display(
            "prior_policy", "Each action's value on the prior.", displays.prior_table(scenario, result)
        )
    else:
        cost = ", after the cost of observing" if scenario.observation_cost else ""
        yield Display("policy", f"The policy and its values{cost}.", displays.policy_table(scenario, result))
    if scenario.is_open:
        yield displays.criteria(
            scenario, result.possible, "possible", "What each action may bring in each state."
        )
    yield findings.impossible(scenario, result)
    yield from figures.beliefs(scenario, result)
    yield findings.information(scenario, result)
    if scenario.prior:
        yield Display(
            "information", "What information is worth.", displays.information_table(scenario, result)
        )
    yield findings.sweeps(scenario, result)
    if len(switches := displays.switches_table(scenario, result)):
        data = "switches" if len(result.switches) else "prior_switches"
        yield Display("switches", "Where the best action changes.", switches, data=data)
    yield from figures.action_values(scenario, result)
    yield from figures.information_values(scenario, result)
    if scenario.sweep and scenario.prior:
        yield displays.peaks(result)
    if findings.has_strict_case(scenario):
        yield from displays.payoffs(scenario, result)
        yield findings.strict(scenario, result)
        yield displays.criteria(
            scenario, result.strict, "strict", "Each action over all states, with no probabilities."
        )
