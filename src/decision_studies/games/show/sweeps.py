"""The equilibria as parameters move."""

from collections.abc import Iterator

import pandas as pd
from matplotlib.figure import Figure

from decision_studies.core.study import Result
from decision_studies.games.scenario import Scenario
from decision_studies.games.tables import MOST_SEARCHED_CELLS, has_switches
from decision_studies.show import prose, style
from decision_studies.show.lines import Panel, left_out, line_figure
from decision_studies.show.maps import choice_maps
from decision_studies.show.parts import Display, Part, Plot

MOST_PARAMETERS = 3
_NOTATION = (
    "A dash separates the players’ actions, a slash those that one mixes, and a semicolon the equilibria."
)


def sweeps(scenario: Scenario, result: Result) -> Iterator[Part]:
    if has_switches(scenario):
        yield " ".join(_changes(scenario, result, name) for name in scenario.sweep)
    else:
        yield f"Points of change are found only in two-player games of up to {MOST_SEARCHED_CELLS} cells."
    yield _plot(scenario, result)
    if len(result.switches):
        table = result.switches.set_axis(
            ["Parameter", "Value", "Equilibria below it", "Equilibria above it"], axis=1
        )
        yield Display("switches", f"Where the equilibria change. {_NOTATION}", table)
    if scenario.cross:
        pairs = result.crossed.drop_duplicates(list(scenario.cross))
        rows = pairs[list(scenario.cross)].assign(panel="Equilibria", best=pairs.supports)
        yield _NOTATION
        yield from choice_maps(rows, scenario.cross, scenario.cross)


def _changes(scenario: Scenario, result: Result, name: str) -> str:
    values = result.switches.value[result.switches.parameter == name]
    change = f"change at {prose.listing(map(prose.point, values))}" if len(values) else "stay the same"
    return f"{prose.rising(name, scenario.sweep[name])}, the actions played in equilibrium {change}."


def _plot(scenario: Scenario, result: Result) -> Plot:
    """Points and not lines, since a game may have several equilibria."""
    names = list(scenario.sweep)[:MOST_PARAMETERS]
    looks = style.dots(style.looks(scenario.actions))

    def draw(rows: pd.DataFrame) -> Figure:
        panels = []
        for name, own in rows.groupby("parameter", sort=False):
            switches = result.switches.value[result.switches.parameter == name]
            panels.append(Panel(own, "value", "payoff_number", name, "Expected payoff", switches=switches))
            panels.append(panels[-1]._replace(y="probability_number", y_label="Chance of the first action"))
        return line_figure(panels, "player", looks, columns=2)

    firsts = prose.listing(
        f"{prose.quoted(actions[0])} for {player}" for player, actions in scenario.actions.items()
    )
    caption = (
        f"Each player’s payoff and strategy in every extreme equilibrium. The first actions are {firsts}."
    )
    rows = result.sweep[result.sweep.parameter.isin(names)].drop_duplicates(
        ["parameter", "value", "equilibrium", "player"]
    )
    return Plot("sweep", caption + left_out(2 * len(scenario.sweep), 2 * MOST_PARAMETERS), rows, draw)
