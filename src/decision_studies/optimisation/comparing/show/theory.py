"""The slides' two guarantees, as the report shows their checks."""

from collections.abc import Iterator

import pandas as pd
from matplotlib.figure import Figure

from decision_studies.core.study import Result
from decision_studies.optimisation.comparing.show.baseline import name_of
from decision_studies.optimisation.comparing.theory import NEAR
from decision_studies.optimisation.scenario import Scenario
from decision_studies.show import prose, style
from decision_studies.show.lines import Panel, draw_panel
from decision_studies.show.parts import Display, Part, Plot


def parts(scenario: Scenario, result: Result) -> Iterator[Part]:
    if "bound" in result.tables:
        yield from _bound(result.bound)
    if len(result.tables.get("convergence", ())):
        thompson = (name_of(scenario, each) for each in scenario.strategies if each.kind == "thompson")
        yield from _convergence(result.convergence, next(thompson, None))


def _bound(rows: pd.DataFrame) -> Iterator[Part]:
    last = rows.iloc[-1]
    verdict = "So it says nothing at this budget, since" if last.bound > last.random else "By comparison,"
    yield (
        "The regret bound of Srinivas et al. assumes a finite set of points, a function drawn from the "
        f"model’s own prior and a known noise. On {last.grid_points} points under just those terms, "
        f"{prose.percent(last.within)} of runs of GP-UCB stay under it throughout, where the theorem "
        f"promises {prose.percent(last.promised)}. At the end the bound is {prose.number(last.bound, 3)}, "
        f"against a mean cumulative regret of {prose.estimate(last.mean_cumulative, last.cumulative_se)}. "
        f"{verdict} random search has {prose.number(last.random, 3)}."
    )

    def draw(rows: pd.DataFrame) -> Figure:
        figure, [axes] = style.panels(height=2.6)
        band = ["cumulative_low", "cumulative_high"]
        draw_panel(
            axes,
            Panel(
                rows, "evaluation", "mean_cumulative", "Evaluation", "Cumulative regret", "", band, "linear"
            ),
        )
        entries = {"GP-UCB": axes.lines[0]}
        for column, label, dashes in (("bound", "The bound", "--"), ("random", "Random search", ":")):
            [entries[label]] = axes.plot(rows.evaluation, rows[column], dashes, color=style.INK, gid=column)
        style.legend(figure, entries)
        return figure

    caption = "GP-UCB under the theorem’s own terms and schedule, with a 95% band, beside its bound."
    yield Plot("bound", caption, rows, draw)
    cells = {
        "Points": last.grid_points,
        "Mean regret": prose.estimate(last.mean_cumulative, last.cumulative_se),
        "Worst run": prose.number(last.worst, 3),
        "Bound": prose.number(last.bound, 3),
        "Random search": prose.number(last.random, 3),
        "Runs under it": prose.percent(last.within),
        "Promised": prose.percent(last.promised),
    }
    yield Display("bound", "Cumulative regret at the end, ± one standard error.", pd.DataFrame([cells]))


def _convergence(rows: pd.DataFrame, thompson: str | None) -> Iterator[Part]:
    if thompson:
        rows = rows[rows.strategy == thompson]
        ends = rows.groupby("objective", sort=False).far.agg(["first", "last"])
        clauses = [
            f"from {prose.percent(first)} to {prose.percent(last)} on {objective}"
            for objective, first, last in ends.itertuples()
        ]
        yield (
            "Basu and Ghosh prove that the chance of a point of Thompson sampling lying far from the "
            "optimum falls exponentially in the end. From the first quarter of these searches to the last, "
            f"the share of its points further than {NEAR:g} from every optimum goes "
            f"{prose.listing(clauses, 9)}."
        )
    cells = rows.assign(text=list(map(prose.share, rows.far, rows.far_se)))
    table = cells.pivot_table("text", ["objective", "strategy"], "quarter", "first", sort=False)
    table = table.add_prefix("Quarter ").rename_axis(["Objective", "Strategy"]).reset_index()
    caption = (
        f"The share of points further than {NEAR:g} from every optimum, where each input’s range counts as "
        "1, in each quarter of the search after its start, ± one standard error."
    )
    yield Display("convergence", caption, table)
