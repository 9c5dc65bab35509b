"""The regret at the end of a run: its whole law, and the differences between policies."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from decision_studies.bandits.comparing import figure_tables
from decision_studies.bandits.comparing.show.conditions import Condition
from decision_studies.show import prose, style
from decision_studies.show.intervals import draw_intervals, mark_no_difference
from decision_studies.show.parts import Plot
from decision_studies.show.scales import name_axis, scale_for

MOST_OVERLAID = 2
MOST_DIFFERENCE_PANELS = 4
_PEAK = 0.78  # of a row's height
_MARK: dict[str, Any] = {"color": style.INK, "linestyle": "", "zorder": 4}
_MEAN: dict[str, Any] = _MARK | {"marker": "o", "markerfacecolor": "white"}
_TAIL: dict[str, Any] = _MARK | {"marker": "|", "markersize": 9, "markeredgewidth": 1.5}


def histograms(conditions: list[Condition]) -> Iterator[Plot]:
    varying = [each for each in conditions if each.repeats > 1 and each.summary["sd"].max() > 0]
    if not (shown := varying[: style.MOST_PANELS]):
        return
    bins = [_bins(condition) for condition in shown]
    has_law = any(own.exact.notna().any() for own in bins)

    together = len(shown[0].kinds) <= MOST_OVERLAID

    def draw(rows: pd.DataFrame) -> Figure:
        count = len(shown[0].looks)
        height = 2.7 if together else 0.8 + min(0.6 * count, 1.3 + 0.24 * count)
        is_shared = not together and count == len(shown[0].kinds)
        figure, grid = style.panels(len(shown), 2, height, **({"sharey": True} if is_shared else {}))
        for axes, condition, own in zip(grid, shown, bins, strict=True):
            (_overlaid if together else _ridges)(axes, condition, own)
            name_axis(
                axes.xaxis, "Regret at the end of a run", "log" if _is_logarithmic(condition) else "linear"
            )
            style.title(axes, condition.title)
        fills = {
            name: Patch(color=look.colour, alpha=0.7) for name, look in shown[0].looks.items() if together
        }
        marks = {"mean": Line2D([], [], **_MEAN), "95th percentile": Line2D([], [], **_TAIL)}
        outline = {"exact law": Line2D([], [], color=style.INK, linewidth=0.9)} if has_law else {}
        style.legend(figure, fills | marks | outline)
        return figure

    caption = f"The regret at the end of each of {shown[0].repeats:,} runs. Lower is better."
    if not together:
        caption += " Each histogram has its own vertical scale."
    if any(map(_is_logarithmic, shown)):
        caption += " On a log axis, bins widen to the right."
    if has_law:
        caption += " The black outline is the exact law, in the same bins."
    yield Plot("histograms", caption + shown[0].left_out(len(varying)), pd.concat(bins), draw)


def _is_logarithmic(condition: Condition) -> bool:
    is_positive = condition.rows("final").regret.min() > 0
    return (
        len(condition.kinds) > MOST_OVERLAID
        and is_positive
        and scale_for(condition.summary.mean_regret) == "log"
    )


def _bins(condition: Condition) -> pd.DataFrame:
    together = len(condition.kinds) <= MOST_OVERLAID
    bins = figure_tables.histograms(
        condition.rows("final"), condition.rows("exact"), _is_logarithmic(condition), together
    )
    marks = condition.summary.loc[list(condition.looks), [*condition.keys, "mean_regret", "q95"]]
    return marks.reset_index().merge(bins)


def _overlaid(axes: Axes, condition: Condition, bins: pd.DataFrame) -> None:
    """The marks stand above the bars, a row for each policy."""
    top = bins[["share", "exact"]].max(axis=None)
    for row, (policy, look) in enumerate(condition.looks.items()):
        own = bins[bins.policy == policy]
        edges = [*own.bin_low, own.bin_high.iloc[-1]]
        axes.stairs(own.share, edges, fill=True, fc=look.colour, alpha=0.6, gid=policy)
        if own.exact.notna().any():
            axes.stairs(own.exact, edges, baseline=None, color=style.INK, linewidth=0.8, gid=policy)
        height = top * (1.2 - 0.1 * row)
        ink: dict[str, Any] = {"color": look.colour}
        axes.plot(own.mean_regret.iloc[0], height, gid="mean_regret", **_MEAN | ink)
        axes.plot(own.q95.iloc[0], height, gid="q95", **_TAIL | ink)
    axes.set(ylabel="Share of runs", ylim=(0, 1.28 * top))
    axes.yaxis.set_major_formatter(lambda share, place: f"{prose.number(100 * share)}%")


def _ridges(axes: Axes, condition: Condition, bins: pd.DataFrame) -> None:
    for row, (policy, look) in enumerate(condition.looks.items()):
        own = bins[bins.policy == policy]
        edges = [*own.bin_low, own.bin_high.iloc[-1]]
        floor = row + 0.4
        heights = floor - _PEAK * own[["share", "exact"]] / own[["share", "exact"]].max(axis=None)
        axes.stairs(heights.share, edges, baseline=floor, fill=True, fc=look.colour, alpha=0.7, gid=policy)
        axes.hlines(floor, edges[0], edges[-1], look.colour, linewidth=0.8)
        if own.exact.notna().any():
            axes.stairs(heights.exact, edges, baseline=None, color=style.INK, linewidth=0.8, gid=policy)
    marks = bins.drop_duplicates("policy")
    floors = np.arange(len(marks)) + 0.4
    axes.plot(marks.q95, floors, gid="q95", **_TAIL)
    axes.plot(marks.mean_regret, floors, gid="mean_regret", **_MEAN)
    style.name_rows(axes, [f"{policy}\n{condition.variant(policy)}".strip() for policy in marks.policy])
    axes.set_ylim(len(marks) - 0.4, -0.5)


def differences(conditions: list[Condition]) -> Iterator[Plot]:
    """For three policies or more; the text gives the difference between two."""
    telling = [each for each in conditions if len(each.ranking) > 2 and each.summary["mean_regret"].max() > 0]
    if not (shown := telling[:MOST_DIFFERENCE_PANELS]):
        return
    gaps = [
        pd.DataFrame([each.gaps[policy] for policy in each.ranking[1:] if policy in each.looks]).drop(
            columns="Index"
        )
        for each in shown
    ]

    def draw(rows: pd.DataFrame) -> Figure:
        figure, grid = style.panels(len(shown), 2, 0.9 + 0.22 * len(shown[0].looks))
        for axes, condition, own in zip(grid, shown, gaps, strict=True):
            draw_intervals(axes, own, ["difference", "low", "high"], "policy", condition.looks)
            margin = own.margin[0]
            band = mark_no_difference(axes, -margin, 0, margin)
            label = f"Regret above {prose.shorten(own.versus[0], 28)}"
            if 0 < 200 * margin < own.difference.max():
                axes.set_xscale("symlog", linthresh=10 ** np.ceil(np.log10(margin)), linscale=0.8)
                axes.set_xlim(min(-2 * margin, 1.2 * own.low.min()), 2 * own.difference.max())
                label += "\n(log scale away from 0)"
            axes.set_xlabel(label)
            style.title(axes, condition.title)
        share = prose.number(100 * shown[0].cells[0].case.margin, 3)
        style.legend(figure, {f"too small to matter: under {share}% of the lowest": band})
        return figure

    caption = (
        "How far each policy's mean regret lies above the lowest, from runs that share their luck. "
        "The 95% intervals hold jointly over all the scenario's comparisons."
    )
    caption += shown[0].left_out(len(telling), MOST_DIFFERENCE_PANELS)
    yield Plot("differences", caption, pd.concat(gaps).drop(columns=["effect_size", "repeats_needed"]), draw)
