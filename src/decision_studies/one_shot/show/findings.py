"""What the tables of a one-shot decision say, in sentences."""

from decision_studies.core.study import Result
from decision_studies.one_shot.scenario import Scenario
from decision_studies.one_shot.show import names
from decision_studies.show import prose
from decision_studies.show.prose import quoted, quoted_listing


def question(scenario: Scenario) -> str:
    parts = {"state": scenario.states, "action": scenario.actions, "observation": scenario.observation_names}
    sizes = prose.listing(prose.counted(len(own), noun) for noun, own in parts.items() if own)
    if scenario.observation_names:
        asked = "The state is hidden. Which action is best after what is seen"
    elif scenario.prior:
        asked = "The state is hidden. Which action is best on the prior"
    else:
        asked = "Which action is best in each state"
    worth = ", and what is information worth" if scenario.prior else ""
    worst = (
        " Where outcomes have no probabilities, an action is judged by its worst." if scenario.is_open else ""
    )
    return f"The model has {sizes}. {asked}{worth}?{worst}{names.judge(scenario)}"


def finding(scenario: Scenario, result: Result) -> str:
    return " ".join(_headline(scenario, result).values())


def _headline(scenario: Scenario, result: Result) -> dict[str, str]:
    """By topic: the policy, and then whatever else matters most and fits."""
    policy = prose.with_setting(
        scenario.at_rest, _blind(scenario, result) if scenario.blind else _policy(scenario, result)
    )
    if scenario.prior:
        topic = "information"
        rider = f"{_worth(scenario, result)} {peak(scenario, result)}".strip()
        rider = rider if prose.fitting(policy, rider) != policy else _worth(scenario, result)
    elif scenario.sweep:
        topic = "sweep"
        rider = _sweep(scenario, result, next(iter(scenario.sweep)), most=1)
    elif not scenario.transitions and not scenario.beliefs:
        topic = "strict"
        rider = f"If the state is hidden, {_criteria(result)}."
    else:
        return {"policy": policy}
    return {"policy": policy} if prose.fitting(policy, rider) == policy else {"policy": policy, topic: rider}


def _policy(scenario: Scenario, result: Result) -> str:
    best = result.policy[result.policy.optimal]
    alone = best[~best.given.duplicated(keep=False)]
    tied = best.given[best.given.duplicated()].unique()
    groups = sorted(alone.groupby("action", sort=False).given, key=lambda group: -len(group[1]))
    for named in (3, 0):  # too many names give way to counts
        clauses = [
            f"{_places(scenario, list(givens), named)}, choose {quoted(action)}"
            for action, givens in groups[:3]
        ]
        if len(groups) > 3:
            clauses.append("elsewhere, other actions are best")
        elif len(tied):
            clauses.append("elsewhere, actions tie" if groups else "the best actions are tied throughout")
        if len(sentence := "; ".join(clauses)) <= 150:
            break
    return prose.capitalised(sentence) + "."


def _places(scenario: Scenario, givens: list[str], most_named: int = 1) -> str:
    where, noun = ("after", "observation") if scenario.observation_names else ("in", "state")
    if len(givens) == len(scenario.givens) > 1:
        return f"{where} every {noun}"
    if len(givens) > most_named:
        return f"{where} {prose.counted(len(givens), noun)}"
    return f"{'after' if scenario.observation_names else 'given'} {quoted_listing(givens, joiner='or')}"


def _blind(scenario: Scenario, result: Result) -> str:
    best = result.prior_policy[result.prior_policy.optimal]
    verb = "is best" if len(best) == 1 else "tie"
    value = prose.number(best.value.iloc[0])
    return (
        f"On the prior alone, {quoted_listing(best.action)} {verb}, with {names.with_article(scenario)} of "
        f"{value}."
    )


def _worth(scenario: Scenario, result: Result) -> str:
    row = result.information.iloc[0]
    if row.evpi == 0:
        return "No information about the state could improve on the prior."
    if not scenario.observations:
        return f"Knowing the state is worth {prose.number(row.evpi)} more."
    most = prose.number(row.most_to_pay) if row.evsi else "nothing"
    if scenario.observation_cost:
        verdict = "Observe" if scenario.observation_cost < row.most_to_pay else "But do not observe"
        return (
            f"{verdict}: it costs {prose.number(scenario.observation_cost)} and is worth {most}, for "
            f"{names.with_article(scenario)} of {prose.number(row.observed_value)} against "
            f"{prose.number(row.prior_value)} without."
        )
    if scenario.agent:
        return f"The most to pay for the observation is {most}."
    return f"The observation is worth {most}, and perfect information {prose.number(row.evpi)}."


def peak(scenario: Scenario, result: Result) -> str:
    """Of the first sweep, unless it is flat."""
    if not (scenario.sweep and scenario.prior):
        return ""
    row = result.information_peaks.iloc[0]
    if row.gain <= result.information[row.measure].item() * (1 + 1e-9):
        return ""
    what = "the observation" if row.measure == "evsi" else "knowing the state"
    return (
        f"The gain from {what} peaks at {prose.number(row.gain)}, at {row.parameter} = "
        f"{prose.number(row.value, 3)}."
    )


def information(scenario: Scenario, result: Result) -> str:
    if not scenario.observations:
        return ""
    row = result.information.iloc[0]
    if row.evsi == 0:
        return (
            f"{_blind(scenario, result)} No observation calls for another action, so observing is worth "
            "nothing."
        )
    return (
        f"{_blind(scenario, result)} Acting on a free observation raises that to "
        f"{prose.number(row.prior_value + row.evsi)}, so it is worth buying for less than "
        f"{prose.number(row.most_to_pay)}. The rise is {prose.percent(row.efficiency)} of the gain from "
        f"knowing the state, which would give {prose.number(row.perfect_value)}."
    )


def impossible(scenario: Scenario, result: Result) -> str:
    if not scenario.observations:
        return ""
    never = result.observations.observation[result.observations.probability == 0]
    return (
        f"No belief or action is given for what cannot be observed: {quoted_listing(never)}."
        if len(never)
        else ""
    )


def has_strict_case(scenario: Scenario) -> bool:
    """A model with transitions and no beliefs is about a state that is seen."""
    hidden = scenario.prior or scenario.beliefs or not scenario.transitions
    return bool(hidden) and len(scenario.states) > 1 and len(scenario.actions) > 1


def strict(scenario: Scenario, result: Result) -> str:
    """Unless the finding has said it."""
    if "strict" in _headline(scenario, result):
        return ""
    return f"With no probabilities for the states, {_criteria(result)}."


def _criteria(result: Result) -> str:
    table = result.strict
    picks: dict[str, list[str]] = {}
    for column, name in names.CRITERIA.items():
        picks.setdefault(quoted_listing(table.action[table[column]], joiner="or"), []).append(name)
    if len(picks) == 1:
        return f"all five criteria pick {next(iter(picks))}"
    return "; ".join(
        f"{prose.listing(own)} pick{'' if own[1:] else 's'} {pick}" for pick, own in picks.items()
    )


def sweeps(scenario: Scenario, result: Result) -> str:
    """Unless the finding has said it all."""
    sentences = [_sweep(scenario, result, name, most=4) for name in list(scenario.sweep)[:6]]
    return "" if sentences == [_headline(scenario, result).get("sweep")] else " ".join(sentences).strip()


def _sweep(scenario: Scenario, result: Result, parameter: str, most: int) -> str:
    if len(scenario.sweep[parameter]) == 1:
        return ""
    changes = [
        (f" {_places(scenario, [row.given])}" if len(scenario.givens) > 1 else "", row)
        for row in result.switches[result.switches.parameter == parameter].itertuples()
    ]
    if scenario.prior:
        blind = result.prior_switches[result.prior_switches.parameter == parameter]
        changes = [(" on the prior alone", row) for row in blind.itertuples()] + changes
    span = prose.rising(parameter, scenario.sweep[parameter])
    if not changes:
        return f"{span}, no other action becomes better."
    if len(changes) > most:
        values = [row.value for _, row in changes]
        first = prose.point(min(values))
        last = prose.point(max(values))
        at = f"all at {first}" if first == last else f"between {first} and {last}"
        return f"{span}, the best action changes {len(changes):,} times, {at}."
    clauses = (
        f"{quoted(row.after)} overtakes {quoted(row.before)}{place} at {prose.point(row.value)}"
        for place, row in changes
    )
    return f"{span}, {'; '.join(clauses)}."
