"""The settings of a choice among lotteries."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Self

import numpy as np
from pydantic import Field, ValidationInfo, field_validator, model_validator

from decision_studies.core.utility import Lottery
from decision_studies.inputs.names import Lookalikes, respelt
from decision_studies.risk.lotteries import (
    Pairs,
    inner_lotteries,
    named_outcomes,
    outcome_name,
    reduced,
)
from decision_studies.risk.returns import Portfolio
from decision_studies.settings.agents import Agent, Elicited
from decision_studies.settings.base import Settings
from decision_studies.settings.errors import Mistake, placed, quote, refuse_above, refuse_unknown
from decision_studies.settings.kinds import Labelled
from decision_studies.settings.swept import ExactScenario
from decision_studies.settings.values import AnyNumberOf

MOST_LOTTERIES = 200
MOST_NAMED_OUTCOMES = 50
MOST_FITTED_RETURNS = 2_000_000_000
_KINKED_COST = 500  # of a linear programme, against a smooth fit
MOST_PREFERENCES = 500
MOST_PREFERENCE_TERMS = 1_000_000
MOST_JUDGEMENTS = 1_000_000
MOST_TERMS = 1_000_000_000
SITUATION_STEPS = 61  # wealths or reference points at which an agent is tried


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
    """A choice of one lottery among several, or of a portfolio's weights."""

    lookalikes: Lookalikes = None
    """What to do with outcomes whose names differ only in letter case, width or full stops: `merge` them, or
    `keep` them apart. By default they are refused."""
    lotteries: dict[str, Pairs] = Field({}, min_length=1)
    """Each lottery's [outcome, probability] pairs. An outcome is an amount, a name or another lottery. One
    probability may be `rest`. A bare outcome is sure."""
    portfolio: Portfolio | None = None
    """In place of lotteries, assets and their returns."""
    agents: Labelled[Agent] = Field(["linear", "prospect"], validate_default=True)
    """Who judges. For a portfolio the default is `log`, and `crra` with r = 3. Named outcomes are judged only
    by `elicited` agents, and by default by none."""
    preferences: AnyNumberOf[Preference] = []
    """Someone's stated preferences between lotteries or named outcomes, to test against the axioms of
    expected utility."""

    named_columns = {"agent": "agents"}
    crossed_columns = ("agent", "best", "tied", "certainty_equivalent")

    @field_validator("lotteries")
    @classmethod
    def _spell_outcomes_one_way(cls, lotteries: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
        is_named = any(isinstance(outcome, str) for pairs in lotteries.values() for outcome, _ in pairs)
        return respelt(lotteries, info.data.get("lookalikes"), lotteries) if is_named else lotteries

    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, given: Any) -> Any:
        if isinstance(given, Mapping) and "portfolio" in given:
            return {"agents": ["log", {"kind": "crra", "r": 3}], **given}
        return given

    @cached_property
    def outcomes(self) -> list[float | str]:
        """Empty if all are amounts. Otherwise `laws` holds places in this list."""
        return named_outcomes(self.lotteries)

    @cached_property
    def is_compound(self) -> bool:
        return any(inner_lotteries(self.lotteries).values())

    def is_linear(self, name: str) -> bool:
        return super().is_linear(name) and not (self.is_compound or self.portfolio)

    @cached_property
    def laws(self) -> dict[str, Lottery]:
        return reduced(self.lotteries, self.outcomes)

    @property
    def comparable(self) -> dict[str, Lottery]:
        """What a preference may name."""
        sure = {
            outcome_name(x): Lottery.of(np.array([[place, 1.0]])) for place, x in enumerate(self.outcomes)
        }
        return sure | self.laws

    def written(self, outcomes: np.ndarray) -> list[Any]:
        """The outcomes of one of `laws`, as the user knows them."""
        return [outcome_name(self.outcomes[int(x)]) if self.outcomes else x for x in outcomes.tolist()]

    @property
    def gamblers(self) -> list[Elicited]:
        """The agents who judge named outcomes."""
        return [agent for agent in self.agents if isinstance(agent, Elicited)]

    @cached_property
    def compared(self) -> np.ndarray:
        """The places of each preference's two lotteries."""
        names = list(self.laws)
        return np.array([list(map(names.index, each.names)) for each in self.preferences], int).reshape(-1, 2)

    @cached_property
    def menus(self) -> list[np.ndarray]:
        """The places of the lotteries in each choice: all of them, unless the preferences fall into
        groups."""
        everything = [np.arange(len(self.laws))]
        if self.outcomes or not self.preferences:
            return everything
        from scipy.sparse.csgraph import connected_components  # slow to import

        links = np.zeros((len(self.laws),) * 2)
        links[*self.compared.T] = 1
        count, groups = connected_components(links, directed=False)
        menus = [menu for group in range(count) if len(menu := np.flatnonzero(groups == group)) > 1]
        return menus if len(menus) > 1 else everything

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        if self.portfolio:
            self._check_portfolio(self.portfolio)
            return self
        if not self.lotteries:
            raise Mistake("this is required, but is missing", "lotteries")
        refuse_above(MOST_LOTTERIES, len(self.lotteries), "lotteries", "lotteries")
        if self.outcomes:
            self._check_named()
        else:
            self._check_amounts()
        for index, preference in enumerate(self.preferences):
            refuse_unknown("lottery", preference.names, self.comparable, "preferences", index)
        return self

    def _check_amounts(self) -> None:
        for index, agent in enumerate(self.agents):
            for name, lottery in self.laws.items():
                try:
                    agent.check_outcomes(lottery)
                except Mistake as mistake:
                    cause = f"for the lottery {quote(name)}, {mistake.cause}"
                    raise Mistake(cause, "agents", index, *mistake.place) from None

    def _check_named(self) -> None:
        first = next(x for x in self.outcomes if isinstance(x, str))
        place = next(name for name, pairs in self.lotteries.items() if first in dict(map(tuple, pairs)))
        named = f"{quote(first)} is no number, parameter or lottery, so it names an outcome"
        if "agents" in self.model_fields_set and len(self.gamblers) < len(self.agents):
            raise Mistake(f"{named}, which only an `elicited` agent can judge", "lotteries", place)
        if not (self.preferences or self.gamblers):
            raise Mistake(f"{named}, which needs `preferences` or an `elicited` agent", "lotteries", place)
        if self.sweep:
            raise Mistake(f"{named}, and a sweep needs amounts", "lotteries", place)
        refuse_above(MOST_NAMED_OUTCOMES, len(self.outcomes), "outcomes, where some are named", "lotteries")
        for index, agent in enumerate(self.gamblers):
            for outcome in self.outcomes:
                if outcome not in agent.utilities:
                    raise Mistake(
                        f"needs an answer for every outcome, and has none for {quote(outcome)}",
                        "agents",
                        index,
                        "answers",
                    )

    def _check_portfolio(self, portfolio: Portfolio) -> None:
        self.refuse_given(["lotteries", "preferences", "cross"], "does not go with `portfolio`")
        for index, agent in enumerate(self.agents):
            with placed("agents", index):
                portfolio.check_agent(agent)
        periods, assets = portfolio.returns.shape
        window = portfolio.backtest.window if portfolio.backtest else 0
        fitted = assets * ((periods - window) * window + periods * (1 + self.point_count))
        cost = len(self.agents) + _KINKED_COST * len(self.gamblers)
        refuse_above(MOST_FITTED_RETURNS, cost * fitted, "for agents × fits × returns in each", "portfolio")

    def check(self) -> None:
        self.check_cross()
        if self.cross and len(self.menus) > 1:
            raise Mistake("maps one choice, but the preferences are about several", "cross")
        outcomes = sum(len(law.outcomes) for law in self.laws.values())
        laws = self.comparable
        compared = {name for preference in self.preferences for name in preference.names}
        terms = len(self.preferences) * len({x for name in compared for x in laws[name].outcomes.tolist()})
        trials = len(self.agents) * (SITUATION_STEPS + self.point_count + self.pair_count)
        place = "sweep" if self.sweep else "agents"
        refuse_above(MOST_PREFERENCES, len(self.preferences), "preferences", "preferences")
        refuse_above(MOST_PREFERENCE_TERMS, terms, "for preferences × distinct outcomes", "preferences")
        refuse_above(MOST_JUDGEMENTS, trials * len(self.lotteries), "for agents × points × lotteries", place)
        refuse_above(MOST_TERMS, trials * outcomes, "for agents × points × outcomes", place)
        super().check()
