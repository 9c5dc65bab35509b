"""Tables for reading."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from decision_studies.bandits.comparing.show import phrases
from decision_studies.bandits.comparing.show.conditions import Condition
from decision_studies.show import prose
from decision_studies.show.parts import Display

MOST_SETTINGS = 15


def tables(conditions: list[Condition]) -> Iterator[Display]:
    """For up to a few settings each. Past that, a figure and the files say it better."""
    if len(conditions) > MOST_SETTINGS and conditions[0].point:
        return
    conditions = conditions[: 2 * MOST_SETTINGS]
    caption = "Regret at the end of a run, from the lowest mean up."
    if len(conditions[0].ranking) > 1:
        caption += " Each verdict is against the first policy in its setting."
    if any(condition.bandit.change == "none" for condition in conditions):
        caption += (
            " A run favours the arm that it pulled most, and names the one with the highest observed mean."
        )
    yield Display("summary", caption, _table(conditions, _regret))
    if calibrated := [each for each in conditions if each.is_calibrated]:
        caption = (
            "The pooled z-test at the 5% level, with the usual critical value of 1.96 and with one "
            "calibrated on equal arms."
        )
        yield Display("inference", caption, _table(calibrated, _inference))
    if planned := [condition for condition in conditions if len(condition.rows("optimality"))]:
        caption = (
            "How many fewer successes each policy expects than the Bayes-optimal one. That policy is the "
            "best on average over its prior, so at particular means another can beat it."
        )
        yield Display("optimality", caption, _table(planned, _optimality))


def _table(conditions: list[Condition], describe: Any) -> pd.DataFrame:
    rows = [
        {"Setting": phrases.place(condition) or None, "Policy": policy} | describe(condition, policy)
        for condition in conditions
        for policy in [
            *condition.ranking,
            *(name for name in condition.kinds if name not in condition.ranking),
        ]
    ]
    return pd.DataFrame(rows).dropna(axis="columns", how="all")


def _regret(condition: Condition, policy: str) -> dict[str, Any]:
    row = condition.summary.loc[policy]
    law = condition.rows("exact_summary", policy)
    described = {
        "Mean regret": phrases.regret(condition, policy),
        "Exact mean": prose.number(law["mean_regret"].iloc[0]) if len(law) else None,
        "95th percentile": prose.rounded(row["q95"], row["q95_se"]) if row["q95_se"] >= 0 else None,
    }
    if condition.bandit.change == "none":
        described["Favours a worse arm"] = prose.percent(row["favours_worse"])
        described["Names the best"] = prose.percent(row["names_best"])
    else:
        described["Against best fixed arm"] = prose.estimate(row["fixed_regret"], row["fixed_regret_se"])
        described["Reward"] = _reward(condition, policy)
    return described | {"Verdict": _verdict(condition, policy)}


def _reward(condition: Condition, policy: str) -> str:
    return prose.estimate(*condition.rows("rewards", policy).iloc[0][["total_reward", "total_reward_se"]])


def _verdict(condition: Condition, policy: str) -> str | None:
    if policy not in condition.ranking[1:]:
        return None
    gap = condition.gaps[policy]
    return {"higher": "worse", "negligible": "too close to matter"}.get(
        gap.verdict
    ) or f"needs {phrases.needed(gap)}"


def _inference(condition: Condition, policy: str) -> dict[str, Any]:
    test = condition.rows("inference", policy).set_index("test").loc["pooled"]
    return {
        "Successes": _reward(condition, policy),
        "Power": prose.percent(test["power"]),
        "Type I error": prose.percent(test["type_i_error"], int(condition.cells[0].null_repeats >= 2000)),
        "Calibrated value": f"{test['critical_value']:.2f}",
        "Calibrated power": prose.percent(test["calibrated_power"]),
    }


def _optimality(condition: Condition, policy: str) -> dict[str, Any]:
    row = condition.rows("optimality", policy).iloc[0]
    return {f"Distance from {row['versus']}": prose.estimate(row["distance"], row["se"])}
