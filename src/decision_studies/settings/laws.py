"""Laws of one uncertain number, such as `{kind: beta, a: 2, b: 98}`."""

import math
from functools import cache
from typing import Literal, Self

import numpy as np
from pydantic import TypeAdapter, model_validator
from scipy import special

from decision_studies.settings.errors import Mistake, quote
from decision_studies.settings.kinds import Kind, One
from decision_studies.settings.values import Number, Positive


class Law(Kind):
    def quantile(self, chances: np.ndarray) -> np.ndarray:
        """Turns uniform draws into draws from the law."""
        raise NotImplementedError

    def _refuse_unless_one_of(self, *forms: set[str]) -> None:
        given = {key for key, value in self if value is not None} - {"kind", "label"}
        if given not in forms:
            choices = ", or ".join(" and ".join(sorted(form)) for form in forms)
            raise Mistake(f"needs {choices}; got {quote(sorted(given))}")


class Normal(Law):
    """The normal law."""

    kind: Literal["normal"] = "normal"
    mean: Number = 0
    """Its mean."""
    sd: Positive = 1
    """Its standard deviation."""

    def quantile(self, chances: np.ndarray) -> np.ndarray:
        return self.mean + self.sd * special.ndtri(chances)


class Uniform(Law):
    """Every value between two ends is equally likely."""

    kind: Literal["uniform"] = "uniform"
    low: Number = 0
    """The lower end."""
    high: Number = 1
    """The upper end."""

    @model_validator(mode="after")
    def _check_ends(self) -> Self:
        if self.low >= self.high:
            raise Mistake(f"should be above low, {self.low:g}; got {self.high:g}", "high")
        return self

    def quantile(self, chances: np.ndarray) -> np.ndarray:
        return self.low + (self.high - self.low) * chances


class Beta(Law):
    """The law of a chance, with mean a/(a + b)."""

    kind: Literal["beta"] = "beta"
    a: Positive
    """Its weight towards 1."""
    b: Positive
    """Its weight towards 0."""

    def quantile(self, chances: np.ndarray) -> np.ndarray:
        return special.betaincinv(self.a, self.b, chances)


class LogNormal(Law):
    """A number whose logarithm is normal. Give `mean` and `sd`, or else `mu` and `sigma`."""

    kind: Literal["lognormal"] = "lognormal"
    mean: Positive | None = None
    """Of the number itself."""
    sd: Positive | None = None
    """Of the number itself."""
    mu: Number | None = None
    """The mean of its logarithm."""
    sigma: Positive | None = None
    """The standard deviation of its logarithm."""

    @model_validator(mode="after")
    def _check_form(self) -> Self:
        self._refuse_unless_one_of({"mean", "sd"}, {"mu", "sigma"})
        return self

    def quantile(self, chances: np.ndarray) -> np.ndarray:
        if self.mean and self.sd:
            variance = 2 * math.log(math.hypot(1, self.sd / self.mean))
            return self.mean * np.exp(math.sqrt(variance) * special.ndtri(chances) - variance / 2)
        return np.exp(self.mu + self.sigma * special.ndtri(chances))


class Gamma(Law):
    """The gamma law. Give `mean` and `sd`, or else `shape` with `scale` or `rate`."""

    kind: Literal["gamma"] = "gamma"
    mean: Positive | None = None
    """Its mean, which is shape × scale."""
    sd: Positive | None = None
    """Its standard deviation."""
    shape: Positive | None = None
    """Its shape."""
    scale: Positive | None = None
    """Its scale."""
    rate: Positive | None = None
    """1/scale."""

    @model_validator(mode="after")
    def _check_form(self) -> Self:
        self._refuse_unless_one_of({"mean", "sd"}, {"shape", "scale"}, {"shape", "rate"})
        return self

    def quantile(self, chances: np.ndarray) -> np.ndarray:
        if self.mean and self.sd:
            return self.sd**2 / self.mean * special.gammaincinv((self.mean / self.sd) ** 2, chances)
        return (self.scale or 1) / (self.rate or 1) * special.gammaincinv(self.shape, chances)


def to_law(given: object) -> Law:
    return _validator().validate_python(given)


@cache
def _validator() -> TypeAdapter[Law]:
    return TypeAdapter(One[Law])
