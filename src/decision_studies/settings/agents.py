"""The agents. Each is one definition: its settings, its utility, and its certainty equivalent."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import BeforeValidator, Field, PlainValidator, model_validator

from decision_studies.core.utility import Lottery, exponential_mean, exponential_utility, weighting
from decision_studies.settings.errors import Mistake, quote, refuse_repeats
from decision_studies.settings.kinds import Kind
from decision_studies.settings.values import Number, Positive, Probability, to_number_or_name

LARGEST_AMOUNT = 1e50
Amount = Annotated[Number, Field(ge=-LARGEST_AMOUNT, le=LARGEST_AMOUNT)]


class Agent(Kind):
    def utility(self, outcomes: np.ndarray) -> np.ndarray:
        """Up to a positive affine change, which may depend on the outcomes passed."""
        raise NotImplementedError

    def certainty_equivalent(self, lottery: Lottery) -> float:
        """The sure outcome that is as good as the lottery."""
        raise NotImplementedError

    def check_outcomes(self, lottery: Lottery) -> None:
        """Raise `Mistake` if the utility of an outcome is undefined."""

    def check_between(self, low: float, high: float) -> None:
        """`check_outcomes`, for any outcome from one of these to the other."""
        self.check_outcomes(Lottery(np.array([low, high]), np.full(2, 0.5)))


class Linear(Agent):
    """Risk-neutral: u(x) = x."""

    kind: Literal["linear"] = "linear"
    known_as = "risk-neutral"

    def utility(self, outcomes: np.ndarray) -> np.ndarray:
        return outcomes

    def certainty_equivalent(self, lottery: Lottery) -> float:
        return lottery.mean


class PowerUtility(Agent):
    """An agent who values final wealth, with constant relative risk aversion."""

    wealth: Amount = 0
    """What the agent has before the lottery; outcomes are added to it."""

    @property
    def aversion(self) -> float:
        raise NotImplementedError

    def utility(self, outcomes: np.ndarray) -> np.ndarray:
        return exponential_utility(self._log_wealth(outcomes)[0], self.aversion - 1)

    def certainty_equivalent(self, lottery: Lottery) -> float:
        logs, least = self._log_wealth(lottery.outcomes)
        mean = exponential_mean(logs, lottery.probabilities, self.aversion - 1)
        return float(lottery.outcomes[0] + (least * np.expm1(mean) if least else np.exp(mean)))

    def _log_wealth(self, outcomes: np.ndarray) -> tuple[np.ndarray, float]:
        """Relative to the least final wealth, unless that is 0, so that great wealth swamps no stake."""
        gains = outcomes - outcomes.min()
        least = max(self.wealth + outcomes.min(), 0)
        with np.errstate(divide="ignore"):
            return np.log1p(gains / least) if least else np.log(gains), least

    def check_outcomes(self, lottery: Lottery) -> None:
        worst = lottery.outcomes[0]
        if (least := self.wealth + worst) < 0 or (least == 0 and self.aversion >= 1):
            needed = f"above {0 - worst:.12g}" if self.aversion >= 1 else f"of at least {0 - worst:.12g}"
            raise Mistake(
                f"{self.kind} utility is undefined at a final wealth of {least:.12g} "
                f"(wealth {self.wealth:.12g}, outcome {worst:.12g}); it needs a wealth {needed}",
                "wealth",
            )


class Log(PowerUtility):
    """Bernoulli's utility: u(x) = ln(wealth + x)."""

    kind: Literal["log"] = "log"
    known_as = "logarithmic"

    @property
    def aversion(self) -> float:
        return 1


class Crra(PowerUtility):
    """Constant relative risk aversion: u(x) = (wealth + x)^(1 − r) / (1 − r), and the logarithm at r = 1."""

    kind: Literal["crra"] = "crra"
    known_as = "CRRA"
    r: Amount = 0.5
    """Relative risk aversion. 0 is neutral, and below 0 the agent seeks risk."""

    @property
    def aversion(self) -> float:
        return self.r


class Cara(Agent):
    """Constant absolute risk aversion: u(x) = (1 − exp(−a x)) / a. Wealth makes no difference to it."""

    kind: Literal["cara"] = "cara"
    known_as = "CARA"
    a: Amount = 0.01
    """Absolute risk aversion, per unit of outcome. 0 is neutral, and below 0 the agent seeks risk."""

    def utility(self, outcomes: np.ndarray) -> np.ndarray:
        return exponential_utility(outcomes, self.a)

    def certainty_equivalent(self, lottery: Lottery) -> float:
        return exponential_mean(lottery.outcomes, lottery.probabilities, self.a)


class Prospect(Agent):
    """Cumulative prospect theory, with the estimates of Tversky and Kahneman (1992) as defaults.

    A gain x over the reference is worth x^α and a loss −λ (−x)^β. The chance p of a gain at least that large
    is weighted by w(p) = p^γ / (p^γ + (1 − p)^γ)^(1/γ), and of a loss likewise, with δ for γ.
    """

    kind: Literal["prospect"] = "prospect"
    known_as = "prospect-theory"
    reference: Amount = 0
    """The outcome that counts as neither gain nor loss."""
    alpha: Number = Field(0.88, ge=0.01, le=5)
    """The curvature α for gains."""
    beta: Number = Field(0.88, ge=0.01, le=5)
    """The curvature β for losses."""
    loss_aversion: Positive = Field(2.25, le=1e6)
    """λ: how many times more a loss weighs than a gain."""
    gamma: Number = Field(0.61, ge=0.28, le=5)
    """The weighting γ for gains; 1 leaves probabilities as they are. Below 0.28, w would not always rise."""
    delta: Number = Field(0.69, ge=0.28, le=5)
    """The weighting δ for losses."""

    def utility(self, outcomes: np.ndarray) -> np.ndarray:
        change = outcomes - self.reference
        gained = change > 0
        return abs(change) ** np.where(gained, self.alpha, self.beta) * np.where(
            gained, 1, -self.loss_aversion
        )

    def certainty_equivalent(self, lottery: Lottery) -> float:
        losses = int(np.searchsorted(lottery.outcomes, self.reference))
        of_losses = weighting(lottery.below[: losses + 1], lottery.above[: losses + 1], self.delta)
        of_gains = weighting(lottery.above[losses:], lottery.below[losses:], self.gamma)
        value = np.concatenate([np.diff(of_losses), -np.diff(of_gains)]) @ self.utility(lottery.outcomes)
        if value >= 0:
            return float(self.reference + value ** (1 / self.alpha))
        return float(self.reference - (-value / self.loss_aversion) ** (1 / self.beta))


def _to_pairs(given: object) -> object:
    return list(given.items()) if isinstance(given, Mapping) else given


def _to_outcome(given: object) -> float | str:
    outcome = to_number_or_name(given)
    if not isinstance(outcome, str) and abs(outcome) > LARGEST_AMOUNT:
        raise Mistake(f"an outcome's size is at most {LARGEST_AMOUNT:g}; got {outcome:g}")
    return outcome


Outcome = Annotated[Any, PlainValidator(_to_outcome, json_schema_input_type=float | str)]
Answers = list[tuple[Outcome, Probability]]


class Elicited(Agent):
    """A utility from standard gambles, straight between the answers: u(worst) = 0, u(best) = 1, u(x) = p.

    Its outcomes are amounts or, in the risk study, names.
    """

    kind: Literal["elicited"] = "elicited"
    worst: Outcome
    """The gamble's worse prize. No outcome may be lower."""
    best: Outcome
    """The gamble's better prize. No outcome may be higher."""
    answers: Annotated[
        Answers, BeforeValidator(_to_pairs, json_schema_input_type=Answers | dict[str, Number])
    ]
    """[x, p] pairs: x for sure is as good as `best` with probability p, and otherwise `worst`."""

    @property
    def utilities(self) -> dict[float | str, float]:
        """By outcome."""
        return {self.worst: 0.0, **dict(self.answers), self.best: 1.0}

    @property
    def named(self) -> list[str]:
        """The outcomes that are not amounts."""
        return [outcome for outcome in self.utilities if isinstance(outcome, str)]

    @property
    def knots(self) -> np.ndarray:
        """Outcomes, and their utilities."""
        return np.array(sorted({(self.worst, 0.0), *((x, p) for x, p in self.answers), (self.best, 1.0)})).T

    @model_validator(mode="after")
    def _check_answers(self) -> Self:
        if self.named:
            asked = [self.worst, self.best, *(outcome for outcome, _ in self.answers)]
            refuse_repeats(asked, "gives {name} more than one utility", "answers")
            return self
        if self.worst >= self.best:
            raise Mistake(f"should be above worst, {self.worst:g}; got {self.best:g}", "best")
        for index, (amount, _) in enumerate(self.answers):
            if not self.worst <= amount <= self.best:
                raise Mistake(f"should lie between worst and best; got {amount:g}", "answers", index)
        for (x, p), (y, q) in pairwise(self.knots.T):
            if x == y or p >= q:
                raise Mistake(f"more should be better, but {x:g} has {p:g} and {y:g} has {q:g}", "answers")
        return self

    def utility(self, outcomes: np.ndarray) -> np.ndarray:
        return np.interp(outcomes, *self.knots)

    def certainty_equivalent(self, lottery: Lottery) -> float:
        return float(np.interp(lottery.probabilities @ self.utility(lottery.outcomes), *self.knots[::-1]))

    def check_outcomes(self, lottery: Lottery) -> None:
        if self.named:
            raise Mistake(
                f"{quote(self.named[0])} is no number or parameter, and the outcomes here are amounts"
            )
        for key, outcome in (("worst", lottery.outcomes[0]), ("best", lottery.outcomes[-1])):
            if not self.worst <= outcome <= self.best:
                span = f"{self.worst:.12g} to {self.best:.12g}"
                raise Mistake(f"the answers cover {span}, but there is an outcome of {outcome:.12g}", key)
