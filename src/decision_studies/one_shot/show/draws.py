"""The section of a decision under uncertain numbers."""

from collections.abc import Iterator

import pandas as pd
from matplotlib import ticker
from matplotlib.figure import Figure

from decision_studies.core.study import Result
from decision_studies.one_shot.scenario import Scenario
from decision_studies.one_shot.show import names
from decision_studies.show import prose, style
from decision_studies.show.lines import Panel, draw_panel
from decision_studies.show.parts import Display, Finding, Part, Plot, Question

MOST_BARS = 15
MOST_LINES = 8
MOST_PARAMETERS = 3


def section(scenario: Scenario, result: Result) -> Iterator[Part]:
    count = len(scenario.drawn(scenario.uncertain[0])) if scenario.uncertain else scenario.repeats
    yield Question(
        f"Which of {prose.counted(len(scenario.actions), 'action')} is best, over "
        f"{prose.counted(count, 'draw')} of {prose.counted(len(scenario.uncertain), 'uncertain number')}, "
        "and which would it be worth most to "
        "learn?" + names.judge(scenario)
    )
    yield Finding(prose.with_setting(scenario.at_rest, _finding(scenario, result)))
    if scenario.sweep:
        yield _acceptability(scenario, result)
    if len(result.tornado):
        yield _tornado(result)
    yield Display("prior_policy", "Each action, before anything more is learned.", _actions(scenario, result))
    caption = (
        "What learning would gain: all of it is the EVPI, and a part its EVPPI, estimated by regression."
    )
    yield Display("partial_information", caption, _worth(result))
    if scenario.sweep and len(result.prior_switches):
        table = result.prior_switches.set_axis(
            ["Parameter", "Value", "Best below it", "Best above it"], axis=1
        )
        yield Display("prior_switches", "Where the best action changes.", table)


def _finding(scenario: Scenario, result: Result) -> str:
    best = result.prior_policy.query("optimal")
    first = best.iloc[0]
    [worth] = result.information.itertuples()
    value = f"{names.with_article(scenario)} of {prose.estimate(first.value, first.value_se)}"
    choice = f"{prose.quoted_listing(best.action)} tie, with {value}."
    if len(best) == 1:
        choice = (
            f"Choose {prose.quoted(first.action)}, with {value}; its probability of being best is "
            f"{prose.share(first.p_best, first.p_best_se)}."
        )
    if not worth.evpi:
        return f"{choice} In no draw is another action better."
    learning = f"Learning everything is worth {prose.estimate(worth.evpi, worth.evpi_se)}"
    singles = result.partial_information[[len(group) == 1 for group in scenario.groups]]
    if singles.evppi.max() > 0:
        row = singles.loc[singles.evppi.idxmax()]
        learning += f", and {prose.shorten(row.parameter)} alone {prose.estimate(row.evppi, row.evppi_se)}"
    switches = result.prior_switches.head(2).itertuples() if scenario.sweep else ()
    changes = [
        f"{prose.quoted(row.after)} is best from {row.parameter} = {prose.number(row.value, 3)}"
        for row in switches
    ]
    return prose.fitting(choice, f"{learning}.", f"{prose.listing(changes)}." if changes else "")


def _actions(scenario: Scenario, result: Result) -> pd.DataFrame:
    rows = result.prior_policy.sort_values("value", ascending=False, kind="stable")
    return pd.DataFrame(
        {
            "Action": rows.action,
            names.value_name(scenario): list(map(prose.estimate, rows.value, rows.value_se)),
            "Probability of being best": list(map(prose.share, rows.p_best, rows.p_best_se)),
        }
    )


def _worth(result: Result) -> pd.DataFrame:
    [worth] = result.information.itertuples()
    parts = result.partial_information.sort_values("evppi", ascending=False, kind="stable")
    rows = [("Everything", worth.evpi, worth.evpi_se), *parts.itertuples(index=False)]
    cells = [
        (name, prose.estimate(gain, error) if gain > 1e-9 * worth.evpi else "none seen")
        for name, gain, error in rows
    ]
    return pd.DataFrame(cells, columns=["Learning", "Is worth"])


def _tornado(result: Result) -> Plot:
    swings = (result.tornado.lead_at_high - result.tornado.lead_at_low).abs()
    shown = result.tornado.loc[swings.nlargest(MOST_BARS).index]
    first = shown.iloc[0]

    def draw(rows: pd.DataFrame) -> Figure:
        figure, [axes] = style.panels(height=0.9 + 0.26 * len(rows))
        bars = {
            f"if it is {end}": axes.barh(
                range(len(rows)), rows[f"lead_at_{end}"] - rows.lead, 0.6, rows.lead, color=colour
            )
            for end, colour in zip(("low", "high"), style.COLOURS, strict=False)
        }
        axes.use_sticky_edges = False
        axes.axvline(0, color=style.INK, linewidth=0.9)
        style.name_rows(axes, list(rows.parameter))
        axes.set_xlabel(f"Lead of {prose.shorten(first.action, 20)} over {prose.shorten(first.rival, 20)}")
        style.legend(figure, bars)
        return figure

    caption = (
        "The best action's expected lead over the next best, if one number were known to be low (its 2.5th "
        "percentile) or high (its 97.5th). A bar that crosses the line at 0 would change the choice."
    )
    return Plot(
        "tornado",
        caption + (f" The {MOST_BARS} widest are drawn." if len(swings) > MOST_BARS else ""),
        shown,
        draw,
    )


def _acceptability(scenario: Scenario, result: Result) -> Plot:
    parameters = list(scenario.sweep)[:MOST_PARAMETERS]
    likeliest = result.sweep.groupby("action").p_best.max().nlargest(MOST_LINES).index
    looks = style.looks(action for action in scenario.actions if action in likeliest)
    chances = result.sweep.query("action in @looks").filter(
        regex="^(parameter|value|action|p_best(_low|_high)?)$"
    )
    shown = pd.concat([chances, result.information_sweep[["parameter", "value", "evpi"]]]).query(
        "parameter in @parameters"
    )

    def draw(rows: pd.DataFrame) -> Figure:
        figure, grid = style.panels(2 * len(parameters), 2, 2.6)
        for name, left, right in zip(parameters, grid[::2], grid[1::2], strict=True):
            own = rows[rows.parameter == name]
            switches = list(result.prior_switches.value[result.prior_switches.parameter == name])
            panel = Panel(
                own,
                "value",
                "p_best",
                name,
                "Probability of being best",
                band=["p_best_low", "p_best_high"],
                switches=switches,
            )
            draw_panel(left, panel, "action", looks)
            left.set_ylim(0, 1.02)
            left.yaxis.set_major_formatter(ticker.PercentFormatter(1))
            draw_panel(
                right, Panel(own.dropna(subset="evpi"), "value", "evpi", name, "Worth of learning everything")
            )
            right.lines[0].set_color(style.INK)
        style.legend(figure, looks)
        return figure

    caption = "Each action's probability of being best along the sweep, and the EVPI."
    caption += (
        " A dotted line marks a change in the action that is best on average."
        if len(result.prior_switches)
        else ""
    )
    return Plot("acceptability", caption, shown, draw)
