"""Regret round by round."""

from collections.abc import Iterator
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from decision_studies.bandits.comparing import figure_tables
from decision_studies.bandits.comparing.show.conditions import Condition
from decision_studies.show import style
from decision_studies.show.lines import Panel, draw_panel
from decision_studies.show.parts import Plot

MOST_ENVIRONMENTS = 4
_BOUNDS = {
    "ucb1": ("UCB1's bound", (0, (6, 2))),
    "lai_robbins": ("Lai–Robbins rate (asymptotic)", (0, (1, 1.5))),
}
_ON_BEST = "the share of runs that pull the round's best arm"
_PER_ROUND = "regret divided by the rounds so far, which falls as a policy learns"


def curves(conditions: list[Condition]) -> Iterator[Plot]:
    """Each environment at its longest horizon."""
    longest = {each.bandit.name: each for each in sorted(conditions, key=lambda each: each.horizon)}
    telling = [
        each for each in longest.values() if each.horizon > 1 and each.summary["mean_regret"].max() > 0
    ]
    if not (shown := telling[:MOST_ENVIRONMENTS]):
        return

    def draw(rows: pd.DataFrame) -> Figure:
        figure, grid = style.panels(2 * len(shown), 2, 2.6)
        entries: dict[str, Any] = {label: look for each in shown for label, look in each.looks.items()}
        for left, right, condition in zip(grid[::2], grid[1::2], shown, strict=True):
            _cumulative(left, condition)
            entries |= _bounds(left, condition)
            (_on_best if condition.bandit.change == "planned" else _per_round)(right, condition)
        style.legend(figure, entries)
        return figure

    right_sides = dict.fromkeys(_ON_BEST if each.bandit.change == "planned" else _PER_ROUND for each in shown)
    caption = (
        f"Left: mean regret so far. Right: {', or '.join(right_sides)}. "
        "Bands are 95% intervals, where they are wide enough to see."
    )
    if any(each.is_total for each in shown):
        caption += " A table's tests run side by side, and their rounds are added."
    if any(map(_ceiling, shown)):
        caption += " The highest lines leave the left panel."
    caption += shown[0].left_out(len(telling), MOST_ENVIRONMENTS)
    yield Plot("curves", caption, pd.concat(each.rows("curves") for each in shown), draw)


def _ceiling(condition: Condition) -> float | None:
    """Where to cut the axis, so that a few hopeless policies do not flatten the rest."""
    regrets = condition.summary["mean_regret"]
    return 3 * regrets.median() if regrets.max() > 4 * regrets.median() > 0 else None


def _draw(
    axes: Axes, condition: Condition, rows: pd.DataFrame, y: str, band: str, label: str, **scales: Any
) -> None:
    panel = Panel(rows, "round", y, "Round", label, band=[f"{band}_low", f"{band}_high"], x_scale="linear")
    draw_panel(axes, panel._replace(**scales), "policy", condition.looks)
    axes.margins(x=0)


def _cumulative(axes: Axes, condition: Condition) -> None:
    _draw(
        axes,
        condition,
        condition.rows("curves"),
        "mean_regret",
        "regret",
        "Mean regret",
        title=condition.label,
    )
    axes.set(xlim=(0, None), ylim=(0, _ceiling(condition)))


def _bounds(axes: Axes, condition: Condition) -> dict[str, Any]:
    """A bound says something only while it is below the regret of uniform play, and near the curves."""
    bounds = figure_tables.bounds(condition.cells[0])
    uniform = condition.summary["uniform_regret"].iloc[0]
    highest = min(uniform, axes.get_ylim()[1] * (1 if _ceiling(condition) else 5))
    drawn = {}
    for column, (name, dashes) in _BOUNDS.items():
        last = bounds[column].iloc[-1]
        if 0 < last < highest and (column != "ucb1" or "ucb1" in condition.kinds.values()):
            own = bounds[bounds[column] <= uniform * bounds["round"] / condition.horizon]
            [drawn[name]] = axes.plot(own["round"], own[column], color=style.INK, ls=dashes, lw=1, gid=name)
            axes.set_ylim(0, max(axes.get_ylim()[1], 1.05 * last))
    return drawn


def _per_round(axes: Axes, condition: Condition) -> None:
    rows = condition.rows("curves")
    # Until every arm could have been tried, the curve shows only the order of the arms.
    rows = rows[
        (rows["round"] >= min(condition.bandit.arms, condition.horizon // 2)) & (rows.mean_regret > 0)
    ]
    is_long = not condition.is_total and condition.horizon >= 20 * condition.bandit.arms
    scales = {"x_scale": "log" if is_long else "linear", "y_scale": "auto"}
    _draw(axes, condition, rows, "regret_per_round", "per_round", "Regret per round", **scales)
    least = 0.7 * rows.regret_per_round.min() if axes.get_yscale() == "log" else 0
    axes.set_ylim(least, 1.15 * rows.regret_per_round.max())


def _on_best(axes: Axes, condition: Condition) -> None:
    _draw(axes, condition, condition.rows("curves"), "best_arm_rate", "best_arm", "Share on the best arm")
    axes.set(xlim=(0, None), ylim=(0, 1.02))
