"""The figures of a one-shot decision."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from decision_studies.core.study import Result
from decision_studies.one_shot import figure_tables
from decision_studies.one_shot.draw_tables import PRIOR_ALONE
from decision_studies.one_shot.scenario import Scenario
from decision_studies.one_shot.show import tree
from decision_studies.one_shot.show.names import value_name
from decision_studies.show import prose, style
from decision_studies.show.intervals import draw_intervals
from decision_studies.show.lines import Panel, draw_panel, line_figure
from decision_studies.show.parts import Plot
from decision_studies.show.scales import scale_for

MOST_ACTIONS = 6
MOST_BARS = 12
MOST_DOTS = 24
MOST_STATES = 9


def policy(scenario: Scenario, result: Result) -> Plot:
    """A tree, if the model is small enough."""
    if scenario.blind and _are_amounts(scenario.actions):
        return _values(scenario, result)
    if not len(leaves := figure_tables.leaves(scenario, result)):
        is_small = len(result.policy) <= MOST_DOTS
        return _values(scenario, result) if scenario.blind or is_small else _shares(scenario, result)
    at = f" at {prose.setting(scenario.at_rest)}" if scenario.sweep else ""
    caption = f"The decision{at}. A square is a choice, and its best actions are bold."
    if scenario.observations or leaves.duplicated(["given", "action"]).any():
        caption += " A circle is left to chance, with probabilities in brackets."
    return Plot("tree", caption, leaves, partial(tree.draw, scenario, result))


def _are_amounts(actions: list[str]) -> bool:
    return len(actions) > 2 and pd.to_numeric(pd.Series(actions), errors="coerce").notna().all()


def _values(scenario: Scenario, result: Result) -> Plot:
    shown = figure_tables.decisions(scenario, result)[["given", "action", "value"]]
    amounts = pd.to_numeric(shown.action, errors="coerce")
    is_curve = scenario.blind and _are_amounts(scenario.actions)
    caption = f"Each action's {value_name(scenario).lower()}{' on the prior' if scenario.blind else ''}."

    def draw(rows: pd.DataFrame) -> Figure:
        if is_curve:
            best = list(amounts[result.prior_policy.optimal][:1])
            figure, [axes] = style.panels(height=2.6)
            draw_panel(
                axes,
                Panel(
                    rows.assign(action=amounts),
                    "action",
                    "value",
                    "Action",
                    value_name(scenario),
                    switches=best,
                ),
                marked=True,
            )
            return figure
        figure, [axes] = style.panels(height=0.9 + 0.17 * len(rows))
        looks = style.looks(rows.action)
        draw_intervals(axes, rows, ["value"] * 3, "action", looks, groups="" if scenario.blind else "given")
        axes.set_xlabel(value_name(scenario))
        if not scenario.blind:
            style.legend(figure, style.dots(looks))
        return figure

    if is_curve:
        return Plot("values", f"{caption} The dotted line marks the best.", shown, draw)
    cut = f" The best {MOST_DOTS} are drawn." if len(shown) > MOST_DOTS else ""
    return Plot(
        "values", caption + cut, shown.nlargest(MOST_DOTS, "value") if scenario.blind else shown, draw
    )


def _shares(scenario: Scenario, result: Result) -> Plot:
    def draw(rows: pd.DataFrame) -> Figure:
        figure, [axes] = style.panels(height=0.7 + 0.26 * len(rows))
        axes.bar_label(axes.barh(range(len(rows)), rows["count"], height=0.6), fmt="{:,.0f}", padding=3)
        style.name_rows(axes, list(rows.action))
        axes.locator_params("x", integer=True)
        axes.margins(x=0.08)
        cases = "Observations" if scenario.observation_names else "States"
        axes.set_xlabel(f"{cases} for which the action is best")
        return figure

    counts = result.policy[result.policy.optimal].action.value_counts(sort=False)
    cut = f" The {MOST_BARS} commonest are drawn." if len(counts) > MOST_BARS else ""
    caption = f"How often each action is best, counting every action in a tie.{cut}"
    return Plot("policy", caption, counts.nlargest(MOST_BARS).reset_index(), draw)


def beliefs(scenario: Scenario, result: Result) -> Iterator[Plot]:
    if not 0 < len(scenario.observations) <= MOST_STATES or len(scenario.observation_names) > MOST_BARS:
        return

    def draw(rows: pd.DataFrame) -> Figure:
        chances = rows.pivot(index="belief", columns="state", values="probability")
        chances = chances.reindex(index=rows.belief.unique(), columns=scenario.states).fillna(0)
        starts = chances.cumsum(axis=1) - chances
        figure, [axes] = style.panels(height=0.6 + 0.3 * len(chances))
        bars = {}
        for state, look in style.looks(scenario.states).items():
            widths = chances[state]
            bars[state] = axes.barh(
                range(len(widths)), widths, 0.7, starts[state], fc=look.colour, ec="white"
            )
            labels = [f"{width:.2f}" if width > 0.07 else "" for width in widths]
            axes.bar_label(bars[state], labels, label_type="center", color="white", size=8, weight="bold")
        style.name_rows(axes, list(chances.index))
        axes.set(xlim=(0, 1), xlabel="Probability of each state")
        style.legend(figure, bars)
        return figure

    before = pd.DataFrame((scenario.prior or {}).items(), columns=["state", "probability"]).assign(
        belief="Prior"
    )
    after = result.beliefs.assign(belief="After " + result.beliefs.observation)
    caption = "What is believed about the state, before the observation and after each of its results."
    yield Plot("beliefs", caption, pd.concat([before, after])[["belief", "state", "probability"]], draw)


def action_values(scenario: Scenario, result: Result) -> Iterator[Plot]:
    panels = [panel for parameter in scenario.sweep for panel in _panels(scenario, result, parameter)]
    if not (panels := sorted(panels, key=lambda panel: not panel.switches)[: style.MOST_PANELS]):
        return
    rows = pd.concat([panel.rows for panel in panels], ignore_index=True)
    ranks = rows.groupby(["parameter", "given", "value"]).expected_reward.rank(
        method="first", ascending=False
    )
    nearest = ranks.groupby(rows.action).agg(["min", "mean"]).nsmallest(MOST_ACTIONS, ["min", "mean"])
    looks = style.dashed(style.looks(action for action in scenario.actions if action in nearest.index))

    def draw(rows: pd.DataFrame) -> Figure:
        figure = line_figure(panels, "action", looks, height=2.4)
        for axes, panel in zip(figure.axes, panels, strict=True):
            best = panel.rows.groupby("value").expected_reward.max()
            axes.plot(best, color=style.GREY, alpha=0.25, linewidth=6, zorder=1, gid="best")
        return figure

    caption = (
        f"Each action's {value_name(scenario).lower()} along the sweep, where it moves. The grey band "
        "follows the best."
    )
    if any(panel.switches for panel in panels):
        caption += " A dotted vertical line marks a change of policy."
    if len(panels) == style.MOST_PANELS or len(scenario.actions) > MOST_ACTIONS:
        caption += f" At most {style.MOST_PANELS} cases and the {MOST_ACTIONS} leading actions are drawn."
    yield Plot("sweep", caption, rows[rows.action.isin(looks) | (ranks == 1)], draw)


def _panels(scenario: Scenario, result: Result, parameter: str) -> Iterator[Panel]:
    values = scenario.sweep[parameter]
    if len(values) == 1:
        return
    spaced = np.geomspace if scale_for(values) == "log" else np.linspace
    points = spaced(min(values), max(values), figure_tables.CURVE_POINTS)
    switches = result.switches
    if scenario.prior:
        switches = pd.concat([switches, result.prior_switches.assign(given=PRIOR_ALONE)])
    for rows in islice(figure_tables.action_values(scenario, result, parameter, points), style.MOST_PANELS):
        given = rows.given.iloc[0]
        own = list(switches.value[(switches.parameter == parameter) & (switches.given == given)])
        yield Panel(rows, "value", "expected_reward", parameter, value_name(scenario), given, switches=own)


def information_values(scenario: Scenario, result: Result) -> Iterator[Plot]:
    if not (scenario.prior and scenario.sweep and result.information_peaks.gain.any()):
        return
    names = {"evpi": "Perfect information"} | ({"evsi": "The observation"} if scenario.observations else {})

    def draw(rows: pd.DataFrame) -> Figure:
        groups = rows.groupby("parameter", sort=False)
        panels = [Panel(own, "value", "gain", parameter, "Expected gain") for parameter, own in groups]
        looks = style.dashed(style.looks(names.values()))
        return line_figure(panels, "information", looks, height=2.3)

    parameters = list(scenario.sweep)[: style.MOST_PANELS]
    curves = pd.concat(figure_tables.information_curves(scenario, result, name) for name in parameters)
    gains = curves.rename(columns=names)
    caption = "What information adds to acting on the prior alone, along the sweep."
    yield Plot(
        "information",
        caption,
        gains.melt(["parameter", "value"], names.values(), "information", "gain"),
        draw,
    )
