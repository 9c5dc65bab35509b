"""What a scenario asks, from its settings."""

from decision_studies.bandits.comparing.show.conditions import Condition, varied
from decision_studies.show import prose


def question(conditions: list[Condition]) -> str:
    first = conditions[0]
    bandits = {each.bandit.name: _described(each) for each in conditions if each.point == first.point}
    policies = first.names(first.kinds, 6)
    asked = f"How much regret does {policies} have" if len(first.kinds) == 1 else f"How do {policies} compare"
    names = varied(conditions)
    sweep = f", as {prose.listing(names)} {'varies' if len(names) == 1 else 'vary'}" if names else ""
    runs = prose.counted(first.repeats, "run")
    return (
        f"{asked} on {prose.listing(bandits.values(), 4)}, over {_rounds(conditions)}{sweep}, in {runs} each?"
    )


def _rounds(conditions: list[Condition]) -> str:
    *shorter, longest = sorted({condition.horizon for condition in conditions})
    last = prose.counted(longest, "round") + (" in all" if all(each.is_total for each in conditions) else "")
    if len(shorter) > 2:
        return f"{shorter[0]:,} to {last}"
    return prose.listing([*(f"{horizon:,}" for horizon in shorter), last])


def _described(condition: Condition) -> str:
    environment = condition.cells[0].problem.environment
    text = prose.counted(len(environment.bandits), "past test") if condition.is_total else _arms(condition)
    asides = []
    if len(condition.cells[0].case.environments) > 1 and not set(environment.label.split()) <= set(
        text.split()
    ):
        asides.append(prose.quoted(environment.label))
    if environment.batch > 1 and not condition.point:
        asides.append(f"batches of {environment.batch:,}")
    if environment.run_in and not condition.point:
        asides.append(f"a run-in of {prose.counted(environment.run_in, 'pull')} an arm")
    return f"{text} ({'; '.join(asides)})" if asides else text


def _arms(condition: Condition) -> str:
    bandit = condition.bandit
    family = "normal" if bandit.payout.sds else "Bernoulli" if bandit.is_bernoulli else "prize-paying"
    arms = f"{bandit.arms:,} {family} arms"
    if bandit.change != "none":
        return f"{arms} whose means {'change' if bandit.change == 'planned' else 'an adversary moves'}"
    if bandit.fixed_means is None:
        return f"{arms} with means drawn for each run"
    if bandit.arms > 4 or condition.point:
        return arms
    return f"{arms} with means {prose.listing(prose.number(mean) for mean in bandit.fixed_means)}"
