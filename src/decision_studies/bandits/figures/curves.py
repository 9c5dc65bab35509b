"""Regret round by round."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from decision_studies.bandits import theory
from decision_studies.bandits.contests import Contest
from decision_studies.bandits.figures.shared import (
    Shown,
    banded,
    left_out,
    looks,
    plain_ticks,
    thinned,
    title,
)
from decision_studies.presentation import style

MOST_ROWS = 4
_UCB1, _LAI_ROBBINS = "UCB1's bound", "Lai–Robbins rate (asymptotic)"
_ON_BEST = "the share of runs that pull the round's best arm"
_PER_ROUND = "regret divided by the rounds so far, which falls as a policy learns"


def curves(contests: list[Contest]) -> Iterator[Shown]:
    """Each environment at its longest horizon."""
    longest = {contest.bandit.name: contest for contest in sorted(contests, key=lambda each: each.horizon)}
    telling = [
        each for each in longest.values() if each.horizon > 1 and each.summary["mean_regret"].max() > 0
    ]
    if not (shown := telling[:MOST_ROWS]):
        return
    figure, panels = style.panels(2 * len(shown), 2, 2.6)
    lines: dict[str, Any] = {}
    bounds: dict[str, Any] = {}
    for left, right, contest in zip(panels[::2], panels[1::2], shown, strict=True):
        lines |= _cumulative(left, contest)
        bounds |= _bounds(left, contest)
        (_per_round if contest.bandit.change != "planned" else _on_best)(right, contest)
        title(left, contest.label)
    style.legend(figure, lines | {name: line for name, line in bounds.items() if name not in lines})
    right_sides = dict.fromkeys(_ON_BEST if each.bandit.change == "planned" else _PER_ROUND for each in shown)
    caption = (
        f"Left: mean regret so far. Right: {', or '.join(right_sides)}. "
        "Bands are 95% intervals, where they are wide enough to see."
    )
    if any(contest.is_total for contest in shown):
        caption += " A table's tests run side by side, and their rounds are added."
    if any(_ceiling(contest) for contest in shown):
        caption += " The highest lines leave the left panel."
    yield Shown(figure, "curves", caption + left_out(shown, telling, shown[0]), "curves")


def _ceiling(contest: Contest) -> float | None:
    """Where to cut the axis, so that a few hopeless policies do not flatten the rest."""
    regrets = contest.summary["mean_regret"]
    return 3 * regrets.median() if regrets.max() > 4 * regrets.median() > 0 else None


def _points(contest: Contest) -> int:
    """To a line: the more lines, the fewer."""
    return max(180 // (len(contest.kinds) + 1), 22)


def _cumulative(axes: Axes, contest: Contest) -> dict[str, Any]:
    lines = {}
    for policy, look in looks(contest).items():
        own = contest.rows("curves", policy)
        own = thinned(own, own["round"] ** 0.7, _points(contest))
        lines[policy] = banded(axes, own["round"], own["mean_regret"], own["se"], look)
    axes.set(xlabel="round", ylabel="mean regret", xlim=(0, contest.horizon))
    axes.set_ylim(0, _ceiling(contest))
    plain_ticks(axes.xaxis, 3 if contest.horizon >= 10**5 else 4)
    plain_ticks(axes.yaxis, 5)
    return lines


def _bounds(axes: Axes, contest: Contest) -> dict[str, Any]:
    """A bound says something only while it is below the regret of uniform play, and near the curves."""
    rounds = np.linspace(2**0.5, contest.horizon**0.5, 40) ** 2
    environment = contest.cells[0].problem.environment
    applies = "ucb1" in contest.kinds.values() and environment.batch == 1 and not environment.run_in
    candidates = {
        _UCB1: (theory.ucb1_bound(contest.bandit, rounds) if applies else None, (0, (6, 2))),
        _LAI_ROBBINS: (theory.lai_robbins_rate(contest.bandit, rounds), (0, (1, 1.5))),
    }
    uniform, top = contest.summary["uniform_regret"].iloc[0], axes.get_ylim()[1]
    drawn = {}
    for name, (bound, dashes) in candidates.items():
        if bound is not None and 0 < bound[-1] < min(uniform, (1 if _ceiling(contest) else 5) * top):
            telling = bound <= uniform * rounds / contest.horizon
            drawn[name] = axes.plot(
                rounds[telling], bound[telling], color=style.INK, linestyle=dashes, linewidth=1
            )[0]
            axes.set_ylim(0, max(axes.get_ylim()[1], 1.05 * bound[-1]))
    return drawn


def _per_round(axes: Axes, contest: Contest) -> None:
    long = not contest.is_total and contest.horizon >= 20 * contest.bandit.arms
    for policy, look in looks(contest).items():
        own = contest.rows("curves", policy)
        # Until every arm could have been tried, the curve shows only the order of the arms.
        own = own[(own["round"] >= min(contest.bandit.arms, contest.horizon // 2)) & (own["mean_regret"] > 0)]
        if len(own):
            own = thinned(own, np.log(own["round"]) if long else own["round"], _points(contest))
            banded(axes, own["round"], own["regret_per_round"], own["se"] / own["round"], look)
    values = np.concatenate([line.get_ydata() for line in axes.lines])
    if wide := values.max() > 40 * values.min():
        axes.set(yscale="log", ylim=(0.7 * values.min(), 1.4 * values.max()))
    else:
        axes.set_ylim(0, 1.12 * values.max())
    if long:
        axes.set(xscale="log", xlabel="round (log scale)")
    else:
        axes.set_xlabel("round")
        plain_ticks(axes.xaxis, 3)
    axes.set_ylabel("regret per round" + " (log scale)" * int(wide))
    axes.minorticks_off()


def _on_best(axes: Axes, contest: Contest) -> None:
    for policy, look in looks(contest).items():
        own = contest.rows("curves", policy)
        own = thinned(own, own["round"], 61)
        rate = own["best_arm_rate"]
        banded(axes, own["round"], rate, np.sqrt(rate * (1 - rate) / contest.repeats), look)
    axes.set(xlabel="round", ylabel="share on the best arm", xlim=(0, contest.horizon), ylim=(0, 1.02))
    plain_ticks(axes.xaxis)
