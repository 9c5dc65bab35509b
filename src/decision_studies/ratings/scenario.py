"""The settings of a ratings scenario."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BeforeValidator, Field, PlainValidator, TypeAdapter, ValidationInfo

from decision_studies.core.threads import one_thread
from decision_studies.inputs.table_file import Frame, ReadingOptions, to_data
from decision_studies.ratings.model.categorical import CategoricalPosterior
from decision_studies.ratings.model.gibbs import WATCHED_CHAINS
from decision_studies.ratings.model.learned import Learned, learn
from decision_studies.ratings.model.sample import Sample
from decision_studies.ratings.reading import LongForm, Reading, read_inline, read_long, read_wide
from decision_studies.ratings.scale import MOST_LEVELS, GivenScale
from decision_studies.settings.agents import Agent
from decision_studies.settings.base import Settings
from decision_studies.settings.errors import Mistake, placed, quote, refuse_above, unknown
from decision_studies.settings.kinds import One
from decision_studies.settings.sweeps import Sweep
from decision_studies.settings.swept import ExactScenario
from decision_studies.settings.values import Count, Many, Number, to_list

MOST_OPTIONS = 200_000
MOST_RATINGS = 10**15
MOST_SWEEP_ROWS = 3_000_000
MOST_CROSSED_VALUES = 200_000_000
MOST_GIBBS_DRAWS = 10**10
SWEEPABLE = {"normal": ("m", "kappa", "alpha", "beta"), "categorical": ("m", "concentration")}

Weight = Annotated[Number, Field(ge=1e-30, le=1e30)]


class Prior(Settings):
    """What is believed of an option before any rating."""

    m: Number | None = None
    """The prior mean rating. The default is the scale's midpoint."""
    kappa: Weight = 1
    """The prior variance of μ, as a multiple of σ². The prior counts as 1/κ ratings."""
    alpha: Weight = 1
    """The shape of σ²'s inverse gamma prior."""
    beta: Weight | None = None
    """The scale of σ²'s inverse gamma prior. The default is (range / 10)²."""
    concentration: Weight = 1
    """In the categorical model, how many ratings the prior counts as, for each level of the scale."""


class Gibbs(Settings):
    """Estimate the mean by Gibbs sampling too, beside the exact answer."""

    chains: Count = Field(1000, ge=2, le=1_000_000)
    """Independent chains for each option. Each gives its last draw of μ and σ²."""
    steps: Count = Field(1000, le=100_000)
    """Steps of each chain."""
    draws: Count = Field(1000, le=1_000_000)
    """Ratings simulated from each chain's last draw."""

    @property
    def watched_chains(self) -> int:
        """How many are checked for convergence."""
        return min(self.chains, WATCHED_CHAINS)


def _data(given: Any) -> Any:
    if isinstance(given, Mapping):
        return {str(option): to_list(ratings) for option, ratings in given.items()}
    if isinstance(given, str | Path) or hasattr(given, "columns"):
        return to_data(given)
    raise Mistake(f"should be a file, or a mapping from options to their ratings; got {quote(given)}")


def _columns(given: Any) -> Any:
    if isinstance(given, Mapping | LongForm):
        return LongForm.model_validate(given)
    return TypeAdapter(Many[str], config={"coerce_numbers_to_str": True}).validate_python(given)


def _prior(given: Any) -> Any:
    if isinstance(given, str) and given != "learn":
        raise Mistake(f"should be `learn`, or a mapping of keys to values; got {quote(given)}")
    return given if isinstance(given, str) else Prior.model_validate(given)


def _on_the_scale(given: Any, info: ValidationInfo) -> Any:
    scale = info.data.get("scale")
    return scale.meaning(given) if scale and scale.words and isinstance(given, str) else given


GivenPrior = Annotated[
    Prior | Literal["learn"], PlainValidator(_prior, json_schema_input_type=Prior | Literal["learn"])
]
Data = Annotated[
    dict[str, list[Any]] | Path | Frame,
    PlainValidator(_data, json_schema_input_type=dict[str, list[Number | None] | Number | None] | str),
]
Columns = Annotated[
    LongForm | list[str], PlainValidator(_columns, json_schema_input_type=LongForm | Many[str])
]


class Scenario(ReadingOptions, ExactScenario):
    """Which option is best, given some ratings of each?"""

    data: Data
    """A mapping from each option to its ratings, a CSV, TSV or xlsx file or, in Python, a DataFrame."""
    columns: Columns | None = None
    """Where a row names its option, `{option, rating}`, `{option, rating, count}` or `{option, counts}`.
    Where an option has a column, a list of columns, a question that spans them, or a pattern in which what
    `*` matches names the option; leave it out to take them all."""
    scale: GivenScale
    """The lowest and the highest possible rating, or a word for each level, which then count from 1."""
    model: Literal["normal", "categorical"] | None = None
    """The law of a rating. With a learned prior it is categorical, and otherwise normal by default."""
    prior: GivenPrior | None = None
    """The prior, the same for every option, or `learn` to learn it from all the options. That is the default,
    unless `model`, `sweep` or `gibbs` is set."""
    agent: One[Agent] | None = None
    """An agent of the risk study, who judges each option by the utility of its next rating."""
    threshold: Annotated[Number, BeforeValidator(_on_the_scale)] | None = None
    """`p_above` is the chance of a rating above this. The default is 60% of the way up the scale."""
    quantile: Number = Field(0.75, gt=0, lt=1)
    """Which quantile of the next rating to report."""
    sweep: dict[str, Sweep] = {}
    """Parameters of the prior to vary, one at a time, each over a list or `{from, to, steps}`."""
    gibbs: Gibbs | None = None
    """Also estimate each mean by Gibbs sampling."""

    standard_errors = {"gibbs_mean": "gibbs_se"}
    crossed_columns = ("best", "tied", "best_p_above", "best_quantile")

    @property
    def learns(self) -> bool:
        """Whether the prior is learned from the options."""
        return self.prior == "learn" or not (self.model or self.prior or self.sweep or self.gibbs)

    @property
    def law(self) -> str:
        """The model in force."""
        return self.model or ("categorical" if self.learns else "normal")

    @property
    def bar(self) -> float:
        """The threshold in force."""
        return (4 * self.scale.low + 6 * self.scale.high) / 10 if self.threshold is None else self.threshold

    @property
    def beliefs(self) -> dict[str, float]:
        """The parameters of a prior that is not learned."""
        given = (self.prior if isinstance(self.prior, Prior) else Prior()).model_dump(exclude_none=True)
        return {"m": sum(self.scale.ends) / 2, "beta": (self.scale.range / 10) ** 2} | given

    @property
    def sample(self) -> Sample:
        return self.reading.sample

    @cached_property
    def reading(self) -> Reading:
        try:
            if isinstance(self.data, dict):
                with self._scope.entered():
                    return read_inline(self.data, self.scale, self.missing, self.lookalikes)
            if isinstance(self.columns, LongForm):
                return read_long(self.read_table(self.data, *self.columns.names), self.columns, self.scale)
            plain = [name for name in self.columns or [] if "*" not in name]
            return read_wide(self.read_table(self.data, *plain), self.columns, self.scale, self.lookalikes)
        except Mistake as mistake:
            raise (mistake if mistake.place else mistake.under("data")) from None

    @cached_property
    def levels(self) -> np.ndarray | None:
        """Those of the scale, if every rating falls on one."""
        return self.scale.levels(self.sample.rating)

    @cached_property
    def learned(self) -> Learned:
        levels = np.linspace(*self.scale.ends, MOST_LEVELS) if self.levels is None else self.levels
        with one_thread():
            return learn(self.sample.counts(levels), levels)

    def categorical(self, **changes: float) -> CategoricalPosterior:
        if self.learns:
            return self.learned.posterior
        assert self.levels is not None
        return CategoricalPosterior.after(self.sample, self.beliefs | changes, self.levels)

    def check(self) -> None:
        if isinstance(self.data, dict) and self.columns is not None:
            raise Mistake("applies only when `data` is a file", "columns")
        if self.scale.is_off(self.beliefs["m"]):
            raise Mistake(self.scale.off(self.beliefs["m"]), "prior", "m")
        if self.scale.is_off(self.bar):
            raise Mistake(self.scale.off(self.bar), "threshold")
        options = len(self.sample.options)
        if not 1 <= options <= MOST_OPTIONS:
            raise Mistake(f"should hold 1 to {MOST_OPTIONS:,} options; got {options:,}", "data")
        refuse_above(MOST_RATINGS, self.sample.count.sum(dtype=float), "ratings", "data")
        self._check_model()
        self._check_sweep()
        self._check_gibbs()

    def _check_model(self) -> None:
        if self.learns and (self.law == "normal" or self.sweep or self.gibbs):
            raise Mistake("`learn` goes with neither the normal model, nor `sweep`, nor `gibbs`", "prior")
        if self.law == "categorical" and not self.learns and self.levels is None:
            raise Mistake(
                f"categorical needs ratings in whole numbers, halves or other round steps, on at most "
                f"{MOST_LEVELS} levels; add `prior: learn`, which takes any",
                "model",
            )
        if self.agent:
            with placed("agent"):
                self.agent.check_between(*self.scale.ends)

    def _check_sweep(self) -> None:
        for name, values in self.sweep.items():
            if name not in SWEEPABLE[self.law]:
                raise Mistake(
                    unknown(f"parameter of the {self.law} prior", name, SWEEPABLE[self.law]), "sweep"
                )
            low, high = self.scale.ends if name == "m" else (1e-30, 1e30)
            for value in (min(values), max(values)):
                if not low <= value <= high:
                    allowed = f"on the scale of {low:g} to {high:g}" if name == "m" else "above 0"
                    raise Mistake(f"should stay {allowed}; got {value:g}", "sweep", name)
        self.check_cross()
        options = len(self.sample.options)
        refuse_above(MOST_SWEEP_ROWS, options * self.point_count, "for options × values", "sweep")
        refuse_above(MOST_CROSSED_VALUES, options * self.pair_count, "for options × pairs", "cross")

    def _check_gibbs(self) -> None:
        if not self.gibbs:
            return
        if self.law != "normal":
            raise Mistake("applies only to the normal model", "gibbs")
        draws = len(self.sample.options) * self.gibbs.chains * (self.gibbs.steps + self.gibbs.draws)
        refuse_above(MOST_GIBBS_DRAWS, draws, "for options × chains × (steps + draws)", "gibbs")
