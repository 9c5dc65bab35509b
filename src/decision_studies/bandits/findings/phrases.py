"""Pieces that several sentences use."""

import math

from decision_studies.bandits.contests import Contest, Gap
from decision_studies.presentation import prose


def regret(contest: Contest, policy: str) -> str:
    return prose.estimate(*contest.summary.loc[policy, ["mean_regret", "se"]])


def regret_of(contest: Contest, policy: str) -> str:
    return f"{regret(contest, policy)} for {contest.name(policy)}"


def place(contest: Contest) -> str:
    """Its label and its point of the sweep."""
    values = (f"{name} = {prose.number(value)}" for name, value in contest.point.items())
    return ", ".join(filter(None, [prose.shorten(contest.label, 40), *values]))


def within(contest: Contest) -> str:
    """To follow a claim."""
    return f" ({place(contest)})" if place(contest) else ""


def needed(gap: Gap) -> str:
    """How many repeats would settle an unresolved difference."""
    if math.isnan(gap.repeats_needed):
        return "more repeats"
    if gap.repeats_needed > 1e7:
        return "over ten million repeats"
    unit = 10 ** max(int(math.log10(gap.repeats_needed)) - 1, 0)
    return f"about {math.ceil(gap.repeats_needed / unit) * unit:,} repeats"


def near_uniform(contest: Contest) -> str:
    """Where no policy does much better or worse than blind play, the share within which all lie."""
    summary = contest.summary.loc[contest.ranking]
    if set(contest.kinds.values()) <= {"uniform", "oracle"} or not summary["uniform_regret"].min() > 0:
        return ""
    furthest = (summary["mean_regret"] / summary["uniform_regret"] - 1).abs().max()
    if furthest > contest.cells[0].case.margin:
        return ""
    return prose.percent(max(math.ceil(100 * furthest), 2) / 100)


def heavier_tail(contest: Contest) -> str:
    """Where a rival's 95th percentile is clearly below the leader's, a clause that says so."""
    rival = contest.summary.loc[contest.ranking, "q95"].idxmin()
    laws = [contest.rows("exact_summary", policy) for policy in (contest.ranking[0], rival)]
    if all(map(len, laws)):
        ours, theirs = (law["q95"].iloc[0] for law in laws)
        exact = f"{prose.number(ours)}, against {prose.number(theirs)} for {contest.name(rival)}"
        return f"the exact 95th percentile is {exact}" if ours > theirs else ""
    (ours, our_error), (theirs, their_error) = contest.tail(contest.ranking[0]), contest.tail(rival)
    if ours - theirs > 2 * (error := math.hypot(our_error, their_error)):
        high, low = prose.rounded(ours, error), prose.rounded(theirs, error)
        return f"the 95th percentile is {high}, against {low} for {contest.name(rival)}"
    return ""


def exact_means(contest: Contest, *policies: str) -> str:
    """Where all of them have one."""
    laws = [contest.rows("exact_summary", policy) for policy in policies]
    return (
        prose.listing(prose.number(law["mean_regret"].iloc[0]) for law in laws) if all(map(len, laws)) else ""
    )


def is_regretless(contest: Contest) -> bool:
    """Whether the arms are all equally good."""
    nothing = (contest.summary[["mean_regret", "uniform_regret"]].fillna(0) == 0).all(axis=None)
    return bool(nothing) and contest.bandit.change != "adaptive"
