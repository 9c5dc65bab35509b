"""Tables for reading."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import pandas as pd

from decision_studies.bandits.contests import Contest
from decision_studies.bandits.findings import phrases
from decision_studies.presentation import prose

MOST_SETTINGS = 15


class Display(NamedTuple):
    """The arguments of `Page.table`."""

    table: pd.DataFrame
    caption: str
    data: str


def tables(contests: list[Contest]) -> Iterator[Display]:
    """For up to a few settings each. Past that, a figure and the files say it better."""
    if len(contests) > MOST_SETTINGS and contests[0].point:
        return
    contests = contests[: 2 * MOST_SETTINGS]
    caption = "Regret at the end of a run, from the lowest mean up."
    if len(contests[0].ranking) > 1:
        caption += " Each verdict is against the first policy in its setting."
    if any(contest.bandit.change == "none" for contest in contests):
        caption += (
            " A run favours the arm that it pulled most, and names the one with the highest observed mean."
        )
    yield Display(_table(contests, _regret), caption, "summary")
    if calibrated := [each for each in contests if each.cells[0].null_repeats and not each.is_total]:
        caption = (
            "The pooled z-test at the 5% level, with the usual critical value of 1.96 and with one "
            "calibrated on equal arms."
        )
        yield Display(_table(calibrated, _inference), caption, "inference")
    if planned := [contest for contest in contests if len(contest.rows("optimality"))]:
        caption = (
            "How many fewer successes each policy expects than the Bayes-optimal one. That policy is the "
            "best on average over its prior, so at particular means another can beat it."
        )
        yield Display(_table(planned, _optimality), caption, "optimality")


def _table(contests: list[Contest], describe: Any) -> pd.DataFrame:
    rows = [
        {"Setting": phrases.place(contest) or None, "Policy": policy} | describe(contest, policy)
        for contest in contests
        for policy in [*contest.ranking, *(name for name in contest.kinds if name not in contest.ranking)]
    ]
    return pd.DataFrame(rows).dropna(axis="columns", how="all")


def _regret(contest: Contest, policy: str) -> dict[str, Any]:
    row, law, runs = (
        contest.summary.loc[policy],
        contest.rows("exact_summary", policy),
        contest.rows("final", policy),
    )
    described = {
        "Mean regret": phrases.regret(contest, policy),
        "Exact mean": prose.number(law["mean_regret"].iloc[0]) if len(law) else None,
        "95th percentile": prose.rounded(*contest.tail(policy)) if contest.repeats >= 40 else None,
    }
    if contest.bandit.change == "none":
        described["Favours a worse arm"] = prose.percent(row["favours_worse"])
        described["Names the best"] = prose.percent(row["names_best"])
    else:
        for heading, column in {"Against best fixed arm": "fixed_regret", "Reward": "total_reward"}.items():
            described[heading] = prose.estimate(row[column], runs[column].sem())
    return described | {"Verdict": _verdict(contest, policy)}


def _verdict(contest: Contest, policy: str) -> str | None:
    if len(contest.ranking) == 1 or policy not in contest.ranking[1:]:
        return None
    gap = contest.behind(policy)
    return {"higher": "worse", "negligible": "too close to matter"}.get(
        gap.verdict
    ) or f"needs {phrases.needed(gap)}"


def _inference(contest: Contest, policy: str) -> dict[str, Any]:
    test = contest.rows("inference", policy).set_index("test").loc["pooled"]
    return {
        "Successes": prose.estimate(*contest.rows("final", policy)["total_reward"].agg(["mean", "sem"])),
        "Power": prose.percent(test["power"]),
        "Type I error": prose.percent(test["type_i_error"], int(contest.cells[0].null_repeats >= 2000)),
        "Calibrated value": f"{test['critical_value']:.2f}",
        "Calibrated power": prose.percent(test["calibrated_power"]),
    }


def _optimality(contest: Contest, policy: str) -> dict[str, Any]:
    row = contest.rows("optimality", policy).iloc[0]
    return {f"Distance from {row['versus']}": prose.estimate(row["distance"], row["se"])}
