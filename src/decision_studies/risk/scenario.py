"""The settings of a choice among lotteries."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field, PlainValidator, model_validator

from decision_studies.core.utility import Lottery
from decision_studies.settings.agents import LARGEST_AMOUNT, Agent
from decision_studies.settings.base import Settings
from decision_studies.settings.errors import Mistake, quote, refuse_above, refuse_unknown
from decision_studies.settings.kinds import Labelled
from decision_studies.settings.probabilities import to_numbers, to_probabilities
from decision_studies.settings.swept import ExactScenario
from decision_studies.settings.values import AnyNumberOf

MOST_LOTTERIES = 200
MOST_OUTCOMES = 1_000_000
MOST_PREFERENCES = 500
MOST_PREFERENCE_TERMS = 1_000_000
MOST_JUDGEMENTS = 1_000_000
MOST_TERMS = 1_000_000_000
SITUATION_STEPS = 61  # wealths or reference points at which an agent is tried


def _to_pairs(given: Any) -> list[list[float]]:
    if isinstance(given, Mapping):
        given = list(given.items())
    elif not isinstance(given := given.tolist() if hasattr(given, "tolist") else given, list | tuple):
        given = [(given, 1)]
    refuse_above(MOST_OUTCOMES, len(given), "outcomes")
    for index, pair in enumerate(given):
        if not isinstance(pair, list | tuple | np.ndarray) or len(pair) != 2:
            raise Mistake(f"should be a pair [outcome, probability]; got {quote(pair)}", index)
    places = range(len(given))
    outcomes = np.array(to_numbers([pair[0] for pair in given], places))
    if (too_large := abs(outcomes) > LARGEST_AMOUNT).any():
        place = int(too_large.argmax())
        raise Mistake(f"an outcome's size is at most {LARGEST_AMOUNT:g}; got {outcomes[place]:g}", place)
    return np.column_stack([outcomes, to_probabilities([pair[1] for pair in given], places)]).tolist()


_Cell = float | str
Pairs = Annotated[
    list[list[float]],
    PlainValidator(_to_pairs, json_schema_input_type=list[tuple[_Cell, _Cell]] | dict[str, _Cell] | _Cell),
]


class Preference(Settings):
    """`{prefer: A, over: B}`, or `{indifferent: [A, B]}`."""

    prefer: str | None = None
    """The lottery that is preferred."""
    over: str | None = None
    """The lottery that it is preferred to."""
    strictly: bool = True
    """False says only that the first is at least as good."""
    indifferent: tuple[str, str] | None = None
    """Two lotteries that are equally good."""

    @model_validator(mode="after")
    def _check_form(self) -> Self:
        keys = {key for key in self.model_fields_set if getattr(self, key) is not None}
        if keys != {"indifferent"} and keys - {"strictly"} != {"prefer", "over"}:
            raise Mistake(f"needs prefer and over, or else indifferent alone; got {quote(sorted(keys))}")
        return self

    @property
    def names(self) -> tuple[str, str]:
        return self.indifferent or (str(self.prefer), str(self.over))

    @property
    def relation(self) -> str:
        return "indifferent" if self.indifferent else "strict" if self.strictly else "weak"


class Scenario(ExactScenario):
    """A choice of one lottery among several."""

    lotteries: dict[str, Pairs] = Field(min_length=1)
    """Each lottery's [outcome, probability] pairs. One probability may be `rest`. A bare number is sure."""
    agents: Labelled[Agent] = Field(["linear", "prospect"], validate_default=True)
    """Who judges the lotteries."""
    preferences: AnyNumberOf[Preference] = []
    """Someone's stated preferences between the lotteries, to test against the axioms of expected utility."""

    named_columns = {"agent": "agents"}
    crossed_columns = ("agent", "best", "tied", "certainty_equivalent")

    @cached_property
    def laws(self) -> dict[str, Lottery]:
        return {name: Lottery.of(np.array(pairs)) for name, pairs in self.lotteries.items()}

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        refuse_above(MOST_LOTTERIES, len(self.lotteries), "lotteries", "lotteries")
        for index, agent in enumerate(self.agents):
            for name, lottery in self.laws.items():
                try:
                    agent.check_outcomes(lottery)
                except Mistake as mistake:
                    cause = f"for the lottery {quote(name)}, {mistake.cause}"
                    raise Mistake(cause, "agents", index, *mistake.place) from None
        for index, preference in enumerate(self.preferences):
            refuse_unknown("lottery", preference.names, self.lotteries, "preferences", index)
        return self

    def check(self) -> None:
        self.check_cross()
        outcomes = sum(map(len, self.lotteries.values()))
        compared = {name for preference in self.preferences for name in preference.names}
        terms = len(self.preferences) * len({x for name in compared for x, _ in self.lotteries[name]})
        trials = len(self.agents) * (SITUATION_STEPS + self.point_count + self.pair_count)
        place = "sweep" if self.sweep else "agents"
        refuse_above(MOST_OUTCOMES, outcomes, "outcomes", "lotteries")
        refuse_above(MOST_PREFERENCES, len(self.preferences), "preferences", "preferences")
        refuse_above(MOST_PREFERENCE_TERMS, terms, "for preferences × distinct outcomes", "preferences")
        refuse_above(MOST_JUDGEMENTS, trials * len(self.lotteries), "for agents × points × lotteries", place)
        refuse_above(MOST_TERMS, trials * outcomes, "for agents × points × outcomes", place)
        super().check()
