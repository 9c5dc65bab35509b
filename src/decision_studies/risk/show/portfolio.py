"""The section of a portfolio."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib import ticker
from matplotlib.figure import Figure

from decision_studies.core.study import Result
from decision_studies.risk.scenario import Scenario
from decision_studies.risk.show.findings import cast_of, the_agents
from decision_studies.show import prose, style
from decision_studies.show.intervals import draw_intervals
from decision_studies.show.lines import Panel, line_figure
from decision_studies.show.parts import Display, Finding, Part, Plot, Question

MOST_ASSETS = 6
LEAST_WEIGHT = 1e-9


def section(scenario: Scenario, result: Result) -> Iterator[Part]:
    assert scenario.portfolio
    periods, assets = scenario.portfolio.returns.shape
    cap = scenario.portfolio.max_weight
    yield Question(
        f"How should 1 be shared among {prose.counted(assets, 'asset')}"
        f"{f', with at most {prose.percent(cap)} in any' if cap < 1 else ''}, if the next period is like one "
        f"of {prose.counted(periods, 'period')} in the table? {cast_of(scenario)}."
    )
    held = result.weights[result.weights.weight > LEAST_WEIGHT]
    held = pd.concat(
        own.sort_values("weight", ascending=False, kind="stable")
        for _, own in held.groupby("agent", sort=False)
    )
    yield Finding(prose.with_setting(scenario.at_rest, _finding(held, result)))
    yield _by_aversion(result)
    table = pd.DataFrame(
        {
            "Agent": held.agent,
            "Asset": held.asset,
            "Weight": [prose.percent(share, 1) for share in held.weight],
        }
    )
    yield Display("weights", "Each agent's best weights. Assets that it does not hold are left out.", table)
    if backtest := scenario.portfolio.backtest:
        yield _gains(result)
    caption = (
        "The certainty equivalent of 1 invested for a period, on the periods that the weights were fitted to."
    )
    if backtest:
        caption += (
            f" The last column is out of sample: each of {periods - backtest.window:,} periods is invested "
            f"at the best weights for the {backtest.window:,} before it, with no costs of trading."
        )
    yield Display("gains", caption, _gains_table(result))
    if scenario.sweep:
        table = result.sweep[result.sweep.weight > LEAST_WEIGHT]
        yield Display(
            "sweep",
            "The best weights along the sweep.",
            table.rename(columns=prose.heading),
        )


def _tested(row: pd.Series) -> str:
    if np.isnan(row.tested_gain_se):
        return prose.number(row.tested_gain, 2)
    return prose.interval(row.tested_gain, row.tested_gain_low, row.tested_gain_high)


def _finding(held: pd.DataFrame, result: Result) -> str:
    holdings = []
    for agent, own in list(held.groupby("agent", sort=False))[:2]:
        shares = [
            f"{prose.percent(row.weight, 1)} in {prose.quoted(row.asset)}" for row in own.head(2).itertuples()
        ]
        if len(own) > 2:
            shares.append("the rest in others")
        holdings.append(f"{the_agents([str(agent)])} puts {prose.listing(shares)}")
    first, *others = (f"{prose.capitalised(holding)}." for holding in holdings)
    row = result.gains.iloc[0]
    if "backtest" not in result.tables:
        gain = (
            f"That gains {prose.number(row.fitted_gain, 2)} over equal weights, on the periods that it was "
            "fitted to."
        )
    elif np.isnan(row.tested_gain_se):
        gain = "Out of sample, it or equal weights lost everything in one period."
    else:
        verdict = "does worse than" if row.tested_gain_high < 0 else "is not shown to beat"
        if row.tested_gain_low > 0:
            verdict = "does better than"
        gain = f"Out of sample, fitting {verdict} equal weights: it gains {_tested(row)} a period."
    return prose.fitting(first, gain, *others)


def _gains_table(result: Result) -> pd.DataFrame:
    rows = result.gains
    table = pd.DataFrame(
        {
            "Agent": rows.agent,
            "Best weights": [prose.number(worth, 6) for worth in rows.best],
            "Equal weights": [prose.number(worth, 6) for worth in rows.equal],
            "Gain": [prose.number(gain, 2) for gain in rows.fitted_gain],
        }
    )
    if "backtest" in result.tables:
        table["Gain out of sample (95% interval)"] = list(map(_tested, rows.itertuples()))
    return table


def _by_aversion(result: Result) -> Plot:
    largest = result.risk_aversion.groupby("asset", sort=False).weight.max()
    held = largest[largest > LEAST_WEIGHT]
    looks = style.looks(held.nlargest(MOST_ASSETS).index)

    def draw(rows: pd.DataFrame) -> Figure:
        panel = Panel(rows, "r", "weight", "Relative risk aversion", "Weight", x_scale="log")
        figure = line_figure([panel], "asset", looks, marked=True)
        figure.axes[0].yaxis.set_major_formatter(ticker.PercentFormatter(1, 0))
        figure.axes[0].set_ylim(bottom=-0.02 * rows.weight.max())
        return figure

    caption = "The best weights as constant relative risk aversion rises; 1 is logarithmic utility."
    if len(largest) > len(looks):
        caption += (
            f" The {MOST_ASSETS} largest holdings are drawn."
            if len(held) > len(looks)
            else " Other assets are never held."
        )
    return Plot("weights", caption, result.risk_aversion[result.risk_aversion.asset.isin(looks)], draw)


def _gains(result: Result) -> Plot:
    columns = ["gain", "gain_low", "gain_high"]
    fitted = result.gains[["agent"]].assign(
        periods="In sample", **dict.fromkeys(columns, result.gains.fitted_gain)
    )
    tested = result.gains.rename(columns=lambda name: name.removeprefix("tested_")).assign(
        periods="Out of sample"
    )
    looks = style.looks(["In sample", "Out of sample"])

    def draw(rows: pd.DataFrame) -> Figure:
        figure, [axes] = style.panels(height=0.9 + 0.2 * len(rows))
        draw_intervals(axes, rows, columns, "periods", looks, groups="agent")
        axes.axvline(0, color=style.GREY, linewidth=0.8)
        axes.set_xlabel("Gain in certainty equivalent over equal weights")
        style.legend(figure, style.dots(looks))
        return figure

    caption = (
        "What the best weights gain on the periods that they were fitted to, and on later ones, with 95% "
        "intervals."
    )
    return Plot("backtest", caption, pd.concat([fitted, tested[fitted.columns]], ignore_index=True), draw)
