"""How to choose the next point. Each class here is a `kind` of strategy, by being defined.

Their order sets their colours, and the first two match their namesakes among the bandit policies.

Inside, every problem is a minimisation, and outputs are standardised to mean 0 and sd 1.
"""

from contextlib import suppress
from typing import Annotated, ClassVar, Literal, Self

import numpy as np
from pydantic import BeforeValidator, model_validator
from scipy import special

from decision_studies.inputs.user_code import Option, OwnCode, Source
from decision_studies.optimisation.model.acquisition import Acquisition, State
from decision_studies.optimisation.model.gp.paths import PosteriorPath
from decision_studies.optimisation.model.gp.posterior import Evaluation, Posterior
from decision_studies.settings.errors import Mistake, quote
from decision_studies.settings.kinds import Kind
from decision_studies.settings.values import NonNegative, to_number

# A score is differentiated by central differences in the mean and the sd, with steps of this many sds.
_NUDGE = 1e-4
_MEAN_NUDGES = _NUDGE * np.array([[0], [1], [-1], [0], [0]])
_SD_NUDGES = 1 + _NUDGE * np.array([[0], [0], [0], [1], [-1]])
_DIFFERENCES = np.array([[0, 1, -1, 0, 0], [0, 0, 0, 1, -1]]) / (2 * _NUDGE)
_HUGE = 1e200  # stands in for an infinite score, which has no differences


class Strategy(Kind):
    """A strategy defines `score`, or else the whole `acquisition`."""

    uses_model: ClassVar[bool] = True

    def score(self, mean: np.ndarray, sd: np.ndarray, state: State) -> np.ndarray:
        raise NotImplementedError

    def acquisition(self, posterior: Posterior, levels: np.ndarray, state: State) -> Acquisition:
        def evaluate(points: np.ndarray, rough: bool) -> Evaluation:
            mean, sd, chain = posterior.predict(points)
            if rough:
                return self.score(mean, sd, state), lambda: evaluate(points, False)[1]()
            nudged = self.score((mean + sd * _MEAN_NUDGES).ravel(), (sd * _SD_NUDGES).ravel(), state)
            scores = nudged.reshape(5, -1)
            return scores[0], lambda: chain(*_DIFFERENCES @ scores / sd)

        return evaluate


def _beta(given: object) -> object:
    if given == "srinivas":
        return given
    with suppress(Mistake):
        if (beta := to_number(given)) >= 0:
            return beta
        given = beta
    raise Mistake(f"should be at least 0, a parameter's name, or srinivas; got {quote(given)}")


class GpUcb(Strategy):
    """The confidence bound −μ + βσ (Srinivas et al. 2010, whose √β is this β)."""

    kind: Literal["gp_ucb"] = "gp_ucb"
    known_as = "GP-UCB"
    beta: Annotated[
        float | Literal["srinivas"], BeforeValidator(_beta, json_schema_input_type=float | str)
    ] = 2
    """The weight on σ, or `srinivas` for the schedule β² = 2 log(t^(d/2 + 2) π²/(3δ)) with δ = 0.1."""

    def score(self, mean: np.ndarray, sd: np.ndarray, state: State) -> np.ndarray:
        if self.beta != "srinivas":
            return self.beta * sd - mean
        growth = (state.dimension / 2 + 2) * np.log(state.evaluation)
        return np.sqrt(2 * (growth + np.log(np.pi**2 / 0.3))) * sd - mean


class Thompson(Strategy):
    """Thompson sampling: the minimiser of one continuous path drawn from the posterior."""

    kind: Literal["thompson"] = "thompson"
    known_as = "Thompson sampling"

    def acquisition(self, posterior: Posterior, levels: np.ndarray, state: State) -> Acquisition:
        path = PosteriorPath(posterior, levels, np.random.default_rng(state.seed))

        def evaluate(points: np.ndarray, rough: bool) -> Evaluation:
            values, gradient = path(points, rough)
            return -values, lambda: -gradient()

        return evaluate


class ExpectedImprovement(Strategy):
    """Expected improvement, (f* − μ)Φ(g) + σφ(g) with g = (f* − μ)/σ (Jones et al. 1998).

    Its logarithm is maximised, since EI itself underflows (Ament et al. 2023).
    """

    kind: Literal["ei"] = "ei"
    known_as = "expected improvement"

    def score(self, mean: np.ndarray, sd: np.ndarray, state: State) -> np.ndarray:
        # With h(g) = gΦ(g) + φ(g), EI = σh(g) and h(g) = max(g, 0) + h(−|g|). Far out, h(−a)/φ(a) is lost
        # to cancellation, and its lower bound 1/(a² + 3) is exact to rounding.
        g = (state.best - mean) / sd
        a = np.abs(g)
        square = g * g
        ratio = np.maximum(1 - np.sqrt(np.pi / 2) * a * special.erfcx(a * np.sqrt(0.5)), 1 / (square + 3))
        tail = np.log(ratio) - (square + np.log(2 * np.pi)) / 2
        return np.log(sd) + np.logaddexp(tail, np.log(g, out=np.full(len(g), -np.inf), where=g > 0))


class Random(Strategy):
    """Uniform random search. The model serves only to choose the point that it hands over."""

    kind: Literal["random"] = "random"
    known_as = "random search"
    uses_model: ClassVar[bool] = False


class ProbabilityOfImprovement(Strategy):
    """The probability of improvement, Φ((f* − ξ − μ)/σ) (Kushner 1964)."""

    kind: Literal["pi"] = "pi"
    known_as = "probability of improvement"
    xi: NonNegative = 0.01
    """The least improvement that counts, in standard deviations of the values seen."""

    def score(self, mean: np.ndarray, sd: np.ndarray, state: State) -> np.ndarray:
        return (state.best - self.xi - mean) / sd


class Exploit(Strategy):
    """Pure exploitation: the lowest posterior mean."""

    kind: Literal["exploit"] = "exploit"
    known_as = "pure exploitation"

    def score(self, mean: np.ndarray, sd: np.ndarray, state: State) -> np.ndarray:
        return -mean


class Explore(Strategy):
    """Pure exploration: the highest posterior standard deviation."""

    kind: Literal["explore"] = "explore"
    known_as = "pure exploration"

    def score(self, mean: np.ndarray, sd: np.ndarray, state: State) -> np.ndarray:
        return sd


class Custom(OwnCode, Strategy):
    """Your own acquisition function, `name(mean, sd, state)`, which returns a score for each point."""

    kind: Literal["custom"] = "custom"
    source: Source
    """The function, as "file.py:name" or, in Python, itself."""
    options: dict[str, Option] = {}
    """Numbers to pass to it by name. A whole number is passed as an integer."""

    @model_validator(mode="after")
    def _try_it(self) -> Self:
        self.score(np.linspace(-1, 1, 7), np.linspace(0.1, 1, 7), State(-1.0, 0.1, 6, 40, 2, 0))
        return self

    def score(self, mean: np.ndarray, sd: np.ndarray, state: State) -> np.ndarray:
        function = self.source.definition
        with self.source.running(), np.errstate(all="ignore"):
            returned = function(mean.copy(), sd.copy(), state, **self.options)
        scores = np.empty(0)
        with suppress(TypeError, ValueError):
            scores = np.asarray(returned).astype(float, casting="same_kind")
        if scores.shape != mean.shape:
            raise self._mistake(f"should return {len(mean)} numbers, one a point; got {quote(returned)}")
        if np.isnan(scores).any():
            at = np.isnan(scores).argmax()
            raise self._mistake(f"returned nan for mean {mean[at]:g}, sd {sd[at]:g}, best {state.best:g}")
        return np.clip(scores, -_HUGE, _HUGE)

    def _mistake(self, cause: str) -> Mistake:
        return Mistake(f"{self.source.line_of(self.source.definition)}: {self.source.name} {cause}")
