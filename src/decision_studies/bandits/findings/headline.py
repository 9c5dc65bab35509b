"""A scenario's answer, in a sentence or two."""

import re
from collections import Counter

import numpy as np

from decision_studies.bandits.contests import Contest, varied
from decision_studies.bandits.findings import phrases
from decision_studies.presentation import prose


def finding(contests: list[Contest]) -> str:
    text = _answer(contests)
    return text if len(text) <= prose.LONGEST_FINDING else re.split(r"(?<=\.) (?=It |Yet )", text)[0]


def _answer(contests: list[Contest]) -> str:
    telling = [contest for contest in contests if not phrases.is_regretless(contest)]
    if not telling:
        if contests[0].bandit.own_horizon:
            return "The arms' observed rates differ no more than chance allows, so no gain can be promised."
        return "All arms are equally good, so no policy has any regret."
    if all(shares := [phrases.near_uniform(contest) for contest in telling]):
        share = max(shares, key=lambda text: (len(text), text))
        return f"Too little is learned to matter: every policy's regret is within {share} of uniform play's."
    if distance := _distance(telling[0]):
        return distance
    if len(telling) == 1:
        return _gain(telling[0]) or _trade_off(telling[0]) or _one_setting(telling[0])
    if len(telling[0].ranking) == 1:
        return _range(telling)
    return _tally(telling, " whose arms differ" if len(telling) < len(contests) else "")


def _range(contests: list[Contest]) -> str:
    policy = contests[0].ranking[0]
    low, *_, high = sorted(contests, key=lambda contest: contest.summary.loc[policy, "mean_regret"])
    ends = (phrases.regret(contest, policy) + phrases.within(contest) for contest in (low, high))
    return f"The mean regret of {low.name(policy)} ranges from {' to '.join(ends)}."


def _tally(contests: list[Contest], qualifier: str) -> str:
    """Who wins where."""
    wins = Counter(contest.leaders[0] for contest in contests if len(contest.leaders) == 1)
    settings = f"{len(contests):,} settings{qualifier}"
    if list(wins.values()) == [len(contests)]:
        everywhere = f"both settings{qualifier}" if len(contests) == 2 else f"all {settings}"
        return f"Mean regret is lowest under {contests[0].names(wins)} in {everywhere}. {_detail(contests)}"
    if len(contests) <= 3:
        text = f"Mean regret is lowest under {', and under '.join(map(_leaders_in, contests))}."
        if len(text) <= prose.LONGEST_FINDING:
            return text
    if not wins:
        return f"No policy clearly has the lowest mean regret in any of the {settings}."
    (name, most), *others = ((contests[0].name(policy), won) for policy, won in wins.most_common(3))
    winners = prose.listing([f"{name} in {most:,} of {settings}", *(f"{n} in {won:,}" for n, won in others)])
    undecided = len(contests) - wins.total()
    rest = f"; in {undecided:,} there is no clear winner" if undecided else ""
    return f"Mean regret is clearly lowest under {winners}{rest}."


def _leaders_in(contest: Contest) -> str:
    lowest = phrases.regret(contest, contest.ranking[0])
    return f"{contest.names(contest.leaders, 3, 'or')} ({phrases.place(contest)}: {lowest})"


def _detail(contests: list[Contest]) -> str:
    """What to add when one policy wins everywhere."""
    first, (best, second) = contests[0], contests[0].ranking[:2]
    if varied(contests):
        peaks = {
            name: max(contests, key=lambda c: c.summary.loc[name, "mean_regret"]) for name in (best, second)
        }
        ours, theirs = (phrases.regret(peak, name) + phrases.within(peak) for name, peak in peaks.items())
        return f"It peaks at {ours}, and for {first.name(second)} at {theirs}."
    for contest in contests[:8]:
        if tail := phrases.heavier_tail(contest):
            return f"Yet its bad runs can be worse: {tail}{phrases.within(contest)}."
    ours, theirs = phrases.regret(first, best), phrases.regret_of(first, second)
    return f"It is {ours}, against {theirs}{phrases.within(first)}."


def _gain(contest: Contest) -> str:
    """Over the even split that past tests used."""
    best = contest.ranking[0]
    if not contest.bandit.own_horizon or contest.kinds[best] == "uniform":
        return ""
    runs = contest.rows("final", best)
    gains = runs["uniform_regret"] - runs["regret"]
    if not gains.mean() > 2 * gains.sem():
        return ""
    more = prose.estimate(gains.mean(), gains.sem())
    share = prose.percent(gains.mean() / (runs["total_reward"] - gains).mean(), 1)
    return (
        f"Over {contest.horizon:,} trials, {contest.name(best)} can expect {more} more successes than an "
        f"even split, a gain of {share}{phrases.within(contest)}."
    )


def _trade_off(contest: Contest) -> str:
    """Between successes in a trial and power after it."""
    if not contest.cells[0].null_repeats or contest.is_total:
        return ""
    powers = contest.rows("inference").query("test == 'pooled'").set_index("policy")["calibrated_power"]
    best, keenest = contest.ranking[0], powers[contest.ranking].idxmax()
    if keenest in contest.leaders or powers[keenest] - powers[best] < np.sqrt(2 / contest.repeats):
        return ""
    gap = contest.behind(keenest)
    more = prose.rounded(gap.difference, gap.high - gap.difference)
    return (
        f"In {contest.horizon:,} rounds {contest.name(best)} has {more} more successes than "
        f"{contest.name(keenest)}, but the power of a 5% test falls from "
        f"{prose.percent(powers[keenest])} to {prose.percent(powers[best])}."
    )


def _distance(contest: Contest) -> str:
    """From the Bayes-optimal policy, which is the best there is where the means are drawn from its prior."""
    if contest.point or not callable(contest.bandit.means) or contest.bandit.own_horizon:
        return ""
    if contest.rows("optimality").empty or len(contest.ranking) == 1:
        return ""
    ideal = contest.rows("optimality")["versus"].iloc[0]
    others = [policy for policy in contest.ranking if policy != ideal]
    rows = {policy: contest.rows("optimality", policy).iloc[0] for policy in (others[0], others[-1])}
    if rows[others[0]]["distance"] < 0:
        return ""
    parts = (
        f"{prose.estimate(row['distance'], row['se'])} for {contest.name(name)}" for name, row in rows.items()
    )
    return (
        f"In {prose.counted(contest.horizon, 'round')} on means drawn at random, the expected successes lost "
        f"against {contest.name(ideal)} {'run from' if len(rows) > 1 else 'are'} {' to '.join(parts)}."
    )


def _one_setting(contest: Contest) -> str:
    best, *others = contest.ranking
    name, own = contest.name(best), phrases.regret(contest, best) + phrases.within(contest)
    if not others:
        uniform, regret = contest.summary.loc[best, ["uniform_regret", "mean_regret"]]
        if not uniform > 0 or contest.kinds[best] == "uniform":
            return f"The mean regret of {name} is {own}."
        share = prose.percent(regret / uniform)
        return f"The mean regret of {name} is {own}, which is {share} of uniform play's."
    if len(contest.leaders) > 1:
        return f"{_too_close(contest, own)} {_richest(contest) or _worst(contest)}".strip()
    runner_up = phrases.regret_of(contest, others[0])
    tail = phrases.heavier_tail(contest)
    rider = _richest(contest) or (f"Yet its bad runs can be worse: {tail}." if tail else _worst(contest))
    return f"Mean regret is lowest under {name}: {own}, against {runner_up}. {rider}".strip()


def _too_close(contest: Contest, own: str) -> str:
    best, *rivals = contest.leaders
    if len(rivals) == 1 and (means := phrases.exact_means(contest, best, *rivals)):
        return f"Mean regret is lowest under {contest.names(contest.leaders)}: their exact means are {means}."
    opening = f"Mean regret is lowest under {contest.name(best)}, at {own}, but"
    if all(contest.behind(rival).verdict == "negligible" for rival in rivals):
        return f"{opening} its lead over {contest.names(rivals)} is too small to matter."
    runs = prose.counted(contest.repeats, "run")
    return f"{opening} {runs} cannot show a real lead over {contest.names(rivals, 3, 'or')}."


def _worst(contest: Contest) -> str:
    best, worst = contest.ranking[0], contest.ranking[-1]
    if worst in contest.leaders or len(contest.ranking) == 2:
        return ""
    laws = contest.rows("exact_summary").set_index("policy")["mean_regret"]
    known = {worst, best} <= set(laws.index)
    means = laws if known else contest.summary["mean_regret"]
    value = prose.number(means[worst]) if known else phrases.regret(contest, worst)
    times = f", or {prose.number(means[worst] / means[best], 2)} times as much" if means[best] > 0 else ""
    return f"It is highest under {contest.name(worst)}, at {value}{times}."


def _richest(contest: Contest) -> str:
    """An adversary's means depend on the player, so the least regret need not be the most reward."""
    if contest.bandit.change != "adaptive":
        return ""
    best, richest = contest.ranking[0], contest.summary.loc[contest.ranking, "total_reward"].idxmax()
    ours, theirs = (contest.rows("final", policy)["total_reward"].to_numpy() for policy in (best, richest))
    extra = theirs - ours
    if not extra.mean() * np.sqrt(len(extra) - 1) > 3 * extra.std():
        return ""
    share = prose.percent(extra.mean() / ours.mean(), 1)
    return f"Yet {contest.name(richest)} earns {share} more, since the adversary reacts to the player."
