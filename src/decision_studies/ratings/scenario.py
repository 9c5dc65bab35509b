"""The settings of a ratings scenario."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BeforeValidator, Field, PlainValidator, TypeAdapter

from decision_studies.inputs.cells import is_missing
from decision_studies.inputs.table_file import Frame, ReadingOptions, to_data
from decision_studies.ratings.model.gibbs import WATCHED_CHAINS
from decision_studies.ratings.model.sample import Sample
from decision_studies.ratings.reading import Reading, off_scale, read_long, read_wide
from decision_studies.settings.base import Settings
from decision_studies.settings.errors import Mistake, quote, refuse_above, unknown
from decision_studies.settings.sweeps import Sweep
from decision_studies.settings.swept import ExactScenario
from decision_studies.settings.values import Count, Many, Number, to_list

MOST_OPTIONS = 100_000
MOST_LEVELS = 101
MOST_SWEEP_ROWS = 3_000_000
MOST_CROSSED_VALUES = 200_000_000
MOST_GIBBS_DRAWS = 10**10
SWEEPABLE = {"normal": ("m", "kappa", "alpha", "beta"), "categorical": ("m", "concentration")}

Weight = Annotated[Number, Field(ge=1e-30, le=1e30)]
Bound = Annotated[Number, Field(ge=-1e12, le=1e12)]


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


class LongForm(Settings):
    """The columns of a file with one rating a row."""

    option: str
    """The column that names what was rated."""
    rating: str
    """The column that holds the rating."""


def _present(ratings: Any) -> list[Any]:
    return [item for item in to_list(ratings) if not (item is None or is_missing(str(item)))]


_Inline = dict[str, Annotated[list[Number], BeforeValidator(_present)]]
_TEXT: Any = {"coerce_numbers_to_str": True}


def _data(given: Any) -> Any:
    if isinstance(given, Mapping):
        return TypeAdapter(_Inline, config=_TEXT).validate_python(given)
    if isinstance(given, str | Path) or hasattr(given, "columns"):
        return to_data(given)
    raise Mistake(f"should be a file, or a mapping from options to their ratings; got {quote(given)}")


def _columns(given: Any) -> Any:
    if isinstance(given, Mapping | LongForm):
        return LongForm.model_validate(given)
    return TypeAdapter(Many[str], config=_TEXT).validate_python(given)


Data = Annotated[
    dict[str, list[float]] | Path | Frame,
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
    """For a file in long form, `{option, rating}`. In wide form, a list of columns, or a pattern in which
    what `*` matches names the option; leave it out to take them all."""
    scale: list[Bound] = Field(min_length=2, max_length=2)
    """The lowest and the highest possible rating."""
    model: Literal["normal", "categorical"] = "normal"
    """The law of a rating. `categorical` needs whole-number ratings."""
    prior: Prior = Prior()
    """The prior, the same for every option."""
    threshold: Number | None = None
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
    def bar(self) -> float:
        """The threshold in force."""
        low, high = self.scale
        return (4 * low + 6 * high) / 10 if self.threshold is None else self.threshold

    @property
    def beliefs(self) -> dict[str, float]:
        """The prior's parameters in force."""
        low, high = self.scale
        return {"m": (low + high) / 2, "beta": ((high - low) / 10) ** 2} | self.prior.model_dump(
            exclude_none=True
        )

    @property
    def sample(self) -> Sample:
        return self.reading.sample

    @cached_property
    def reading(self) -> Reading:
        scale = self.scale[0], self.scale[1]
        if isinstance(self.data, dict):
            return Reading(self._inline_sample(self.data), [])
        try:
            if isinstance(self.columns, LongForm):
                names = self.columns.option, self.columns.rating
                return read_long(self.read_table(self.data, *names), *names, scale)
            plain = [name for name in self.columns or [] if "*" not in name]
            return read_wide(self.read_table(self.data, *plain), self.columns, scale)
        except Mistake as mistake:
            raise (mistake if mistake.place else mistake.under("data")) from None

    def _inline_sample(self, data: dict[str, list[float]]) -> Sample:
        low, high = self.scale
        if self.columns is not None:
            raise Mistake("applies only when `data` is a file", "columns")
        for option, ratings in data.items():
            for index, rating in enumerate(ratings):
                if not low <= rating <= high:
                    raise Mistake(off_scale(rating, (low, high)), "data", option, index)
        option_of = np.repeat(np.arange(len(data)), [len(ratings) for ratings in data.values()])
        return Sample.of(list(data), option_of, np.array([x for ratings in data.values() for x in ratings]))

    @property
    def why_not_categorical(self) -> str:
        """Empty when the categorical model fits."""
        low, high = self.scale
        if low % 1 or high % 1 or high - low >= MOST_LEVELS:
            return f"needs a scale of at most {MOST_LEVELS} whole numbers; got {low:g} to {high:g}"
        if (is_fraction := self.sample.rating % 1 != 0).any():
            index = is_fraction.argmax()
            option = self.sample.options[self.sample.option[index]]
            return f"needs whole-number ratings; got {self.sample.rating[index]:g} for {quote(option)}"
        return ""

    def check(self) -> None:
        low, high = self.scale
        if low >= high:
            raise Mistake(f"should run from low to high; got {low:g} to {high:g}", "scale")
        if not low <= self.beliefs["m"] <= high:
            raise Mistake(off_scale(self.beliefs["m"], (low, high)), "prior", "m")
        if not low <= self.bar <= high:
            raise Mistake(off_scale(self.bar, (low, high)), "threshold")
        options = len(self.sample.options)
        if not 1 <= options <= MOST_OPTIONS:
            raise Mistake(f"should hold 1 to {MOST_OPTIONS:,} options; got {options:,}", "data")
        if self.model == "categorical" and self.why_not_categorical:
            raise Mistake(f"categorical {self.why_not_categorical}", "model")
        self._check_sweep()
        self._check_gibbs()

    def _check_sweep(self) -> None:
        for name, values in self.sweep.items():
            if name not in SWEEPABLE[self.model]:
                raise Mistake(
                    unknown(f"parameter of the {self.model} prior", name, SWEEPABLE[self.model]), "sweep"
                )
            low, high = self.scale if name == "m" else (1e-30, 1e30)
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
        if self.model != "normal":
            raise Mistake("applies only to the normal model", "gibbs")
        draws = len(self.sample.options) * self.gibbs.chains * (self.gibbs.steps + self.gibbs.draws)
        refuse_above(MOST_GIBBS_DRAWS, draws, "for options × chains × (steps + draws)", "gibbs")
