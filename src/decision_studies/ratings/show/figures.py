"""The figures of a ratings scenario."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from decision_studies.core.study import Result
from decision_studies.ratings import figure_tables
from decision_studies.ratings.scenario import Scenario
from decision_studies.ratings.show import names
from decision_studies.show import prose, style
from decision_studies.show.intervals import estimates_and_chances
from decision_studies.show.lines import Panel, draw_panel, line_figure
from decision_studies.show.maps import choice_maps
from decision_studies.show.parts import Part, Plot

MOST_LISTED = 20
MOST_CURVES = 6
MOST_TRACES = 4
MOST_DOTS = 20  # ratings of one option


def _shown(result: Result, most: int) -> str:
    options = len(result.summary)
    return f" Of {options:,} options, the {most} with the highest means are shown." if options > most else ""


def overview(scenario: Scenario, result: Result) -> Plot:
    is_drawn = "p_best_se" in result.summary

    def draw(shown: pd.DataFrame) -> Figure:
        labels = [names.chance(scenario, share) for share in shown.p_best]
        figure, means, marks = estimates_and_chances(shown, "option", ["mean", "mu_low", "mu_high"], labels)
        [average] = means.plot(shown.average, range(len(shown)), "x", color=style.COLOURS[1], gid="average")
        low, high = scenario.scale.ends
        margin = (high - low) / 50
        means.set(xlabel="Mean rating μ", xlim=np.clip(means.get_xlim(), low - margin, high + margin))
        entries = zip(
            ["Posterior mean", "95% credible interval", "Plain average"], [*marks, average], strict=True
        )
        style.legend(figure, dict(entries))
        return figure

    whiskers = " Whiskers on the bars are 95% Monte Carlo intervals." if is_drawn else ""
    caption = (
        "Each option's mean rating, with the plain average that the prior pulls in, and the posterior "
        f"probability that its mean is the highest.{whiskers}{_shown(result, MOST_LISTED)}"
    )
    rows = names.ranked(result).head(MOST_LISTED).filter(regex="^(option|mean|mu_|average|p_best)")
    return Plot("overview", caption, rows, draw)


def predictive(scenario: Scenario, result: Result) -> Plot:
    def draw(law: pd.DataFrame) -> Figure:
        height = law.columns[-1]
        panel = Panel(law, "rating", height, "Next rating", height.capitalize(), x_scale="linear")
        figure = line_figure([panel], "option", style.looks(law.option), marked=True, height=2.3)
        [axes] = figure.axes
        axes.axvline(scenario.bar, **style.GUIDE)
        axes.set_ylim(0, None)
        axes.locator_params("x", integer=True)
        return figure

    shown = names.ranked(result).head(MOST_CURVES)
    caption = f"The law of each option's next rating. The dotted line marks {prose.number(scenario.bar)}."
    if scenario.law == "normal":
        worst = shown.sort_values("p_off_scale").iloc[-1]
        caption += (
            f" The most that falls off the scale is {prose.percent(worst.p_off_scale, 1)}, for "
            f"{worst.option}."
        )
    if shown.duplicated(["n", "mean", "p_above"]).any():
        caption += " Options with the same ratings share a curve."
    return Plot(
        "predictive",
        caption + _shown(result, MOST_CURVES),
        figure_tables.predictive_law(scenario, shown),
        draw,
    )


def sweeps(scenario: Scenario, result: Result) -> Iterator[Plot]:
    """The prior mean matters most, so it has a figure to itself."""
    if "m" in scenario.sweep:
        yield _sweep(scenario, result, "prior_mean", ["m"])
    if others := [name for name in scenario.sweep if name != "m"]:
        yield _sweep(scenario, result, "prior_spread", others)


def _looks(result: Result, switches: pd.DataFrame) -> dict[str, style.Look]:
    """For the options that lead somewhere, and then the best by mean."""
    order = list(names.ranked(result).option)
    options = list(dict.fromkeys([order[0], *switches[["before", "after"]].to_numpy().ravel(), *order]))
    places = {option: place for place, option in enumerate(order[:MOST_CURVES])}
    return style.looks(sorted(options[:MOST_CURVES], key=order.index), places)


def _sweep(scenario: Scenario, result: Result, name: str, parameters: list[str]) -> Plot:
    switches = result.switches[result.switches.parameter.isin(parameters)]
    looks = _looks(result, switches)
    has_ratings = (
        parameters == ["m"] and len(result.summary) <= MOST_CURVES and result.summary.n.max() <= MOST_DOTS
    )

    def draw(rows: pd.DataFrame) -> Figure:
        panels = [
            Panel(
                rows[rows.parameter == parameter],
                "value",
                criterion,
                f"{names.MEANINGS[parameter]} {names.SYMBOLS[parameter]}",
                prose.capitalised(words),
                switches=switches.value[
                    (switches.parameter == parameter) & (switches.criterion == criterion)
                ],
            )
            for parameter in parameters
            for criterion, words in names.criterion_names(scenario).items()
        ]
        if not has_ratings:
            return line_figure(panels, "option", looks, marked=True, height=1.9 if parameters[1:] else 2.7)
        figure, (given, *grid) = style.panels(4, height=2.6)
        _ratings(given, scenario, result, looks)
        for axes, panel in zip(grid, panels, strict=True):
            draw_panel(axes, panel, "option", looks, marked=True)
        style.legend(figure, looks)
        return figure

    varied = prose.listing(map(names.SYMBOLS.get, parameters)) + (", one a row" if parameters[1:] else "")
    opening = "The ratings themselves, and then the" if has_ratings else "The"
    caption = f"{opening} exact criteria against the prior's {varied}, with the rest of the prior held fixed."
    if len(switches):
        caption += " Dotted lines mark where the best option changes."
    if len(result.summary) > MOST_CURVES:
        caption += f" {MOST_CURVES} leading options are shown."
    shown = result.sweep.parameter.isin(parameters) & result.sweep.option.isin(looks)
    return Plot(name, caption, result.sweep[shown], draw, is_main=has_ratings)


def _ratings(axes: Axes, scenario: Scenario, result: Result, looks: dict[str, style.Look]) -> None:
    """A dot for each, with equal ones side by side."""
    for row, (option, look) in enumerate(looks.items()):
        own = result.leave_one_out[result.leave_one_out.option == option]
        offsets = [
            (dot - (count - 1) / 2) * min(0.2, 0.7 / count) for count in own["count"] for dot in range(count)
        ]
        axes.plot(
            own.rating.repeat(own["count"]), row + np.array(offsets), "o", color=look.colour, ms=7, gid=option
        )
    style.name_rows(axes, list(looks))
    low, high = scenario.scale.ends
    axes.set(xlabel="Rating", xlim=(low - (high - low) / 25, high + (high - low) / 25))
    axes.locator_params("x", integer=True)


def attitudes(result: Result) -> Plot:
    switches = result.attitude_switches
    looks = _looks(result, switches)

    def draw(rows: pd.DataFrame) -> Figure:
        labels = "Risk aversion a, from daring to cautious", "Certainty equivalent"
        return line_figure(
            [Panel(rows, "a", "certainty_equivalent", *labels, switches=switches.a)], "option", looks
        )

    caption = "The sure rating that is as good as each option's next one, under exponential utility."
    if len(switches):
        caption += " Dotted lines mark where the choice changes."
    if len(result.summary) > MOST_CURVES:
        caption += f" {MOST_CURVES} leading options are shown."
    return Plot("attitudes", caption, result.attitudes[result.attitudes.option.isin(looks)], draw)


def crossed(scenario: Scenario, result: Result) -> Iterator[Part]:
    assert scenario.cross
    titles = (f"Best by {words}" for words in names.criterion_names(scenario).values())
    rows = result.crossed.rename(
        columns=dict(zip(["best", "best_p_above", "best_quantile"], titles, strict=True))
    )
    rows = rows.drop(columns="tied").melt(list(scenario.cross), var_name="panel", value_name="best")
    labels = [f"{names.MEANINGS[name]} {names.SYMBOLS[name]}" for name in scenario.cross]
    return choice_maps(
        rows, scenario.cross, labels, style.looks(names.ranked(result).option.head(MOST_CURVES))
    )


def traces(result: Result) -> Plot:
    options = names.ranked(result).option.head(MOST_TRACES)

    def draw(rows: pd.DataFrame) -> Figure:
        figure, axes = style.panels(
            2 * len(options), len(options), height=1.5, by_column=True, sharex=True, sharey="row"
        )
        for option, means, variances in zip(options, axes, axes[len(options) :], strict=False):
            for number, chain in rows[rows.option == option].groupby("chain"):
                means.plot(chain.step, chain.mu, linewidth=0.5, gid=str(number))
                variances.semilogy(chain.step, chain.variance, linewidth=0.5, gid=str(number))
            style.title(means, option)
            variances.set_xlabel("Step")
            if means is axes[0] or style.is_narrow():
                means.set_ylabel("Mean μ")
                variances.set_ylabel("Variance σ²")
        return figure

    steps = prose.counted(result.trace.step.max(), "step")
    caption = (
        f"The first {steps} of {result.trace.chain.max()} Gibbs chains, one colour each, from a common start."
    )
    return Plot(
        "traces", caption + _shown(result, MOST_TRACES), result.trace[result.trace.option.isin(options)], draw
    )
