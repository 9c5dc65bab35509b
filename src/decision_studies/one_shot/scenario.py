"""The settings of a one-shot decision: the model ⟨S, O, A, Z, T, R⟩."""

from functools import cached_property
from typing import Annotated, Self

from pydantic import AfterValidator, model_validator

from decision_studies.settings.base import Settings
from decision_studies.settings.errors import (
    Mistake,
    quote,
    refuse_above,
    refuse_repeats,
    refuse_unknown,
    unknown,
)
from decision_studies.settings.probabilities import Distribution
from decision_studies.settings.swept import ExactScenario
from decision_studies.settings.values import AnyNumberOf, Many, Number

MOST_PAIRS = 1_000_000  # of states or observations with actions
MOST_LIKELIHOODS = 4_000_000
MOST_SWEEP_ROWS = 2_000_000
MOST_SWEEP_VALUES = 200_000_000
LARGEST_REWARD = 1e100


def _distinct(names: list[str]) -> list[str]:
    refuse_repeats(names, "lists {name} {count} times")
    return names


def _bounded(value: float) -> float:
    if abs(value) > LARGEST_REWARD:
        raise Mistake(f"should be at most {LARGEST_REWARD:g} in size; got {value:g}")
    return value


Names = Annotated[Many[str], AfterValidator(_distinct)]


class Reward(Settings):
    """R(s, a, s′) wherever the keys that are given match."""

    state: str | None = None
    """The state before the action. The default is any."""
    action: str | None = None
    """The action. The default is any."""
    next: str | None = None
    """The state after the action. The default is any."""
    value: Annotated[Number, AfterValidator(_bounded)]
    """The reward."""


class Scenario(ExactScenario):
    """One decision. The state is seen, unless there is a `prior` or there are `beliefs`."""

    states: Names
    """The names of the states."""
    actions: Names
    """The names of the actions."""
    rewards: AnyNumberOf[Reward]
    """Rules for the reward. The last one that matches wins, and where none does the reward is 0."""
    transitions: dict[str, dict[str, Distribution]] = {}
    """P(s′ | s, a), by state, action and next state. Where a pair is unlisted, the state stays."""
    prior: Distribution | None = None
    """P(s), before anything is observed. A state that is unlisted has probability 0."""
    observations: dict[str, Distribution] = {}
    """P(o | s), by state and observation. It needs `prior`."""
    beliefs: dict[str, Distribution] = {}
    """P(s | o), by observation and state, in place of `prior` and `observations`."""

    crossed_columns = ("given", "best", "tied", "expected_reward")

    @property
    def size(self) -> int:
        return super().size + len(self.states) * (len(self.actions) + len(self.observation_names))

    @cached_property
    def observation_names(self) -> list[str]:
        """In order of first appearance. Empty when the model has no observations."""
        return list(self.beliefs or dict.fromkeys(name for row in self.observations.values() for name in row))

    @property
    def givens(self) -> list[str]:
        """What the policy is a function of."""
        return self.observation_names or self.states

    @property
    def blind(self) -> bool:
        """Whether the state is hidden and nothing is observed."""
        return bool(self.prior and not self.observations)

    @model_validator(mode="after")
    def _check_model(self) -> Self:
        self._check_names()
        if self.beliefs and (self.prior or self.observations):
            raise Mistake("stands in place of prior and observations; give one or the other", "beliefs")
        if self.observations and not self.prior:
            raise Mistake("P(o | s) needs a prior; or give P(s | o) as beliefs", "observations")
        for state in self.states if self.observations else ():
            if state not in self.observations:
                raise Mistake(f"needs a row for every state, and has none for {quote(state)}", "observations")
        return self

    def _check_names(self) -> None:
        states = dict.fromkeys(self.states)
        actions = dict.fromkeys(self.actions)
        for index, reward in enumerate(self.rewards):
            for key, known in (("state", states), ("action", actions), ("next", states)):
                if (name := getattr(reward, key)) is not None and name not in known:
                    raise Mistake(unknown(key.replace("next", "state"), name, known), "rewards", index, key)
        refuse_unknown("state", self.transitions, states, "transitions")
        for state, moves in self.transitions.items():
            refuse_unknown("action", moves, actions, "transitions", state)
            for action, row in moves.items():
                refuse_unknown("state", row, states, "transitions", state, action)
        refuse_unknown("state", self.prior or (), states, "prior")
        refuse_unknown("state", self.observations, states, "observations")
        for observation, row in self.beliefs.items():
            refuse_unknown("state", row, states, "beliefs", observation)

    def check(self) -> None:
        states = len(self.states)
        actions = len(self.actions)
        observations = len(self.observation_names)
        self.check_cross()
        points = self.point_count + self.pair_count
        refuse_above(MOST_PAIRS, states * actions, "for states × actions", "states")
        refuse_above(MOST_PAIRS, observations * actions, "for observations × actions", "actions")
        refuse_above(MOST_LIKELIHOODS, observations * states, "for observations × states", "states")
        refuse_above(
            MOST_SWEEP_ROWS, points * len(self.givens), "for points × states or observations", "sweep"
        )
        refuse_above(
            MOST_SWEEP_VALUES, points * (states + observations) * actions, "for points × values", "sweep"
        )
        super().check()
