"""The settings of a one-shot decision: the model ⟨S, O, A, Z, T, R⟩."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field, ValidationInfo, field_validator, model_validator

from decision_studies.inputs.names import Lookalikes, look, respelt
from decision_studies.inputs.table_file import TableFile
from decision_studies.one_shot.draws import Draws, drawn, names_in
from decision_studies.one_shot.forms import MOST_PAIRS, Names, Outcomes, Prior, Rewards, file_of
from decision_studies.one_shot.rewards import (
    LARGEST_REWARD,
    are_rules,
    checked,
    read_rewards,
)
from decision_studies.settings.agents import Agent, Linear
from decision_studies.settings.arithmetic import names_of
from decision_studies.settings.errors import (
    Mistake,
    placed,
    quote,
    refuse_above,
    refuse_unknown,
    unknown,
)
from decision_studies.settings.kinds import One
from decision_studies.settings.probabilities import Distribution
from decision_studies.settings.scope import current_scope
from decision_studies.settings.swept import ExactScenario
from decision_studies.settings.values import AnyNumberOf, Count, Many, Number, Probability, to_array, to_list

MOST_LIKELIHOODS = 4_000_000
MOST_SWEEP_ROWS = 2_000_000
MOST_SWEEP_VALUES = 200_000_000
MOST_JUDGED = 2_000_000
MOST_DRAWS = 2_000_000
MOST_DRAWN_VALUES = 50_000_000
MOST_LEARNED = 100


class Scenario(ExactScenario):
    """One decision. The state is seen, unless there is a `prior`, or there are `beliefs` or `draws`."""

    states: Names = []
    """The names of the states. A file of rewards has its own, and `draws` need none."""
    actions: Names = []
    """The names of the actions. A table of rewards has its own."""
    draws: Draws | None = None
    """In place of states, uncertain numbers: a law for each name, or `{data: file}` with a column for each
    name and an equally likely draw in each row."""
    rewards: Rewards
    """For each action, a reward, arithmetic, or a list by state. Or `{data: file}`, with a row for each
    action. Or arithmetic in `state` and `action`. Or rules, of which the last that matches wins, with 0 where
    none does."""
    transitions: dict[str, dict[str, Outcomes]] = {}
    """P(s′ | s, a), by state, action and next state; or a list of next states that are possible, with no
    probabilities. Where a pair is unlisted, the state stays."""
    prior: Prior | None = None
    """P(s), before anything is observed, by name or as a list. A state that is unlisted has probability 0."""
    lookalikes: Lookalikes = None
    """What to do with observations whose names differ only in letter case, width or full stops: `merge` them,
    or `keep` them apart. By default they are refused."""
    observations: dict[str, Distribution] = {}
    """P(o | s), by state and observation. It needs `prior`."""
    beliefs: dict[str, Distribution] = {}
    """P(s | o), by observation and state, in place of `prior` and `observations`."""
    observation_cost: Annotated[Number, Field(ge=0, le=LARGEST_REWARD)] = 0
    """What observing takes off every reward."""
    agent: One[Agent] | None = None
    """An expected-utility agent of the risk study. Values are then certainty equivalents."""
    optimism: Probability = 0.5
    """The weight that Hurwicz's criterion gives an action's best reward, against its worst."""
    repeats: Count = Field(100_000, ge=100, le=MOST_DRAWS)
    """How many draws are taken from laws."""
    learn: AnyNumberOf[Many[str]] | None = None
    """The uncertain numbers whose value of information is wanted, each a name or a list of up to four to
    learn together. The default is every one."""

    crossed_columns = ("given", "best", "tied", "expected_reward")

    @field_validator("observations")
    @classmethod
    def _spell_observations_one_way(cls, rows: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
        names = {name for row in rows.values() for name in row}
        if len(set(map(look, names))) == len(names):
            return rows
        merged: dict[str, Any] = {state: {} for state in rows}
        for state, pairs in respelt(
            {key: row.items() for key, row in rows.items()}, info.data.get("lookalikes")
        ).items():
            for name, chance in pairs:
                merged[state][name] = merged[state].get(name, 0.0) + chance
        return merged

    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, given: Any) -> Any:
        """What a table of rewards or a list of probabilities implies."""
        if not isinstance(given, Mapping):
            return given
        given = dict(given)
        states, actions = (list(map(str, to_list(given.get(key, [])))) for key in ("states", "actions"))
        if file := file_of(given.get("rewards")):
            with placed("rewards"):
                own, given["rewards"], _ = read_rewards(file, states, actions)
            given["states"] = states = states or own
        if isinstance(rewards := given.get("rewards"), Mapping) and not are_rules(rewards):
            given.setdefault("actions", list(rewards))
        if isinstance(prior := given.get("prior"), list | tuple | np.ndarray):
            if len(prior) != len(states):
                raise Mistake(
                    f"should have a probability for each of the {len(states):,} states; got {len(prior):,}",
                    "prior",
                )
            given["prior"] = dict(zip(states, prior, strict=True))
        return given

    @property
    def notes(self) -> list[str]:
        with self._scope.entered():
            if file := file_of(self._given["rewards"]):
                return [file.read().description(file.read().columns)]
        return [self.draws.read().description(self.uncertain)] if isinstance(self.draws, TableFile) else []

    @cached_property
    def is_open(self) -> bool:
        """Whether some transitions have no probabilities."""
        return any(isinstance(row, list) for moves in self.transitions.values() for row in moves.values())

    @property
    def is_judged(self) -> bool:
        """Whether values are more than expected rewards."""
        return bool(self.agent or self.observation_cost)

    def is_linear(self, name: str) -> bool:
        return super().is_linear(name) and not (self.is_judged or self.is_open)

    @cached_property
    def uncertain(self) -> list[str]:
        """The names in `draws` that the rewards use, or that are to be learned."""
        used = {name for text in self.rewards.values() for name in names_of(str(text))}
        return [
            name
            for name in names_in(self.draws or {})
            if name in used or any(name in group for group in self.groups)
        ]

    @cached_property
    def groups(self) -> list[list[str]]:
        """Those to be learned."""
        if self.learn is not None:
            return self.learn
        names = (
            self.draws.read().number_columns()
            if isinstance(self.draws, TableFile)
            else list(self.draws or {})
        )
        return [[name] for name in names[:MOST_LEARNED]]

    def drawn(self, name: str) -> np.ndarray:
        assert self.draws
        with placed("draws"):
            return drawn(self.draws, name, self.repeats, self.entropy)

    def reward_draws(self) -> np.ndarray:
        """By draw and action."""
        names = names_in(self.draws or {})
        count = len(self.draws.read()) if isinstance(self.draws, TableFile) else self.repeats
        grid = np.empty((count, len(self.actions)), order="F")
        with self._scope.entered():
            for column, action in enumerate(self.actions):
                with placed("rewards", action):
                    grid[:, column] = to_array(self.rewards[action], names, self.drawn)
        with placed("rewards"):
            return checked(
                grid, lambda draw, action: f"in draw {draw + 1:,}, for {quote(self.actions[action])}"
            )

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
        if self.agent and self.agent.kind == "prospect":
            raise Mistake("should maximise expected utility, which a prospect-theory agent does not", "agent")
        if self.draws:
            with self._scope.entered():
                self._check_formulas()
            return self
        self.refuse_given(["learn", "repeats"], "needs `draws`")
        for key in ("states", "actions"):
            if not getattr(self, key):
                raise Mistake("this is required, but is missing", key)
        if self.observation_cost and not self.observations:
            raise Mistake("needs `observations`", "observation_cost")
        self._check_names()
        if self.beliefs and (self.prior or self.observations):
            raise Mistake("stands in place of prior and observations; give one or the other", "beliefs")
        if self.observations and not self.prior:
            raise Mistake("P(o | s) needs a prior; or give P(s | o) as beliefs", "observations")
        for state in self.states:
            if self.observations and state not in self.observations:
                raise Mistake(f"needs a row for every state, and has none for {quote(state)}", "observations")
        return self

    def check_agent(self, rewards: np.ndarray) -> None:
        with placed("agent"):
            (self.agent or Linear()).check_between(rewards.min() - self.observation_cost, rewards.max())

    def _check_formulas(self) -> None:
        of_states = ["states", "transitions", "prior", "observations", "beliefs", "observation_cost"]
        self.refuse_given(of_states, "does not go with `draws`, each of which is a state")
        names = names_in(self.draws or {})
        refuse_unknown("action", self.rewards, self.actions, "rewards")
        refuse_unknown("action", self.actions, self.rewards, "actions")
        if both := set(names) & set(current_scope().parameters):
            raise Mistake(f"{quote(min(both))} is both a parameter and one of the draws", "draws")
        for action in self.actions:  # which also notes the parameters that they use
            with placed("rewards", action):
                to_array(self.rewards[action], names, lambda name: np.ones(1))

    def _check_draws(self) -> None:
        refuse_unknown(
            "name", (name for group in self.groups for name in group), names_in(self.draws or {}), "learn"
        )
        refuse_above(MOST_LEARNED, len(self.groups), "things to learn", "learn")
        refuse_above(4, max(map(len, self.groups), default=0), "names in a group", "learn")
        draws = max(map(len, map(self.drawn, self.uncertain)), default=self.repeats)
        refuse_above(MOST_DRAWS, draws, "draws", "draws")
        refuse_above(
            MOST_DRAWN_VALUES,
            draws * (len(self.actions) + len(self.uncertain)),
            "for draws × (actions + names)",
            "draws",
        )
        points = self.point_count + self.pair_count
        refuse_above(
            100 * MOST_DRAWN_VALUES,
            draws * len(self.actions) * points,
            "for points × draws × actions",
            "sweep",
        )
        self.check_agent(self.reward_draws())

    def _check_names(self) -> None:
        states = dict.fromkeys(self.states)
        actions = dict.fromkeys(self.actions)
        for index, reward in enumerate(self.rewards if isinstance(self.rewards, list) else []):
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
        if self.draws:
            self._check_draws()
        elif self.agent and isinstance(self.rewards, np.ndarray):
            self.check_agent(self.rewards)
        if self.is_judged:
            work = max(observations, 1) * states * actions
            refuse_above(
                MOST_JUDGED,
                work + 20 * states * actions,
                "for (observations + 20) × states × actions",
                "agent",
            )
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
