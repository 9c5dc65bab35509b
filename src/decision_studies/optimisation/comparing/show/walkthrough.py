"""The posterior and the acquisition functions of a one-dimensional search."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from decision_studies.core.study import Result
from decision_studies.show import prose, style
from decision_studies.show.parts import Plot

_UCB, _THOMPSON, _EI, _EXPLOITATION, _EXPLORATION = (style.COLOURS[place] for place in (0, 1, 2, 4, 7))
CAPTION = (
    "Inside the first repeat of expected improvement. Top: the posterior, whose 95% band narrows around each "
    "evaluation. Middle: expected improvement (EI) is the sum of an exploitation term, which is negative "
    "where the mean is above the best value, and an exploration term. Bottom: what GP-UCB (β = 2) and "
    "Thompson sampling would minimise on the same data. Triangles mark each one’s choice."
)


def story(result: Result) -> str:
    steps = []
    for evaluations, curves in result.walkthrough.groupby("evaluations"):
        peak = curves.loc[curves.ei.idxmax()]
        steps.append((prose.number(peak.x, 2), evaluations, peak.exploitation > peak.exploration))
    places = prose.listing(f"x = {x} after {count} evaluations" for x, count, _ in steps)
    greedy = [count for _, count, exploits in steps if exploits]
    if 0 < len(greedy) < len(steps):
        why = f"Exploitation is the larger term after {prose.listing(greedy)}, and exploration otherwise."
    else:
        why = f"{'Exploitation' if greedy else 'Exploration'} is the larger term there."
    return (
        f"In the first repeat on {result.walkthrough.objective.iloc[0]}, expected improvement peaks at "
        f"{places}. {why}"
    )


def plot(result: Result) -> Plot:
    return Plot("walkthrough", CAPTION, result.walkthrough, lambda rows: _figure(result))


def _figure(result: Result) -> Figure:
    moments = list(result.walkthrough.groupby("evaluations"))
    count = len(moments)
    figure, axes = style.panels(3 * count, columns=count, height=1.7, by_column=True, sharex=True)
    entries: dict[str, Any] = {}
    for column, (evaluations, curves) in enumerate(moments):
        top, middle, bottom = axes[column::count]
        entries |= _posterior(top, curves, result.walkthrough_points.head(evaluations))
        entries |= _improvement(middle, curves) | _rivals(bottom, curves)
        top.set_title(f"After {evaluations} evaluations")
        bottom.set_xlabel("x")
        top.sharey(axes[0])
        if column == 0 or style.is_narrow():
            top.set_ylabel("Value")
            middle.set_ylabel("Expected improvement")
            bottom.set_ylabel("Value to minimise")
    # A band on a compressed scale can soar, and would flatten all else.
    low = result.walkthrough.truth.min()
    high = result.walkthrough.truth.max()
    axes[0].set_ylim(low - 0.4 * (high - low), high + 0.2 * (high - low))
    style.legend(figure, entries)
    return figure


def _posterior(axes: Axes, curves: pd.DataFrame, seen: pd.DataFrame) -> dict[str, Any]:
    axes.fill_between(curves.x, curves.low, curves.high, color=style.GREY, alpha=0.2, lw=0)
    return {
        "True function": axes.plot(curves.x, curves.truth, ":", color=style.INK, linewidth=1)[0],
        "Posterior mean": axes.plot(curves.x, curves["mean"], color=style.GREY)[0],
        "Evaluations": axes.plot(seen.x, seen.value, "o", color=style.INK, markersize=3.5)[0],
    }


def _improvement(axes: Axes, curves: pd.DataFrame) -> dict[str, Any]:
    peak = curves.loc[curves.ei.idxmax()]
    axes.plot(peak.x, peak.ei, "v", color=_EI, zorder=3, clip_on=False)
    thin: dict[str, Any] = {"linewidth": 1.1, "linestyle": style.DASHES[1]}
    return {
        "EI": axes.plot(curves.x, curves.ei, color=_EI)[0],
        "Exploitation term": axes.plot(curves.x, curves.exploitation, color=_EXPLOITATION, **thin)[0],
        "Exploration term": axes.plot(curves.x, curves.exploration, color=_EXPLORATION, **thin)[0],
    }


def _rivals(axes: Axes, curves: pd.DataFrame) -> dict[str, Any]:
    entries = {}
    for column, label, colour in (
        ("gp_ucb", "GP-UCB’s μ − βσ", _UCB),
        ("thompson", "Thompson’s path", _THOMPSON),
    ):
        lowest = curves.loc[curves[column].idxmin()]
        axes.plot(lowest.x, lowest[column], "v", color=colour, zorder=3, clip_on=False)
        (entries[label],) = axes.plot(curves.x, curves[column], color=colour, linewidth=1.2)
    return entries
