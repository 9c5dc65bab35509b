"""What a scenario asks, from its settings."""

from decision_studies.bandits.contests import Contest, varied
from decision_studies.bandits.environments.base import Payout
from decision_studies.presentation import prose


def question(contests: list[Contest]) -> str:
    first = contests[0]
    bandits = {each.bandit.name: _described(each) for each in contests if each.point == first.point}
    policies = first.names(first.kinds, 6)
    asked = f"How much regret does {policies} have" if len(first.kinds) == 1 else f"How do {policies} compare"
    names = varied(contests)
    sweep = f", as {prose.listing(names)} {'varies' if len(names) == 1 else 'vary'}" if names else ""
    runs = prose.counted(first.repeats, "run")
    return (
        f"{asked} on {prose.listing(bandits.values(), 4)}, over {_rounds(contests)}{sweep}, in {runs} each?"
    )


def _rounds(contests: list[Contest]) -> str:
    *shorter, longest = sorted({contest.horizon for contest in contests})
    last = prose.counted(longest, "round") + " in all" * all(contest.is_total for contest in contests)
    if len(shorter) > 2:
        return f"{shorter[0]:,} to {last}"
    return prose.listing([*(f"{horizon:,}" for horizon in shorter), last])


def _described(contest: Contest) -> str:
    environment = contest.cells[0].problem.environment
    text = prose.counted(len(environment.bandits), "past test") if contest.is_total else _arms(contest)
    asides = []
    if len(contest.cells[0].case.environments) > 1 and not set(environment.label.split()) <= set(
        text.split()
    ):
        asides.append(prose.quoted(environment.label))
    if environment.batch > 1 and not contest.point:
        asides.append(f"batches of {environment.batch:,}")
    if environment.run_in and not contest.point:
        asides.append(f"a run-in of {prose.counted(environment.run_in, 'pull')} an arm")
    return f"{text} ({'; '.join(asides)})" if asides else text


def _arms(contest: Contest) -> str:
    bandit = contest.bandit
    family = "normal" if bandit.payout.sds else "Bernoulli" if bandit.payout == Payout() else "prize-paying"
    arms = f"{bandit.arms:,} {family} arms"
    if bandit.change != "none":
        return f"{arms} whose means {'change' if bandit.change == 'planned' else 'an adversary moves'}"
    if bandit.fixed_means is None:
        return f"{arms} with means drawn for each run"
    if bandit.arms > 4 or contest.point:
        return arms
    return f"{arms} with means {prose.listing(prose.number(mean) for mean in bandit.fixed_means)}"
