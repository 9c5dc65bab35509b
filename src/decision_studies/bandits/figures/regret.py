"""The regret at the end of a run: its whole law, and the differences between policies."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from decision_studies.bandits.contests import Contest
from decision_studies.bandits.figures.shared import (
    MOST_PANELS,
    Shown,
    columns_for,
    left_out,
    looks,
    plain_ticks,
    title,
)
from decision_studies.presentation import prose, style

BINS = 30
_PEAK = 0.78  # of a row's height
_MEAN: dict[str, Any] = {
    "marker": "o",
    "color": style.INK,
    "markerfacecolor": "white",
    "linestyle": "",
    "zorder": 4,
}
_TAIL: dict[str, Any] = {
    "marker": "|",
    "color": style.INK,
    "markersize": 9,
    "markeredgewidth": 1.5,
    "linestyle": "",
    "zorder": 4,
}


def histograms(contests: list[Contest]) -> Iterator[Shown]:
    varying = [contest for contest in contests if contest.repeats > 1 and contest.summary["sd"].max() > 0]
    if not (shown := varying[:MOST_PANELS]):
        return
    rows = len(looks(shown[0]))
    height = 0.7 + min(0.6 * rows, 1.3 + 0.22 * rows) + 0.4 * (rows == 1)
    figure, panels = style.panels(
        len(shown), columns_for(len(shown)), height, sharey=rows == len(shown[0].kinds)
    )
    for axes, contest in zip(panels, shown, strict=True):
        _ridges(axes, contest)
    legend = {"mean": Line2D([], [], **_MEAN), "95th percentile": Line2D([], [], **_TAIL)}
    runs = f"{shown[0].repeats:,} runs"
    caption = (
        f"The regret at the end of each of {runs}. Each histogram has its own vertical scale, "
        "and its base spans the best run to the worst."
    )
    if any(len(contest.rows("exact")) for contest in shown):
        legend["exact law"] = Line2D([], [], color=style.INK, linewidth=0.9)
        caption += " The black outline is the exact law, in the same bins."
    style.legend(figure, legend)
    yield Shown(figure, "histograms", caption + left_out(shown, varying, shown[0]), "final")


def _ridges(axes: Axes, contest: Contest) -> None:
    drawn = looks(contest)
    summary, regrets = contest.summary.loc[list(drawn)], contest.rows("final")["regret"]
    logarithmic = regrets.min() > 0 and summary["mean_regret"].max() > 12 * summary["mean_regret"].min()
    least_width = 0 if logarithmic else np.ptp(regrets) / 120
    step = _lattice(np.append(regrets, contest.rows("exact").get("regret", [])))
    for row, (policy, look) in enumerate(drawn.items()):
        own, law = contest.rows("final", policy)["regret"].to_numpy(), contest.rows("exact", policy)
        likely = law["regret"][law["probability"] > 1e-5].to_numpy() if len(law) else own
        likely = likely[likely > 0] if logarithmic else likely
        edges = _edges(np.append(own, likely), step, least_width, logarithmic)
        shares = np.histogram(own, edges)[0] / len(own)
        exact = np.histogram(law["regret"], edges, weights=law["probability"])[0] if len(law) else 0 * shares
        floor, scale = row + 0.4, _PEAK / max(shares.max(), exact.max())
        axes.stairs(
            floor - scale * shares,
            edges,
            baseline=floor,
            fill=True,
            color=look.colour,
            alpha=0.7,
            linewidth=0,
        )
        axes.plot([own.min(), own.max()], [floor, floor], color=look.colour, linewidth=0.8)
        if len(law):
            axes.stairs(floor - scale * exact, edges, baseline=None, color=style.INK, linewidth=0.8)
    floors = np.arange(len(drawn)) + 0.4
    axes.plot(summary["q95"], floors, **_TAIL)
    axes.plot(summary["mean_regret"], floors, **_MEAN)
    style.name_rows(axes, list(drawn))
    axes.set_ylim(len(drawn) - 0.4, -0.5)
    if logarithmic:
        axes.set_xscale("log")
        axes.minorticks_off()
    else:
        plain_ticks(axes.xaxis, 5)
    axes.set_xlabel("regret (log scale)" if logarithmic else "regret")
    title(axes, contest.label, 28)


def _lattice(regrets: np.ndarray) -> float:
    """The step of the lattice on which regret often falls, or 0 if there is none to speak of."""
    steps = np.diff(values := np.unique(regrets))
    step = steps[steps > 1e-9 * values[-1]].min(initial=np.inf)
    multiples = (values - values[0]) / step
    return (
        float(step)
        if 5 <= multiples[-1] < 1e6 and np.allclose(multiples, multiples.round(), 0, 1e-4)
        else 0.0
    )


def _edges(values: np.ndarray, step: float, least_width: float, logarithmic: bool) -> np.ndarray:
    """On a lattice, bins hold whole numbers of its points, or they would show a false comb."""
    low, high = values.min(), values.max()
    width = max((high - low) / BINS, high / 30 if logarithmic else least_width) or 1.0
    if logarithmic and high > 3 * low:
        edges = np.geomspace(low * 0.98, high * 1.02, BINS + 1)
        if not step:
            return edges
        snapped = low + step * (np.ceil((edges - low) / step) - 0.5)
        return np.unique([max(low - step / 2, low / 2), *snapped[snapped > low], high + step / 2])
    step = step or width
    width = step * np.ceil(width / step)
    return (low - step / 2 + width * np.arange(int((high - low + step / 2) / width) + 2)).clip(0)


def differences(contests: list[Contest]) -> Iterator[Shown]:
    """For three policies or more; the text gives the difference between two."""
    telling = [each for each in contests if len(each.ranking) > 2 and each.summary["mean_regret"].max() > 0]
    if not (shown := telling[:4]):
        return
    figure, panels = style.panels(len(shown), 2, 0.9 + 0.22 * len(looks(shown[0])))
    for axes, contest in zip(panels, shown, strict=True):
        drawn = looks(contest)
        others = [policy for policy in contest.ranking[1:] if policy in drawn]
        gaps = [contest.behind(policy) for policy in others]
        for row, (policy, gap) in enumerate(zip(others, gaps, strict=True)):
            axes.plot([gap.low, gap.high], [row, row], color=drawn[policy].colour)
            axes.plot(gap.difference, row, marker=drawn[policy].marker, color=drawn[policy].colour)
        margin = gaps[0].margin
        axes.axvspan(-margin, margin, color=style.FAINT, zorder=0)
        axes.axvline(0, color=style.GREY, linewidth=0.8)
        style.name_rows(axes, others)
        stretched = 0 < 200 * margin < gaps[-1].difference
        if stretched:
            axes.set_xscale("symlog", linthresh=10 ** np.ceil(np.log10(margin)), linscale=0.8)
            axes.minorticks_off()
            axes.set_xlim(min(-2 * margin, *(1.2 * gap.low for gap in gaps)), 2 * gaps[-1].difference)
        else:
            plain_ticks(axes.xaxis, 5)
        axes.set_xlabel(
            f"regret above {prose.shorten(contest.ranking[0], 22)}"
            + "\n(log scale away from 0)" * int(stretched)
        )
        title(axes, contest.label, 28)
    share = prose.percent(shown[0].cells[0].case.margin, 1).replace(".0%", "%")
    style.legend(figure, {f"too small to matter: under {share} of the lowest": Patch(color=style.FAINT)})
    caption = (
        "How far each policy's mean regret lies above the lowest, from runs that share their luck. "
        "The 95% intervals hold jointly over all the scenario's comparisons."
    )
    yield Shown(figure, "differences", caption + left_out(shown, telling, shown[0]), "comparisons")
