"""What adapting does to estimates and tests, and what it would have gained in past tests."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib import ticker
from matplotlib.lines import Line2D

from decision_studies.bandits.columns import KEYS
from decision_studies.bandits.contests import Contest
from decision_studies.bandits.figures.shared import (
    MOST_PANELS,
    Shown,
    banded,
    columns_for,
    left_out,
    looks,
    plain_ticks,
    thinned,
    title,
)
from decision_studies.core.statistics import Z
from decision_studies.presentation import style


def arms(contests: list[Contest]) -> Iterator[Shown]:
    """For the first environment with several different means; with two arms, the text is enough."""
    for contest in sorted(contests, key=lambda each: -each.horizon):
        means = contest.bandit.fixed_means
        if means is None or len(set(means)) < 3 or contest.repeats == 1:
            continue
        figure, (left, right) = style.panels(2, 2, 2.6)
        lines = {}
        for policy, look in looks(contest).items():
            own = contest.rows("arms", policy).assign(truth=means)
            alike = own.groupby("truth")[["mean_pulls", "bias", "bias_se"]].mean()
            few = len(alike) * len(contest.kinds) <= 60
            marks: dict[str, Any] = {"marker": look.marker if few else "", "markersize": 3}
            pulls = alike["mean_pulls"].where(alike["mean_pulls"] > 0)
            lines[policy] = left.plot(alike.index, pulls, linewidth=1.3, **look.line, **marks)[0]
            banded(right, alike.index, alike["bias"], alike["bias_se"], look, floor=-np.inf, **marks)
        left.set(xlabel="arm's true mean", ylabel="mean pulls (log scale)", yscale="log")
        right.set(xlabel="arm's true mean", ylabel="bias of its observed mean")
        right.axhline(0, color=style.GREY, linewidth=0.8)
        title(left, contest.label)
        style.legend(figure, lines)
        caption = (
            "Left: how the pulls are shared among the arms. Right: how far an arm's observed mean lies "
            "from its true one, on average, with 95% bands. An arm that starts unluckily tends to be left "
            "before it recovers."
        )
        yield Shown(figure, "arms", caption, "arms")
        return


def power(contests: list[Contest]) -> Iterator[Shown]:
    calibrated = [each for each in contests if each.cells[0].null_repeats and not each.is_total]
    if not (shown := calibrated[:MOST_PANELS]):
        return
    figure, panels = style.panels(len(shown), columns_for(len(shown)), 3.0)
    marks: dict[str, Any] = {}
    for axes, contest in zip(panels, shown, strict=True):
        tests = contest.rows("inference").query("test == 'pooled'").set_index("policy")
        for policy, look in looks(contest).items():
            wins = contest.summary.loc[policy, "total_reward"]
            usual, fair = tests.loc[policy, ["power", "calibrated_power"]]
            across = Z * np.nan_to_num(contest.rows("final", policy)["total_reward"].sem())
            upward = Z * np.sqrt(fair * (1 - fair) / contest.repeats)
            point: dict[str, Any] = {
                "marker": look.marker,
                "color": look.colour,
                "markersize": 6,
                "linestyle": "",
            }
            axes.errorbar(wins, fair, upward, across, color=look.colour, linewidth=1)
            axes.plot(wins, usual, markerfacecolor="white", **point)
            marks[policy] = axes.plot(wins, fair, **point)[0]
        axes.set(xlabel=f"expected successes in {contest.horizon:,} rounds", ylabel="power", ylim=(0, 1.04))
        axes.yaxis.set_major_formatter(ticker.PercentFormatter(1))
        title(axes, contest.label, 28)
    hollow = Line2D([], [], marker="o", color=style.GREY, markerfacecolor="white", linestyle="")
    style.legend(figure, {"hollow: uncalibrated": hollow} | marks)
    caption = (
        "Successes during the trial against the power of the pooled z-test after it, with 95% intervals. "
        "Filled marks use the critical value that holds the type I error at 5%, hollow ones the usual 1.96."
    )
    yield Shown(figure, "power", caption + left_out(shown, calibrated, shown[0]), "inference")


def gains_by_test(contests: list[Contest]) -> Iterator[Shown]:
    """For the first table of tests."""
    for contest in contests:
        if not contest.is_total or not contest.summary["uniform_regret"].iloc[0] > 0:
            continue
        tests = {(cell.problem.bandit.name, cell.problem.horizon) for cell in contest.cells}
        final = contest.result.final
        gains = (final["uniform_regret"] - final["regret"]).groupby([final[key] for key in KEYS])
        gains = gains.agg(["mean", "sem"]).swaplevel(0, 1).sort_index()
        figure, (axes,) = style.panels(height=2.8)
        lines = {}
        for policy, look in looks(contest).items():
            rows = gains.loc[policy].loc[sorted(tests)].sort_values("mean", kind="stable")
            ranks = np.arange(len(rows)) + 1
            rows, marker = thinned(rows.assign(rank=ranks), ranks, 200), look.marker * (len(rows) < 30)
            lines[policy] = banded(
                axes, rows["rank"], rows["mean"], rows["sem"], look, -np.inf, marker=marker
            )
        axes.set(xlabel="test, in order of the policy's gain", ylabel="successes gained over an even split")
        plain_ticks(axes.yaxis, 5)
        axes.xaxis.set_major_locator(ticker.MaxNLocator(8, integer=True))
        style.legend(figure, lines)
        caption = (
            f"The expected gain in each of the {len(tests):,} tests, "
            f"from {contest.repeats:,} runs of each under rates drawn from its posterior, with 95% bands."
        )
        yield Shown(figure, "tests", caption, "final")
        return
