"""The figures of stated preferences."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from decision_studies.core.study import Result
from decision_studies.presentation import prose, style
from decision_studies.risk.figures import MOST_LOTTERIES, shown_lotteries
from decision_studies.risk.scenario import Scenario


def triangle_points(scenario: Scenario) -> pd.DataFrame:
    """The compared lotteries' chances of the worst and best outcome; empty if no triangle shows them."""
    laws = {name: scenario.laws[name] for preference in scenario.preferences for name in preference.names}
    outcomes = np.unique(np.concatenate([law.outcomes for law in laws.values()]))
    if len(outcomes) != 3 or len(laws) > MOST_LOTTERIES:
        return pd.DataFrame()
    points = pd.DataFrame(
        {
            "lottery": list(laws),
            "worst": outcomes[0],
            "best": outcomes[2],
            "p_worst": [law.below[law.count_up_to(outcomes[0])] for law in laws.values()],
            "p_best": [law.above[law.count_up_to(outcomes[1])] for law in laws.values()],
        }
    )
    spots = points.p_worst.to_numpy() + 1j * points.p_best.to_numpy()
    apart = (abs(spots[:, None] - spots) + np.eye(len(spots))).min() > 0.03
    return points if apart else pd.DataFrame()


def triangle(scenario: Scenario, result: Result, points: pd.DataFrame) -> Figure:
    """Marschak and Machina's triangle, in which expected utility has straight, parallel contours."""
    figure, [axes] = style.panels(height=3.3)
    axes.fill([0, 1, 0], [0, 0, 1], color=style.FAINT, alpha=0.5, linewidth=0)
    spots = {row.lottery: (row.p_worst, row.p_best) for row in points.itertuples()}
    looks = style.looks(spots, {name: place for place, name in enumerate(shown_lotteries(scenario, result))})
    entries = {}
    for name, look in looks.items():
        [entries[name]] = axes.plot(*spots[name], look.marker, color=look.colour, markersize=7)
    for row in result.preferences.itertuples():
        arrow = {"arrowstyle": "-" if row.relation == "indifferent" else "-|>", "shrinkA": 5, "shrinkB": 5}
        colour = style.INK if row.in_conflict or result.axioms.consistent[0] else style.GREY
        axes.annotate("", spots[row.lottery], spots[row.versus], arrowprops=arrow | {"color": colour})
    axes.set(xlim=(-0.04, 1.04), ylim=(-0.04, 1.04), aspect="equal")
    axes.set_xlabel(f"Chance of the worst outcome, {prose.number(points.worst[0])}")
    axes.set_ylabel(f"Chance of the best outcome, {prose.number(points.best[0])}")
    style.legend(figure, entries)
    return figure


def utility(result: Result) -> Figure:
    figure, [axes] = style.panels(height=2.3)
    few = len(result.utility) <= 50
    axes.plot(result.utility.outcome, result.utility.utility, marker="o" if few else "", linewidth=1)
    axes.set(xlabel="Outcome", ylabel="Utility, scaled from 0 to 1")
    return figure
