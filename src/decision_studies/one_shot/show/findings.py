"""What the tables of a one-shot decision say, in sentences."""

import pandas as pd

from decision_studies.core.study import Result
from decision_studies.one_shot.scenario import Scenario
from decision_studies.show import prose
from decision_studies.show.prose import quoted, quoted_listing


def question(scenario: Scenario) -> str:
    parts = {"state": scenario.states, "action": scenario.actions, "observation": scenario.observation_names}
    sizes = prose.listing(prose.counted(len(names), noun) for noun, names in parts.items() if names)
    if scenario.observation_names:
        asked = "The state is hidden. Which action is best after what is seen"
    elif scenario.prior:
        asked = "The state is hidden. Which action is best on the prior"
    else:
        asked = "Which action is best in each state"
    return f"The model has {sizes}. {asked}{', and what is information worth' if scenario.prior else ''}?"


def finding(scenario: Scenario, result: Result) -> str:
    return " ".join(_headline(scenario, result).values())


def _headline(scenario: Scenario, result: Result) -> dict[str, str]:
    """By topic: the policy, and then whatever else matters most and fits."""
    policy = prose.with_setting(
        scenario.at_rest, _blind(result) if scenario.blind else _policy(scenario, result)
    )
    if scenario.prior:
        topic = "information"
        rider = _worth(scenario, result)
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


def _blind(result: Result) -> str:
    best = result.prior_policy[result.prior_policy.optimal]
    verb = "is best" if len(best) == 1 else "tie"
    value = prose.number(best.value.iloc[0])
    return f"On the prior alone, {quoted_listing(best.action)} {verb}, with an expected reward of {value}."


def _worth(scenario: Scenario, result: Result) -> str:
    row = result.information.iloc[0]
    if row.evpi == 0:
        return "No information about the state could improve on the prior."
    if not scenario.observations:
        return f"Knowing the state is worth {prose.number(row.evpi)} more."
    evsi = prose.number(row.evsi) if row.evsi else "nothing"
    return f"The observation is worth {evsi}, and perfect information {prose.number(row.evpi)}."


def information(scenario: Scenario, result: Result) -> str:
    if not scenario.observations:
        return ""
    row = result.information.iloc[0]
    if row.evsi == 0:
        return f"{_blind(result)} No observation calls for another action, so observing is worth nothing."
    return (
        f"{_blind(result)} Acting on the observation raises that to {prose.number(row.observed_value)}, so "
        f"it is worth buying for less than {prose.number(row.evsi)}. That is "
        f"{prose.percent(row.efficiency)} of the gain from knowing the state, which would give "
        f"{prose.number(row.perfect_value)}."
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


def policy_table(scenario: Scenario, result: Result) -> pd.DataFrame:
    best = result.policy[result.policy.optimal]
    first = best.drop_duplicates("given")
    actions: dict[str, list[str]] = {}
    for given, action in zip(best.given.tolist(), best.action.tolist(), strict=True):
        actions.setdefault(given, []).append(action)
    return pd.DataFrame(
        {
            "Observation" if scenario.observation_names else "State": first.given,
            "Best action": [prose.listing(tied, joiner="or") for tied in actions.values()],
            "Expected reward": first.value,
        }
    )


def prior_table(result: Result) -> pd.DataFrame:
    table = result.prior_policy.sort_values("value", ascending=False, kind="stable")
    return table.set_axis(["Action", "Expected reward", "Best"], axis="columns")


def information_table(scenario: Scenario, result: Result) -> pd.DataFrame:
    row = result.information.iloc[0]
    rows = [
        ("The prior alone", row.prior_value, 0.0),
        ("The state (perfect information)", row.perfect_value, row.evpi),
    ]
    if scenario.observations:
        rows.insert(1, ("The observation", row.observed_value, row.evsi))
    return pd.DataFrame(rows, columns=["Knowing", "Expected reward", "Is worth"])


def switches_table(scenario: Scenario, result: Result) -> pd.DataFrame:
    rows = result.switches
    if scenario.sweep and scenario.prior:
        rows = pd.concat([result.prior_switches.assign(given="the prior alone")[rows.columns], rows])
    rows = rows.assign(value=[prose.point(value) for value in rows.value])
    return rows.set_axis(["Parameter", "Given", "Value", "Best below it", "Best above it"], axis="columns")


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
    cautious, unrepentant = (
        quoted_listing(table.action[table[rule]], joiner="or") for rule in ("maximin", "minimax_regret")
    )
    if table.maximin.equals(table.minimax_regret):
        return f"maximin and minimax regret both pick {cautious}"
    return f"maximin picks {cautious}, and minimax regret picks {unrepentant}"


def strict_table(result: Result) -> pd.DataFrame:
    headings = ["Action", "Worst reward", "Worst regret", "Maximin choice", "Minimax regret choice"]
    return result.strict.set_axis(headings, axis="columns")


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
