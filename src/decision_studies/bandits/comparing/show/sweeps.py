"""Mean regret over a sweep: lines for one parameter, and heat maps for more."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from decision_studies.bandits.comparing.show.conditions import Condition, varied
from decision_studies.show import prose, style
from decision_studies.show.lines import Panel, line_figure
from decision_studies.show.maps import Map, heat_maps, held_at_middle
from decision_studies.show.parts import Plot

_BAND = ["regret_low", "regret_high"]


def sweep(conditions: list[Condition]) -> Plot:
    first = conditions[0]
    across, *others = varied(conditions)
    rows = pd.concat(each.summary.assign(condition=each.label) for each in conditions).reset_index()
    rows = rows[["condition", "policy", *first.point, "mean_regret", "se", *_BAND]]
    return _maps(rows, first, across, *others) if others else _lines(rows, first, across)


def _lines(rows: pd.DataFrame, first: Condition, name: str) -> Plot:
    panels = [
        Panel(own, name, "mean_regret", name, "Mean regret", label, _BAND)
        for label, own in rows[rows.policy.isin(first.looks)].groupby("condition", sort=False)
    ]
    shown = panels[: style.MOST_PANELS]

    def draw(rows: pd.DataFrame) -> Figure:
        figure = line_figure(shown, "policy", first.looks, marked=True, height=2.8, leaders=first.ranking[:2])
        for axes in figure.axes:
            axes.set_ylim(bottom=0)
        return figure

    caption = f"Mean regret against {name}, with 95% bands. All values of {name} share the same luck."
    return Plot(
        "sweep", caption + first.left_out(len(panels)), pd.concat(panel.rows for panel in shown), draw
    )


def _maps(rows: pd.DataFrame, first: Condition, across: str, up: str, *others: str) -> Plot:
    rows, held = held_at_middle(rows, others)
    maps = [
        Map(", ".join(filter(None, [policy, label])), own, rivals.mean_regret)
        for label, rivals in rows.groupby("condition", sort=False)
        for policy, own in rivals.groupby("policy", sort=False)
    ]
    shown = maps[: style.MOST_PANELS]
    caption = f"Mean regret against {across} and {up}, on the same luck throughout."
    box = first.result.tables.get("near_best") if not others else None
    if box is not None:
        caption += (
            f" Every setting inside the red box is within {prose.percent(box.margin.item())} of the lowest."
        )

    def draw(rows: pd.DataFrame) -> Figure:
        figure = heat_maps(shown, across, up, "mean_regret", "Mean regret")
        if box is not None:
            (left, right), (bottom, top) = (
                np.searchsorted(
                    np.unique(rows[name]), box.loc[0, [f"{name}_from", f"{name}_to"]].to_numpy(float)
                )
                for name in (across, up)
            )
            corner = left - 0.5, bottom - 0.5
            outline = Rectangle(
                corner, right - left + 1, top - bottom + 1, fill=False, ec="#ff5a36", lw=2.5, zorder=3
            )
            figure.axes[0].add_artist(outline).set_clip_on(False)
        return figure

    if rows.se.max() > 0:
        caption += f" No standard error exceeds {prose.number(rows.se.max(), 2)}."
    return Plot(
        "sweep",
        caption + first.left_out(len(maps)) + held,
        pd.concat(each.rows for each in shown),
        draw,
    )
