"""How the runs go, evaluation by evaluation, and how they end."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from decision_studies.core.statistics import Z
from decision_studies.core.study import Result
from decision_studies.optimisation.figures import parts
from decision_studies.optimisation.findings.baseline import against_baseline, baseline, measures
from decision_studies.optimisation.objectives import Table
from decision_studies.optimisation.problem import Objective
from decision_studies.optimisation.scenario import Scenario
from decision_studies.presentation import prose, style

MOST_ROWS = 36
# Each view's axis label, and what its caption says.
VIEWS = {
    "simple_regret": ("Simple regret", "the median simple regret, with quartiles and the target dotted"),
    "cumulative_regret": ("Cumulative regret", "the mean cumulative regret, with a 95% band"),
    "reached": ("Runs at the target", "the share of runs that have reached the target, with a 95% band"),
    "distance": (
        "Distance to optimum",
        "the median distance from the point evaluated to the nearest optimum, with quartiles, where each "
        "input’s range counts as 1",
    ),
}


def progress(scenario: Scenario, result: Result) -> Iterator[tuple[Figure, str, str]]:
    """Figures with their names and captions: one for a single objective, or else one for each view."""
    objectives, start = scenario.objectives[: parts.MOST_PANELS], "From the end of the starting design"
    if len(objectives) == 1:
        caption = f"{start}, in reading order: {'; '.join(text for _, text in VIEWS.values())}."
        yield _figure(scenario, result, [(objectives[0], view) for view in VIEWS]), "progress", caption
        return
    for view, (_, text) in VIEWS.items():
        caption = f"{start}, {text}.{parts.cut_short(len(objectives), len(scenario.objectives))}"
        yield _figure(scenario, result, [(objective, view) for objective in objectives]), view, caption


def _figure(scenario: Scenario, result: Result, panels: list[tuple[Objective, str]]) -> Figure:
    columns = 2 if len(panels) in (2, 4) else 3
    figure, all_axes = style.panels(len(panels), columns, height=2.1)
    looks, facts, entries = parts.looks(scenario), result.objectives.set_index("objective"), {}
    for axes, (objective, view) in zip(all_axes, panels, strict=True):
        curves, own = result.curves[result.curves.objective == objective.label], facts.loc[objective.label]
        curves = curves[curves.evaluation >= own.initial_evaluations]
        for label, curve in curves.groupby("strategy", sort=False):
            lines = _band(curve, view, scenario.repeats)
            entries[label] = parts.band(axes, curve.evaluation, *lines, looks[label], len(looks))
        axes.set(xlabel="Evaluation", ylabel=VIEWS[view][0], xmargin=0)
        axes.xaxis.set_major_locator(ticker.MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
        if view == "simple_regret":
            regrets = curves[["q25", "q75"]].to_numpy()
            parts.regret_axis(axes, regrets, own.target_regret, isinstance(objective, Table))
        elif view == "reached":
            axes.set_ylim(-0.02, 1.02)
            axes.yaxis.set_major_formatter(ticker.PercentFormatter(1))
        if len(scenario.objectives) > 1:
            axes.set_title(prose.shorten(objective.label, 32 if columns == 2 else 18))
    style.legend(figure, entries)
    return figure


def _band(curve: pd.DataFrame, view: str, repeats: int) -> tuple[pd.Series, pd.Series, pd.Series]:
    if view == "simple_regret":
        return curve.median_regret, curve.q25, curve.q75
    if view == "distance":
        return curve.distance, curve.distance_q25, curve.distance_q75
    if view == "cumulative_regret":
        return curve.mean_cumulative, *parts.mean_band(curve, repeats)
    share, weight = curve.reached, Z**2 / repeats  # Wilson's interval
    centre, reach = share + weight / 2, np.sqrt(weight * share * (1 - share) + weight**2 / 4)
    return share, (centre - reach) / (1 + weight), (centre + reach) / (1 + weight)


def ratios(scenario: Scenario, result: Result) -> tuple[Figure, str, str]:
    rows, looks = against_baseline(scenario, result.ratios), parts.looks(scenario)
    rivals = list(rows.strategy.unique())
    fitting = max(MOST_ROWS // len(rivals), 1)
    objectives = list(rows.objective.unique())[:fitting]
    if len(objectives) > 1:
        name = " All together"  # the space keeps it apart from any label in a config
        rows = pd.concat([rows, against_baseline(scenario, result.overall).assign(objective=name)])
        objectives.append(name)
    rows, single = rows[rows.objective.isin(objectives)], len(objectives) == 1
    height = 1.1 + 0.17 * (len(rivals) + 0.5) * len(objectives)
    figure, all_axes = style.panels(len(measures(result)), height=height, sharey=True)
    entries = {}
    for axes, (measure, name) in zip(all_axes, measures(result).items(), strict=True):
        for index, rival in enumerate(rivals):
            own, look = rows[(rows.measure == measure) & (rows.strategy == rival)], looks[rival]
            heights = [index] if single else np.arange(len(own)) + (index + 1) / (len(rivals) + 1) - 0.5
            axes.hlines(heights, own.low, own.high, color=look.colour, linewidth=1.3)
            (entries[rival],) = axes.plot(own.ratio, heights, look.marker, color=look.colour)
        _ratio_axis(axes, rows[rows.measure == measure], f"Ratio to {prose.shorten(baseline(scenario), 16)}")
        axes.set_title(name.replace("-point", ""))
        for boundary in range(1, len(objectives)):
            axes.axhline(boundary - 0.5, color=style.FAINT, linewidth=0.8)
    style.name_rows(all_axes[0], rivals if single else objectives)
    if not single:
        style.legend(figure, entries)
    caption = (
        f"Each strategy’s regret as a multiple of {baseline(scenario)}’s, with 95% intervals that hold "
        "jointly over the objectives. Left of 1 is better. An interval wholly inside the grey band shows "
        "similar performance."
    )
    if len(scenario.objectives) > fitting:
        caption += f" The first {fitting} of {len(scenario.objectives)} objectives are shown."
    return figure, "ratios", caption


def _ratio_axis(axes: Axes, rows: pd.DataFrame, label: str) -> None:
    axes.set(xscale="log", xlabel=label)
    axes.axvspan(1 / rows.margin.iloc[0], rows.margin.iloc[0], color=style.FAINT, lw=0, zorder=0)
    axes.axvline(1, color=style.GREY, linewidth=0.8)
    axes.grid(axis="y", visible=False)
    parts.ratio_ticks(axes.xaxis, rows)
