"""Arms whose laws hold still: coins, normal rewards, and tables of prizes."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any, ClassVar, Literal, Self

import numpy as np
from pydantic import AfterValidator, Field, WithJsonSchema, WrapValidator, model_validator

from decision_studies.bandits.environments.base import MOST_ARMS, Environment, Means
from decision_studies.bandits.model.bandit import Bandit, Payout
from decision_studies.bandits.model.engine.lanes import Lanes, spread, where
from decision_studies.bandits.model.engine.protocol import Dynamics, step
from decision_studies.bandits.model.engine.samplers import normals, uniform
from decision_studies.settings.errors import Mistake, quote, unknown
from decision_studies.settings.kinds import One
from decision_studies.settings.laws import Law, to_law
from decision_studies.settings.probabilities import to_probabilities
from decision_studies.settings.values import Count, Exact, Many, Number, Positive, to_fraction

LARGEST_REWARD = 1e100  # squares of totals must not overflow
MOST_PRIZES = 100_000


def _or_drawn(listed: Any, *laws: str) -> WrapValidator:
    """Lets a law stand for a list of means. Those in `laws` need only their names."""

    def validate(given: Any, as_list: Any) -> Any:
        if isinstance(given, Mapping | Law):
            return to_law(given)
        if isinstance(given, str) and given.isalpha():
            if given not in laws:
                raise Mistake(f"should be a list of means, or else is an {unknown('law', given, laws)}")
            return to_law(given)
        return as_list(given)

    return WrapValidator(validate, json_schema_input_type=listed | Literal[laws] | One[Law])


def _moderate(value: Any) -> Any:
    if value and not 1 / LARGEST_REWARD <= abs(value) <= LARGEST_REWARD:
        raise Mistake(f"should be from 1e-100 to 1e100 in size; got {quote(str(value))}")
    return value


_MODERATE = AfterValidator(_moderate)
_Amounts = Annotated[list[Annotated[Number, _MODERATE]], Field(min_length=2, max_length=MOST_ARMS)]


class _ListedOrDrawn(Environment):
    means: Any
    arms: Count | None = Field(None, ge=2, le=MOST_ARMS)
    """How many arms. Needed only where the means are drawn."""

    mean_range: ClassVar[tuple[float, float]] = (-LARGEST_REWARD, LARGEST_REWARD)

    @model_validator(mode="after")
    def _check_arms(self) -> Self:
        if isinstance(self.means, Law):
            if self.arms is None:
                raise Mistake(f"this is required when `means` is {quote(self.means.kind)}", "arms")
            low, high = self.means.quantile(np.array([2.0**-54, 1 - 2.0**-53]))
            if not self.mean_range[0] <= low <= high <= self.mean_range[1]:
                allowed = "should stay from {:g} to {:g}".format(*self.mean_range)
                raise Mistake(f"{allowed}, but this law can give {low:.3g} to {high:.3g}", "means")
        elif self.arms not in (None, len(self.means)):
            raise Mistake(f"is {self.arms}, but there are {len(self.means)} means", "arms")
        return self

    @property
    def _count(self) -> int:
        return self.arms or len(self.means)

    @property
    def _start(self) -> Any:
        return self.means.quantile if isinstance(self.means, Law) else np.array(self.means)


class Bernoulli(_ListedOrDrawn):
    """Each pull of an arm pays 1 with the arm's own probability, and otherwise 0."""

    kind: Literal["bernoulli"] = "bernoulli"
    means: Annotated[Means, _or_drawn(Means, "uniform")]
    """Each arm's chance of a win; or a law, or `uniform` (0 to 1), to draw them afresh in each repeat."""

    mean_range = (0, 1)

    def bandit(self) -> Bandit:
        return Bandit(self.label, self._count, self._start)


class Gaussian(_ListedOrDrawn):
    """Each pull pays a normal amount, whose standard deviation the policies know."""

    kind: Literal["gaussian"] = "gaussian"
    means: Annotated[_Amounts, _or_drawn(_Amounts, "uniform", "normal")]
    """Each arm's mean; or a law, `uniform` (0 to 1) or `normal` (standard), to draw them in each repeat."""
    sd: Many[Annotated[Positive, _MODERATE]] = [1.0]
    """The standard deviation of a reward: one for all arms, or one for each."""

    @model_validator(mode="after")
    def _check_sds(self) -> Self:
        if len(self.sd) not in (1, self._count):
            raise Mistake(
                f"should be one number, or one for each of {self._count} arms; got {quote(self.sd)}", "sd"
            )
        return self

    def bandit(self) -> Bandit:
        return normal_bandit(self.label, self._count, self._start, self.sd)


def normal_bandit(name: str, arms: int, means: Any, sds: list[float]) -> Bandit:
    dynamics = Dynamics(np.array([sds]), _add_noise)
    payout = Payout("normal", span=2 * max(sds), sds=tuple(np.broadcast_to(sds, arms)))
    return Bandit(name, arms, means, lambda horizon: dynamics, payout)


@step
def _add_noise(sds: np.ndarray, arm: Lanes, mean: Lanes, luck: Lanes) -> Lanes:
    sd = spread(sds[0, 0])
    for other in range(1, sds.shape[1]):
        sd = where(arm == other, sds[0, other], sd)
    return mean + sd * normals(luck)[0]


def _as_law(pairs: list[tuple[Fraction, Any]]) -> list[tuple[Fraction, Fraction]]:
    """Distinct possible prizes in rising order, with chances that sum to exactly 1."""
    chances = to_probabilities([chance for _, chance in pairs], range(len(pairs)), to_fraction)
    law: dict[Fraction, Fraction] = defaultdict(Fraction)
    for (prize, _), chance in zip(pairs, chances, strict=True):
        law[prize] += chance
    return sorted((prize, chance) for prize, chance in law.items() if chance)


_Chance = Annotated[Any, WithJsonSchema({"type": ["number", "string"]})]
_PrizeTable = Annotated[
    list[tuple[Annotated[Exact, _MODERATE], _Chance]],
    Field(min_length=1),
    AfterValidator(_as_law),
]


class Prizes(Environment):
    """Machines that pay different amounts: each arm has its own table of prizes and their probabilities."""

    kind: Literal["prizes"] = "prizes"
    arms: list[_PrizeTable] = Field(min_length=2, max_length=MOST_ARMS)
    """For each arm, a list of [prize, probability] pairs. One probability may be `rest`."""

    @model_validator(mode="after")
    def _check_size(self) -> Self:
        if (size := len(self.arms) * max(map(len, self.arms))) > MOST_PRIZES:
            raise Mistake(f"arms times prizes comes to {size:,}; the limit is {MOST_PRIZES:,}", "arms")
        return self

    def bandit(self) -> Bandit:
        rules = []  # (arm, the chance of a lower prize, prize)
        for arm, law in enumerate(self.arms):
            below = np.cumsum([0, *(float(chance) for _, chance in law)])
            rules += [(arm, below[place], float(prize)) for place, (prize, _) in enumerate(law)]
        dynamics = Dynamics(np.array(rules), _pick_prize)
        prizes = tuple(tuple(float(prize) for prize, _ in law) for law in self.arms)
        amounts = sorted({prize for possible in prizes for prize in possible})
        span = amounts[-1] - amounts[0] or 1.0
        if len(amounts) <= 2:
            payout = Payout("binary", amounts[0], span)
        else:
            payout = Payout("prizes", amounts[0], span, prizes=prizes)
        means = np.array([float(sum(prize * chance for prize, chance in law)) for law in self.arms])
        return Bandit(self.label, len(means), means, lambda horizon: dynamics, payout)


@step
def _pick_prize(rules: np.ndarray, arm: Lanes, mean: Lanes, luck: Lanes) -> Lanes:
    chance = uniform(luck)
    prize = mean
    for row in range(len(rules)):
        prize = where((arm == int(rules[row, 0])) & (chance > rules[row, 1]), rules[row, 2], prize)
    return prize
