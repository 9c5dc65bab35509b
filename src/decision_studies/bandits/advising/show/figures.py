"""The figures of a running test."""

import pandas as pd
from matplotlib import ticker
from matplotlib.figure import Figure

from decision_studies.bandits.observations import Observations
from decision_studies.core.study import Result
from decision_studies.show import prose, style
from decision_studies.show.intervals import estimates_and_chances
from decision_studies.show.lines import Panel, draw_panel
from decision_studies.show.parts import Plot

MOST_ARMS = 20


def arms(test: Observations, result: Result) -> Plot:
    columns = ["rate", "rate_low", "rate_high"]
    measure = "mean" if test.value else "rate"

    def draw(rows: pd.DataFrame) -> Figure:
        figure, rates, marks = estimates_and_chances(
            rows, "arm", columns, list(map(prose.chance, rows.p_best))
        )
        rates.set_xlabel(prose.shorten(f"Mean {test.value}", 44) if test.value else "Rate of success")
        style.legend(figure, dict(zip([f"Observed {measure}", "95% credible interval"], marks, strict=True)))
        return figure

    caption = f"Each arm's {measure} so far, and the probability that its true {measure} is the highest."
    if len(result.advice) > MOST_ARMS:
        caption += f" The {MOST_ARMS} likeliest are shown."
    return Plot(
        "arms", caption, result.advice.nlargest(MOST_ARMS, "p_best")[["arm", *columns, "p_best"]], draw
    )


def daily_looks(result: Result) -> Plot:
    def draw(rows: pd.DataFrame) -> Figure:
        figure, grid = style.panels(2, height=2.3)
        for axes, (name, label) in zip(
            grid, [("stopped", "Stopped"), ("worse", "Stopped for a worse arm")], strict=True
        ):
            draw_panel(
                axes,
                Panel(
                    rows, "day", name, "Day", label, band=[f"{name}_low", f"{name}_high"], x_scale="linear"
                ),
            )
            axes.set_ylim(0, max(axes.get_ylim()[1], 0.01))
            axes.yaxis.set_major_formatter(ticker.PercentFormatter(1))
        return figure

    caption = (
        "The share of simulated tests that the rule has stopped by each day, and stopped wrongly, with 95% "
        "bands."
    )
    return Plot(
        "daily_looks", caption, result.daily_looks.filter(regex="^(day|stopped|worse)(_low|_high)?$"), draw
    )
