"""The answer over many environments, and at the best value of a swept constant."""

from collections.abc import Iterator
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from decision_studies.bandits.comparing.show.conditions import Condition
from decision_studies.show import prose, style
from decision_studies.show.intervals import draw_intervals, mark_no_difference
from decision_studies.show.parts import Display, Part, Plot
from decision_studies.show.prose import two_digits

MANY_ENVIRONMENTS = 4
_VERDICTS = {
    "lower": "better",
    "higher": "worse",
    "negligible": "too close to matter",
    "unresolved": "needs more repeats",
}


def leads_with_overall(conditions: list[Condition]) -> bool:
    first = conditions[0]
    case = first.cells[0].case
    is_asked = len(case.environments) >= (2 if case.baseline else MANY_ENVIRONMENTS)
    return "overall" in first.result.tables and is_asked and not first.point


def _longest(conditions: list[Condition]) -> pd.DataFrame:
    """The competitors' rows of `overall` at the longest horizon, from the best mean rank down."""
    rows = conditions[0].result.overall
    rows = rows[(rows.horizon == rows.horizon.max()) & rows.policy.isin(conditions[0].ranking)]
    return rows.sort_values(["mean_rank", "ratio"], kind="stable")


def _ratio(row: Any) -> str:
    if not row.low < row.high:
        return two_digits(row.ratio) if row.ratio > 0 else "–"
    return prose.interval(row.ratio, row.low, row.high)


def overall_finding(conditions: list[Condition]) -> str:
    first = conditions[0]
    rows = _longest(conditions)
    best = rows.iloc[0]
    leaders = list(rows.policy[rows.mean_rank == best.mean_rank])
    count = len(first.cells[0].case.environments)
    at = f" at T = {best.horizon:,}" if first.result.overall.horizon.nunique() > 1 else ""
    rank = f"{'has' if len(leaders) == 1 else 'share'} the best mean rank, {prose.number(best.mean_rank, 3)}"
    others = rows[(rows.policy != rows.versus) & (rows.ratio > 0)].sort_values("ratio", kind="stable")
    ratios = [f"{_ratio(row)} for {first.name(row.policy)}" for row in others.itertuples()]
    size = prose.all_or_ends(ratios)
    return prose.fitting(
        f"Over {count} environments{at}, {first.names(leaders)} {rank}.",
        f"As a multiple of that of {first.name(best.versus)}, mean regret {size}." if ratios else "",
    )


def overall(conditions: list[Condition]) -> Iterator[Part]:
    first = conditions[0]
    if "overall" not in first.result.tables or first.point:
        return
    is_main = leads_with_overall(conditions)
    rows = _longest(conditions)
    baseline = first.name(rows.versus.iloc[0])
    drawn = rows[rows.policy.isin(first.looks) & (rows.ratio > 0)]

    def draw(rows: pd.DataFrame) -> Figure:
        figure, [axes] = style.panels(height=0.9 + 0.25 * len(rows))
        draw_intervals(axes, rows, ["ratio", "low", "high"], "policy", first.looks)
        margin = 1 + first.cells[0].case.margin
        mark_no_difference(axes, 1 / margin, 1, margin)
        limits = min(rows.ratio.min(), 1) / 2, max(rows.ratio.max(), 1) * 2
        axes.set(xscale="log", xlim=limits, xlabel="Mean regret, as a multiple of the baseline’s (log scale)")
        return figure

    meaning = (
        f"mean regret as a multiple of that of {baseline}, in geometric mean over the environments, at "
        f"T = {rows.horizon.iloc[0]:,}. The 95% intervals hold jointly, and under 1 is better."
    )
    if is_main and len(drawn):
        yield Plot("overall", f"Each policy’s {meaning}", drawn, draw, is_main=True)
    cells = {
        "Policy": rows.policy,
        "Mean rank": [prose.number(rank, 3) for rank in rows.mean_rank],
        "Ratio": list(map(_ratio, rows.itertuples())),
        "Verdict": rows.verdict.replace(_VERDICTS),
    }
    yield Display(
        "overall", f"Rank 1 is the lowest regret. The ratio is {meaning}", pd.DataFrame(cells), is_main
    )


def _setting(row: Any, names: list[str]) -> str:
    return prose.setting({name: row[name] for name in names if not pd.isna(row[name])})


def _lead(row: Any, sign: int) -> str:
    low, high = sorted([sign * row.low, sign * row.high])
    return (
        prose.interval(sign * row.difference, low, high)
        if low < high
        else prose.number(sign * row.difference)
    )


def tuned_finding(conditions: list[Condition]) -> str:
    """For the first environment, at its longest horizon."""
    first = conditions[0]
    rows = first.result.tuned
    rows = rows[rows.environment == rows.environment.iloc[0]]
    rows = rows[rows.horizon == rows.horizon.max()]
    names = list(first.point)
    row = next(row for _, row in rows.iterrows() if _setting(row, names))
    rival = rows[rows.policy == row.versus].iloc[0]
    versus = first.name(row.versus) + (f" at {_setting(rival, names)}" if _setting(rival, names) else "")
    where = f"In {prose.quoted(row.environment)}, " if first.result.tuned.environment.nunique() > 1 else ""
    where += f"at T = {row.horizon:,}, " if len(first.cells[0].case.horizons or []) > 1 else ""
    verdict = {
        "lower": f"it leads {versus} by {_lead(row, -1)}",
        "higher": f"it still trails {versus} by {_lead(row, 1)}",
        "negligible": f"it differs too little from {versus} to matter",
        "unresolved": f"more repeats are needed to rank it against {versus}",
    }[row.verdict]
    opening = f"{where}{first.name(row.policy)} does best at {_setting(row, names)}."
    judged = (
        "Exactly" if row.se == 0 and row.low == row.high else "On repeats that had no part in that choice"
    )
    regret = prose.estimate(row.mean_regret, row.se)
    return f"{prose.capitalised(opening)} {judged}, its mean regret is {regret}, and {verdict}."


def tuned_table(conditions: list[Condition]) -> Display:
    first = conditions[0]
    rows = first.result.tuned
    cells = {
        "Environment": rows.environment,
        "Horizon": rows.horizon,
        "Policy": rows.policy,
        "Best at": [_setting(row, list(first.point)) or "any" for _, row in rows.iterrows()],
        "Mean regret": list(map(prose.estimate, rows.mean_regret, rows.se)),
        "Against": rows.versus,
        "Difference": [_lead(row, 1) for row in rows.itertuples()],
        "Verdict": rows.verdict.replace(_VERDICTS),
    }
    table = pd.DataFrame(cells)
    table = table.drop(columns=[name for name in ("Environment", "Horizon") if table[name].nunique() == 1])
    caption = (
        "Each policy at its best setting, against the best of the others. The first half of the repeats "
        f"made those choices, and these figures come from the other {rows.fresh_repeats.iloc[0]:,}, with 95% "
        "intervals."
    )
    return Display("tuned", caption, table, is_main=True)
