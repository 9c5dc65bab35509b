"""Regret round by round."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from decision_studies.bandits.comparing import figure_tables
from decision_studies.bandits.comparing.show.conditions import Condition
from decision_studies.show import style
from decision_studies.show.lines import Panel, draw_panel, is_crowded, name_lines
from decision_studies.show.parts import Plot

View = Callable[[Axes, Condition], dict[str, Any] | None]  # draws a panel, and gives any more for the legend
MOST_ENVIRONMENTS = 4
MOST_LEADERS = 2
_BOUNDS = {
    "ucb1": ("UCB1's bound", (0, (6, 2))),
    "lai_robbins": ("Lai–Robbins rate (asymptotic)", (0, (1, 1.5))),
}


def curves(conditions: list[Condition]) -> Iterator[Plot]:
    """Each environment at its longest horizon."""
    longest = {each.bandit.name: each for each in sorted(conditions, key=lambda each: each.horizon)}
    telling = [
        each for each in longest.values() if each.horizon > 1 and each.summary["mean_regret"].max() > 0
    ]
    if not (shown := telling[:MOST_ENVIRONMENTS]):
        return
    notes = " Bands are 95% intervals, where they are wide enough to see."
    if any(each.is_total for each in shown):
        notes += " A table's tests run side by side, and their rounds are added."
    notes += shown[0].left_out(len(telling), MOST_ENVIRONMENTS)
    caption = (
        "Mean regret so far, against the round and then against its logarithm. On the second axis, "
        "regret that grows as log t makes a straight line."
    )
    if any(map(_ceiling, shown)):
        caption += " The highest lines leave the panels."
    yield _plot(
        "curves", caption + notes, shown, [_cumulative, _against_log], "mean_regret|regret_(low|high)"
    )
    caption = (
        "The share of runs that pull the round's best arm, and then regret divided by the rounds so "
        "far, which falls as a policy learns."
    )
    if "explore_then_commit" in shown[0].kinds.values():
        caption += " While a policy takes the arms in turn, its share swings between 0 and 1."
    yield _plot("learning", caption + notes, shown, [_on_best, _per_round], "best_arm|per_round")


def _plot(name: str, caption: str, shown: list[Condition], views: list[View], columns: str) -> Plot:
    looks = {label: look for each in shown for label, look in each.looks.items()}

    def draw(rows: pd.DataFrame) -> Figure:
        figure, grid = style.panels(2 * len(shown), 1 if is_crowded(looks) else 2, 2.7)
        bounds: dict[str, Any] = {}
        for axes, (condition, view) in zip(grid, product(shown, views), strict=True):
            bounds |= view(axes, condition) or {}
        leaders = [each.ranking[:MOST_LEADERS] for each in shown for _ in views]
        name_lines(figure, looks, leaders, bounds)
        return figure

    rows = pd.concat(each.rows("curves") for each in shown)
    if is_crowded(looks):
        caption += " The two policies with the least regret are bold."
    return Plot(name, caption, rows.filter(regex=f"^(environment|policy|horizon|round)$|{columns}"), draw)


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


def _cumulative(axes: Axes, condition: Condition) -> dict[str, Any]:
    _draw(
        axes,
        condition,
        condition.rows("curves"),
        "mean_regret",
        "regret",
        "Mean regret",
        title=condition.title,
    )
    axes.set(xlim=(0, None), ylim=(0, _ceiling(condition)))
    return _bounds(axes, condition)


def _against_log(axes: Axes, condition: Condition) -> None:
    _draw(axes, condition, condition.rows("curves"), "mean_regret", "regret", "Mean regret", x_scale="log")
    axes.set_ylim(0, _ceiling(condition))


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
    _draw(
        axes,
        condition,
        condition.rows("curves"),
        "best_arm_rate",
        "best_arm",
        "Share on the best arm",
        title=condition.title,
    )
    axes.set(xlim=(0, None), ylim=(0, 1.02))
