"""The settings of a portfolio, and its table of returns."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field, PlainValidator, model_validator

from decision_studies.inputs.dates import runs_backwards
from decision_studies.inputs.table_file import ReadingOptions, to_data
from decision_studies.risk.model.portfolio import Kinked, Smooth
from decision_studies.settings.agents import Agent, Cara, Elicited, Linear, PowerUtility
from decision_studies.settings.base import Settings
from decision_studies.settings.errors import Mistake, placed, quote, refuse_above
from decision_studies.settings.probabilities import to_numbers
from decision_studies.settings.values import Count, Number, to_list

MOST_ASSETS = 2_000
MOST_RETURNS = 5_000_000
MOST_AVERSION = 1_000
LARGEST_RETURN = 1e6
LEAST_TESTED = 10


def _to_returns(given: Any) -> Any:
    if not isinstance(given, Mapping):
        return to_data(given)
    columns = {}
    for asset, cells in given.items():
        with placed(str(asset)):
            columns[str(asset)] = to_numbers(to_list(cells), range(len(to_list(cells))))
    lengths = sorted(set(map(len, columns.values())))
    if len(lengths) != 1 or not lengths[0]:
        raise Mistake(
            f"should give every asset a return in each period; got lists of {quote(lengths)} returns"
        )
    return columns


class Backtest(Settings):
    """Each period is invested at the best weights for the periods just before it."""

    window: Count = Field(ge=2)
    """How many past periods the weights are fitted to."""


class Portfolio(ReadingOptions):
    """Assets to share 1 between, with no short sales or borrowing."""

    data: Annotated[
        Any, PlainValidator(_to_returns, json_schema_input_type=str | dict[str, list[float | str]])
    ]
    """A file or DataFrame with a column for each asset and a row for each period, or a list for each asset.
    A return of 5% is 0.05 or 5%. A first column of dates or names labels the periods."""
    max_weight: Number = Field(1, gt=0, le=1)
    """The largest share that one asset may have."""
    backtest: Backtest | None = None
    """Sets the best weights against equal ones, on periods that they were not fitted to."""

    @cached_property
    def _table(self) -> tuple[list[str], np.ndarray]:
        if isinstance(self.data, dict):
            return list(self.data), np.array(list(self.data.values())).T
        labels, assets, returns = self.read_table(self.data).matrix()
        return assets, returns[::-1] if self.backtest and runs_backwards(labels) else returns

    @property
    def assets(self) -> list[str]:
        return self._table[0]

    @property
    def returns(self) -> np.ndarray:
        """By period and asset."""
        return self._table[1]

    @property
    def notes(self) -> list[str]:
        return [] if isinstance(self.data, dict) else [self.read_table(self.data).description(self.assets)]

    @model_validator(mode="after")
    def _check(self) -> Self:
        with placed("data"):
            self._check_returns()
        periods, assets = self.returns.shape
        if self.max_weight * assets < 1 - 1e-12:
            raise Mistake(
                f"should be at least 1/{assets}, for the weights to sum to 1; got {self.max_weight:g}",
                "max_weight",
            )
        if self.backtest and self.backtest.window > periods - LEAST_TESTED:
            raise Mistake(
                f"should leave at least {LEAST_TESTED} of the {periods:,} periods to test on; got "
                f"{self.backtest.window:,}",
                "backtest",
                "window",
            )
        return self

    def _check_returns(self) -> None:
        returns = self.returns
        refuse_above(MOST_ASSETS, len(self.assets), "assets")
        refuse_above(MOST_RETURNS, returns.size, "returns")
        written = "Write a return of 5% as 0.05 or 5%"
        if len(impossible := np.argwhere((returns < -1) | (returns > LARGEST_RETURN))):
            period, asset = impossible[0]
            raise Mistake(
                f"a return lies between −1, which loses everything, and {LARGEST_RETURN:,.0f}; "
                f"{quote(self.assets[asset])} has {returns[period, asset]:g}. {written}"
            )
        if (is_price := returns.min(axis=0) > 0.5).any():
            asset = is_price.argmax()
            raise Mistake(
                f"{quote(self.assets[asset])} would gain over 50% in every period, so it seems to hold "
                f"prices or labels, and not returns. {written}"
            )

    def check_agent(self, agent: Agent) -> None:
        curve_of(agent)
        values = 1 + self.returns
        if isinstance(agent, PowerUtility) and agent.wealth >= 0:
            values = values.mean(axis=1)  # one asset may lose everything, if the agent can hold others
        agent.check_between(values.min(), values.max())


def curve_of(agent: Agent) -> Smooth | Kinked:
    """The agent's utility, if it is concave."""
    curve: Smooth | Kinked | None = None
    if isinstance(agent, Linear):
        curve = Smooth()
    elif isinstance(agent, PowerUtility) and agent.aversion >= 0:
        curve = Smooth(relative=agent.aversion, wealth=agent.wealth)
    elif isinstance(agent, Cara) and agent.a >= 0:
        curve = Smooth(absolute=agent.a)
    elif isinstance(agent, Elicited) and not agent.named and Kinked(*agent.knots).is_concave:
        curve = Kinked(*agent.knots)
    if curve is None:
        raise Mistake(
            "has a utility that is not concave, so no weights could be shown to be its best. Use an agent "
            "that is averse or neutral to risk throughout"
        )
    if isinstance(curve, Smooth) and (aversion := curve.relative + curve.absolute) > MOST_AVERSION:
        raise Mistake(f"for a portfolio, risk aversion is at most {MOST_AVERSION:,}; got {aversion:g}")
    return curve
