"""The figures of games that no payoff table can show: those of many players, or of many actions."""

import pandas as pd
from matplotlib.figure import Figure

from decision_studies.core.study import Result
from decision_studies.games.figure_tables import GOAL_NAMES
from decision_studies.games.scenario import Scenario
from decision_studies.show import style
from decision_studies.show.intervals import draw_intervals
from decision_studies.show.lines import Panel, line_figure
from decision_studies.show.parts import Plot

MOST_EQUILIBRIA = 12


def payoffs_by_play(scenario: Scenario, result: Result) -> Plot:
    nash = result.equilibria.drop_duplicates(["equilibrium", "player"]).query(
        "equilibrium <= @MOST_EQUILIBRIA"
    )
    rows = [
        (f"Nash equilibrium {row.equilibrium}", row.player, row.payoff_number) for row in nash.itertuples()
    ]
    for _, paid in result.summary.query("play == 'correlated'").iterrows():
        players = zip(scenario.actions, scenario.sides, strict=True)
        rows += [
            (f"Advice: {GOAL_NAMES[paid.goal]}", player, paid[f"{side}_payoff"]) for player, side in players
        ]
    looks = style.looks(scenario.actions)

    def draw(shown: pd.DataFrame) -> Figure:
        figure, [axes] = style.panels(height=0.8 + 0.075 * len(shown))
        draw_intervals(axes, shown, ["payoff"] * 3, "player", looks, groups="play")
        axes.set_xlabel("Expected payoff")
        style.legend(figure, style.dots(looks))
        return figure

    caption = "What each player expects in each Nash equilibrium, and in three correlated equilibria."
    if result.census.equilibria.item() > MOST_EQUILIBRIA:
        caption += f" The first {MOST_EQUILIBRIA} Nash equilibria are shown."
    return Plot("plays", caption, pd.DataFrame(rows, columns=["play", "player", "payoff"]), draw)


def strategies(scenario: Scenario, result: Result) -> Plot:
    used = result.equilibria.query("probability_number > 0")[["player", "action", "probability_number"]]
    ranks = used.groupby("player").probability_number.rank(method="first", ascending=False)

    def draw(rows: pd.DataFrame) -> Figure:
        panel = Panel(
            rows,
            "rank",
            "probability_number",
            "Action, from the likeliest down",
            "Probability",
            x_scale="linear",
        )
        figure = line_figure([panel], "player", style.looks(scenario.actions), marked=True)
        figure.axes[0].set_ylim(0, None)
        figure.axes[0].locator_params("x", integer=True)
        return figure

    return Plot(
        "strategies",
        "How each player spreads their play over the actions used.",
        used.assign(rank=ranks),
        draw,
    )
