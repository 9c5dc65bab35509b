"""The section of a game."""

from collections.abc import Iterator

from decision_studies.core.study import Result
from decision_studies.games.scenario import MOST_ACTIONS, Scenario
from decision_studies.games.show import displays, figures, findings, payoff_region, payoff_table, sweeps
from decision_studies.show import prose
from decision_studies.show.parts import Display, Finding, Part, Question


def section(scenario: Scenario, result: Result) -> Iterator[Part]:
    yield Question(findings.question(scenario))
    yield Finding(prose.with_setting(scenario.at_rest, findings.finding(scenario, result)))
    if scenario.is_large_zero_sum:
        yield figures.strategies(scenario, result)
        yield Display("equilibria", "One equilibrium, by linear programming.", displays.value(result))
        yield findings.safety(result)
        return
    is_pair = len(scenario.shape) == 2
    is_drawn = is_pair and sum(scenario.shape) <= MOST_ACTIONS
    yield payoff_table.plot(scenario, result) if is_drawn else figures.payoffs_by_play(scenario, result)
    yield findings.dominance(scenario, result)
    if len(result.dominated):
        yield Display("dominated", "Dominated actions, and what beats each.", displays.dominated(result))
    yield findings.safety(result)
    yield Display("maximin", "Maximin strategies, with probabilities in brackets.", displays.maximin(result))
    caption = "Every extreme Nash equilibrium. The data file holds each number as an exact fraction."
    if not is_pair:
        caption = (
            "Every pure Nash equilibrium, and the mixed ones that were found. Each is checked in exact "
            "arithmetic."
        )
    yield Display("equilibria", caption, displays.equilibria(scenario, result), is_main=True)
    yield findings.continuum(result)
    yield findings.dilemma(scenario, result)
    yield findings.coordination(result)
    caption = (
        "What coordination can reach. A public coin picks a Nash equilibrium, and private advice is "
        "correlated."
    )
    yield Display("summary", caption, displays.summary(result))
    if is_drawn:
        yield payoff_region.plot(scenario, result)
    caption = "Correlated equilibria: the actions that each advises, with their probabilities."
    yield Display("correlated", caption, displays.correlated(scenario, result))
    if scenario.sweep:
        yield from sweeps.sweeps(scenario, result)
