"""The section of a game."""

from collections.abc import Iterator

from decision_studies.core.study import Result
from decision_studies.games.scenario import Scenario
from decision_studies.games.show import displays, findings, payoff_region, payoff_table, sweeps
from decision_studies.show import prose
from decision_studies.show.parts import Display, Finding, Part, Question


def section(scenario: Scenario, result: Result) -> Iterator[Part]:
    yield Question(findings.question(scenario))
    yield Finding(prose.with_setting(scenario.at_rest, findings.finding(result)))
    yield payoff_table.plot(scenario, result)
    yield findings.dominance(scenario, result)
    if len(result.dominated):
        yield Display("dominated", "Dominated actions, and what beats each.", displays.dominated(result))
    yield findings.safety(result)
    yield Display("maximin", "Maximin strategies, with probabilities in brackets.", displays.maximin(result))
    caption = "Every extreme Nash equilibrium. The data file holds each number as an exact fraction."
    yield Display("equilibria", caption, displays.equilibria(scenario, result), is_main=True)
    yield findings.continuum(result)
    yield findings.dilemma(result)
    yield findings.coordination(result)
    caption = (
        "What coordination can reach. A public coin picks a Nash equilibrium, and private advice is "
        "correlated."
    )
    yield Display("summary", caption, displays.summary(result))
    yield payoff_region.plot(scenario, result)
    caption = "Correlated equilibria: the pairs of actions that each advises, with their probabilities."
    yield Display("correlated", caption, displays.correlated(scenario, result))
    if scenario.sweep:
        yield from sweeps.sweeps(scenario, result)
