"""The figures of a ratings scenario."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from decision_studies.core.statistics import Z
from decision_studies.core.study import Result
from decision_studies.presentation import prose, style
from decision_studies.ratings import names
from decision_studies.ratings.normal import StudentT
from decision_studies.ratings.scenario import Scenario
from decision_studies.ratings.tables import next_rating

_MOST_LABELLED_SWITCHES = 3


def overview(scenario: Scenario, result: Result) -> Figure:
    shown = names.ranked(result).head(names.MOST_ROWS)
    rows = np.arange(len(shown))
    figure, (means, best) = style.panels(2, height=0.9 + 0.23 * len(shown), sharey=True, width_ratios=[2, 1])
    interval = means.hlines(rows, shown.mu_low, shown.mu_high, color=style.COLOURS[0], linewidth=1.2)
    (mean,) = means.plot(shown["mean"], rows, "o", color=style.COLOURS[0])
    (average,) = means.plot(shown.average, rows, "x", color=style.COLOURS[1])
    low, high = scenario.scale
    margin = (high - low) / 50
    means.set_xlim(max(means.get_xlim()[0], low - margin), min(means.get_xlim()[1], high + margin))
    means.set_xlabel("Mean rating μ")
    bars = best.barh(rows, shown.p_best, 0.6, xerr=Z * shown.p_best_se if "p_best_se" in shown else None)
    best.bar_label(bars, [names.chance(scenario, share) for share in shown.p_best], padding=3, fontsize=8)
    best.set(xlabel="Probability of being best", xlim=(0, 1.4 * max(shown.p_best.max(), 0.01)))
    best.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    best.grid(axis="y", visible=False)
    style.name_rows(means, list(shown.option))
    style.legend(
        figure, {"Posterior mean": mean, "95% credible interval": interval, "Plain average": average}
    )
    return figure


def predictive_law(scenario: Scenario, result: Result) -> pd.DataFrame:
    """The leaders' laws of the next rating: densities on a grid, or the probability of each level."""
    shown = names.ranked(result).head(names.MOST_CURVES)
    law, options = next_rating(scenario), shown.index.to_numpy()
    if isinstance(law, StudentT):
        ratings = np.linspace(scenario.scale[0], scenario.scale[1], 201)
        column, heights = "density", law.among(options).density(ratings[:, None]).T
    else:
        ratings, column, heights = law.levels, "probability", law.probabilities[options]
    index = pd.MultiIndex.from_product([shown.option, ratings], names=["option", "rating"])
    return pd.DataFrame({column: heights.ravel()}, index).reset_index()


def predictive(scenario: Scenario, law: pd.DataFrame) -> Figure:
    figure, (axes,) = style.panels(height=2.3)
    height, entries = law.columns[-1], {}
    for option, look in style.looks(law.option).items():
        curve = law[law.option == option]
        marker = look.marker if height == "probability" else None
        (entries[option],) = axes.plot(curve.rating, curve[height], marker=marker, **look.line)
    axes.axvline(scenario.bar, color=style.GREY, linestyle=":", linewidth=1)
    axes.set(xlabel="Next rating", ylabel=height.capitalize(), ylim=(0, None))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    style.legend(figure, entries)
    return figure


def sweep_groups(scenario: Scenario) -> dict[str, list[str]]:
    """The prior mean matters most, so it has a figure to itself."""
    groups = {
        "prior_mean": [name for name in scenario.sweep if name == "m"],
        "prior_spread": [name for name in scenario.sweep if name != "m"],
    }
    return {name: parameters for name, parameters in groups.items() if parameters}


def sweeps(scenario: Scenario, result: Result, parameters: list[str]) -> Figure:
    criteria, options = names.criterion_names(scenario), names.swept_options(result, parameters)
    leading = [option for option in names.ranked(result).option.head(names.MOST_CURVES) if option in options]
    places = {option: place for place, option in enumerate(names.ranked(result).option) if option in leading}
    figure, axes = style.panels(3 * len(parameters), height=2.7 if len(parameters) == 1 else 1.9)
    sweep, switches, entries = result.sweep[result.sweep.option.isin(options)], result.switches, {}
    cells = [(parameter, criterion) for parameter in parameters for criterion in criteria]
    for panel, (parameter, criterion) in zip(axes, cells, strict=True):
        values = scenario.sweep[parameter]
        for option, look in style.looks(leading + options, places).items():
            curve = sweep[(sweep.parameter == parameter) & (sweep.option == option)].sort_values("value")
            marker = look.marker if len(values) < 8 else None
            (entries[option],) = panel.plot(curve.value, curve[criterion], marker=marker, lw=1.2, **look.line)
        if parameter != "m" and max(values) >= 10 * min(values):
            panel.set_xscale("log")
            panel.minorticks_off()
        panel.set_xlabel(f"{names.MEANINGS[parameter]} {names.SYMBOLS[parameter]}")
        panel.set_ylabel(prose.capitalised(criteria[criterion]))
        _mark(panel, switches[(switches.parameter == parameter) & (switches.criterion == criterion)].value)
    style.legend(figure, entries)
    return figure


def _mark(axes: Axes, values: pd.Series) -> None:
    """Values stand above the panel, each on its own line, so that close ones do not collide."""
    for level, value in enumerate(values):
        axes.axvline(value, color=style.INK, linestyle=":", linewidth=0.9)
        if len(values) <= _MOST_LABELLED_SWITCHES:
            axes.annotate(
                prose.number(value),
                (value, 1),
                (0, 3 + 9 * level),
                xycoords=axes.get_xaxis_transform(),
                textcoords="offset points",
                ha="center",
                fontsize=8,
            )


def traces(result: Result) -> Figure:
    options = names.ranked(result).option.head(names.MOST_TRACES)
    figure, axes = style.panels(2 * len(options), len(options), height=1.5, sharex=True, sharey="row")
    for column, option in enumerate(options):
        means, variances = axes[column], axes[len(options) + column]
        for _, chain in result.trace[result.trace.option == option].groupby("chain"):
            means.plot(chain.step, chain.mu, linewidth=0.5)
            variances.semilogy(chain.step, chain.variance, linewidth=0.5)
        means.set_title(prose.shorten(option, 18))
        variances.set_xlabel("Step")
        variances.minorticks_off()
    axes[0].set_ylabel("Mean μ")
    axes[len(options)].set_ylabel("Variance σ²")
    return figure
