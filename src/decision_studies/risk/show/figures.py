"""The figures of a choice among lotteries."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from decision_studies.core.study import Result
from decision_studies.risk import figure_tables
from decision_studies.risk.scenario import Scenario
from decision_studies.settings.agents import Agent
from decision_studies.settings.kinds import kinds_of
from decision_studies.show import prose, style
from decision_studies.show.intervals import draw_intervals
from decision_studies.show.lines import Panel, draw_panel, line_figure
from decision_studies.show.parts import Plot
from decision_studies.show.scales import name_axis

MOST_LOTTERIES = 6
MOST_AGENTS = 12
SWITCHES = {"sweep": "switches", "situations": "situation_switches"}
_SITUATIONS = {"wealth": "Wealth", "reference": "Reference point"}
_ATTITUDES = {
    "utility": ("Outcome", "Utility, scaled from 0 to 1", "Expected utility"),
    "value": ("Outcome", "Value", "Prospect theory: value"),
    "gain weight": ("Probability", "Decision weight", "Prospect theory: weight"),
}


def shown_lotteries(scenario: Scenario, result: Result) -> dict[str, style.Look]:
    """All of them, or else those nearest to being chosen."""
    ranks = result.summary.groupby("agent").certainty_equivalent.rank(ascending=False, method="first")
    kept = set(ranks.groupby(result.summary.lottery).min().nsmallest(MOST_LOTTERIES).index)
    return style.looks(name for name in scenario.laws if name in kept)


def within(scenario: Scenario) -> str:
    """The end of a caption, where there are several choices."""
    if len(scenario.menus) == 1:
        return ""
    group = "pair" if max(map(len, scenario.menus)) == 2 else "group"
    return f" An agent chooses within each {group} that the preferences compare."


def expected_utilities(result: Result) -> Plot:
    looks = style.looks(result.summary.agent.unique()[:MOST_LOTTERIES])

    def draw(rows: pd.DataFrame) -> Figure:
        figure, [axes] = style.panels(height=0.9 + 0.2 * len(rows))
        draw_intervals(axes, rows, ["expected_utility"] * 3, "agent", looks, groups="lottery")
        axes.set(xlim=(-0.03, 1.03), xlabel="Expected utility")
        style.legend(figure, style.dots(looks))
        return figure

    leading = result.summary.groupby("lottery").expected_utility.max().nlargest(MOST_AGENTS).index
    shown = result.summary[result.summary.agent.isin(looks) & result.summary.lottery.isin(leading)]
    caption = "The leading lotteries' expected utilities, from 0 for the worst outcome to 1 for the best."
    return Plot("expected_utilities", caption, shown, draw)


def equivalents(scenario: Scenario, result: Result) -> Plot:
    looks = shown_lotteries(scenario, result)
    agents = list(scenario.names("agents").values())[:MOST_AGENTS]

    def draw(rows: pd.DataFrame) -> Figure:
        figure, [axes] = style.panels(height=0.7 + len(agents) * (0.14 + 0.07 * len(looks)))
        for place, (name, look) in enumerate(looks.items()):
            own = rows[rows.lottery == name]
            heights = np.arange(len(agents)) + 0.7 * ((place + 0.5) / len(looks) - 0.5)
            fills = np.where(own.chosen, look.colour, "white").tolist()
            worth = own.certainty_equivalent
            axes.hlines(heights, own.expected_value, worth, color=look.colour, linewidth=1, gid=name)
            axes.scatter(worth, heights, 34, fills, marker=look.marker, ec=look.colour, zorder=3, gid=name)
        for boundary in range(1, len(agents)):
            axes.axhline(boundary - 0.5, color=style.FAINT, linewidth=0.6)
        style.name_rows(axes, agents)
        name_axis(
            axes.xaxis, "Certainty equivalent", "auto", rows[["certainty_equivalent", "expected_value"]]
        )
        style.legend(figure, looks, marked=True)
        return figure

    caption = (
        "The sure amount that each agent finds as good as each lottery. A filled marker is its choice. "
        "Each line starts at the lottery's expected value, and the two differ by the risk premium."
    ) + within(scenario)
    shown = result.summary.lottery.isin(looks) & result.summary.agent.isin(agents)
    return Plot("equivalents", caption, result.summary[shown].drop(columns="risk_premium"), draw)


def attitudes(scenario: Scenario) -> Iterator[Plot]:
    if all(len(law.outcomes) == 1 for law in scenario.laws.values()):
        return
    agents = scenario.agents[:MOST_AGENTS]
    places = {
        scenario.names("agents")[agent.label]: list(kinds_of(Agent)).index(agent.kind) for agent in agents
    }
    looks = style.looks(places, places)

    def draw(rows: pd.DataFrame) -> Figure:
        curves = dict(list(rows.groupby("curve")))
        panels = [
            Panel(
                curves[name],
                "x",
                "y",
                *words,
                x_scale=figure_tables.amount_scale(scenario) if name == "utility" else "linear",
            )
            for name, words in _ATTITUDES.items()
            if name in curves
        ]
        figure = line_figure(panels, "agent", looks, height=2.4)
        if "value" in curves:
            values, weights = figure.axes[-2:]
            for label, own in curves["mirrored gains"].groupby("agent"):
                values.plot(own.x, own.y, gid=label, **style.GUIDE)
            for label, own in curves["loss weight"].groupby("agent"):
                weights.plot(own.x, own.y, "--", color=looks[label].colour, linewidth=1, gid=label)
            weights.axline((0, 0), (1, 1), **style.GUIDE)
        return figure

    curves = figure_tables.attitude_curves(scenario, agents)
    caption = "The agents' attitudes to risk."
    if (curves.curve == "utility").any():
        caption += {
            "linear": " A utility that bends down is averse to risk, and one that bends up seeks it.",
            "log": " A higher utility curve is more averse to risk; on a log axis, a neutral one bends up.",
        }[figure_tables.amount_scale(scenario)]
    if (curves.curve == "value").any():
        caption += (
            " Prospect theory's value changes shape at the reference point; the dotted curve shows where "
            "losses would lie if they mirrored gains. Its weights are solid for gains and dashed for losses, "
            "and exaggerate a probability where they lie above the diagonal."
        )
    yield Plot("attitudes", caption, curves, draw)


def distributions(scenario: Scenario, result: Result) -> Iterator[Plot]:
    """Unless a chance is too remote for a distribution function to show."""
    likeliest = [law.probabilities.max() for law in scenario.laws.values() if len(law.outcomes) > 1]
    if len(scenario.laws) == 1 or max(likeliest, default=1) >= 0.98:
        return
    looks = style.dashed(shown_lotteries(scenario, result))
    scale = figure_tables.amount_scale(scenario)

    def draw(rows: pd.DataFrame) -> Figure:
        first = Panel(
            rows, "amount", "at_most", "Amount x", "Chance of x or less", "First order", x_scale=scale
        )
        second = first._replace(
            y="shortfall", y_label="Its integral up to x", title="Second order", y_scale=scale
        )
        figure = line_figure([first, second], "lottery", looks, height=2.2)
        for line in figure.axes[0].lines:
            line.set_drawstyle("steps-post")
        return figure

    caption = (
        "Each lottery's distribution function, and its integral. One lottery dominates another if its "
        "curve is never the higher of the two."
    )
    yield Plot("dominance", caption, figure_tables.law_curves(scenario, looks), draw)


def along(scenario: Scenario, result: Result, table: str) -> Iterator[Plot]:
    """Certainty equivalents against the parameter of the `situations` or the `sweep` table."""
    looks = shown_lotteries(scenario, result)
    points = result.tables[table]
    points = points[points.lottery.isin(looks)]
    if table == "situations":
        is_wide = figure_tables.amount_scale(scenario) == "log"
        points = points[
            ((points.parameter != "wealth") & (not is_wide)) | (points.value > 0)
        ]  # for a log axis
    switches = result.tables[SWITCHES[table]].groupby(["parameter", "agent"]).value.agg(list).to_dict()
    panels = [
        Panel(
            rows,
            "value",
            "certainty_equivalent",
            parameter if table == "sweep" else _SITUATIONS[parameter],
            "Certainty equivalent",
            prose.capitalised(f"{agent} agent"),
            y_scale="auto",
            switches=switches.get((parameter, agent), []),
        )
        for (parameter, agent), rows in points.groupby(["parameter", "agent"], sort=False)
        if rows.groupby("lottery").certainty_equivalent.nunique().max() > 1
    ]
    if not (panels := sorted(panels, key=lambda panel: not panel.switches)[: style.MOST_PANELS]):
        return
    moving = (
        "the swept parameters move" if table == "sweep" else "each agent's wealth or reference point moves"
    )
    marks = " A dotted vertical line marks a change of choice." if switches else ""
    caption = f"Certainty equivalents as {moving}. The agent chooses the highest curve.{marks}"
    rows = pd.concat(panel.rows for panel in panels)
    yield Plot(table, caption, rows, lambda rows: line_figure(panels, "lottery", looks, height=2.3))


def triangle(scenario: Scenario, result: Result) -> Iterator[Plot]:
    """Marschak and Machina's, in which expected utility has straight, parallel contours."""
    points = figure_tables.triangle_points(scenario)
    if not 0 < len(points) <= MOST_LOTTERIES:
        return
    looks = style.looks(
        points.lottery, {name: place for place, name in enumerate(shown_lotteries(scenario, result))}
    )

    def draw(points: pd.DataFrame) -> Figure:
        figure, [axes] = style.panels(height=3.3)
        axes.fill([0, 1, 0], [0, 0, 1], color=style.FAINT, alpha=0.5, linewidth=0)
        spots = {row.lottery: (row.p_worst, row.p_best) for row in points.itertuples()}
        marks = {
            name: axes.plot(*spots[name], look.marker, color=look.colour, markersize=7, gid=name)[0]
            for name, look in looks.items()
        }
        for row in result.preferences.itertuples():
            arrow = {
                "arrowstyle": "-" if row.relation == "indifferent" else "-|>",
                "shrinkA": 5,
                "shrinkB": 5,
            }
            colour = style.INK if row.in_conflict or result.axioms.consistent[0] else style.GREY
            axes.annotate("", spots[row.lottery], spots[row.versus], arrowprops=arrow | {"color": colour})
        axes.set(xlim=(-0.04, 1.04), ylim=(-0.04, 1.04), aspect="equal")
        axes.set_xlabel(f"Chance of the worst outcome, {prose.number(points.worst[0])}")
        axes.set_ylabel(f"Chance of the best outcome, {prose.number(points.best[0])}")
        style.legend(figure, marks)
        return figure

    caption = (
        "Each lottery over three outcomes is a point in this triangle, and each arrow points to the one that "
        "is preferred; a plain line is indifference. Contours of expected utility are straight and parallel "
        "here, so parallel arrows must point the same way."
    )
    yield Plot("triangle", caption, points, draw)


def utility(result: Result) -> Plot:
    def draw(rows: pd.DataFrame) -> Figure:
        figure, [axes] = style.panels(height=2.3)
        draw_panel(axes, Panel(rows, "outcome", "utility", *_ATTITUDES["utility"][:2]), marked=True)
        return figure

    caption = "One utility function that explains every stated preference. Others may do so too."
    return Plot("utility", caption, result.utility, draw)
