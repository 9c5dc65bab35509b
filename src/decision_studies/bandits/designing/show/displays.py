"""A trial's tables for reading."""

from collections.abc import Callable, Iterator
from typing import Any

import pandas as pd

from decision_studies.bandits.designing.show.designs import Designs, estimate, share
from decision_studies.show import prose
from decision_studies.show.parts import Display


def _each(rows: pd.DataFrame, written: Callable[[Any, str], str], column: str) -> list[str]:
    return [written(row, column) for _, row in rows.iterrows()]


def characteristics(designs: Designs) -> Display:
    rows = designs.result.trial
    cells = {
        "Power": _each(rows, share, "power"),
        "Family-wise error": _each(rows, share, "family_wise_error"),
        "Calibrated power": _each(rows, share, "calibrated_power"),
        "Successes" if designs.is_binary else "Total outcome": _each(rows, estimate, "successes"),
        "Helped" if designs.is_binary else "Gain": _each(rows, estimate, "helped"),
    }
    if designs.scenario.design.looks:
        cells["Mean size"] = _each(rows, estimate, "mean_size")
    caption = (
        "Each design. Calibrated power uses the threshold that holds the error at its level. The last "
        f"{'but one ' if designs.scenario.design.looks else ''}column is what the design gains over an even "
        "split of the same patients."
    )
    return Display("trial", caption, designs.with_settings(rows, cells))


def calibration(designs: Designs) -> Display:
    rows = designs.result.trial
    cells = {
        "Threshold": rows.threshold,
        "Calibrated threshold": rows.calibrated_threshold,
        "Calibrated error": _each(rows, share, "calibrated_error"),
    }
    statistic = "the probability of being best" if designs.scenario.design.looks else "z"
    caption = (
        f"Thresholds for {statistic}. The calibrated one is found on one set of runs, and its error on "
        "another."
    )
    return Display("trial", caption, designs.with_settings(rows, cells))


def sample_size(designs: Designs) -> Iterator[Display]:
    if not designs.scenario.design.power:
        return
    rows = designs.result.sample_size
    cells = {
        "Patients needed": [
            f"{row.horizon:,.0f} ({prose.number(row.horizon_low)} to {prose.number(row.horizon_high)})"
            if row.horizon > 0
            else "not reached"
            for row in rows.itertuples()
        ],
        "Power": _each(rows, share, "power"),
        "Family-wise error": _each(rows, share, "family_wise_error"),
        "Calibrated power": _each(rows, share, "calibrated_power"),
        "On the best arm": _each(rows, share, "best_share"),
    }
    caption = "The least size that reaches the power, with a 95% interval for the simulation's error."
    yield Display("sample_size", caption, designs.with_settings(rows, cells, but="horizon"))


def errors(designs: Designs) -> Display:
    rows = designs.rows("trial_errors")
    table = pd.DataFrame(
        {
            "Policy": rows.policy,
            "Common mean": [prose.number(mean, 3) for mean in rows.common_mean],
            "Drift": [prose.number(drift, 3) for drift in rows.drift],
            "Family-wise error": _each(rows, share, "family_wise_error"),
            "Calibrated error": _each(rows, share, "calibrated_error"),
        }
    )
    worst_first = table.loc[rows.family_wise_error.sort_values(ascending=False, kind="stable").index]
    return Display(
        "trial_errors",
        f"The error when all arms are alike{designs.within}, from the highest down.",
        worst_first,
    )


def arms(designs: Designs) -> Display:
    rows = designs.rows("trial_arms")
    table = pd.DataFrame(
        {
            "Policy": rows.policy,
            "Arm": rows.arm,
            "True mean": rows.true_mean,
            "Share of patients": _each(rows, share, "share"),
            "Bias": _each(rows, estimate, "bias"),
            "Stopped for" if designs.scenario.design.looks else "Declared better": _each(
                rows, share, "declared"
            ),
        }
    )
    caption = (
        f"Each arm{designs.within}. Its bias is how far its observed mean lies above its true one, on "
        "average."
    )
    return Display("trial_arms", caption, table)
