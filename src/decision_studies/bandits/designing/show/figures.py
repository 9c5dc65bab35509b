"""A trial's figures."""

from collections.abc import Iterator
from typing import Any

import pandas as pd
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from decision_studies.bandits.designing.show.designs import Designs
from decision_studies.show import prose, style
from decision_studies.show.intervals import draw_intervals
from decision_studies.show.lines import Panel, draw_panel, line_figure
from decision_studies.show.parts import Plot

_ERROR = ["family_wise_error", "family_wise_error_low", "family_wise_error_high"]


def _in_percent(axes: Axes, top: float | None) -> None:
    axes.set_ylim(0, top)
    axes.yaxis.set_major_formatter(ticker.PercentFormatter(1))


def trade(designs: Designs) -> Iterator[Plot]:
    columns = [
        "policy",
        "helped",
        "power",
        "calibrated_power",
        "calibrated_power_low",
        "calibrated_power_high",
    ]
    shown = designs.rows("trial")[columns].dropna()
    looks = designs.leading.looks

    def draw(rows: pd.DataFrame) -> Figure:
        figure, [axes] = style.panels(height=2.8)
        marks = {}
        for row in rows[rows.policy.isin(looks)].itertuples():
            look = looks[row.policy]
            ink: dict[str, Any] = {"color": look.colour, "gid": row.policy}
            axes.vlines(row.helped, row.calibrated_power_low, row.calibrated_power_high, lw=1, **ink)
            axes.plot(row.helped, row.power, look.marker, ms=6, mfc="white", **ink)
            [marks[row.policy]] = axes.plot(row.helped, row.calibrated_power, look.marker, ms=6, **ink)
        gain = "Patients helped" if designs.is_binary else "Gain"
        axes.set(xlabel=f"{gain} beyond an even split", ylabel="Power")
        _in_percent(axes, 1.04)
        style.legend(figure, marks)
        return figure

    caption = (
        f"What each design gains during the trial, against its power{designs.within}. Filled marks, with 95% "
        "intervals, are calibrated to hold the error at its level, and hollow ones are not."
    )
    if len(shown) > 1:
        yield Plot("power", caption, shown, draw)


def power_curve(designs: Designs) -> Iterator[Plot]:
    wanted = designs.scenario.design.power
    x = "horizon" if wanted else designs.axis
    if not x:
        return
    shown = designs.rows("power_curve", "horizon") if wanted else designs.along.dropna(subset="power")
    views = {"power": "Power"} if wanted else {"power": "Power", "calibrated_power": "Calibrated power"}

    def draw(rows: pd.DataFrame) -> Figure:
        label = "Patients" if x == "horizon" else x
        panels = [Panel(rows, x, y, label, name, band=[f"{y}_low", f"{y}_high"]) for y, name in views.items()]
        figure = line_figure(panels, "policy", designs.leading.looks, marked=not wanted, height=2.8)
        for axes in figure.axes:
            _in_percent(axes, 1.04)
            if wanted:
                axes.axhline(wanted, **style.GUIDE)
        return figure

    caption = f"Power against {'the number of patients' if x == 'horizon' else x}, with 95% bands."
    caption += " The dotted line is the power asked for." if wanted else ""
    if set(designs.keys) - {x}:
        caption += f" The rest is as in the finding{designs.within}."
    if len(shown):
        columns = [f"{y}{end}" for y in views for end in ("", "_low", "_high")]
        yield Plot("power_curve", caption, shown[["policy", x, *columns]], draw)


def errors(designs: Designs) -> Iterator[Plot]:
    shown = designs.rows("trial_errors")[["policy", "common_mean", "drift", *_ERROR]]
    looks = designs.leading.looks
    alpha = designs.scenario.design.alpha
    drift = shown.drift.max()

    def draw(rows: pd.DataFrame) -> Figure:
        figure, grid = style.panels(2 if drift else 1, height=max(2.6, 0.9 + 0.22 * len(looks)))
        panel = Panel(
            rows[rows.drift == 0],
            "common_mean",
            _ERROR[0],
            "The mean of every arm",
            "Family-wise error",
            band=_ERROR[1:],
            x_scale="linear",
        )
        draw_panel(grid[0], panel, "policy", looks, marked=True)
        grid[0].axhline(alpha, **style.GUIDE)
        _in_percent(grid[0], None)
        for axes in grid[1:]:
            draw_intervals(axes, rows[(rows.drift > 0) & rows.policy.isin(looks)], _ERROR, "policy", looks)
            axes.axvline(alpha, **style.GUIDE)
            axes.set(xlabel=f"Error with a drift of {prose.number(drift, 3)}", xlim=(0, None))
            axes.xaxis.set_major_formatter(ticker.PercentFormatter(1))
        style.legend(figure, looks)
        return figure

    caption = (
        f"How often something is declared when all arms are alike{designs.within}, with 95% intervals. The "
        "dotted line is the level aimed at."
    )
    caption += " With a drift, all the means rise steadily as the trial goes on." if drift else ""
    if len(shown) > len(designs.leading.kinds):
        yield Plot("errors", caption, shown, draw)
