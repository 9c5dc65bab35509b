"""What the figures and the sentences both call things."""

from decision_studies.one_shot.scenario import Scenario

CRITERIA = {
    "maximin": "maximin",
    "minimax_regret": "minimax regret",
    "maximax": "maximax",
    "hurwicz": "Hurwicz",
    "laplace": "Laplace",
}


def value_name(scenario: Scenario) -> str:
    if scenario.agent:
        return "Certainty equivalent"
    return "Worst reward" if scenario.is_open else "Expected reward"


def with_article(scenario: Scenario) -> str:
    name = value_name(scenario).lower()
    return f"{'an' if name[0] == 'e' else 'a'} {name}"


def judge(scenario: Scenario) -> str:
    """A sentence, if the values are an agent's."""
    if not scenario.agent:
        return ""
    details = f" with {scenario.agent.details}" if scenario.agent.details else ""
    return (
        f" The agent is {scenario.agent.known_as or scenario.agent.kind}{details}, and each value is the "
        "sure reward that is as good to it."
    )
