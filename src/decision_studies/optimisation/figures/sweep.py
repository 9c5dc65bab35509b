"""Regret against the swept parameters: lines for one, heat maps for more."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure

from decision_studies.core.study import Result
from decision_studies.optimisation.figures import parts
from decision_studies.optimisation.findings.baseline import DEPTH, against_baseline, baseline
from decision_studies.optimisation.findings.sweep import varying
from decision_studies.optimisation.objectives import Table
from decision_studies.optimisation.scenario import Scenario
from decision_studies.presentation import prose, style

MOST_OBJECTIVES = 6


def sweep(scenario: Scenario, result: Result) -> Iterator[tuple[Figure, str, str, str]]:
    """Figures with their names, captions and tables."""
    name, *others = scenario.sweep
    if others:
        yield _heat_maps(scenario, result)
        return
    cut = parts.cut_short(2 * MOST_OBJECTIVES, 2 * len(scenario.objectives))
    caption = (
        f"Against {name}: the median simple regret, with the target dotted, and the mean cumulative regret. "
        f"Bands are 95% intervals. Regrets under a thousandth of the target are drawn at that level.{cut}"
    )
    yield _lines(scenario, result, name), "sweep", caption, "summary"
    if len(scenario.strategies) > 1 and scenario.repeats > 1:
        caption = (
            f"Regret as a multiple of {baseline(scenario)}’s, with 95% intervals that hold jointly over the "
            "sweep. Below 1 is better. An interval wholly inside the grey band shows similar "
            f"performance.{cut}"
        )
        yield _ratio_lines(scenario, result, name), "sweep_ratios", caption, "ratios"


def _positions(axes: Axes, name: str, values: list[float]) -> np.ndarray:
    """Where to draw the values. A few uneven ones, such as 0, 1, 2, 4, 8, are set at even steps."""
    ordered = np.sort(values)
    axes.set_xlabel(name)
    if len(ordered) <= 10:
        axes.set_xticks(range(len(ordered)), [prose.number(value, 3) for value in ordered])
        axes.tick_params(axis="x", labelrotation=45 * (sum(len(prose.number(v, 3)) for v in ordered) > 24))
        return np.arange(len(ordered))
    if ordered[0] > 0 and np.median(ordered) < 0.6 * ordered[[0, -1]].mean():
        axes.set_xscale("log")
    return ordered


def _pairs_of_panels(scenario: Scenario) -> tuple[Figure, list[tuple[str, Axes, Axes]]]:
    labels = [objective.label for objective in scenario.objectives[:MOST_OBJECTIVES]]
    figure, axes = style.panels(2 * len(labels), columns=2, height=2.5)
    for label, left in zip(labels, axes[::2], strict=True):
        left.set_title(prose.shorten(label, 40) if len(labels) > 1 else "")
    return figure, list(zip(labels, axes[::2], axes[1::2], strict=True))


def _lines(scenario: Scenario, result: Result, name: str) -> Figure:
    (figure, panels), looks, entries = _pairs_of_panels(scenario), parts.looks(scenario), {}
    for objective, (label, simple, cumulative) in zip(scenario.objectives, panels, strict=False):
        rows = result.summary[result.summary.objective == label].sort_values(name, kind="stable")
        target = result.objectives[result.objectives.objective == label].target_regret.median()
        x, _ = (_positions(axes, name, scenario.sweep[name]) for axes in (simple, cumulative))
        for strategy, own in rows.groupby("strategy", sort=False):
            look = looks[strategy]
            marked = strategy in varying(scenario) and len(x) <= 25
            median, low, high = np.maximum(
                [own.median_regret, own.median_low, own.median_high], DEPTH * target
            )
            entries[strategy] = parts.band(simple, x, median, low, high, look, len(looks), marked)
            means = own.mean_cumulative, *parts.mean_band(own, scenario.repeats)
            parts.band(cumulative, x, *means, look, len(looks), marked)
        regrets = rows[["median_regret", "median_low", "median_high"]].to_numpy()
        parts.regret_axis(simple, regrets, target, isinstance(objective, Table))
        simple.set_ylabel("Simple regret")
        cumulative.set_ylabel("Cumulative regret")
    style.legend(figure, entries)
    return figure


def _ratio_lines(scenario: Scenario, result: Result, name: str) -> Figure:
    (figure, panels), looks, entries = _pairs_of_panels(scenario), parts.looks(scenario), {}
    ratios = against_baseline(scenario, result.ratios).sort_values(name, kind="stable")
    for label, *both in panels:
        for axes, measure in zip(both, ["simple", "cumulative"], strict=True):
            rows = ratios[(ratios.objective == label) & (ratios.measure == f"{measure}_regret")]
            x = _positions(axes, name, scenario.sweep[name])
            for strategy, own in rows.groupby("strategy", sort=False):
                look = looks[strategy]
                marked = strategy in varying(scenario) and len(x) <= 25
                entries[strategy] = parts.band(
                    axes, x, own.ratio, own.low, own.high, look, len(looks), marked
                )
            axes.set(yscale="log", ylabel=f"Ratio of {measure} regret")
            axes.axhspan(1 / rows.margin.iloc[0], rows.margin.iloc[0], color=style.FAINT, lw=0, zorder=0)
            axes.axhline(1, color=style.GREY, linewidth=0.8)
            parts.ratio_ticks(axes.yaxis, rows)
    style.legend(figure, entries)
    return figure


def _heat_maps(scenario: Scenario, result: Result) -> tuple[Figure, str, str, str]:
    across, up, *held = scenario.sweep
    rows = result.summary[result.summary.strategy.isin(varying(scenario))]
    for name in held:
        rows = rows[rows[name] == scenario.sweep[name][0]]
    groups = list(rows.groupby(["objective", "strategy"], sort=False))
    figure, all_axes = style.panels(min(len(groups), 6), columns=2, height=2.7)
    targets = result.objectives.groupby("objective").target_regret.median()
    for axes, ((objective, strategy), own) in zip(all_axes, groups, strict=False):
        floor = targets[objective]
        scale = LogNorm(floor, max(rows[rows.objective == objective].median_regret.max(), 10 * floor))
        grid = own.pivot(index=up, columns=across, values="median_regret").clip(lower=floor)
        image = axes.pcolormesh(grid, norm=scale, cmap=style.SEQUENTIAL, rasterized=grid.size > 100)
        parts.few_log_ticks(figure.colorbar(image, ax=axes, label="Median simple regret").ax.yaxis)
        _label_cells(axes, grid)
        axes.set_title(f"{prose.shorten(strategy, 18)} on {prose.shorten(objective, 18)}")
    fixed = ", ".join(f"{name} = {prose.number(scenario.sweep[name][0])}" for name in held)
    caption = (
        f"The median simple regret over {across} and {up}{f', at {fixed}' if held else ''}. The scale "
        f"starts at the target. The table gives intervals.{parts.cut_short(6, len(groups))}"
    )
    return figure, "sweep", caption, "summary"


def _label_cells(axes: Axes, grid: pd.DataFrame) -> None:
    for axis, values in ((axes.xaxis, grid.columns), (axes.yaxis, grid.index)):
        shown = np.arange(0, len(values), -(-len(values) // 5))
        axis.set_ticks(shown + 0.5, [prose.number(values[index], 3) for index in shown])
        axis.set_label_text(values.name)
    axes.grid(visible=False)
