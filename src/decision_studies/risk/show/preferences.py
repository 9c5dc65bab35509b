"""The part of a section that is about stated preferences."""

from collections.abc import Iterator

import pandas as pd
from matplotlib.figure import Figure

from decision_studies.core.study import Result
from decision_studies.risk.scenario import Scenario
from decision_studies.risk.show import figures
from decision_studies.risk.show.findings import the_agents
from decision_studies.show import prose, style
from decision_studies.show.intervals import draw_intervals
from decision_studies.show.parts import Display, Finding, Part, Plot
from decision_studies.show.prose import quoted
from decision_studies.show.scales import name_axis

RELATIONS = {"strict": "over", "weak": "at least as good as", "indifferent": "as good as"}


def parts(scenario: Scenario, result: Result) -> Iterator[Part]:
    has_ranges = "utility_range" in result.tables
    verdict = prose.with_setting(scenario.at_rest, _verdict(scenario, result))
    if scenario.sweep:
        yield Finding(_explained(scenario, result))
        yield _shared(scenario, result)
        yield Display(
            "agreement_sweep",
            "How many of the preferences each agent shares along the sweep.",
            _pieces_table(result),
        )
        yield verdict
    else:
        yield Finding(prose.fitting(verdict, _narrowest(scenario, result) if has_ranges else ""))
    yield _conflict(result)
    if scenario.outcomes and has_ranges:
        yield _ranges(result)
    elif not scenario.outcomes:
        yield from figures.triangle(scenario, result)
        if result.axioms.consistent[0]:
            yield figures.utility(result)
    if has_ranges:
        allowed = "increasing utilities" if result.axioms.increasing[0] else "utilities"
        caption = (
            f"The {allowed} that the preferences allow, "
            "with 0 for the worst outcome and 1 for the best. A utility is the continuity axiom's p: the "
            "chance of the best, against the worst, that is as good as the outcome for sure. A strict "
            "preference may rule out an end itself."
        )
        yield Display(
            "utility_range",
            caption,
            result.utility_range.set_axis(["Outcome", "Least p", "Greatest p"], axis=1),
        )
    yield Display("preferences", "The stated preferences.", _preferences_table(result))


def _span(low: float, high: float) -> str:
    ends = list(dict.fromkeys(map(prose.number, (low, high))))
    return f"from {ends[0]} to {ends[1]}" if len(ends) > 1 else f"of {ends[0]}"


def _explained(scenario: Scenario, result: Result) -> str:
    stated = _all_of(len(scenario.preferences))
    fitting = result.agreement_sweep.query("explains").groupby(["parameter", "agent"], sort=False)
    sentences = []
    for (parameter, agent), rows in fitting:
        spans = prose.listing(map(_span, rows.low, rows.high), 3)
        swept = scenario.sweep[str(parameter)]
        is_cut = rows.low.min() == min(swept) or rows.high.max() == max(swept)
        end = ", which reaches an end of the sweep" if is_cut else ""
        sentences.append(
            f"{prose.capitalised(the_agents([str(agent)]))} holds {stated} for {parameter} {spans}{end}."
        )
    return prose.fitting(*sentences or [f"Nowhere along the sweep does an agent hold {stated}."])


def _pieces_table(result: Result) -> pd.DataFrame:
    return result.agreement_sweep.set_axis(
        ["Parameter", "Agent", "From", "To", "Shares", "All"], axis="columns"
    )


def _shared(scenario: Scenario, result: Result) -> Plot:
    parameters = list(scenario.sweep)[: style.MOST_PANELS]
    looks = style.looks(result.agreement_sweep.agent.unique()[: figures.MOST_LOTTERIES])

    def draw(rows: pd.DataFrame) -> Figure:
        figure, grid = style.panels(len(parameters), height=2.3)
        for axes, parameter in zip(grid, parameters, strict=True):
            axes.axhline(len(scenario.preferences), **style.GUIDE)
            for agent, own in rows[rows.parameter == parameter].groupby("agent"):
                ends = own[["low", "high"]].to_numpy().ravel()
                axes.plot(ends, own.shared.repeat(2), gid=agent, **looks[agent].line)
            name_axis(axes.xaxis, prose.shorten(parameter), "auto", scenario.sweep[parameter])
            axes.set_ylabel("Preferences shared")
            axes.locator_params("y", integer=True)
        style.legend(figure, looks)
        return figure

    caption = (
        "How many of the stated preferences each agent shares. On the dotted line, it explains them all."
    )
    return Plot(
        "agreement",
        caption,
        result.agreement_sweep.query("parameter in @parameters and agent in @looks"),
        draw,
    )


def _narrowest(scenario: Scenario, result: Result) -> str:
    rows = result.utility_range.query("high > 0 and low < 1 and high - low < 1")
    if rows.empty:
        return ""
    row = rows.loc[(rows.high - rows.low).idxmin()]
    name = quoted if scenario.outcomes else prose.number
    best = next(map(name, result.utility_range.query("low == 1").outcome), "the best outcome")
    worst = next(map(name, result.utility_range.query("high == 0").outcome), "the worst outcome")
    return (
        f"A sure {name(row.outcome)} is as good as {best} with probability p, or else {worst}, for a p "
        f"{_span(row.low, row.high)}."
    )


def _ranges(result: Result) -> Plot:
    def draw(rows: pd.DataFrame) -> Figure:
        figure, [axes] = style.panels(height=0.8 + 0.24 * len(rows))
        look = style.looks([""])[""]
        draw_intervals(axes, rows, ["utility", "low", "high"], "outcome", dict.fromkeys(rows.outcome, look))
        axes.set(xlim=(-0.03, 1.03), xlabel="Utility, from 0 for the worst outcome to 1 for the best")
        return figure

    caption = (
        "A line spans the utilities that the preferences allow an outcome. The dots together are one "
        "utility function that explains them."
    )
    return Plot(
        "ranges",
        caption,
        result.utility_range.merge(result.utility).sort_values("utility", ascending=False, kind="stable"),
        draw,
    )


def _all_of(count: int) -> str:
    return {1: "the stated preference", 2: "both stated preferences"}.get(
        count, f"all {count} stated preferences"
    )


def _verdict(scenario: Scenario, result: Result) -> str:
    verdict = result.axioms.iloc[0]
    count = len(scenario.preferences)
    stated = _all_of(count)
    if verdict.consistent and scenario.outcomes:
        return f"A utility function explains {stated}."
    if verdict.increasing:
        return f"An increasing utility function explains {stated}."
    if verdict.consistent:
        return f"A utility function explains {stated}, but only one in which more is not always better."
    members = int(result.preferences.in_conflict.sum())
    if members == 1:
        return f"No utility function explains {stated}: a lottery is preferred to an identical one."
    fault = "form a cycle" if verdict.violates == "transitivity" else "violate independence"
    culprits = "they" if members == count else f"{members} of them"
    sentence = f"No utility function explains {stated}: {culprits} {fault}."
    if "agreement" not in result.tables:
        return sentence
    shared = result.agreement.groupby("agent", sort=False).agrees.all()
    if shared.any():
        agents = list(shared.index[shared])
        verb = "holds" if len(agents) == 1 else "hold"
        sentence += f" {prose.capitalised(the_agents(agents, 2))} {verb} them even so."
    return sentence


def _conflict(result: Result) -> str:
    members = result.preferences[result.preferences.in_conflict]
    if len(members) < 2:
        return ""
    listed = prose.listing(map(_statement, members.itertuples()))
    why = {
        "transitivity": "Followed in turn, they rank a lottery above itself.",
        "independence": "Some mixture of the preferred lotteries is the very same lottery as the matching "
        "mixture of the others, yet by independence it would have to be better.",
    }[result.axioms.violates[0]]
    return f"A minimal conflicting set is {listed}. {why}"


def _preferences_table(result: Result) -> pd.DataFrame:
    count = len(result.preferences)
    table = pd.DataFrame({"Preference": [_statement(row) for row in result.preferences.itertuples()]})
    if not result.axioms.consistent[0]:
        table["In the conflict"] = result.preferences.in_conflict
    if "agreement" in result.tables:
        agreeing = (result.agreement[place::count].query("agrees").agent for place in range(count))
        table["Agents who share it"] = [prose.listing(agents) or "none" for agents in agreeing]
    return table


def _statement(row: pd.Series) -> str:
    return f"{quoted(row.lottery)} {RELATIONS[row.relation]} {quoted(row.versus)}"
