"""The paragraphs between the figures."""

import numpy as np

from decision_studies.bandits import theory
from decision_studies.bandits.columns import KEYS
from decision_studies.bandits.contests import Contest
from decision_studies.bandits.findings import phrases
from decision_studies.presentation import prose

MOST_VERDICTS = 4


def verdicts(contests: list[Contest]) -> str:
    """Of a sweep, only the settings in which the leader's advantage is least and greatest."""
    rivalled = [contest for contest in contests if len(contest.ranking) > 1]
    if len(rivalled) <= MOST_VERDICTS:
        if len(rivalled) > 1 and _tell_one_story(rivalled):
            gaps = (
                f"by {prose.interval(*each.behind(each.ranking[1])[:3])} in “{phrases.place(each)}”"
                for each in rivalled
            )
            return f"The {_exceeds(rivalled[0])} {prose.listing(gaps)}."
        return " ".join(map(_verdict, rivalled))
    telling = [contest for contest in rivalled if not phrases.is_regretless(contest)]
    by_lead = sorted(telling, key=lambda contest: contest.behind(contest.ranking[1]).difference)
    if len(by_lead) < 2:
        return " ".join(map(_verdict, by_lead))
    return f"The widest and the narrowest leads are these. {_verdict(by_lead[-1])} {_verdict(by_lead[0])}"


def _tell_one_story(contests: list[Contest]) -> bool:
    """Whether the same policy clearly leads the same runner-up in all."""
    return all(
        len(each.leaders) == 1
        and each.ranking[:2] == contests[0].ranking[:2]
        and not phrases.near_uniform(each)
        for each in contests
    )


def _exceeds(contest: Contest) -> str:
    best, second = map(contest.name, contest.ranking[:2])
    return f"mean regret of {second} exceeds that of {best}"


def _verdict(contest: Contest) -> str:
    best, second = contest.ranking[:2]
    opening = (
        f"With {phrases.place(contest)}, "
        if contest.point and not contest.label
        else f"In “{phrases.place(contest)}”, "
    )
    opening = opening if phrases.place(contest) else "Here "
    if phrases.is_regretless(contest):
        return f"{opening}the arms are equally good, so there is no regret."
    if share := phrases.near_uniform(contest):
        return (
            f"{opening}every policy is within {share} of uniform play, so no difference between them matters."
        )
    gap = contest.behind(second)
    size = prose.interval(*gap[:3]) if contest.repeats > 1 else prose.number(gap.difference)
    text = f"{opening}the {_exceeds(contest)} by {size}"
    if gap.verdict == "negligible":
        return f"{text}, which is too small to matter."
    if gap.verdict == "unresolved" and (means := phrases.exact_means(contest, second, best)):
        return f"{text}, which may be chance. The exact means settle it: {means}."
    if gap.verdict == "unresolved":
        return f"{text}, which may be chance: it would take {phrases.needed(gap)} to tell."
    return f"{text}."


def exact(contests: list[Contest]) -> str:
    result = contests[0].result
    laws = result.tables.get("exact_summary")
    if laws is None or laws.empty:
        return ""
    keys = [*KEYS, *contests[0].point]
    both = laws.join(result.final.groupby(keys).agg({"regret": "mean", "repeat": "size"}), on=keys)
    # The standard error of a simulated mean, from the exact spread, since a sample can miss a rare tail.
    errors = both["sd"] / np.sqrt(both["repeat"])
    strays = ((both["regret"] - both["mean_regret"]).abs() / errors)[errors > 1e-9]
    dropped, known = laws["dropped"].max(), f"{len(laws):,} of the {len(result.summary):,} combinations"
    text = "The exact law of regret is known " + (
        "here" if len(laws) == len(result.summary) else f"for {known}"
    )
    text += f", leaving out a probability of at most {prose.number(dropped, 2)}." if dropped > 1e-12 else "."
    if len(strays):
        furthest = np.ceil(10 * strays.max()) / 10
        text += f" No simulated mean is more than {furthest:g} standard errors from the exact one."
    return text


def bounds(contests: list[Contest]) -> str:
    """Why a bound is missing from the curves, for the first setting in which one says nothing."""
    for contest in contests:
        if (
            "ucb1" not in contest.kinds.values()
            or len(contest.kinds) > 3
            or contest.bandit.fixed_means is None
        ):
            continue
        bound = theory.ucb1_bound(contest.bandit, np.array([contest.horizon]))
        worst = contest.horizon * np.ptp(contest.bandit.fixed_means)
        if bound is not None and bound[0] > worst > 0:
            return (
                f"UCB1's bound says nothing in a run this short{phrases.within(contest)}: it is "
                f"{prose.number(bound[0], 3)}, and no policy's regret can exceed {prose.number(worst, 3)}."
            )
    return ""


def estimates(contests: list[Contest]) -> str:
    """What adapting does to the arms' estimates, in the first setting whose means are fixed."""
    for contest in contests:
        means = contest.bandit.fixed_means
        if means is None or contest.repeats == 1:
            continue
        arms = contest.rows("arms")
        clear = arms[arms["bias"].abs() > 4 * arms["bias_se"] + 1e-9 * contest.bandit.payout.span]
        if clear.empty:
            return f"No arm's observed mean is clearly biased{phrases.within(contest)}."
        worst = clear.loc[clear["bias"].abs().idxmax()]
        size, side = (
            prose.estimate(abs(worst["bias"]), worst["bias_se"]),
            "below" if worst["bias"] < 0 else "above",
        )
        return (
            f"Adaptive play biases the estimates{phrases.within(contest)}. The largest bias is under "
            f"{contest.name(worst['policy'])}: on average, the observed mean of arm {worst['arm']} is "
            f"{size} {side} its true {prose.number(means[worst['arm'] - 1])}."
        )
    return ""


def testing(contests: list[Contest]) -> str:
    for contest in contests:
        if (runs := contest.cells[0].null_repeats) and not contest.is_total:
            errors = contest.rows("inference").pivot(index="policy", columns="test", values="type_i_error")
            worst = errors["pooled"].idxmax()
            pooled, wald = (
                prose.percent(errors.loc[worst, test], int(runs >= 2000)) for test in ("pooled", "wald")
            )
            return (
                f"In {prose.counted(runs, 'further run')} with the better arm made no better"
                f"{phrases.within(contest)}, the pooled z-test at the 5% level rejects most often under "
                f"{contest.name(worst)}: in {pooled} of them. Wald's test then rejects in {wald}."
            )
    return ""
