"""The section of a choice among lotteries."""

from collections.abc import Iterator

from decision_studies.core.study import Result
from decision_studies.risk.scenario import Scenario
from decision_studies.risk.show import figures, findings, portfolio, preferences
from decision_studies.show.maps import choice_maps
from decision_studies.show.parts import Display, Finding, Note, Part, Question


def section(scenario: Scenario, result: Result) -> Iterator[Part]:
    if scenario.portfolio:
        yield from portfolio.section(scenario, result)
        return
    yield Question(findings.question(scenario))
    if scenario.preferences:
        yield from preferences.parts(scenario, result)
    else:
        yield Finding(findings.finding(scenario, result))
    if not scenario.outcomes:
        yield from _of_amounts(scenario, result)
    elif scenario.gamblers:
        yield figures.expected_utilities(result)
        caption = (
            "Each lottery's expected utility: the chance of the best outcome, against the worst, that is as "
            "good."
        )
        yield Display(
            "summary",
            caption,
            result.summary.set_axis(["Agent", "Lottery", "Expected utility", "Chosen"], axis=1),
        )
    if "reduced" in result.tables:
        yield Display(
            "reduced", "Each lottery's final outcomes.", result.reduced.rename(columns=str.capitalize)
        )


def _of_amounts(scenario: Scenario, result: Result) -> Iterator[Part]:
    # Of several choices, a few lotteries alone would show none whole.
    is_drawn = len(scenario.menus) == 1 or len(scenario.laws) <= figures.MOST_LOTTERIES
    if is_drawn:
        yield Note(findings.omissions(scenario))
        yield figures.equivalents(scenario, result)
    caption = f"Each agent's judgement, in the units of the outcomes.{figures.within(scenario)}"
    yield Display("summary", caption, findings.summary_table(result))
    if scenario.preferences:  # they are the subject, and the agents are not
        yield findings.dominance(scenario, result)
    else:
        yield from figures.attitudes(scenario)
        yield findings.dominance(scenario, result)
        yield from figures.distributions(scenario, result)
        yield findings.changes(result, "situations")
        yield from figures.along(scenario, result, "situations")
    if scenario.sweep and len(scenario.menus) == 1:
        yield findings.changes(result, "sweep")
        yield from figures.along(scenario, result, "sweep")
    if scenario.cross:
        rows = result.crossed[list(scenario.cross)].assign(
            panel="Choice of " + result.crossed.agent, best=result.crossed.best
        )
        yield from choice_maps(
            rows, scenario.cross, scenario.cross, figures.shown_lotteries(scenario, result)
        )
