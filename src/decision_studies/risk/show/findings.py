"""What the tables of a choice among lotteries say, in sentences."""

from collections.abc import Sequence

import pandas as pd

from decision_studies.core.study import Result
from decision_studies.core.utility import Lottery
from decision_studies.risk.scenario import Scenario
from decision_studies.risk.show import figures
from decision_studies.show import prose
from decision_studies.show.prose import quoted, quoted_listing

_ABBREVIATIONS = {
    "crra": "CRRA is constant relative risk aversion",
    "cara": "CARA is constant absolute risk aversion",
}


def question(scenario: Scenario) -> str:
    if len(scenario.laws) > figures.MOST_LOTTERIES:
        offered = f"There are {len(scenario.laws):,} lotteries"
    else:
        offers = (f"{quoted(name)} gives {_offer(scenario, law)}" for name, law in scenario.laws.items())
        offered = f"The lottery {'; '.join(offers)}"
    if scenario.gamblers or not scenario.outcomes:
        offered += f". {cast_of(scenario)}"
    if scenario.preferences:
        return f"{offered}. Do the stated preferences between them obey the axioms?"
    asked = "What is it worth to each agent" if len(scenario.laws) == 1 else "Which does each agent choose"
    return f"{offered}. {asked}?"


def cast_of(scenario: Scenario) -> str:
    agents = [
        f"{name} ({agent.details})" if agent.details else name
        for agent, name in zip(scenario.agents, scenario.names("agents").values(), strict=True)
    ]
    kinds = {agent.kind for agent in scenario.agents}
    meanings = [words for kind, words in _ABBREVIATIONS.items() if kind in kinds]
    cast = f"The {'agent is' if len(agents) == 1 else 'agents are'} {prose.listing(agents)}"
    return f"{cast}; {prose.listing(meanings)}" if meanings else cast


def _offer(scenario: Scenario, lottery: Lottery) -> str:
    ends = scenario.written(lottery.outcomes[[0, -1]])
    outcomes = [quoted(outcome) if scenario.outcomes else prose.number(outcome, 8) for outcome in ends]
    if len(lottery.outcomes) == 1:
        return f"{outcomes[0]} for sure"
    if len(lottery.outcomes) == 2:
        return f"{outcomes[1]} with probability {_chance(lottery.probabilities[1])}, or else {outcomes[0]}"
    if scenario.outcomes:
        return quoted_listing(scenario.written(lottery.outcomes), 4, "or")
    return f"one of {len(lottery.outcomes):,} amounts from {outcomes[0]} to {outcomes[1]}"


def _chance(probability: float) -> str:
    return prose.number(probability, 4 if probability < 0.999 else 12)


def finding(scenario: Scenario, result: Result) -> str:
    return prose.with_setting(scenario.at_rest, _answer(scenario, result))


def _answer(scenario: Scenario, result: Result) -> str:
    if scenario.outcomes:
        rows = result.summary[result.summary.chosen].head(1)
        chances = (
            f"To {the_agents([row.agent])}, {quoted(row.lottery)} is as good as a chance of "
            f"{prose.number(row.expected_utility)} of the best outcome, and otherwise the worst."
            for row in rows.itertuples()
        )
        return prose.fitting(_choices(scenario, result), *chances)
    if len(scenario.laws) == 1:
        span = prose.span(result.summary.certainty_equivalent)
        mean = prose.number(result.summary.expected_value[0])
        return f"The lottery pays {mean} on average, and is as good as a sure {span}."
    return prose.fitting(_choices(scenario, result), _worths(result) if len(scenario.laws) == 2 else "")


def _worths(result: Result) -> str:
    worths = result.summary.groupby("lottery", sort=False).certainty_equivalent
    spans = [f"{prose.span(own)} for {quoted(lottery)}" for lottery, own in worths]
    return f"The certainty equivalent, the sure amount that is just as good, is {prose.listing(spans)}."


def _choices(scenario: Scenario, result: Result) -> str:
    groups: dict[tuple[str, ...], list[str]] = {}
    for agent, rows in result.summary[result.summary.chosen].groupby("agent", sort=False):
        groups.setdefault(tuple(rows.lottery), []).append(str(agent))
    ranked = sorted(groups.items(), key=lambda group: -len(group[1]))
    for named in (True, False):  # too many names give way to counts
        clauses = [_choice(scenario, chosen, agents, named) for chosen, agents in ranked[:3]]
        sentence = prose.capitalised(
            "; ".join(clauses) + ("; the others differ." if len(ranked) > 3 else ".")
        )
        if len(sentence) <= 200:
            break
    return sentence


def _choice(scenario: Scenario, chosen: Sequence[str], agents: list[str], named: bool) -> str:
    one = len(agents) == 1
    if len(agents) == len(scenario.agents) > 1:
        subject = "every agent"
        one = True
    else:
        subject = the_agents(agents) if named else prose.counted(len(agents), "agent")
    if len(chosen) == 1:
        return f"{subject} {'chooses' if one else 'choose'} {quoted(chosen[0])}"
    between = "" if len(chosen) == len(scenario.laws) else f" between {quoted_listing(chosen, 3)}"
    return f"{subject} {'is' if one else 'are'} indifferent{between}"


def omissions(scenario: Scenario) -> str:
    shown = []
    if len(scenario.laws) > figures.MOST_LOTTERIES:
        shown.append(f"the {figures.MOST_LOTTERIES} lotteries nearest to being chosen")
    if len(scenario.agents) > figures.MOST_AGENTS:
        shown.append(f"up to {figures.MOST_AGENTS} agents")
    return f"The figures show only {prose.listing(shown)}. The CSV files hold all." if shown else ""


def summary_table(result: Result) -> pd.DataFrame:
    table = result.summary
    size = table.expected_value.abs() + table.certainty_equivalent.abs()
    tidy = table.assign(risk_premium=table.risk_premium.where(table.risk_premium.abs() > 1e-13 * size, 0))
    return tidy.rename(columns=prose.heading)


def dominance(scenario: Scenario, result: Result) -> str:
    if len(scenario.laws) == 1:
        return ""
    table = result.dominance
    first = table[table.first_order]
    second = table[table.second_order & ~table.first_order]
    sentences = [
        f"To {order} order, {_pairs(rows)}. {who} agrees."
        for order, rows, who in [
            ("first", first, "Every agent who prefers more to less"),
            ("second", second, "Every risk-averse agent with an increasing utility function"),
        ]
        if len(rows)
    ]
    return " ".join(sentences) or "No lottery dominates another, to first order or to second."


def _pairs(rows: pd.DataFrame) -> str:
    groups = list(rows.groupby("lottery", sort=False).versus)
    clauses = [f"{quoted(name)} dominates {quoted_listing(beaten, 3)}" for name, beaten in groups[:3]]
    if others := sum(len(beaten) for _, beaten in groups[3:]):
        clauses.append(f"dominance holds in {prose.counted(others, 'more pair')}")
    return clauses[0] if len(clauses) == 1 else f"{', '.join(clauses[:-1])}, and {clauses[-1]}"


def changes(result: Result, table: str) -> str:
    points = result.tables[table]
    switches = result.tables[figures.SWITCHES[table]]
    swept = table == "sweep"
    if points.lottery.nunique() < 2:
        return ""
    sentences = []
    for parameter, rows in points.groupby("parameter", sort=False):
        name = (
            parameter if swept else {"wealth": "wealth", "reference": "the reference point"}[str(parameter)]
        )
        span = prose.rising(name, rows.value)
        turning = list(switches[switches.parameter == parameter].groupby("agent", sort=False))
        clauses = [f"{the_agents([str(agent)])} {_turns(own)}" for agent, own in turning[:3]]
        if len(turning) > 3:
            clauses.append(f"the choice also changes for {prose.counted(len(turning) - 3, 'other agent')}")
        sentences.append(f"{span}, {'; '.join(clauses) or 'no agent changes its choice'}.")
    return " ".join(sentences)


def _turns(switches: pd.DataFrame) -> str:
    points = [prose.number(value) for value in switches.value]
    if len(points) > 3:
        return f"changes its choice {len(points)} times, between {points[0]} and {points[-1]}"
    steps = (f"to {quoted(name)} at {point}" for name, point in zip(switches.after, points, strict=True))
    return f"turns from {quoted(switches.before.iloc[0])} {', then '.join(steps)}"


def the_agents(labels: Sequence[str], most: int = 6) -> str:
    if len(labels) > most:
        return prose.counted(len(labels), "agent")
    return f"the {prose.listing(map(prose.shorten, labels))} agent{'s' if len(labels) > 1 else ''}"
