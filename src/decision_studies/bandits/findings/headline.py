"""What a scenario asks, and its answer in a sentence or two."""

from collections import Counter

import numpy as np

from decision_studies.bandits.contests import Contest, varied
from decision_studies.bandits.findings import phrases
from decision_studies.bandits.scenario import Scenario
from decision_studies.presentation import prose

_REWARDS = {"binary": "win-or-lose", "prizes": "prize-paying", "normal": "normal"}


def question(scenario: Scenario, contests: list[Contest]) -> str:
    first = [contest for contest in contests if contest.point == contests[0].point]
    bandits = {contest.bandit.name: _described(contest, len(scenario.environments) > 1) for contest in first}
    policies = prose.listing(first[0].kinds, 5)
    asked = (
        f"How much regret does {policies} have" if len(first[0].kinds) == 1 else f"How do {policies} compare"
    )
    horizons = sorted({contest.horizon for contest in contests})
    rounds = (
        f"{horizons[0]:,} to {horizons[-1]:,}"
        if len(horizons) > 3
        else prose.listing(f"{each:,}" for each in horizons)
    )
    names = varied(contests)
    sweep = f", as {prose.listing(names)} {'varies' if len(names) == 1 else 'vary'}" if names else ""
    runs = prose.counted(first[0].repeats, "run")
    return (
        f"{asked} on {prose.listing(bandits.values(), 4)}, over {rounds} round{'s' * (horizons != [1])}{sweep}? "
        f"Each simulated figure comes from {runs}"
        + ", and ± marks one standard error." * (first[0].repeats > 1)
        + "." * (first[0].repeats == 1)
    )


def _described(contest: Contest, named: bool) -> str:
    bandit, environment = contest.bandit, contest.cells[0].problem.environment
    if contest.is_total:
        text = prose.counted(len(environment.bandits), "past test")
    else:
        text = f"{bandit.arms:,} {_REWARDS[bandit.payout.family]} arms"
        if bandit.change != "none":
            text += " whose means " + ("change" if bandit.change == "planned" else "an adversary moves")
        elif bandit.fixed_means is None:
            text += " with means drawn for each run"
        elif bandit.arms <= 4 and not contest.point:
            text += f" with means {prose.listing(prose.number(mean, 3) for mean in bandit.fixed_means)}"
    asides = [environment.label] * named + [f"batches of {environment.batch:,}"] * (environment.batch > 1)
    asides += [f"a run-in of {prose.counted(environment.run_in, 'pull')} an arm"] * (environment.run_in > 0)
    return text + (f" ({'; '.join(asides)})" if asides else "")


def finding(contests: list[Contest]) -> str:
    telling = [contest for contest in contests if not phrases.is_regretless(contest)]
    if not telling:
        if contests[0].bandit.own_horizon:
            return "The arms' observed rates differ no more than chance allows, so no gain can be promised."
        return "All arms are equally good, so no policy has any regret."
    if all(shares := [phrases.near_uniform(contest) for contest in telling]):
        share = max(shares, key=lambda text: (len(text), text))
        return f"Too little is learned to matter: every policy's regret is within {share} of uniform play's."
    if len(telling[0].ranking) == 1 and len(telling) > 1:
        return _range(telling)
    if len(telling) > 1:
        return _tally(telling)
    return _gain(telling[0]) or _trade_off(telling[0]) or _duel(telling[0])


def _range(contests: list[Contest]) -> str:
    policy = contests[0].ranking[0]
    low, *_, high = sorted(contests, key=lambda contest: contest.summary.loc[policy, "mean_regret"])
    ends = (phrases.regret(contest, policy) + phrases.within(contest) for contest in (low, high))
    return f"The mean regret of {policy} ranges from {' to '.join(ends)}."


def _tally(contests: list[Contest]) -> str:
    """Who wins where."""
    wins = Counter(contest.leaders[0] for contest in contests if len(contest.leaders) == 1)
    count = len(contests)
    if wins.total() == count and len(wins) == 1:
        text = f"Mean regret is lowest under {contests[0].ranking[0]} in {'both' if count == 2 else f'all {count:,}'} settings."
        for contest in contests[:8]:
            if tail := phrases.heavier_tail(contest):
                return f"{text} Yet its bad runs can be worse: the 95th percentile is {tail[1]}, against {tail[2]} for {tail[0]}{phrases.within(contest)}."
        first, (best, second) = contests[0], contests[0].ranking[:2]
        return f"{text} It is {phrases.regret(first, best)}, against {phrases.regret(first, second)} for {second}{phrases.within(first)}."
    if count <= 3:
        parts = [prose.listing(contest.leaders, 3, "or") + phrases.within(contest) for contest in contests]
        return f"Mean regret is lowest under {', and under '.join(parts)}."
    if not wins:
        return f"No policy clearly has the lowest mean regret in any of the {count:,} settings."
    (first_name, most), *others = wins.most_common(3)
    parts = [
        f"{first_name} in {most:,} of {count:,} settings",
        *(f"{name} in {won:,}" for name, won in others),
    ]
    open_count = count - wins.total()
    return (
        f"Mean regret is clearly lowest under {prose.listing(parts)}"
        + f"; in {open_count:,} there is no clear winner" * (open_count > 0)
        + "."
    )


def _gain(contest: Contest) -> str:
    """Over the even split that past tests used."""
    best = contest.ranking[0]
    if not contest.bandit.own_horizon or contest.kinds[best] == "uniform":
        return ""
    runs = contest.rows("final", best)
    gains = runs["uniform_regret"] - runs["regret"]
    if not gains.mean() > 2 * gains.sem():
        return ""
    share = prose.percent(gains.mean() / (runs["total_reward"] - gains).mean(), 1)
    return (
        f"Over {contest.horizon:,} trials, {best} would be expected to gain {prose.estimate(gains.mean(), gains.sem())} "
        f"successes on an even split, or {share}{phrases.within(contest)}."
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
    return (
        f"In {contest.horizon:,} rounds {best} has {prose.rounded(gap.difference, gap.high - gap.difference)} more successes than {keenest}, but "
        f"the power of a 5% test falls from {prose.percent(powers[keenest])} to {prose.percent(powers[best])}."
    )


def _duel(contest: Contest) -> str:
    best, *others = contest.ranking
    where, own = phrases.within(contest), phrases.regret(contest, best)
    if not others:
        uniform, regret = contest.summary.loc[best, ["uniform_regret", "mean_regret"]]
        share = f", which is {prose.percent(regret / uniform)} of uniform play's" if uniform > 0 else ""
        return f"The mean regret of {best} is {own}{where}{share * (contest.kinds[best] != 'uniform')}."
    if rivals := contest.leaders[1:]:
        gaps = [contest.behind(rival) for rival in rivals]
        if all(gap.verdict == "negligible" for gap in gaps):
            text = f"Mean regret is lowest under {best}, at {own}{where}, but its lead over {prose.listing(rivals, 3)} is too small to matter."
        else:
            runs = prose.counted(contest.repeats, "run")
            text = f"Mean regret is lowest under {best}, at {own}{where}, but {runs} cannot show a real lead over {prose.listing(rivals, 3, 'or')}."
        return text + _richest(contest)
    text = f"Mean regret is lowest under {best}: {own}, against {phrases.regret(contest, others[0])} for {others[0]}{where}."
    if richest := _richest(contest):
        return text + richest
    if tail := phrases.heavier_tail(contest):
        return f"{text} Yet its 95th percentile is {tail[1]}, against {tail[2]} for {tail[0]}."
    return text


def _richest(contest: Contest) -> str:
    """An adversary's means depend on the player, so the least regret need not be the most reward."""
    best, richest = contest.ranking[0], contest.summary.loc[contest.ranking, "total_reward"].idxmax()
    ours, theirs = (contest.rows("final", policy)["total_reward"].to_numpy() for policy in (best, richest))
    extra = theirs - ours
    if contest.bandit.change != "adaptive" or not extra.mean() * np.sqrt(len(extra) - 1) > 3 * extra.std():
        return ""
    return f" Yet {richest} earns {prose.percent(extra.mean() / ours.mean(), 1)} more, since the adversary reacts to the player."
