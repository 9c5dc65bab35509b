"""The sentences and tables of a running test."""

import math
from typing import Any

import pandas as pd

from decision_studies.bandits.advising.simulation import MOST_ARMS, REPLAYS
from decision_studies.bandits.observations import Observations
from decision_studies.core.study import Result
from decision_studies.show import prose
from decision_studies.show.parts import Display

SURE = 0.9


def question(test: Observations, result: Result) -> str:
    what = f"mean {test.value}" if test.value else "rate of success"
    prior = "" if test.value else "Each rate has a Beta({:g}, {:g}) prior. ".format(*test.prior)
    return (
        f"After {prose.counted(result.advice.trials.sum(), 'trial')}, which of {len(result.advice)} arms has "
        f"the highest {what}, and can the test stop? {prior}An arm's expected loss is how far it falls short "
        f"of the best arm's {what}, on average. The rule is to stop once the leader's is under the bearable "
        f"loss: {prose.number(100 * test.tolerance)}% of "
        + (
            "its mean, or of its standard deviation if that is less."
            if test.value
            else "its rate, or of its rate of failure if that is less."
        )
    )


def _lift(row: Any) -> str:
    """In percent, or as a difference where the control's mean is no base for one."""
    if math.isnan(row.lift):
        return prose.interval(row.difference, row.difference_low, row.difference_high)
    error = 25 * (row.lift_high - row.lift_low)
    middle, low, high = (
        f"{prose.rounded(100 * lift, error)}%" for lift in (row.lift, row.lift_low, row.lift_high)
    )
    return f"{middle} ({low} to {high})"


def finding(result: Result) -> str:
    [decision] = result.decision.itertuples()
    rows = result.advice.set_index("arm")
    leader = rows.loc[decision.arm]
    name = prose.quoted(decision.arm)
    standing = (
        f"{'It' if decision.stop else name} is the best with a probability of {prose.chance(leader.p_best)}"
    )
    if decision.arm != decision.control:
        measure = "difference from" if math.isnan(leader.lift) else "lift over"
        standing += f", and its {measure} {prose.quoted(decision.control)} is {_lift(leader)}"
    losses = (
        f"{prose.two_digits(decision.expected_loss)}, against a bearable "
        f"{prose.two_digits(decision.bearable_loss)}"
    )
    if not decision.stop:
        return prose.fitting(
            f"Keep testing: there is too little evidence to choose. {standing}.",
            f"Its expected loss is {losses}.",
        )
    return prose.fitting(
        f"Stop, and choose {name}. {standing}.",
        "Another arm may be better, but not by enough to matter." if leader.p_best < SURE else "",
        f"Its expected loss is {losses}." if decision.expected_loss > 1e-6 * decision.bearable_loss else "",
    )


def advice_table(test: Observations, result: Result) -> Display:
    control = result.decision.control.item()
    rows = result.advice.sort_values("p_best", ascending=False, kind="stable")
    least = 1e-6 * result.decision.bearable_loss.item()
    table = pd.DataFrame(
        {
            "Arm": rows.arm,
            "Trials": [f"{trials:,}" for trials in rows.trials],
            "Mean" if test.value else "Rate": rows.rate,
            "Probability of being best": list(map(prose.chance, rows.p_best)),
            "Difference" if rows.lift.isna().any() else "Lift": [
                "control" if row.arm == control else _lift(row) for row in rows.itertuples()
            ],
            "Expected loss": [
                prose.two_digits(loss) if loss > least else "about 0" for loss in rows.expected_loss
            ],
            "Share of the next batch": list(map(prose.percent, rows["share"].round(2))),
        }
    )
    caption = (
        f"Each arm, and its lead over {prose.quoted(control)} with a 95% credible interval. The next batch "
        "is split by Thompson's rule, in proportion to the probabilities of being best."
    )
    return Display("advice", caption, table)


def decision_table(result: Result) -> Display:
    [row] = result.decision.itertuples()
    cells = [row.arm, prose.two_digits(row.expected_loss), prose.two_digits(row.bearable_loss), row.stop]
    table = pd.DataFrame([cells], columns=["Leader", "Expected loss", "Bearable loss", "Stop"])
    return Display("decision", "The stopping rule, today.", table)


def daily_looks(test: Observations, result: Result) -> str:
    last = result.daily_looks.iloc[-1]
    arms = f" of its {MOST_ARMS} leading arms" if len(result.advice) > MOST_ARMS else ""
    amounts = " A day's total is taken to be normal." if test.value else ""
    return (
        f"Is it safe to look every day? The test was replayed from its start {REPLAYS:,} times, on true "
        f"means{arms} drawn from today's posterior, with {test.trials_a_day:,} trials a day split "
        f"evenly.{amounts} By day {last.day:.0f} the rule had stopped in "
        f"{prose.share(last.stopped, last.stopped_se)} of them. In {prose.share(last.worse, last.worse_se)} "
        "it had picked a worse arm, for a mean loss over all the replays of "
        f"{prose.estimate(last.loss, last.loss_se)}."
    )


def looks_table(result: Result) -> Display:
    rows = result.daily_looks.query("day in (1, 7, 14, 28, 56)")
    table = pd.DataFrame(
        {
            "By day": rows.day,
            "Stopped": list(map(prose.share, rows.stopped, rows.stopped_se)),
            "Picked a worse arm": list(map(prose.share, rows.worse, rows.worse_se)),
            "Mean loss": list(map(prose.estimate, rows.loss, rows.loss_se)),
        }
    )
    return Display("daily_looks", "The rule in the replays, when it is consulted every day.", table)
