"""The figures of a choice among lotteries."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from decision_studies.core.study import Result
from decision_studies.presentation import prose, style
from decision_studies.risk.agents import Agent, Prospect, weighting
from decision_studies.risk.dominance import shortfall
from decision_studies.risk.scenario import Scenario
from decision_studies.settings.kinds import kinds_of

MOST_LOTTERIES, MOST_AGENTS, MOST_PANELS, MOST_POINTS = 6, 12, 6, 150
GUIDE: dict[str, Any] = {"color": style.GREY, "linewidth": 0.8, "linestyle": ":"}
SWITCHES = {"sweep": "switches", "situations": "situation_switches"}
AXIS_NAMES = {"wealth": "Wealth", "reference": "Reference point"}


def shown_lotteries(scenario: Scenario, result: Result) -> dict[str, style.Look]:
    """All of them, or else those nearest to being chosen."""
    ranks = result.summary.groupby("agent").certainty_equivalent.rank(ascending=False, method="first")
    kept = set(ranks.groupby(result.summary.lottery).min().nsmallest(MOST_LOTTERIES).index)
    return style.looks(name for name in scenario.laws if name in kept)


def equivalents(scenario: Scenario, result: Result) -> Figure:
    looks, agents = (
        shown_lotteries(scenario, result),
        [agent.label for agent in scenario.agents[:MOST_AGENTS]],
    )
    rows = result.summary[result.summary.lottery.isin(looks) & result.summary.agent.isin(agents)]
    figure, [axes] = style.panels(height=0.7 + len(agents) * (0.14 + 0.07 * len(looks)))
    entries = {}
    for place, (name, look) in enumerate(looks.items()):
        own = rows[rows.lottery == name]
        heights = np.arange(len(agents)) + 0.7 * ((place + 0.5) / len(looks) - 0.5)
        axes.hlines(heights, own.expected_value, own.certainty_equivalent, color=look.colour, linewidth=1)
        fills = np.where(own.chosen, look.colour, "white").tolist()
        axes.scatter(
            own.certainty_equivalent, heights, 34, fills, marker=look.marker, ec=look.colour, zorder=3
        )
        entries[name] = Line2D([], [], color=look.colour, marker=look.marker, linestyle="")
    for boundary in np.arange(len(agents) - 1) + 0.5:
        axes.axhline(boundary, color=style.FAINT, linewidth=0.6)
    style.name_rows(axes, agents)
    axes.set_xlabel("Certainty equivalent" + _log_if_wide(axes, "x", rows.certainty_equivalent))
    style.legend(figure, entries)
    return figure


def _log_if_wide(axes: Axes, axis: str, values: pd.Series, ratio: float = 200) -> str:
    """Sets the scale, and returns what the axis label should add."""
    if not 0 < values.min() < values.max() / ratio:
        return ""
    axes.set(**{f"{axis}scale": "log"})
    return " (log scale)"


def has_risk(scenario: Scenario) -> bool:
    return any(len(law.outcomes) > 1 for law in scenario.laws.values())


def attitude_curves(scenario: Scenario) -> pd.DataFrame:
    """Points on each agent's utility, or on its value and weighting functions."""
    low = min(lottery.outcomes[0] for lottery in scenario.laws.values())
    high = max(lottery.outcomes[-1] for lottery in scenario.laws.values())
    bunched = (1 - np.cos(np.linspace(0, np.pi, 61))) / 2  # the curves bend most at their ends
    parts = []
    for agent in scenario.agents[:MOST_AGENTS]:
        if isinstance(agent, Prospect):
            reach = max(abs(low - agent.reference), abs(high - agent.reference))
            x = agent.reference + reach * np.concatenate([-bunched[:0:-1], bunched])
            curves = {
                "value": (x, agent.utility(x)),
                "gain weight": (bunched, weighting(bunched, 1 - bunched, agent.gamma)),
                "loss weight": (bunched, weighting(bunched, 1 - bunched, agent.delta)),
            }
        else:
            x = low + (high - low) * bunched
            utility = agent.utility(x)
            curves = {"utility": (x, (utility - utility[0]) / (np.ptp(utility) or 1))}
        parts += [
            pd.DataFrame({"agent": agent.label, "curve": k, "x": x, "y": y}) for k, (x, y) in curves.items()
        ]
    return pd.concat(parts, ignore_index=True)


def attitudes(scenario: Scenario, curves: pd.DataFrame) -> Figure:
    agents: dict[str, Agent] = {agent.label: agent for agent in scenario.agents[:MOST_AGENTS]}
    looks = style.looks(
        agents, {label: list(kinds_of(Agent)).index(agent.kind) for label, agent in agents.items()}
    )
    wording = {
        "utility": ("Expected utility", "Outcome", "Utility, scaled from 0 to 1"),
        "value": ("Prospect theory: value", "Outcome", "Value"),
        "gain weight": ("Prospect theory: weight", "Probability", "Decision weight"),
    }
    present = [curve for curve in wording if (curves.curve == curve).any()]
    figure, grid = style.panels(len(present), height=2.4)
    panel = dict(zip(present, grid, strict=True))
    for curve, axes in panel.items():
        title, across, up = wording[curve]
        axes.set(title=title, xlabel=across, ylabel=up)
        _few_ticks(axes)
    for (label, curve), points in curves.groupby(["agent", "curve"], sort=False):
        look = looks[str(label)]
        if curve == "loss weight":
            panel["gain weight"].plot(points.x, points.y, color=look.colour, linestyle="--", linewidth=1)
        else:
            panel[str(curve)].plot(points.x, points.y, **look.line)
        if curve == "value":  # the gains turned upside down show the asymmetry
            half = len(points) // 2 + 1
            panel["value"].plot(points.x[:half], -points.y[::-1][:half], **GUIDE)
    if "gain weight" in panel:
        panel["gain weight"].plot([0, 1], [0, 1], **GUIDE)
    style.legend(figure, {label: Line2D([], [], **look.line) for label, look in looks.items()})
    return figure


def _few_ticks(axes: Axes) -> None:
    """Large amounts, written in full, fit a narrow panel only a few at a time."""
    for axis in (axes.xaxis, axes.yaxis):
        if axis.get_scale() == "linear":
            axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]))
            axis.set_major_formatter(lambda value, _: _amount(value))


def _amount(value: float) -> str:
    for size, suffix in ((1e9, "bn"), (1e6, "m"), (1e3, "k")):
        if max(size, 1e4) <= abs(value) < 1e12 and value % (size / 100) == 0:
            return prose.number(value / size, 8) + suffix
    return prose.number(value, 10)


def has_legible_laws(scenario: Scenario) -> bool:
    """A distribution function cannot show a remote chance."""
    likeliest = [law.probabilities.max() for law in scenario.laws.values() if len(law.outcomes) > 1]
    return len(scenario.laws) > 1 and max(likeliest, default=1) < 0.98


def law_curves(scenario: Scenario, result: Result) -> pd.DataFrame:
    laws = {name: scenario.laws[name] for name in shown_lotteries(scenario, result)}
    outcomes = np.unique(np.concatenate([law.outcomes for law in laws.values()]))
    margin = np.ptp(outcomes) / 10
    if len(outcomes) > MOST_POINTS:
        outcomes = np.linspace(outcomes[0], outcomes[-1], MOST_POINTS)
    x = np.concatenate([[outcomes[0] - margin], outcomes, [outcomes[-1] + margin]])
    parts = (
        {
            "lottery": name,
            "amount": x,
            "at_most": law.below[law.count_up_to(x)],
            "shortfall": shortfall(law, x),
        }
        for name, law in laws.items()
    )
    return pd.concat(map(pd.DataFrame, parts), ignore_index=True)


def laws(curves: pd.DataFrame) -> Figure:
    figure, (first, second) = style.panels(2, height=2.2)
    entries = {}
    for place, (name, look) in enumerate(style.looks(curves.lottery).items()):
        own = curves[curves.lottery == name]
        line = look._replace(dashes=style.DASHES[place % len(style.DASHES)]).line  # these often coincide
        first.step(own.amount, own.at_most, where="post", **line)
        [entries[name]] = second.plot(own.amount, own.shortfall, **line)
    first.set(title="First order", xlabel="Amount x", ylabel="Chance of x or less")
    second.set(title="Second order", xlabel="Amount x", ylabel="Its integral up to x")
    style.legend(figure, entries)
    return figure


def shown_paths(result: Result, table: str) -> list[tuple[str, str]]:
    """The (parameter, agent) pairs to draw: first those whose choice changes, then whose equivalents do."""
    points, switches = result.tables[table], result.tables[SWITCHES[table]]
    moved = points.groupby(["parameter", "agent", "lottery"], sort=False).certainty_equivalent.nunique() > 1
    paths = list(dict.fromkeys(key[:2] for key in moved.index[moved]))
    switching = set(zip(switches.parameter, switches.agent, strict=True))
    kept = sorted(paths, key=lambda path: path not in switching)[:MOST_PANELS]
    return [path for path in paths if path in kept]


def along(scenario: Scenario, result: Result, table: str) -> Figure:
    """Certainty equivalents against the parameter of the `situations` or the `sweep` table."""
    points, switches = result.tables[table], result.tables[SWITCHES[table]]
    paths, looks = shown_paths(result, table), shown_lotteries(scenario, result)
    figure, grid = style.panels(len(paths), columns=2 if len(paths) == 4 else 3, height=2.3)
    for axes, (parameter, agent) in zip(grid, paths, strict=True):
        own = points[(points.parameter == parameter) & (points.agent == agent) & points.lottery.isin(looks)]
        if wealth := (table, parameter) == ("situations", "wealth"):
            own = own[own.value > 0]
        for name, look in looks.items():
            line = own[own.lottery == name].sort_values("value")
            axes.plot(line.value, line.certainty_equivalent, **look.line)
        for value in switches.value[(switches.parameter == parameter) & (switches.agent == agent)][:20]:
            axes.axvline(value, color=style.INK, linewidth=0.8, linestyle="--")
        across = parameter if table == "sweep" else AXIS_NAMES[parameter]
        axes.set_title(f"Agent: {prose.shorten(agent, 18)}")
        axes.set_xlabel(prose.shorten(across, 20) + _log_if_wide(axes, "x", own.value, 20 if wealth else 200))
        scale = _log_if_wide(axes, "y", own.certainty_equivalent)
        axes.set_ylabel("Certainty equivalent" + scale.replace(" ", "\n", 1))
        _few_ticks(axes)
    style.legend(figure, {name: Line2D([], [], **look.line) for name, look in looks.items()})
    return figure
