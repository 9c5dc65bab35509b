"""What adapting does to estimates, and what it would have gained in past tests."""

from collections.abc import Iterator

import pandas as pd
from matplotlib.figure import Figure

from decision_studies.bandits.comparing.show.conditions import Condition
from decision_studies.show import style
from decision_studies.show.lines import Panel, line_figure
from decision_studies.show.parts import Plot


def arms(conditions: list[Condition]) -> Iterator[Plot]:
    """For the first environment with several different means; with two arms, the text is enough."""
    telling = [
        each
        for each in conditions
        if each.bandit.fixed_means is not None and len(set(each.bandit.fixed_means)) > 2 and each.repeats > 1
    ]
    if not telling:
        return
    condition = max(telling, key=lambda each: each.horizon)

    def draw(rows: pd.DataFrame) -> Figure:
        pulls = Panel(rows, "true_mean", "mean_pulls", "Arm's true mean", "Mean pulls", x_scale="linear")
        bias = pulls._replace(y="bias", y_label="Bias of its observed mean", band=["bias_low", "bias_high"])
        pulls = pulls._replace(rows=rows[rows.mean_pulls > 0], y_scale="log", title=condition.title)
        figure = line_figure(
            [pulls, bias], "policy", condition.looks, marked=len(rows) <= 60, leaders=condition.ranking[:2]
        )
        figure.axes[1].axhline(0, color=style.GREY, linewidth=0.8)
        return figure

    caption = (
        "How the pulls are shared among the arms, and then how far an arm's observed mean lies "
        "from its true one, on average, with 95% bands. An arm that starts unluckily tends to be left "
        "before it recovers."
    )
    yield Plot("arms", caption, condition.rows("arms").drop(columns="mean_reward"), draw)


def gains_by_test(conditions: list[Condition]) -> Iterator[Plot]:
    """For the first table of tests."""
    totals = (each for each in conditions if each.is_total and each.summary["uniform_regret"].iloc[0] > 0)
    if not (condition := next(totals, None)):
        return
    tests = {(cell.problem.bandit.name, cell.problem.horizon) for cell in condition.cells}
    gains = pd.DataFrame(sorted(tests), columns=["environment", "horizon"]).merge(condition.result.rewards)
    gains["rank"] = gains.groupby("policy").uniform_gain.rank(method="first")

    def draw(rows: pd.DataFrame) -> Figure:
        labels = "Test, in order of the policy's gain", "Successes gained over an even split"
        panel = Panel(rows, "rank", "uniform_gain", *labels, band=["uniform_gain_low", "uniform_gain_high"])
        figure = line_figure([panel], "policy", condition.looks, marked=True, height=2.8)
        figure.axes[0].locator_params("x", integer=True)
        return figure

    caption = (
        f"The expected gain in each of the {len(tests):,} tests, "
        f"from {condition.repeats:,} runs of each under rates drawn from its posterior, with 95% bands."
    )
    yield Plot("tests", caption, gains.filter(regex="^(environment|policy|horizon|rank|uniform_gain)"), draw)
